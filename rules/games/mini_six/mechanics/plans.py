"""How many things a post does in a turn. Each extra action costs 1D on all of them."""

from typing import Any

from rules.games.mini_six.mechanics.crews import Seat
from rules.games.mini_six.state.blueprint import PILOT
from rules.games.mini_six.state.fight import DODGING, STEADY
from rules.games.mini_six.state.scene import Play, Scene

# A plan is declared with the first attack of a turn.
ONCE, TWICE, DODGE, DODGE_TWICE = "once", "twice", "dodge", "dodge-twice"
ACTIONS = {ONCE: 1, TWICE: 2, DODGE: 2, DODGE_TWICE: 3}


def must_declare_dodge(scene: Scene, seat: Seat) -> bool:
    """A static dodge is always there, and is no action."""
    return seat.post == PILOT and scene.options.defence == "rolled"


def open_to(scene: Scene, seat: Seat, more_guns: bool) -> list[str]:
    if seat.post in seat.place.again:
        return [ONCE]
    if must_declare_dodge(scene, seat):
        return [DODGE, ONCE, DODGE_TWICE, TWICE] if more_guns else [DODGE, ONCE]
    return [ONCE, TWICE] if more_guns else [ONCE]


def count(seat: Seat, plan: str) -> int:
    if seat.post not in seat.place.again:
        return ACTIONS[plan]
    return seat.place.actions if seat.post == PILOT else ACTIONS[TWICE]


def spend(play: Play, seat: Seat, plan: str, **changes: Any) -> None:
    """This post has made an attack. `changes` are any others to the vehicle's place."""
    place, first = seat.place, seat.post not in seat.place.again
    if first and seat.post == PILOT:
        steady = plan in (ONCE, TWICE) and must_declare_dodge(play.scene, seat)
        changes.update(stance=STEADY if steady else DODGING, actions=ACTIONS[plan])
    if first and plan in (TWICE, DODGE_TWICE):
        play.place(seat.ship, again=(*place.again, seat.post), **changes)
    else:
        play.place(seat.ship, done=(*place.done, seat.post), **changes)


def dodge(play: Play, helm: Seat, stance: str) -> None:
    """It is the pilot's one action."""
    play.place(helm.ship, stance=stance, actions=1, done=(*helm.place.done, PILOT))
