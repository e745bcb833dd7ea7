from msgspec.structs import replace

from rules.core.display import Board, Card, Progress
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.mini_six import board, cards, crew, menu, overrides, tactics, turns
from rules.games.mini_six.blueprint import Blueprint
from rules.games.mini_six.state import (
    DESTROYED,
    ESCAPED,
    PHASES,
    Battle,
    Fight,
    Hull,
    Options,
    Result,
    Sheet,
    Ship,
    fighting,
    place_of,
)
from rules.legacy.deeds import Deed
from rules.legacy.moves import Command, Move
from rules.legacy.ruleset import CombatRules

PHASE_NAMES = (_("Turns"), _("Chase"))


class VehicleCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    tactics = _(
        "An armed vehicle closes in and takes the shot most likely to do lasting damage, dodging "
        "if its pilot is good enough. It spares its ammunition on poor shots, never rams, and "
        "runs once it has nothing to fire."
    )

    def settle(self, scene: Battle, dice: Dice) -> Result:
        return turns.settle(scene, dice)

    def progress(self, scene: Battle) -> Progress:
        fight = scene.fight
        return Progress(fight.round, PHASE_NAMES, PHASES.index(fight.phase), *turns.result(scene))

    def got_away(self, scene: Battle, ship: str) -> bool:
        return place_of(scene, scene.ships[ship]).left == ESCAPED

    def past_repair(self, ship: Ship) -> bool:
        return ship.hull.level == DESTROYED

    def actors(self, scene: Battle) -> list[str]:
        found = []
        for ship in scene.ships.values():
            if fighting(scene, ship):
                found += [each.id for each in scene.crew(ship.id) if crew.able(each)]
                found += {seat.actor for seat in crew.seats(scene, ship)} & {ship.id}
        return found

    def awaited(self, scene: Battle) -> list[str]:
        return turns.awaited(scene)

    def has_acted(self, scene: Battle, actor: str) -> bool:
        return turns.has_acted(scene, actor)

    def moves(self, scene: Battle, actor: str, viewer: Viewer) -> list[Move]:
        return menu.moves(scene, actor, viewer)

    def default_move(self, scene: Battle, actor: str) -> Command:
        return tactics.default_move(scene, actor)

    def resolve(self, scene: Battle, command: Command, dice: Dice) -> Result:
        return menu.resolve(scene, command, dice)

    def spend_action(self, scene: Battle, actor: str) -> Battle:
        return turns.end_turn(scene, actor)

    def finish(self, scene: Battle, dice: Dice) -> Result:
        """Temporary effects and reloading belong to the fight, and so end with it."""
        for ship in list(scene.ships.values()):
            scene = scene.with_hull(ship.id, replace(ship.hull, modifier=0, next_hit=""))
        return scene, []

    def board(self, scene: Battle, viewer: Viewer) -> Board:
        return board.board(scene, viewer)

    def card(self, scene: Battle, uid: str, viewer: Viewer) -> Card:
        return cards.battle_card(scene, scene.ships[uid], viewer)

    def status(self, scene: Battle, actor: str) -> Text | None:
        ship = crew.vehicle_of(scene, actor)
        return board.course_name(scene, ship) if crew.helm(scene, ship).actor == actor else None

    def deeds(self, scene: Battle) -> list[Deed]:
        return overrides.in_a_fight(scene)
