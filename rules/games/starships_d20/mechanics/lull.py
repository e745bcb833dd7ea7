"""What an Interval of quiet restores, and what it costs a wreck."""

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.text import Text, phrase
from rules.games.starships_d20.mechanics.damage import changes
from rules.games.starships_d20.mechanics.destruction import LIFE_SUPPORT, has_engines
from rules.games.starships_d20.state import Play, Ship

RECHARGES = phrase("d20.lull.recharges", "{ship} recharges")
READY = phrase("d20.lull.ready", "the special ability is ready again")()
AIR_RUNS_LOW = phrase("d20.lull.air", "The air runs low aboard {ship}")
AIR_FAILS = phrase("d20.lull.no_air", "Life support fails aboard {ship}")


def restored(ship: Ship) -> list[Text]:
    """What an Interval would bring back."""
    if not has_engines(ship.hull):
        return []
    full = replace(ship.hull, shields=ship.blueprint.shields)
    return changes(ship.hull, full) + [READY] * ship.hull.recharging


def recharge(play: Play, ship: Ship, told: bool = True) -> None:
    if told and (texts := restored(ship)):
        play.tell(RECHARGES(ship=ship.named), *map(Note, texts), audience=ship.id)
    if has_engines(ship.hull):
        play.hull(ship.id, shields=ship.blueprint.shields, shields_spent=False, recharging=False)


def elapse(play: Play, ship: Ship, intervals: int) -> None:
    recharge(play, ship)
    if not ship.hull.life_support:
        return
    play.hull(ship.id, life_support=(left := max(0, ship.hull.life_support - intervals)))
    if left:
        play.tell(AIR_RUNS_LOW(ship=ship.named), Note(LIFE_SUPPORT(count=left)))
    else:
        play.tell(AIR_FAILS(ship=ship.named))
