"""The crew's default move. It reads nothing of a foe but what can be seen from outside."""

from functools import lru_cache

from rules.dice import parse_amount
from rules.moves import Command, Inputs
from rules.starships_d20.armament import bombs_left
from rules.starships_d20.blueprint import (
    CLOAK,
    FUEL_CLOAK,
    PLANET_BREAKER,
    TERRITORIAL_SCAN,
    Blueprint,
    Weapon,
    bombs,
    guns,
)
from rules.starships_d20.cards import shielded
from rules.starships_d20.fight import cloaks, crew, sight
from rules.starships_d20.fight.actions import Seat
from rules.starships_d20.fight.bombs import BOMB
from rules.starships_d20.fight.gunners import loaded
from rules.starships_d20.fight.jumps import committed
from rules.starships_d20.fight.ramming import STOP
from rules.starships_d20.state import (
    DEFENSIVE,
    FLEEING,
    GUNNERS,
    OPERATORS,
    OTHERS,
    PILOTS,
    Ship,
)

# The first that is open and worth making. Defensive beats offensive: it stops a whole round's fire.
PREFERENCES = {
    PILOTS: (STOP, "chase", PLANET_BREAKER, FLEEING, DEFENSIVE, CLOAK),
    OPERATORS: (
        STOP,
        "finish-jump",
        "abort-jump",
        cloaks.UNCLOAK,
        FUEL_CLOAK,
        "raise-shields",
        "plot-ahead",
        TERRITORIAL_SCAN,
        BOMB,
        "lock-on",
    ),
    GUNNERS: (STOP, "covering-fire", "fire"),
    OTHERS: (STOP, "restore-shields", "rally"),
}
# One more fuel check could leave the ship adrift.
LAST_FUEL = ("d4", "1")
LARGEST = 5
ABILITIES = {CLOAK, FUEL_CLOAK, PLANET_BREAKER, TERRITORIAL_SCAN}
# These arise only in a chase, a jump or a chain explosion.
RARE = {STOP, "chase", "plot-ahead", "covering-fire", "finish-jump", "abort-jump"}


@lru_cache(maxsize=256)
def preferences(blueprint: Blueprint, phase: str, eventful: bool) -> tuple[str, ...]:
    """Less those that cannot apply, which a forecast would otherwise try at every move."""
    absent = ABILITIES - {blueprint.ability} | (set() if eventful else RARE)
    absent |= set() if bombs(blueprint) else {BOMB}
    return tuple(key for key in PREFERENCES[phase] if key not in absent)


def in_peril(ship: Ship) -> bool:
    """What is kept for another day is then better spent."""
    return ship.hull.structure * 2 <= ship.blueprint.structure


def fuel_for_shields(ship: Ship) -> bool:
    """A “1” is sure to leave her adrift, and she would lose more by that than shields save."""
    return ship.hull.fuel not in LAST_FUEL or (ship.hull.fuel == "d4" and in_peril(ship))


def shields_first(seat: Seat) -> bool:
    """The beam takes the crew's round, and a shielded ship of the largest size may outlast it."""
    hull = seat.ship.hull
    return bool(hull.shields and not hull.shields_up) and any(
        each.blueprint.size == LARGEST and shielded(each)
        for each in sight.targets(seat.battle, seat.ship)
    )


def worthwhile(seat: Seat, key: str) -> bool:
    battle, ship, place = seat.battle, seat.ship, seat.bearing
    spare_fuel = ship.hull.fuel not in LAST_FUEL
    match key:
        case "fleeing":
            return bool(place.flight or ship.hull.offline or not guns(ship.blueprint))
        case "raise-shields":
            hull = ship.hull
            return not hull.shields_up and hull.shields > 0 and fuel_for_shields(ship)
        case "finish-jump":
            return bool(
                place.portal and (place.portal.on_course or committed(battle, place.portal))
            )
        case "planet-breaker":
            return in_peril(ship) or (spare_fuel and not shields_first(seat))
        case "fuel-cloak":
            return spare_fuel
        case cloaks.UNCLOAK:
            return not spare_fuel
        case "bomb":
            return bool(spare_bombs(ship))
        case "plot-ahead" | "covering-fire":
            return not place.helped
        case "territorial-scan":
            return bool(sight.hiding(battle, ship))
        case "restore-shields":
            return ship.hull.shields * 3 <= ship.blueprint.shields and fuel_for_shields(ship)
    return True


def spare_bombs(ship: Ship) -> dict[str, Weapon]:
    """The last of each kind is kept until the ship is in peril."""
    left, kept = bombs_left(ship), 0 if in_peril(ship) else 1
    return {key: bomb for key, bomb in bombs(ship.blueprint).items() if left.get(key, 2) > kept}


def heaviest(weapons: dict[str, Weapon]) -> str:
    if len(weapons) == 1:
        return next(iter(weapons))
    return max(weapons, key=lambda key: parse_amount(weapons[key].damage).highest())


def among(seat: Seat, ships: list[Ship]) -> Inputs:
    return {"target": sight.likeliest(seat.battle, seat.ship, ships).id}


def inputs_for(seat: Seat, key: str) -> Inputs:
    battle, ship = seat.battle, seat.ship
    match key:
        case "fire":
            return among(seat, sight.targets(battle, ship)) | {"gun": heaviest(loaded(seat))}
        case "bomb":
            return among(seat, sight.guidable(battle, ship)) | {"bomb": heaviest(spare_bombs(ship))}
        case "planet-breaker" if battle.options.beam == "one":
            return among(seat, sight.targets(battle, ship))
        case "plot-ahead" | "covering-fire":
            return {"target": ship.id}
    return {}


def default_move(seat: Seat) -> Command:
    fight, place = seat.battle.fight, seat.bearing
    eventful = bool(fight.chase or place.portal or place.burning)
    for key in preferences(seat.ship.blueprint, fight.phase, eventful):
        action = crew.ACTIONS[key]
        if action.applies(seat) and worthwhile(seat, key) and not action.barred(seat):
            return Command(seat.person.id, key, inputs_for(seat, key))
    return Command(seat.person.id, crew.PASS)
