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
from rules.starships_d20.fight import cloaks, crew, sight
from rules.starships_d20.fight.actions import Seat
from rules.starships_d20.fight.bombs import BOMB
from rules.starships_d20.fight.gunners import loaded
from rules.starships_d20.fight.jumps import committed
from rules.starships_d20.fight.ramming import STOP
from rules.starships_d20.state import DEFENSIVE, FLEEING, GUNNERS, OPERATORS, OTHERS, PILOTS, Ship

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
ABILITIES = {CLOAK, FUEL_CLOAK, PLANET_BREAKER, TERRITORIAL_SCAN}
# These arise only in a chase, a jump or a chain explosion.
RARE = {STOP, "chase", "plot-ahead", "covering-fire", "finish-jump", "abort-jump"}


@lru_cache(maxsize=256)
def preferences(blueprint: Blueprint, phase: str, eventful: bool) -> tuple[str, ...]:
    """Less those that cannot apply, which a forecast would otherwise try at every move."""
    absent = ABILITIES - {blueprint.ability} | (set() if eventful else RARE)
    absent |= set() if bombs(blueprint) else {BOMB}
    return tuple(key for key in PREFERENCES[phase] if key not in absent)


def worthwhile(seat: Seat, key: str) -> bool:
    battle, ship, place = seat.battle, seat.ship, seat.bearing
    spare_fuel = ship.hull.fuel not in LAST_FUEL
    match key:
        case "fleeing":
            return bool(place.flight or ship.hull.offline or not guns(ship.blueprint))
        case "raise-shields":
            return spare_fuel and not ship.hull.shields_up and ship.hull.shields > 0
        case "finish-jump":
            return bool(
                place.portal and (place.portal.on_course or committed(battle, place.portal))
            )
        case "planet-breaker" | "fuel-cloak":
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
            return spare_fuel and ship.hull.shields * 3 <= ship.blueprint.shields
    return True


def spare_bombs(ship: Ship) -> dict[str, Weapon]:
    """The last of each kind is kept."""
    left = bombs_left(ship)
    return {key: bomb for key, bomb in bombs(ship.blueprint).items() if left.get(key, 2) > 1}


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
