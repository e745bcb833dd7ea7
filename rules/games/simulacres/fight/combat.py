from msgspec.structs import replace

from rules.core.display import Board, Card, Progress
from rules.core.events import Event
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.simulacres import people
from rules.games.simulacres.blueprint import Blueprint
from rules.games.simulacres.fight import (
    asides,
    deadlock,
    field,
    passes,
    salvo,
    setup,
    speed,
    stations,
    tactics,
    turns,
)
from rules.games.simulacres.fight import board as boards
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.people import BREATH, PSYCHE
from rules.games.simulacres.state import Battle, Fight, Hull, Options, Result, Sheet
from rules.legacy.deeds import Deed
from rules.legacy.moves import Command, Move
from rules.legacy.ruleset import CombatRules

# The same for every pass, since its true number of ranks could give a hidden ship away.
PHASES = (_("Speed"), _("Rank 4+"), _("Rank 3"), _("Rank 2"), _("Rank 1"))
CHASE = (_("Chase"),)


def worked(battle: Battle, actor: str) -> list[Station]:
    return [each for each in stations.every(battle) if each.actor == actor]


class Passes(CombatRules[Fight, Blueprint, Hull, Sheet, Options]):
    fight_type = Fight
    tactics = _(
        "Everyone buys extra actions with PS, never with EP. Pilots evade or aim at the risk that "
        "pays best, guns take the easiest target and fire first at a damaged one, and a craft "
        "with no guns breaks away."
    )

    def settle(self, scene: Battle, dice: Dice) -> Result:
        return passes.next_turn(scene, dice)[:2]

    def next_turn(self, scene: Battle, dice: Dice) -> tuple[Battle, list[Event], str]:
        return passes.next_turn(scene, dice)

    def deadlocked(self, scene: Battle) -> bool:
        return deadlock.holds(scene)

    def progress(self, scene: Battle) -> Progress:
        fight, ending = scene.fight, passes.ending(scene)
        opening = CHASE if fight.quarry and fight.round == 1 else ()
        phase = max(len(PHASES) - fight.rank, 1) if fight.rank else 0
        return Progress(
            fight.round,
            opening + PHASES,
            0 if fight.step == "chase" else len(opening) + phase,
            passes.RESULTS[ending]() if ending else None,
            ending,
        )

    def actors(self, scene: Battle) -> list[str]:
        fighting = {body.id for body in field.bodies(scene)}
        crew = [e.id for e in scene.people.values() if e.ship in fighting and people.able(e)]
        deciding = [each.actor for each in stations.every(scene) if each.actor]
        return list(dict.fromkeys(crew + deciding))

    def awaited(self, scene: Battle) -> list[str]:
        return list(dict.fromkeys([each.actor for each in passes.waiting(scene) if each.actor]))

    def has_acted(self, scene: Battle, actor: str) -> bool:
        own = worked(scene, actor)
        return bool(own) and not any(stations.next_rank(scene.fight, each) for each in own)

    def moves(self, scene: Battle, actor: str, viewer: Viewer) -> list[Move]:
        if due := passes.turn_of(scene, actor):
            found = turns.moves(scene, due, viewer)
        else:
            found = [
                m for each in worked(scene, actor)[:1] for m in turns.moves_to_come(scene, each)
            ]
        return found + asides.moves(scene, actor)

    def status(self, scene: Battle, actor: str) -> Text | None:
        own = worked(scene, actor)
        if not own or not own[0].person or not own[0].speed:
            return None
        sheet = scene.people[actor].sheet
        return _(
            "Speed {speed} · {breath} PS · {psyche} EP",
            speed=speed.unspent(scene, own[0]),
            breath=people.left(sheet, BREATH),
            psyche=people.left(sheet, PSYCHE),
        )

    def default_move(self, scene: Battle, actor: str) -> Command:
        return Command(actor, *tactics.choose(scene, passes.awaited_at(scene, actor)))

    def resolve(self, scene: Battle, command: Command, dice: Dice) -> Result:
        if command.move in asides.KEYS:
            return asides.resolve(scene, command)
        due = passes.awaited_at(scene, command.actor)
        return turns.resolve(scene, due, command.move, command.inputs, dice)

    def spend_action(self, scene: Battle, actor: str) -> Battle:
        """Out of turn, it is their next action that goes."""
        due = passes.turn_of(scene, actor)
        if scene.fight.step == "chase":
            return stations.readied(scene, *due)
        return stations.used(scene, *(due or worked(scene, actor)))

    def skip(self, scene: Battle, actor: str) -> Battle:
        done = stations.used if scene.fight.rank else stations.readied
        return done(scene, *passes.turn_of(scene, actor))

    def finish(self, scene: Battle, dice: Dice) -> Result:
        """The GM's modifiers lapse. Lost shock points stay lost."""
        scene, events = salvo.cut_short(scene, dice)
        for ship in scene.ships.values():
            hull = replace(ship.hull, piloting_modifier=0, gunnery_modifier=0, damage_modifier=0)
            scene = scene.with_hull(ship.id, hull)
        return scene, events

    def deeds(self, scene: Battle) -> list[Deed]:
        return setup.deeds(scene)

    def board(self, scene: Battle, viewer: Viewer) -> Board:
        return boards.board(scene, viewer)

    def card(self, scene: Battle, uid: str, viewer: Viewer) -> Card:
        return boards.card(scene, uid, viewer)
