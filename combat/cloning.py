"""Copying an encounter as it was prepared."""

import json

from campaigns import access
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Character
from combat import roster
from combat.models import Combat, Combatant
from rules.events import GM
from rules.scene import ENEMY, PARTY
from rules.text import phrase
from ships.models import Ship

CLONES = phrase("combat.cloned", "{who} prepares {combat} as a copy of {original}")
COPIED = ("name", "secret", "picture", "notes", "inventory", "counters")


def copy(op: Operation, original: Combat, name: str) -> Combat:
    """The enemies and the GM's settings, and none of the party."""
    combat = roster.draft(op, name, original.ruleset)
    draft = original.status == Combat.Status.DRAFT
    setup = json.dumps(original.state if draft else original.setup or combat.state)
    for row in Combatant.in_(original).filter(side=ENEMY):
        # Those whom the rules brought in, such as a boarded crew, have no prepared state.
        if not (state := row.sheet.state if draft else row.prepared):
            continue
        values = {field: getattr(row.sheet, field) for field in COPIED}
        values |= {"state": state, "party": False, "figures_shown": False, "offstage": True}
        enemy: Ship | Character
        if row.ship:
            enemy = op.create(Ship, ruleset=row.ship.ruleset, design=row.ship.design, **values)
        else:
            enemy = op.create(Character, **values)
        roster.enlist(op, combat, enemy, ENEMY, quietly=True)
        setup = setup.replace(row.sheet.uid, enemy.uid)
    op.update(combat, state=json.loads(setup))
    return combat


@gm_operation
def clone(op: Operation, uid: str, name: str) -> str:
    original = access.fetch(op, Combat, uid)
    combat = copy(op, original, name)
    for row in Combatant.in_(original).filter(side=PARTY):
        if row.sheet.party and (row.ship or (row.character and row.character.active)):
            roster.enlist(op, combat, row.sheet, PARTY, quietly=True)
    op.tell(CLONES(who=op.who, combat=name, original=original.name), audience=GM)
    return combat.uid
