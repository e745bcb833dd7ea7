"""A ship's codes as they stand, which sink with its vitality."""

from rules.games.fading_suns.state import CRIPPLED, Ship, Weapon


def penalty(vitality: int) -> int:
    return 0 if vitality > CRIPPLED else 2 * (max(vitality, 1) - CRIPPLED - 1)


def sunk(ship: Ship, code: int) -> int:
    """Never below 1, though a code that is 0 stays 0."""
    if code <= 0:
        return 0
    return code if ship.hull.vitality > CRIPPLED else max(1, code + penalty(ship.hull.vitality))


def fitted(ship: Ship, weapon: Weapon) -> tuple[int, int]:
    """Fire control and damage with the GM's changes, before they sink."""
    hull = ship.hull
    return max(0, weapon.fire_control + hull.fire_control), max(1, weapon.damage + hull.damage)


def fire_control(ship: Ship, weapon: Weapon) -> int:
    return sunk(ship, fitted(ship, weapon)[0])


def damage(ship: Ship, weapon: Weapon) -> int:
    return sunk(ship, fitted(ship, weapon)[1])
