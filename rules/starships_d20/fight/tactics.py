"""The crew's default move. It reads nothing of a foe but what can be seen from outside."""

from rules.dice import parse_amount
from rules.moves import Command, Inputs
from rules.starships_d20.armament import bombs_ready
from rules.starships_d20.blueprint import (
    CLOAK,
    FUEL_CLOAK,
    PLANET_BREAKER,
    TERRITORIAL_SCAN,
    Weapon,
    guns,
)
from rules.starships_d20.fight import crew, sight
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


def worthwhile(seat: Seat, key: str) -> bool:
    battle, ship, place = seat.battle, seat.ship, seat.bearing
    match key:
        case "fleeing":
            return bool(place.flight or ship.hull.offline or not guns(ship.blueprint))
        case "finish-jump":
            return bool(
                place.portal and (place.portal.on_course or committed(battle, place.portal))
            )
        case "raise-shields":
            # Not at the certain price of drifting.
            return ship.hull.fuel != "1" and ship.hull.shields > 0
        case "plot-ahead" | "covering-fire":
            return not place.helped
        case "territorial-scan":
            return bool(sight.hiding(battle, ship))
        case "restore-shields":
            return ship.hull.shields * 3 <= ship.blueprint.shields and ship.hull.fuel != "1"
    return True


def heaviest(weapons: dict[str, Weapon]) -> str:
    return max(weapons, key=lambda key: parse_amount(weapons[key].damage).highest())


def inputs_for(seat: Seat, key: str) -> Inputs:
    battle, ship = seat.battle, seat.ship

    def among(ships: list[Ship]) -> Inputs:
        return {"target": sight.likeliest(battle, ship, ships).id}

    match key:
        case "fire":
            return among(sight.targets(battle, ship)) | {"gun": heaviest(loaded(seat))}
        case "bomb":
            return among(sight.guidable(battle, ship)) | {"bomb": heaviest(bombs_ready(ship))}
        case "planet-breaker" if battle.options.beam == "one":
            return among(sight.targets(battle, ship))
        case "plot-ahead" | "covering-fire":
            return {"target": ship.id}
    return {}


def default_move(seat: Seat) -> Command:
    for key in PREFERENCES[seat.battle.fight.phase]:
        action = crew.ACTIONS[key]
        if action.applies(seat) and worthwhile(seat, key) and not action.barred(seat):
            return Command(seat.person.id, key, inputs_for(seat, key))
    return Command(seat.person.id, crew.PASS)
