"""The order of initiative, and a chase track for each pair of rivals."""

from rules.core.display import Badge, Board, Lane, Slot
from rules.core.scene import PARTY
from rules.core.text import Text, _, signed
from rules.core.viewer import Viewer
from rules.games.mini_six import chase, crew, turns
from rules.games.mini_six.crew import AUTOPILOT, NOBODY
from rules.games.mini_six.gunnery import RANGE_MODIFIERS
from rules.games.mini_six.state import (
    CLOSE,
    DODGING,
    FLEE,
    FULL_DODGE,
    KEEP,
    STEADY,
    TURNS,
    Battle,
    Ship,
    fighting,
    place_of,
    range_between,
)
from rules.games.mini_six.vocabulary import RANGES

COURSE_NAMES = {CLOSE: _("Closing in"), KEEP: _("Keeping the range"), FLEE: _("Fleeing")}
STANCES = {
    STEADY: Badge(_("Not dodging"), "warn"),
    DODGING: Badge(_("Dodging"), "good"),
    FULL_DODGE: Badge(_("Full dodge +10"), "good"),
}
RANGE_NOTES = (
    *(_("{modifier} to the difficulty", modifier=signed(each)) for each in RANGE_MODIFIERS),
    _("Out of range"),
)
CHASE_STOPS = (_("Caught"), *RANGES[1:-1], _("Escaped"))


def course_name(battle: Battle, ship: Ship) -> Text:
    return COURSE_NAMES[chase.heading(battle, ship)]


def conduct(battle: Battle, ship: Ship) -> tuple[Badge, ...]:
    """How it is being flown, which anyone can see."""
    worker = crew.helm(battle, ship).worker
    if worker == NOBODY:
        return (Badge(_("Nobody at the helm"), "bad"),)
    alone = (Badge(_("On autopilot"), "accent"),) if worker == AUTOPILOT else ()
    return *alone, STANCES[place_of(battle, ship).stance], Badge(course_name(battle, ship))


def board(battle: Battle, viewer: Viewer) -> Board:
    fight = battle.fight
    seen = {
        uid: ship
        for uid, ship in battle.ships.items()
        if viewer.sees(uid) and (fighting(battle, ship) or turns.result(battle)[0])
    }
    current = turns.up(battle) if fight.phase == TURNS and not turns.result(battle)[0] else None
    timeline = tuple(
        Slot(
            ship.named,
            conduct(battle, ship) if fighting(battle, ship) else (),
            ship is current,
        )
        for uid in fight.order
        if (ship := seen.get(uid))
    )
    lanes = tuple(
        Lane(
            _("{one} and {other}", one=one.named, other=other.named),
            CHASE_STOPS if fight.decisive else RANGES,
            band := range_between(battle, one, other),
            RANGE_NOTES[band],
        )
        for one in seen.values()
        for other in seen.values()
        if one.side == PARTY and other.side != PARTY
    )
    return Board(lanes=lanes, timeline=timeline)
