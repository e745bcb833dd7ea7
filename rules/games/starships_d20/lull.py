"""What an Interval of quiet restores."""

from msgspec.structs import replace

from rules.core.events import Event, Note
from rules.core.text import phrase
from rules.games.starships_d20.damage import changes
from rules.games.starships_d20.destruction import has_engines
from rules.games.starships_d20.state import Hull, Ship

RECHARGES = phrase("d20.lull.recharges", "{ship} recharges")
READY = phrase("d20.lull.ready", "the special ability is ready again")()


def recharge(ship: Ship) -> tuple[Hull, list[Event]]:
    if not has_engines(ship.hull):
        return ship.hull, []
    hull = replace(ship.hull, shields=ship.blueprint.shields, shields_spent=False, recharging=False)
    texts = changes(ship.hull, hull) + [READY] * ship.hull.recharging
    event = Event(RECHARGES(ship=ship.named), tuple(map(Note, texts)), audience=ship.id)
    return hull, [event] if texts else []
