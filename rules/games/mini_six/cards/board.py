"""The order of initiative, and a chase track for each pair of rivals."""

from rules.core.display import Badge, Board, Lane, Slot
from rules.core.text import Text, _, signed
from rules.core.viewer import Viewer
from rules.games.mini_six.mechanics import chase, crews, ranges
from rules.games.mini_six.mechanics.crews import AUTOPILOT, NOBODY
from rules.games.mini_six.mechanics.gunnery import RANGE_MODIFIERS
from rules.games.mini_six.state.fight import (
    CLOSE,
    DODGING,
    FLEE,
    FULL_DODGE,
    KEEP,
    RANGES,
    STEADY,
    TURNS,
)
from rules.games.mini_six.state.scene import Scene, Ship, place_of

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


def course_name(scene: Scene, ship: Ship) -> Text:
    return COURSE_NAMES[chase.heading(scene, ship)]


def conduct(scene: Scene, ship: Ship) -> tuple[Badge, ...]:
    """How it is being flown, which anyone can see."""
    if not ranges.fighting(scene, ship):
        return ()
    worker = crews.helm(scene, ship).worker
    if worker == NOBODY:
        return (Badge(_("Nobody at the helm"), "bad"),)
    alone = (Badge(_("On autopilot"), "accent"),) if worker == AUTOPILOT else ()
    return *alone, STANCES[place_of(scene, ship).stance], Badge(course_name(scene, ship))


def range_note(scene: Scene, one: Ship, other: Ship, viewer: Viewer) -> Text:
    """At a distance, each weapon has a modifier of its own."""
    if far := ranges.apart(scene, one, other, viewer.is_in(other.id)):
        return _("Distance: {far}", far=far)
    if ranges.measured(scene, one, other):
        return _("The enemy's reach sets the distance")
    return RANGE_NOTES[ranges.between(scene, one, other)]


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    fight, over = scene.fight, not ranges.undecided(scene)
    seen = {
        uid: ship
        for uid, ship in scene.ships.items()
        if viewer.sees(uid) and (over or ranges.fighting(scene, ship))
    }
    current = ranges.up(scene) if fight.phase == TURNS and not over else None
    ranked = (seen[uid] for uid in fight.order if uid in seen)
    timeline = tuple(Slot(ship.named, conduct(scene, ship), ship is current) for ship in ranked)
    lanes = tuple(
        Lane(
            _("{one} and {other}", one=one.named, other=other.named),
            CHASE_STOPS if fight.decisive else RANGES,
            ranges.between(scene, one, other),
            range_note(scene, one, other, viewer),
        )
        for one, other in ranges.pairs(seen.values())
    )
    return Board(lanes=lanes, timeline=timeline)
