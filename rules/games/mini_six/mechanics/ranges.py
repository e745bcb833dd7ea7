"""Who is still in the fight, against whom, and how far apart."""

from bisect import bisect_left
from collections.abc import Collection
from math import inf

from rules.core.scene import ENEMY, PARTY
from rules.core.viewer import Viewer
from rules.games.mini_six.mechanics import lengths
from rules.games.mini_six.mechanics.blueprint import farthest
from rules.games.mini_six.state.blueprint import MELEE, Weapon
from rules.games.mini_six.state.fight import CLEAR, POINT_BLANK, SHORT
from rules.games.mini_six.state.levels import LEVELS, STOPPED
from rules.games.mini_six.state.scene import NEWCOMER, Play, Scene, Ship


def fighting(scene: Scene, ship: Ship) -> bool:
    left = scene.fight.places.get(ship.id, NEWCOMER).left
    return not left and LEVELS[ship.hull.condition] < STOPPED


def up(scene: Scene) -> Ship | None:
    """The vehicle whose turn it is."""
    gone = scene.fight.gone
    for uid in scene.fight.order:
        if uid not in gone and (ship := scene.ships.get(uid)) and fighting(scene, ship):
            return ship
    return None


def undecided(scene: Scene) -> bool:
    sides = set()
    for ship in scene.ships.values():
        if ship.side not in sides and fighting(scene, ship):
            sides.add(ship.side)
    return len(sides) == 2


def lurking(ship: Ship) -> bool:
    """An enemy that the party has not noticed can be neither attacked nor chased."""
    return ship.hidden and ship.side == ENEMY


def rivals(scene: Scene, ship: Ship) -> list[Ship]:
    return [
        other
        for other in scene.ships.values()
        if other.side != ship.side and fighting(scene, other) and not lurking(other)
    ]


def pair(one: Ship, other: Ship) -> str:
    return f"{one.id}/{other.id}" if one.side == PARTY else f"{other.id}/{one.id}"


def between(scene: Scene, one: Ship, other: Ship) -> int:
    return scene.fight.ranges.get(pair(one, other), scene.fight.opening)


def track(one: Ship, other: Ship) -> tuple[float, ...]:
    """Where a pair's short, medium and long range end: those of the farthest weapon aboard."""
    ours, theirs = one.blueprint.reach, other.blueprint.reach
    return ours if ours == theirs else farthest((ours, theirs))


def distance(scene: Scene, one: Ship, other: Ship) -> float:
    """In metres, for a pair that has a track."""
    fight, key = scene.fight, pair(one, other)
    exact = fight.distances.get(key)
    return exact or (0, *track(one, other), inf)[fight.ranges.get(key, fight.opening)]


def band_at(metres: float, reach: tuple[float, ...]) -> int:
    return SHORT + bisect_left(reach, metres) if metres else POINT_BLANK


def band(scene: Scene, ship: Ship, weapon: Weapon, target: Ship) -> int:
    """The weapon's own, and CLEAR beyond its reach. One without figures takes the pair's."""
    if weapon.reach:
        return band_at(distance(scene, ship, target), weapon.reach)
    shared = between(scene, ship, target)
    return CLEAR if weapon.mount == MELEE and shared != POINT_BLANK else shared


def unit(one: Ship, other: Ship) -> float:
    """A pair's distance is given as the party's vehicle gives its ranges, if it has any."""
    ours, theirs = (one, other) if one.side == PARTY else (other, one)
    return (ours if ours.blueprint.reach else theirs).blueprint.unit


def measured(scene: Scene, one: Ship, other: Ship) -> bool:
    return bool(track(one, other)) and between(scene, one, other) not in (POINT_BLANK, CLEAR)


def apart(scene: Scene, one: Ship, other: Ship, known: bool) -> str:
    """The distance in words, unless there is none or it would give away a stranger's reach."""
    own = (one if one.side == PARTY else other).blueprint.reach == track(one, other)
    if not measured(scene, one, other) or not (
        known or own or pair(one, other) in scene.fight.distances
    ):
        return ""
    return lengths.written(distance(scene, one, other), unit(one, other), scene.options.unit)


def set_range(play: Play, key: str, band: int, metres: float = 0) -> None:
    fight = play.scene.fight
    others = {each: far for each, far in fight.distances.items() if each != key}
    exact = {key: metres} if metres else {}
    play.fight(ranges={**fight.ranges, key: band}, distances=others | exact)


def pairs(ships: Collection[Ship]) -> list[tuple[Ship, Ship]]:
    """Each of the party's with each of the enemy's."""
    enemies = [each for each in ships if each.side != PARTY]
    return [(one, other) for one in ships if one.side == PARTY for other in enemies]


def nearest_first(scene: Scene, ship: Ship, viewer: Viewer) -> list[Ship]:
    seen = [each for each in rivals(scene, ship) if viewer.sees(each.id)]
    return sorted(seen, key=lambda each: between(scene, ship, each))
