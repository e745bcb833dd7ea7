"""What the cloaks and the territorial scan do to a hull, in a fight or out of one."""

from msgspec.structs import replace

from rules.core.events import Event, Note
from rules.core.text import Text, _, counted, phrase
from rules.dice import Dice, parse_amount
from rules.games.starships_d20 import fuel
from rules.games.starships_d20.armament import RECHARGING
from rules.games.starships_d20.blueprint import CLOAK, CLOAK_ROUNDS
from rules.games.starships_d20.state import EMPTY, Hull, Ship

VANISHES = phrase("d20.cloak.on", "{ship} vanishes")
STAYS_HIDDEN = phrase("d20.cloak.kept", "{ship} burns fuel to stay hidden")
REAPPEARS = phrase("d20.cloak.off", "{ship} is visible again")
ROUNDS = counted("d20.cloak.rounds", "for {count} round", "for {count} rounds")
SWEEPS = phrase("d20.sweep.succeeds", "{actor} sweeps for hidden ships")
NO_SWEEP = phrase("d20.sweep.fails", "{actor} sweeps for hidden ships, and gets only noise")
CLOAK_LABEL, UNCLOAK_LABEL, SWEEP_LABEL = _("Cloak"), _("Drop the cloak"), _("Territorial scan")


def cloak_barred(ship: Ship) -> Text | None:
    if ship.blueprint.ability == CLOAK:
        return RECHARGING if ship.hull.recharging else None
    return fuel.ADRIFT if ship.hull.fuel == EMPTY else None


def vanish(ship: Ship, dice: Dice, by: str) -> tuple[Hull, int, Event]:
    """With the rounds that it lasts, which are 0 for the cloak that burns fuel instead."""
    text = VANISHES(ship=ship.named)
    if ship.blueprint.ability != CLOAK:
        return replace(ship.hull, cloaked=True), 0, Event(text)
    roll = replace(parse_amount(CLOAK_ROUNDS).roll(dice, by), audience=ship.id)
    event = Event(text, (roll, Note(ROUNDS(count=roll.total), ship.id)))
    return replace(ship.hull, recharging=True), roll.total, event


def reappear(ship: Ship) -> tuple[Hull, Event]:
    return replace(ship.hull, cloaked=False), Event(REAPPEARS(ship=ship.named))


def feed_cloak(ship: Ship, dice: Dice) -> tuple[Hull, list[Event]]:
    """A round or an Interval under the cloak that burns fuel."""
    left, working = fuel.fuel_check(ship.hull.fuel, dice, "")
    events = [Event(STAYS_HIDDEN(ship=ship.named), working, audience=ship.id)]
    if left == EMPTY:
        events.append(Event(REAPPEARS(ship=ship.named)))
    return replace(ship.hull, fuel=left, cloaked=left != EMPTY), events
