"""The ranges as one vehicle sees them, and the order of initiative."""

from rules.core.display import Band, Board, Slot, Token
from rules.core.text import Param, _, signed
from rules.core.viewer import Viewer
from rules.engine.distances import origin_among, seen_from
from rules.games.mini_six.mechanics import ranges
from rules.games.mini_six.mechanics.gunnery import RANGE_MODIFIERS
from rules.games.mini_six.mechanics.looks import size_of
from rules.games.mini_six.state.fight import (
    CLEAR,
    CLOSE,
    FLEE,
    FULL_DODGE,
    LONG,
    POINT_BLANK,
    RANGES,
    TURNS,
)
from rules.games.mini_six.state.scene import Scene, Ship, place_of

RANGE_NOTES = (
    *(_("difficulty {modifier}", modifier=signed(each)) for each in RANGE_MODIFIERS),
    _("Out of range"),
)
CHASE_STOPS = (_("Caught"), *RANGES[1:-1], _("Escaped"))


def token(scene: Scene, ship: Ship, seen: dict[str, Ship]) -> Token:
    place, out = place_of(scene, ship), not ranges.fighting(scene, ship)
    target = seen.get(place.shots[-1].target) if place.shots and not out else None
    return Token(
        ship.id,
        ship.side,
        size_of(ship.blueprint),
        shielded=place.stance == FULL_DODGE and not out,
        out=out,
        aims_at=target.id if target and ranges.fighting(scene, target) else "",
    )


def range_note(scene: Scene, own: Ship, rivals: list[Ship], stop: int, viewer: Viewer) -> Param:
    """At a distance, each weapon has a modifier of its own, so the distance is given instead."""
    if stop in (POINT_BLANK, CLEAR) and scene.fight.decisive:
        return ""
    if stop in (POINT_BLANK, CLEAR) or not any(ranges.track(own, each) for each in rivals):
        return RANGE_NOTES[stop]
    found = {
        ranges.apart(scene, own, each, viewer.is_in(own.id) and viewer.is_in(each.id))
        for each in rivals
        if ranges.between(scene, own, each) == stop
    }
    far = found.pop() if len(found) == 1 else ""
    return far and _("Distance: {far}", far=far)


def stops(scene: Scene, own: Ship, rivals: list[Ship], viewer: Viewer) -> list[Band]:
    """A tap on either side of the nearest rival sets the course that leads there."""
    standing = [each for each in rivals if ranges.fighting(scene, each)]
    nearest = min((ranges.between(scene, own, each) for each in standing), default=POINT_BLANK)
    courses = {max(POINT_BLANK, nearest - 1): CLOSE, min(CLEAR, nearest + 1): FLEE}
    bands = [
        Band(label, note=range_note(scene, own, rivals, stop, viewer), move=courses.get(stop, ""))
        for stop, label in enumerate(CHASE_STOPS if scene.fight.decisive else RANGES)
    ]
    # A phone has no room to spare for the last stop while nobody is near it.
    far_off = any(ranges.between(scene, own, each) >= LONG for each in rivals)
    return bands if far_off or viewer.gm else bands[:CLEAR]


def initiative(scene: Scene, seen: dict[str, Ship]) -> tuple[Slot, ...]:
    """From the vehicle whose turn it is, round to the one that went last."""
    fight = scene.fight
    # With only two, their tokens say it all.
    if len(seen) <= 2 or not ranges.undecided(scene):
        return ()
    current = ranges.up(scene) if fight.phase == TURNS else None
    start = fight.order.index(current.id) if current else 0
    ranked = (seen[uid] for uid in fight.order[start:] + fight.order[:start] if uid in seen)
    return tuple(Slot(e.named, (), e is current) for e in ranked if ranges.fighting(scene, e))


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    seen = {uid: ship for uid, ship in scene.ships.items() if viewer.sees(uid)}
    if not (tokens := [token(scene, ship, seen) for ship in seen.values()]):
        return Board()
    origin = origin_among(scene, tokens, eye)
    own = seen[origin.id]
    bands = stops(scene, own, [each for each in seen.values() if each.side != own.side], viewer)
    return Board(
        seen_from(scene, origin, tokens, bands, lambda uid: ranges.between(scene, own, seen[uid])),
        timeline=initiative(scene, seen),
    )
