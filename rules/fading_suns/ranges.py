"""The range between each party ship and each enemy."""

from collections.abc import Iterator

from rules.fading_suns.state import APART, Battle, Ship, bearing, with_bearing
from rules.scene import ENEMY, PARTY
from rules.text import phrase

RANGE_NAMES = (
    phrase("suns.range.short", "short range")(),
    phrase("suns.range.medium", "medium range")(),
    phrase("suns.range.long", "long range")(),
    phrase("suns.range.apart", "out of contact")(),
)


def between(battle: Battle, ship: Ship, rival: Ship) -> int:
    if ship.side != PARTY:
        ship, rival = rival, ship
    return bearing(battle, ship).ranges.get(rival.id, battle.fight.opening)


def with_range(battle: Battle, ship: Ship, rival: Ship, distance: int) -> Battle:
    """`ship` is the party's."""
    return with_bearing(battle, ship, ranges={**bearing(battle, ship).ranges, rival.id: distance})


def pairs(battle: Battle) -> Iterator[tuple[Ship, Ship]]:
    """Each party ship with each enemy, in contact or not, while both have vitality."""
    afloat = [each for each in battle.ships.values() if each.hull.vitality]
    for ship in afloat:
        if ship.side == PARTY:
            yield from ((ship, rival) for rival in afloat if rival.side != PARTY)


def engaged(battle: Battle, ship: Ship) -> bool:
    if ship.hull.vitality:
        for each in battle.ships.values():
            if (
                each.side != ship.side
                and each.hull.vitality
                and between(battle, ship, each) < APART
            ):
                return True
    return False


def lurks(ship: Ship) -> bool:
    """A secret party ship is hidden from the players, not from its enemies."""
    return ship.hidden and ship.side == ENEMY


def rivals(battle: Battle, ship: Ship) -> list[Ship]:
    """Those in contact that its crew know of."""
    return [
        each
        for each in battle.ships.values()
        if each.side != ship.side
        and each.hull.vitality
        and not lurks(each)
        and between(battle, ship, each) < APART
    ]
