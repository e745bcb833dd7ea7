"""The GM's side: setting a fight up, changing who is in it, moving it on and ending it."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from campaigns import access
from campaigns.log.write import Operation, as_json, gm_operation
from combat import flow
from combat.models import Combat, Combatant
from combat.stage import Stage, load
from rules.events import EVERYONE, GM
from rules.registry import RULESETS
from rules.scene import ENEMY, PARTY
from rules.text import Refusal, Text, _, phrase
from ships import shipyard
from ships.models import Ship

MOST_COMBATANTS = 24

PREPARES = phrase("combat.prepared", "{who} prepares {combat}")
DISCARDS = phrase("combat.discarded", "{who} discards {combat}")
BEGINS = phrase("combat.begins", "{combat} begins")
JOINS = phrase("combat.joins", "{ship} joins the fight")
LEAVES = phrase("combat.leaves", "{ship} is taken out of the fight")
MOVES_ON = phrase("combat.moves_on", "{who} moves the fight on")
CALLED_OFF = phrase("combat.called_off", "The GM ended it")


def in_a_fight(ship: Ship) -> Text | None:
    engaged = Combatant.objects.filter(
        ship=ship, archived=False, combat__status=Combat.Status.RUNNING, combat__archived=False
    )
    found = engaged.select_related("combat").first()
    if not found:
        return None
    return _("{ship} is in a fight: {combat}.", ship=ship.named, combat=found.combat.name)


def unfinished(op: Operation, uid: str) -> Combat:
    combat = access.fetch(op, Combat, uid)
    if combat.status == Combat.Status.OVER:
        raise Refusal(_("This fight is over."))
    flow.enter(op, combat)
    return combat


def current(op: Operation, uid: str, turn: int) -> Stage:
    """The running fight, if it is still at the turn that the person saw."""
    combat = unfinished(op, uid)
    if not combat.running:
        raise Refusal(_("This fight has not begun."))
    if turn != combat.turn:
        raise Refusal(_("That turn has passed. Look at the fight again and choose."))
    return load(combat)


def audience(combat: Combat) -> str:
    return EVERYONE if combat.running else GM


def check_fit(ship: Ship) -> None:
    if reason := in_a_fight(ship) or ship.rules.unfit(ship.vessel()):
        raise Refusal(reason, "ships")


def enlist(op: Operation, combat: Combat, ship: Ship, side: str) -> None:
    present = Combatant.in_(combat)
    if ship.ruleset != combat.ruleset:
        raise Refusal(_("{ship} is built for other rules than this fight's.", ship=ship.named))
    if present.filter(ship=ship).exists():
        raise Refusal(_("{ship} is in this fight already.", ship=ship.named), "ships")
    if present.count() >= MOST_COMBATANTS:
        raise Refusal(_("A fight takes at most {most} combatants.", most=MOST_COMBATANTS))
    if combat.running:
        check_fit(ship)
        op.in_order(ship, "engagement")
    op.create(Combatant, combat=combat, ship=ship, side=side)
    op.tell(JOINS(ship=ship.named), audience=audience(combat))


@gm_operation
def prepare(op: Operation, name: str, ruleset: str, ships: Iterable[str] = ()) -> str:
    state = as_json(RULESETS[ruleset].combat.fight_type())
    combat = op.create(Combat, name=name, ruleset=ruleset, state=state)
    flow.enter(op, combat)
    op.tell(PREPARES(who=op.who, combat=name), audience=GM)
    for uid in ships:
        enlist(op, combat, access.fetch(op, Ship, uid), PARTY)
    return combat.uid


@gm_operation
def add_party_ships(op: Operation, uid: str, ships: Iterable[str]) -> None:
    combat = unfinished(op, uid)
    for ship in ships:
        enlist(op, combat, access.fetch(op, Ship, ship), PARTY)


@gm_operation
def add_enemies(
    op: Operation, uid: str, design: str, name: str, count: int = 1, secret: bool = False
) -> None:
    combat, plans = unfinished(op, uid), shipyard.on_sale(op, design)
    # A gap in the numbers would give a hidden ship away, so those are lettered instead.
    numbers = [
        int(found[1] or 1)
        for each in Combatant.in_(combat).filter(ship__secret=False)
        if (found := re.fullmatch(rf"{re.escape(name)}(?: ([0-9]+))?", each.ship.name))
    ]
    hidden = Combatant.in_(combat).filter(ship__secret=True).count()
    for index in range(count):
        mark = chr(ord("A") + hidden + index) if secret else max(numbers, default=0) + index + 1
        full = f"{name} {mark}" if count > 1 or numbers or (secret and hidden) else name
        ship = shipyard.launch(
            op,
            plans,
            full,
            party=False,
            figures_shown=False,
            secret=secret,
            offstage=not combat.running,
        )
        enlist(op, combat, ship, ENEMY)


@gm_operation
def take_out(op: Operation, uid: str, ship_uid: str) -> None:
    stage = load(unfinished(op, uid))
    if not (ship := stage.ships.get(ship_uid)):
        raise Refusal(_("They are no longer in this fight."))
    op.archive(Combatant.in_(stage.combat).get(ship=ship))
    op.tell(LEAVES(ship=ship.named), audience=audience(stage.combat))
    if stage.combat.running:
        op.in_order(ship, "engagement")
        crew = {person.id: person for person in stage.scene.crew(ship.uid)}
        alone = replace(stage.scene, ships={ship.uid: stage.scene.ships[ship.uid]}, people=crew)
        flow.write_back(op, stage, *stage.rules.finish(alone, op.dice))


@gm_operation
def begin(op: Operation, uid: str) -> None:
    stage = load(unfinished(op, uid))
    if stage.combat.running:
        raise Refusal(_("This fight has begun already."))
    if len({vessel.side for vessel in stage.scene.ships.values()}) < 2:
        raise Refusal(_("A fight needs a party ship and an enemy."))
    for ship in stage.ships.values():
        check_fit(ship)
        op.in_order(ship, "engagement")
        op.update(ship, offstage=False)
    op.update(stage.combat, status=Combat.Status.RUNNING)
    op.tell(BEGINS(combat=stage.combat.name))
    flow.store(op, stage, *stage.rules.settle(stage.scene, op.dice))


@gm_operation
def discard(op: Operation, uid: str) -> None:
    combat = unfinished(op, uid)
    if combat.running:
        raise Refusal(_("This fight has begun already."))
    op.archive(combat)
    op.tell(DISCARDS(who=op.who, combat=combat.name), audience=GM)


@gm_operation
def move_on(op: Operation, uid: str, turn: int) -> None:
    stage = current(op, uid, turn)
    scene = stage.scene
    for actor in stage.rules.awaited(scene):
        scene = stage.rules.spend_action(scene, actor)
    op.tell(MOVES_ON(who=op.who))
    flow.store(op, stage, *stage.rules.settle(scene, op.dice))


@gm_operation
def end(op: Operation, uid: str) -> None:
    stage = load(unfinished(op, uid))
    if not stage.combat.running:
        raise Refusal(_("This fight has not begun."))
    flow.store(op, stage, stage.scene, [], CALLED_OFF())
