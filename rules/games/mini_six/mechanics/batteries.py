"""Which of a vehicle's guns can fire: ammunition, reloading, reach and the share that bears."""

from rules.games.mini_six.mechanics import ranges
from rules.games.mini_six.mechanics.crews import Seat
from rules.games.mini_six.state.blueprint import Weapon
from rules.games.mini_six.state.fight import CLEAR
from rules.games.mini_six.state.scene import Scene, Ship


def rounds_left(ship: Ship, weapon: Weapon) -> int:
    return max(0, weapon.ammunition - ship.hull.spent.get(weapon.key, 0))


def serviceable(ship: Ship, weapon: Weapon) -> bool:
    """Whether it can ever fire again without work on it."""
    return weapon.key not in ship.hull.destroyed and (
        not weapon.ammunition or rounds_left(ship, weapon) > 0
    )


def broadside(weapon: Weapon) -> int:
    return max(1, weapon.count * weapon.share // 100)


def loaded(seat: Seat, weapon: Weapon) -> int:
    if weapon.key in seat.ship.hull.destroyed:
        return 0
    guns = broadside(weapon) if weapon.overall else weapon.count
    for shot in seat.place.shots:
        if shot.weapon == weapon.key:
            guns -= shot.guns
    return max(0, min(guns, rounds_left(seat.ship, weapon)) if weapon.ammunition else guns)


def bearing(scene: Scene, seat: Seat, weapon: Weapon, target: Ship) -> int:
    """How many of its guns can fire at this target now."""
    clear = ranges.band(scene, seat.ship, weapon, target) == CLEAR
    return 0 if clear else spare_for(seat, weapon, target)


def spare_for(seat: Seat, weapon: Weapon, target: Ship) -> int:
    """Likewise, for a target that is within reach."""
    guns, shots = loaded(seat, weapon), seat.place.shots
    if weapon.share == 100:
        return guns
    used = sum([s.guns for s in shots if s.weapon == weapon.key and s.target == target.id])
    return max(0, min(guns, broadside(weapon) - used))


def can_fire(scene: Scene, seat: Seat) -> bool:
    targets = ranges.rivals(scene, seat.ship)
    return any(bearing(scene, seat, weapon, each) for weapon in seat.weapons for each in targets)
