"""The range between each party ship and each enemy."""

from collections.abc import Iterator

from rules.core.scene import ENEMY, PARTY
from rules.core.text import phrase
from rules.games.fading_suns.state import (
    APART,
    NEWCOMER,
    Play,
    Scene,
    Ship,
    bearing,
)

RANGE_NAMES = (
    phrase("suns.range.short", "short range")(),
    phrase("suns.range.medium", "medium range")(),
    phrase("suns.range.long", "long range")(),
    phrase("suns.range.apart", "out of contact")(),
)


def between(scene: Scene, ship: Ship, rival: Ship) -> int:
    if ship.side != PARTY:
        ship, rival = rival, ship
    fight = scene.fight
    return fight.bearings.get(ship.id, NEWCOMER).ranges.get(rival.id, fight.opening)


def set_range(play: Play, ship: Ship, rival: Ship, distance: int) -> None:
    """`ship` is the party's."""
    play.bearing(ship, ranges={**bearing(play.scene, ship).ranges, rival.id: distance})


def pairs(scene: Scene) -> Iterator[tuple[Ship, Ship]]:
    """Each party ship with each enemy, in contact or not, while both have vitality."""
    afloat = [each for each in scene.ships.values() if each.hull.vitality]
    for ship in afloat:
        if ship.side == PARTY:
            yield from ((ship, rival) for rival in afloat if rival.side != PARTY)


def engaged(scene: Scene, ship: Ship) -> bool:
    if ship.hull.vitality:
        for each in scene.ships.values():
            if each.side != ship.side and each.hull.vitality and between(scene, ship, each) < APART:
                return True
    return False


def any_engaged(scene: Scene) -> bool:
    return any(engaged(scene, ship) for ship in scene.ships.values())


def lurks(ship: Ship) -> bool:
    """A secret party ship is hidden from the players, not from its enemies."""
    return ship.hidden and ship.side == ENEMY


def has_rival(scene: Scene, ship: Ship) -> bool:
    """Whether it has any `rivals`."""
    for each in scene.ships.values():
        opposed = each.side != ship.side and each.hull.vitality
        if opposed and not lurks(each) and between(scene, ship, each) < APART:
            return True
    return False


def rivals(scene: Scene, ship: Ship) -> list[Ship]:
    """Those in contact that its crew know of."""
    return [
        each
        for each in scene.ships.values()
        if each.side != ship.side
        and each.hull.vitality
        and not lurks(each)
        and between(scene, ship, each) < APART
    ]
