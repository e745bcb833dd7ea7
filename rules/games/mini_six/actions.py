"""How many things a post does in a turn. Each extra action costs 1D on all of them."""

from msgspec.structs import replace

from rules.games.mini_six.blueprint import PILOT
from rules.games.mini_six.crew import Seat
from rules.games.mini_six.state import DODGING, STEADY, Battle, Place, place_of

# A plan is declared with the first attack of a turn.
ONCE, TWICE, DODGE, DODGE_TWICE = "once", "twice", "dodge", "dodge-twice"
ACTIONS = {ONCE: 1, TWICE: 2, DODGE: 2, DODGE_TWICE: 3}


def must_declare_dodge(battle: Battle, seat: Seat) -> bool:
    """A static dodge is always there, and is no action."""
    return seat.post == PILOT and battle.options.defence == "rolled"


def plans(battle: Battle, seat: Seat, more_guns: bool) -> list[str]:
    if seat.post in place_of(battle, seat.ship).again:
        return [ONCE]
    if must_declare_dodge(battle, seat):
        return [DODGE, ONCE, DODGE_TWICE, TWICE] if more_guns else [DODGE, ONCE]
    return [ONCE, TWICE] if more_guns else [ONCE]


def count(place: Place, seat: Seat, plan: str) -> int:
    if seat.post not in place.again:
        return ACTIONS[plan]
    return place.actions if seat.post == PILOT else ACTIONS[TWICE]


def spent(battle: Battle, seat: Seat, plan: str) -> Place:
    """The vehicle's place once this post has made an attack."""
    place = place_of(battle, seat.ship)
    if seat.post in place.again:
        return replace(place, done=(*place.done, seat.post))
    if seat.post == PILOT:
        steady = plan in (ONCE, TWICE) and must_declare_dodge(battle, seat)
        place = replace(place, stance=STEADY if steady else DODGING, actions=ACTIONS[plan])
    if plan in (TWICE, DODGE_TWICE):
        return replace(place, again=(*place.again, seat.post))
    return replace(place, done=(*place.done, seat.post))
