"""Evading and aiming: what a manoeuvre wins, and the risk that pays best."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from rules.core.text import signed
from rules.games.simulacres.mechanics import checks, field, sways
from rules.games.simulacres.mechanics.blueprint import barrels
from rules.games.simulacres.mechanics.checks import FUMBLE, TWO_DICE, Check
from rules.games.simulacres.mechanics.effects import MANOEUVRE_COLUMN, effect
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.state import Body, Edge, Play, Scene, pair

RISKS = range(7)
# What a point of evasion is worth against a point of aim. In mirror fights, a craft with only
# one manoeuvre wins more often by aiming.
CAUTION, HEAVY_CAUTION = 1.5, 0.9
BROADSIDE = 6


class Manoeuvre(Struct, frozen=True):
    key: str
    # Where the fight keeps what it has won.
    table: str
    # What each foe after the first takes off the test.
    crowding: int
    # Which way an advantage moves the test to hit.
    sign: int

    def edges(self, scene: Scene) -> dict[str, Edge]:
        found: dict[str, Edge] = getattr(scene.fight, self.table)
        return found

    def to_hit(self, advantage: int) -> str:
        return signed(self.sign * advantage)


EVADE, AIM = Manoeuvre("evade", "evasions", 1, -1), Manoeuvre("aim", "aims", 2, 1)
# What it is worth, its kind, whom it is against, and its risk.
Plan: TypeAlias = tuple[float, Manoeuvre, list[Body], int]


def failure_margin(value: int) -> int:
    return max(FUMBLE - value, 0)


def to_beat(scene: Scene, pilot: Station, kind: Manoeuvre, foes: list[Body]) -> int:
    if scene.options.manoeuvres == "add":
        return 0
    return min([kind.edges(scene).get(pair(pilot.body, foe.id), field.NO_EDGE).won for foe in foes])


def gain(play: Play, pilot: Station, kind: Manoeuvre, foes: list[Body], new: Edge) -> None:
    """Unless they add up, the best success and the worst fumble both count."""
    join = sum if play.scene.options.manoeuvres == "add" else max
    for foe in foes:
        old = kind.edges(play.scene).get(key := pair(pilot.body, foe.id), field.NO_EDGE)
        play.record(kind.table, {key: Edge(join((old.won, new.won)), join((old.lost, new.lost)))})


@lru_cache(maxsize=4096)
def best_risk(value: int, talent: int, held: int) -> tuple[float, int]:
    """The most that a manoeuvre can be expected to add to what is `held`, and the risk for it."""

    def worth(risk: int) -> float:
        won = checks.effects(Check(value - risk, talent), MANOEUVRE_COLUMN, 2 * risk)
        margin = failure_margin(value - risk) + risk
        lost = sum(effect(MANOEUVRE_COLUMN, roll + margin) * p for roll, p in TWO_DICE.items())
        return sum(max(amount - held, 0) * p for amount, p in won.items()) - lost * TWO_DICE[FUMBLE]

    risk = max(RISKS, key=worth)
    return worth(risk), risk


def advice(
    scene: Scene, pilot: Station, value: int, kind: Manoeuvre, foes: list[Body]
) -> tuple[float, int]:
    held = to_beat(scene, pilot, kind, foes)
    return best_risk(value - kind.crowding * (len(foes) - 1), pilot.check.talent, held)


def plans(scene: Scene, pilot: Station, foes: list[Body]) -> list[Plan]:
    """Evading the nearest one, two and so on, and aiming. It reads no hidden figure."""
    ship = scene.ships[pilot.body]
    value = pilot.check.value + ship.hull.piloting_modifier + sways.shift(sways.on(scene, pilot))
    # The foes' fire is shared between all of this side.
    friends = sum([each.side == ship.side for each in field.bodies(scene)])
    caution = HEAVY_CAUTION if pilot.cap == 1 else CAUTION
    threat, found = 0.0, []
    for count, foe in enumerate(foes, 1):
        threat += caution * field.bearing(scene, foe, ship) / friends
        gain, risk = advice(scene, pilot, value, EVADE, foes[:count])
        found.append((gain * threat, EVADE, foes[:count], risk))
    if barrels(ship.blueprint):
        chosen = scene.fight.targets.get(ship.id)
        mark = min(foes, key=lambda foe: (foe.id != chosen, not field.damaged(foe)))
        gain, risk = advice(scene, pilot, value, AIM, [mark])
        # A broadside gains more from a sure aim than from a fine one.
        bearing = field.bearing(scene, ship, mark)
        found.append((gain * bearing, AIM, [mark], max(risk - (bearing >= BROADSIDE), 0)))
    return found


def best(among: Iterable[Plan]) -> Plan:
    return max(among, key=lambda plan: plan[0])


def nearest_first(scene: Scene, ship: Body) -> list[Body]:
    return sorted(field.foes(scene, ship), key=lambda foe: field.distance(scene, ship, foe))
