from msgspec.structs import replace

from rules.dice import Dice
from rules.display import Board, Card, Progress
from rules.moves import Command, Move
from rules.ruleset import CombatRules
from rules.starships_d20 import cards, crew, enemy, rounds
from rules.starships_d20.actions import seat_of
from rules.starships_d20.blueprint import Blueprint
from rules.starships_d20.state import (
    ENEMIES,
    PHASES,
    Battle,
    Fight,
    Hull,
    Options,
    Result,
    Sheet,
    with_acted,
)
from rules.text import _
from rules.viewer import ALL_SEEING, Viewer

PHASE_NAMES = (_("Pilots"), _("Matrix"), _("Gunners"), _("Others"), _("Enemy"))


class ShipCombat(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight

    def settle(self, scene: Battle, dice: Dice) -> Result:
        return rounds.settle(scene, dice)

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
            return enemy.default_move(scene, scene.ships[actor])
        seat = seat_of(scene, actor)
        action = crew.open_actions(seat)[0]
        return Command(actor, action.key, action.choices(seat, ALL_SEEING)[0].inputs)

    def resolve(self, scene: Battle, command: Command, dice: Dice) -> Result:
        if command.actor in scene.people:
            return crew.resolve(seat_of(scene, command.actor), command, dice)
        return enemy.resolve(scene, scene.ships[command.actor], command, dice)

    def spend_action(self, scene: Battle, actor: str) -> Battle:
        if actor in scene.people:
            return crew.spend_action(seat_of(scene, actor))
        return with_acted(scene, actor, ENEMIES)

    def finish(self, scene: Battle, dice: Dice) -> Result:
        """Shields go down and recharge. Lost structure and fuel stay lost."""
        for ship in list(scene.ships.values()):
            rested = replace(
                ship.hull,
                shields=ship.blueprint.shields if ship.hull.structure else ship.hull.shields,
                shields_up=False,
                shields_spent=False,
                modifier=0,
                edge="",
            )
            scene = scene.with_hull(ship.id, rested)
        return scene, []

    def board(self, scene: Battle, viewer: Viewer) -> Board:
        return cards.board(scene, viewer)

    def card(self, scene: Battle, uid: str, viewer: Viewer) -> Card:
        return cards.battle_card(scene, scene.ships[uid], viewer)
