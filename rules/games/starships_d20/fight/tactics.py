"""The crew's default move. It reads nothing of a foe but what can be seen from outside."""

from collections.abc import Callable
from functools import lru_cache

from rules.dice import parse_amount
from rules.games.starships_d20.armament import bombs_left
from rules.games.starships_d20.blueprint import (
    CLOAK,
    FUEL_CLOAK,
    PLANET_BREAKER,
    TERRITORIAL_SCAN,
    Blueprint,
    Weapon,
    bombs,
    guns,
)
from rules.games.starships_d20.cards import shielded
from rules.games.starships_d20.fight import cloaks, crew, sight
from rules.games.starships_d20.fight.actions import Seat
from rules.games.starships_d20.fight.bombs import BOMB
from rules.games.starships_d20.fight.gunners import loaded
from rules.games.starships_d20.fight.jumps import committed
from rules.games.starships_d20.fight.ramming import STOP
from rules.games.starships_d20.state import (
    DEFENSIVE,
    FLEEING,
    GUNNERS,
    OPERATORS,
    OTHERS,
    PILOTS,
    Ship,
)
from rules.legacy.moves import Command, Inputs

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
# These arise only in a chase, a jump, a chain explosion or under a cloak.
RARE = {STOP, "chase", "plot-ahead", "covering-fire", "finish-jump", "abort-jump", cloaks.UNCLOAK}


@lru_cache(maxsize=256)
def preferences(blueprint: Blueprint, phase: str, eventful: bool) -> tuple[str, ...]:
    """Less those that cannot apply, which a forecast would otherwise try at every move."""
    absent = ABILITIES - {blueprint.ability} | (set() if eventful else RARE)
    absent |= set() if bombs(blueprint) else {BOMB}
    return tuple(key for key in PREFERENCES[phase] if key not in absent)


def in_peril(ship: Ship) -> bool:
    """What is kept for another day is then better spent."""
    return ship.hull.structure * 2 <= ship.blueprint.structure


def spare_fuel(ship: Ship) -> bool:
    return ship.hull.fuel not in LAST_FUEL


def fuel_for_shields(ship: Ship) -> bool:
    """A “1” is sure to leave her adrift, and she would lose more by that than shields save."""
    return spare_fuel(ship) or (ship.hull.fuel == "d4" and in_peril(ship))


def shields_first(seat: Seat) -> bool:
    """The beam takes the crew's round, and a shielded ship of the largest size may outlast it."""
    hull = seat.ship.hull
    return bool(hull.shields and not hull.shields_up) and any(
        each.blueprint.size == LARGEST and shielded(each)
        for each in sight.targets(seat.battle, seat.ship)
    )


def should_run(seat: Seat) -> bool:
    return bool(seat.bearing.flight or seat.ship.hull.offline or not guns(seat.ship.blueprint))


def should_shield(seat: Seat) -> bool:
    hull = seat.ship.hull
    return not hull.shields_up and hull.shields > 0 and fuel_for_shields(seat.ship)


def should_restore(seat: Seat) -> bool:
    ship = seat.ship
    return ship.hull.shields * 3 <= ship.blueprint.shields and fuel_for_shields(ship)


def should_go_through(seat: Seat) -> bool:
    portal = seat.bearing.portal
    return bool(portal and (portal.on_course or committed(seat.battle, portal)))


def should_unleash(seat: Seat) -> bool:
    return in_peril(seat.ship) or (spare_fuel(seat.ship) and not shields_first(seat))


def spare_bombs(ship: Ship) -> dict[str, Weapon]:
    """The last of each kind is kept until the ship is in peril."""
    left, kept = bombs_left(ship), 0 if in_peril(ship) else 1
    return {key: bomb for key, bomb in bombs(ship.blueprint).items() if left.get(key, 2) > kept}


# Any other move is always worth making.
WORTHWHILE: dict[str, Callable[[Seat], object]] = {
    FLEEING: should_run,
    "raise-shields": should_shield,
    "restore-shields": should_restore,
    "finish-jump": should_go_through,
    PLANET_BREAKER: should_unleash,
    FUEL_CLOAK: lambda seat: spare_fuel(seat.ship),
    cloaks.UNCLOAK: lambda seat: not spare_fuel(seat.ship),
    BOMB: lambda seat: spare_bombs(seat.ship),
    "plot-ahead": lambda seat: not seat.bearing.helped,
    "covering-fire": lambda seat: not seat.bearing.helped,
    TERRITORIAL_SCAN: lambda seat: sight.hiding(seat.battle, seat.ship),
}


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
    eventful = bool(fight.chase or place.portal or place.burning or seat.ship.hull.cloaked)
    for key in preferences(seat.ship.blueprint, fight.phase, eventful):
        if key in WORTHWHILE and not WORTHWHILE[key](seat):
            continue
        action = crew.ACTIONS[key]
        if action.applies(seat) and not action.barred(seat):
            return Command(seat.person.id, key, inputs_for(seat, key))
    return Command(seat.person.id, crew.PASS)
