from msgspec.structs import replace

from rules.deeds import Deed
from rules.dice import Dice
from rules.display import Board, Card, Progress
from rules.events import Event
from rules.fading_suns import (
    board,
    cards,
    chase,
    crews,
    damage,
    declarations,
    fire,
    goals,
    orders,
    overrides,
    ranges,
    rounds,
    tactics,
)
from rules.fading_suns.blueprint import PILOT, Blueprint
from rules.fading_suns.crews import Crew, crew_of
from rules.fading_suns.state import (
    CHASE,
    FIRE,
    ORDERS,
    PHASES,
    Battle,
    Fight,
    Hull,
    Options,
    Result,
    Sheet,
    bearing,
    orders_of,
    with_bearing,
    with_orders,
)
from rules.moves import Command, Move
from rules.ruleset import CombatRules
from rules.scene import PARTY
from rules.text import Text, _, signed
from rules.viewer import Viewer

PHASE_NAMES = (_("Orders"), _("Chase"), _("Fire"))
MOVES = {ORDERS: declarations.moves, CHASE: chase.moves, FIRE: fire.moves}


def idle(battle: Battle, crew: Crew, viewer: Viewer) -> Move:
    """Why someone has nothing to do just now."""
    phase = battle.fight.phase
    if phase == ORDERS and crews.has_declared(battle, crew):
        reason = declarations.sealed(battle, crew, viewer)
        return Move(orders.DECLARE, _("Orders"), _("Declare"), barred=reason)
    if not crew.posts:
        reason = _("A gun fires only for whoever holds its post")
    elif fire.loaded(battle, crew):
        reason = _("The chases come first") if phase == CHASE else _("No target in sight")
    elif crews.spent(battle, crew):
        reason = _("Their actions went on something else")
    else:
        reason = _("No target in sight") if phase == ORDERS else _("No declared shot is left")
    return Move(fire.FIRE_ALL, _("Shots"), _("Fire"), barred=reason)


class RangeCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    tactics = _(
        "Each ship closes and fires the volley with the most damage dice at the nearest, "
        "worst-looking rival, and a pilot with no gun evades. A ship runs if it cannot fire or "
        "is down to 2 vitality."
    )

    def settle(self, scene: Battle, dice: Dice) -> Result:
        return rounds.next_turn(scene, dice)[:2]

    def next_turn(self, scene: Battle, dice: Dice) -> tuple[Battle, list[Event], str]:
        return rounds.next_turn(scene, dice)

    def progress(self, scene: Battle) -> Progress:
        fight, result = scene.fight, rounds.result(scene)
        outcome = rounds.ENDINGS[result.key] if result else ""
        return Progress(fight.round, PHASE_NAMES, PHASES.index(fight.phase), result, outcome)

    def actors(self, scene: Battle) -> list[str]:
        return rounds.actors(scene)

    def awaited(self, scene: Battle) -> list[str]:
        return list(rounds.awaited(scene))

    def has_acted(self, scene: Battle, actor: str) -> bool:
        return actor in scene.fight.spent or crews.has_declared(scene, crew_of(scene, actor))

    def moves(self, scene: Battle, actor: str, viewer: Viewer) -> list[Move]:
        crew = crew_of(scene, actor)
        found = MOVES[scene.fight.phase](scene, crew, viewer) or [idle(scene, crew, viewer)]
        return found + crews.post_moves(scene, crew)

    def default_move(self, scene: Battle, actor: str) -> Command:
        return tactics.default_move(scene, crew_of(scene, actor))

    def resolve(self, scene: Battle, command: Command, dice: Dice) -> Result:
        crew, inputs = crew_of(scene, command.actor), command.inputs
        match command.move:
            case fire.FIRE_ALL | fire.FIRE_ONE:
                return fire.fire(scene, crew, command, dice)
            case fire.HOLD:
                return fire.hold(scene, crew)
            case orders.DECLARE:
                return orders.declare(scene, crew, int(inputs["shots"]))
            case chase.ROLL_CHASE:
                return chase.contest(scene, crew.ship, scene.ships[inputs["rival"]], dice, crew.id)
            case crews.CHANGE_POST:
                return crews.change_post(scene, crew, inputs["post"])
        return orders.set_course(scene, crew, command)

    def spend_action(self, scene: Battle, actor: str) -> Battle:
        return crews.spend_action(scene, crew_of(scene, actor))

    def unsealed(self, scene: Battle) -> Battle:
        for ship in scene.ships.values() if scene.fight.phase == ORDERS else ():
            if ship.side == PARTY and bearing(scene, ship).orders:
                scene = with_bearing(scene, ship, orders={})
        return scene

    def got_away(self, scene: Battle, ship: str) -> bool:
        return bearing(scene, scene.ships[ship]).fled and not ranges.engaged(
            scene, scene.ships[ship]
        )

    def skip(self, scene: Battle, actor: str) -> Battle:
        crew = crew_of(scene, actor)
        if scene.fight.phase == ORDERS:
            return orders.forgo(scene, crew)
        if scene.fight.phase == FIRE:
            return fire.hold(scene, crew)[0]
        left = replace(orders_of(scene, crew.ship, PILOT), unattended=True)
        return with_orders(scene, crew.ship, PILOT, left)

    def status(self, scene: Battle, actor: str) -> Text | None:
        crew = crew_of(scene, actor)
        if scene.fight.phase == ORDERS or len(crew.posts) != 1:
            return None
        actions = orders_of(scene, crew.ship, crew.posts[0]).actions
        penalty = goals.ACTION_PENALTY[actions]
        return goals.ACTIONS(count=actions, amount=signed(penalty)) if penalty else None

    def deeds(self, scene: Battle) -> list[Deed]:
        return overrides.deeds(scene)

    def finish(self, scene: Battle, dice: Dice) -> Result:
        """Hits that were rolled still land, however the fight ends."""
        scene, events = damage.land(scene)
        for ship in scene.ships.values():
            scene = scene.with_hull(ship.id, replace(ship.hull, modifier=0))
        return scene, events

    def board(self, scene: Battle, viewer: Viewer) -> Board:
        return board.board(scene, viewer)

    def card(self, scene: Battle, uid: str, viewer: Viewer) -> Card:
        return cards.battle_card(scene, scene.ships[uid], viewer)
