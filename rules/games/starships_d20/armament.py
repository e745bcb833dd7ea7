"""What a ship's weapons and special systems have left."""

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.text import Text, _, phrase
from rules.dice import Dice
from rules.games.starships_d20 import fuel
from rules.games.starships_d20.blueprint import BEAM_DAMAGE, Weapon, bombs
from rules.games.starships_d20.damage import damage_roll
from rules.games.starships_d20.state import EMPTY, Hull, Ship

DISCHARGES = phrase("d20.beam.fires", "{ship} fires the planet-breaker")
BEAM_LABEL = _("Fire the planet-breaker")
NO_WEAPONS = _("The weapons are offline")
RECHARGING = _("It needs an Interval before it works again")


def bombs_left(ship: Ship) -> dict[str, int]:
    """Of each kind that can run out."""
    return {
        key: max(0, bomb.stock - ship.hull.bombs_dropped.get(key, 0))
        for key, bomb in bombs(ship.blueprint).items()
        if bomb.stock
    }


def bombs_ready(ship: Ship) -> dict[str, Weapon]:
    left = bombs_left(ship)
    return {key: bomb for key, bomb in bombs(ship.blueprint).items() if left.get(key, 1)}


def beam_barred(ship: Ship) -> Text | None:
    if ship.hull.offline:
        return NO_WEAPONS
    if ship.hull.recharging:
        return RECHARGING
    return fuel.ADRIFT if ship.hull.fuel == EMPTY else None


def discharge(ship: Ship, dice: Dice, by: str) -> tuple[Hull, int, Event]:
    """Fires the planet-breaker, and gives its damage."""
    roll = damage_roll(BEAM_DAMAGE, dice, by)
    left, working = fuel.fuel_check(ship.hull.fuel, dice, by)
    burnt = tuple(replace(step, audience=ship.id) for step in working)
    event = Event(DISCHARGES(ship=ship.named), (roll, *burnt))
    return replace(ship.hull, fuel=left, recharging=True), roll.total, event
