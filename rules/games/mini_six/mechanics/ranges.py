"""Who is still in the fight, against whom, and how far apart."""

from collections.abc import Collection

from rules.core.scene import ENEMY, PARTY
from rules.core.viewer import Viewer
from rules.games.mini_six.state.levels import LEVELS, STOPPED
from rules.games.mini_six.state.scene import Play, Scene, Ship, place_of


def fighting(scene: Scene, ship: Ship) -> bool:
    return LEVELS[ship.hull.condition] < STOPPED and not place_of(scene, ship).left


def undecided(scene: Scene) -> bool:
    return len({ship.side for ship in scene.ships.values() if fighting(scene, ship)}) == 2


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


def set_range(play: Play, key: str, band: int) -> None:
    play.fight(ranges={**play.scene.fight.ranges, key: band})


def pairs(ships: Collection[Ship]) -> list[tuple[Ship, Ship]]:
    """Each of the party's with each of the enemy's."""
    enemies = [each for each in ships if each.side != PARTY]
    return [(one, other) for one in ships if one.side == PARTY for other in enemies]


def nearest_first(scene: Scene, ship: Ship, viewer: Viewer) -> list[Ship]:
    seen = [each for each in rivals(scene, ship) if viewer.sees(each.id)]
    return sorted(seen, key=lambda each: between(scene, ship, each))
