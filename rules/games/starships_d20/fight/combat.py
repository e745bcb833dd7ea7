from msgspec.structs import replace

from rules.core.display import Board, Card, Progress
from rules.core.events import Event
from rules.core.scene import PARTY
from rules.core.text import _
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20 import destruction, lull
from rules.games.starships_d20.blueprint import Blueprint
from rules.games.starships_d20.fight import (
    board,
    crew,
    deadlock,
    enemy,
    enemy_tactics,
    rounds,
    rulings,
    tactics,
)
from rules.games.starships_d20.fight.actions import seat_of
from rules.games.starships_d20.state import (
    ENEMIES,
    PHASES,
    Battle,
    Fight,
    Hull,
    Options,
    Result,
    Sheet,
    Ship,
    with_acted,
)
from rules.legacy.deeds import Deed
from rules.legacy.moves import Command, Move
from rules.legacy.ruleset import CombatRules

PHASE_NAMES = (_("Pilots"), _("Matrix"), _("Gunners"), _("Others"), _("Enemy"))


class ShipCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    tactics = _(
        "The party flies defensively, raises shields, locks on and fires at one enemy until it "
        "breaks. It risks its last fuel die or bomb only at half structure. Enemies fire their "
        "guns at the weakest ship that they can harm, and use bombs and the planet-breaker only "
        "if the GM has freed them. Any ship with no guns runs."
    )

    def has_sides(self, scene: Battle) -> bool:
        return super().has_sides(scene) or not rounds.result(scene)

    def deeds(self, scene: Battle) -> list[Deed]:
        return rulings.deeds(scene)

    def settle(self, scene: Battle, dice: Dice) -> Result:
        return rounds.next_turn(scene, dice)[:2]

    def next_turn(self, scene: Battle, dice: Dice) -> tuple[Battle, list[Event], str]:
        return rounds.next_turn(scene, dice)

    def deadlocked(self, scene: Battle) -> bool:
        return deadlock.holds(scene)

    def past_repair(self, ship: Ship) -> bool:
        return destruction.past_repair(ship.hull)

    def progress(self, scene: Battle) -> Progress:
        fight = scene.fight
        result = rounds.result(scene)
        outcome = rounds.ENDINGS[result.key] if result else ""
        return Progress(fight.round, PHASE_NAMES, PHASES.index(fight.phase), result, outcome)

    def actors(self, scene: Battle) -> list[str]:
        return rounds.actors(scene)

    def awaited(self, scene: Battle) -> list[str]:
        return rounds.awaited(scene)

    def has_acted(self, scene: Battle, actor: str) -> bool:
        return actor in scene.fight.acted

    def moves(self, scene: Battle, actor: str, viewer: Viewer) -> list[Move]:
        if actor in scene.people:
            return crew.moves(seat_of(scene, actor), viewer)
        return enemy.moves(scene, scene.ships[actor], viewer)

    def default_move(self, scene: Battle, actor: str) -> Command:
        if actor not in scene.people:
            return enemy_tactics.default_move(scene, scene.ships[actor])
        return tactics.default_move(seat_of(scene, actor))

    def resolve(self, scene: Battle, command: Command, dice: Dice) -> Result:
        if command.actor in scene.people:
            return crew.resolve(seat_of(scene, command.actor), command, dice)
        return enemy.resolve(scene, scene.ships[command.actor], command, dice)

    def spend_action(self, scene: Battle, actor: str) -> Battle:
        if actor in scene.people:
            return crew.spend_action(seat_of(scene, actor))
        return with_acted(scene, actor, ENEMIES)

    def finish(self, scene: Battle, dice: Dice) -> Result:
        """Shields go down. Lost structure, fuel and bombs stay lost."""
        events = []
        for ship in list(scene.ships.values()):
            hull = replace(ship.hull, shields_up=False, shields_spent=False, modifier=0, edge="")
            if scene.options.lull == "at-once":
                hull, recharged = lull.recharge(replace(ship, hull=replace(hull, cloaked=False)))
                events += recharged if ship.side == PARTY else []
            scene = scene.with_hull(ship.id, hull)
        return scene, events

    def board(self, scene: Battle, viewer: Viewer) -> Board:
        return board.board(scene, viewer)

    def card(self, scene: Battle, uid: str, viewer: Viewer) -> Card:
        return board.card(scene, scene.ships[uid], viewer)
