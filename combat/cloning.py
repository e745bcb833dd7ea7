"""Copying an encounter as it was prepared."""

import json

from campaigns import access
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Character
from combat import lineups, roster
from combat.models import Combat
from rules.core.events import GM
from rules.core.scene import ENEMY, PARTY
from rules.core.text import phrase
from ships.models import Ship
from world.models import Article

CLONES = phrase("combat.cloned", "{who} prepares {combat} as a copy of {original}")
SHEETS: dict[str, type[Ship | Character]] = {"ship": Ship, "character": Character}


def copy(op: Operation, original: Combat, name: str) -> Combat:
    """The enemies and the GM's settings, and none of the party."""
    combat = roster.draft(op, name, original.ruleset)
    draft = original.status == Combat.Status.DRAFT
    setup = json.dumps(original.state if draft else original.setup or combat.state)
    written = Article.standing(op.campaign)
    for place in lineups.as_prepared(original):
        if place.values and (person := written.filter(sheet__uid=place.uid).first()):
            # There is only one of them, as they now are.
            sheet = person.sheet
            if sheet and sheet.active and not sheet.player and (draft or not sheet.party):
                roster.enlist(op, combat, sheet, ENEMY, quietly=True)
        elif place.values:
            model = SHEETS[place.kind]
            # The present one, since a picture that has been replaced is gone.
            picture = model.of(op.campaign).get(uid=place.uid).picture
            enemy = op.create(model, party=False, offstage=True, picture=picture, **place.fields)
            roster.enlist(op, combat, enemy, ENEMY, quietly=True)
            setup = setup.replace(place.uid, enemy.uid)
    op.update(combat, state=json.loads(setup), backdrop=original.backdrop)
    return combat


@gm_operation
def clone(op: Operation, uid: str, name: str) -> str:
    original = access.fetch(op, Combat, uid)
    combat, draft = copy(op, original, name), original.status == Combat.Status.DRAFT
    for place in lineups.as_prepared(original):
        sheet = None if place.values else SHEETS[place.kind].find(op.campaign, place.uid)
        if sheet and (sheet.party or draft) and (isinstance(sheet, Ship) or sheet.active):
            roster.enlist(op, combat, sheet, PARTY, quietly=True)
    op.tell(CLONES(who=op.who, combat=combat.named, original=original.named), audience=GM)
    return combat.uid
