"""Range and the chase. Each pilot sets a course, and where two disagree the higher roll decides."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from rules.core.text import Text, phrase
from rules.games.mini_six.mechanics import crews, pools, ranges, rolls
from rules.games.mini_six.mechanics.crews import Seat
from rules.games.mini_six.state.fight import (
    CAUGHT,
    CLEAR,
    CLOSE,
    ESCAPED,
    FLEE,
    KEEP,
    LONG,
    POINT_BLANK,
    RANGES,
)
from rules.games.mini_six.state.scene import Play, Scene, Ship, place_of

STEPS = {CLOSE: -1, KEEP: 0, FLEE: 1}
RACES = phrase("six.chase.rolls", "{actor} makes {total} in the chase")
CLOSES = phrase("six.chase.closes", "{ship} gains on {other}: {range}")
OPENS = phrase("six.chase.opens", "{ship} pulls away from {other}: {range}")
CATCHES = phrase("six.chase.catches", "{ship} catches {other}")
HOLDS = phrase("six.chase.holds", "{ship} holds the gap to {other}: {range}")
TIED = phrase("six.chase.tied", "{ship} and {other} are evenly matched: {range}")
AGREED = phrase("six.chase.agreed", "The range between {ship} and {other} changes: {range}")
ESCAPES = phrase("six.chase.escapes", "{ship} gets away")

# Two vehicles, and the range that each wants next.
Gap: TypeAlias = tuple[Ship, Ship, int, int]


def course(scene: Scene, ship: Ship) -> str:
    """What its pilot means to do."""
    if chosen := place_of(scene, ship).course:
        return chosen
    quarry = scene.fight.quarry
    return KEEP if not quarry else FLEE if ship.side == quarry else CLOSE


def heading(scene: Scene, ship: Ship) -> str:
    """What it can do about that."""
    wanted = course(scene, ship)
    return wanted if wanted == KEEP or rolls.under_way(crews.helm(scene, ship)) else KEEP


@lru_cache(maxsize=64)
def wishes(band: int, one: str, other: str) -> tuple[int, int]:
    if band == CLEAR:
        # Contact is lost for as long as either keeps running.
        back = LONG if CLOSE in (one, other) and FLEE not in (one, other) else CLEAR
        return back, back
    return max(POINT_BLANK, band + STEPS[one]), max(POINT_BLANK, band + STEPS[other])


def gaps(scene: Scene) -> list[Gap]:
    """The pairs whose range may change this round."""
    ships = [
        each
        for each in scene.ships.values()
        if ranges.fighting(scene, each) and not ranges.lurking(each)
    ]
    headings = {each.id: heading(scene, each) for each in ships}
    found = []
    for one, other in ranges.pairs(ships):
        band = ranges.between(scene, one, other)
        first, second = wishes(band, headings[one.id], headings[other.id])
        if first != band or second != band:
            found.append((one, other, first, second))
    return found


def racers(scene: Scene, changing: list[Gap]) -> list[Seat]:
    """The helms that have yet to roll."""
    ships = {ship.id: ship for gap in changing if gap[2] != gap[3] for ship in gap[:2]}
    helms = (crews.helm(scene, each) for each in ships.values())
    return [seat for seat in helms if seat.place.chase is None]


def waiting(scene: Scene) -> Iterator[str]:
    """Characters make their own chase rolls. Other pilots' are made for them."""
    for seat in racers(scene, gaps(scene)) if scene.people else ():
        if seat.person and rolls.can_race(seat) and seat.actor not in scene.fight.acted:
            yield seat.actor


def race(play: Play, seat: Seat) -> None:
    if not rolls.can_race(seat):
        play.place(seat.ship, chase=0)
        return
    pool = rolls.chase(play.scene, seat)
    made = pools.check(play, "chase", pool, seat.sways, seat.ship.id, seat.actor)
    play.place(seat.ship, chase=made.total)
    play.tell(RACES(actor=seat.named, total=made.total), made)


def decide(scene: Scene, gap: Gap) -> tuple[int, Text]:
    one, other, first, second = gap
    band = ranges.between(scene, one, other)
    if first == second:
        return first, AGREED(ship=one.named, other=other.named, range=RANGES[first])
    lead = (place_of(scene, one).chase or 0) - (place_of(scene, other).chase or 0)
    if not lead:
        return band, TIED(ship=one.named, other=other.named, range=RANGES[band])
    winner, loser, after = (one, other, first) if lead > 0 else (other, one, second)
    if after == POINT_BLANK < band:
        return after, CATCHES(ship=winner.named, other=loser.named)
    wording = HOLDS if after == band else CLOSES if after < band else OPENS
    return after, wording(ship=winner.named, other=loser.named, range=RANGES[after])


def run(play: Play) -> None:
    """Rolls for whoever has not, moves each range a step, and lets go of those who are clear."""
    fight, changing = play.scene.fight, gaps(play.scene)
    for seat in racers(play.scene, changing):
        race(play, seat)
    for gap in changing:
        band, text = decide(play.scene, gap)
        if band != ranges.between(play.scene, *gap[:2]):
            ranges.set_range(play, ranges.pair(*gap[:2]), band)
        play.tell(text)
        if band == POINT_BLANK and fight.decisive:
            play.place(gap[0] if gap[0].side == fight.quarry else gap[1], left=CAUGHT)
    for ship in [each for each in play.scene.ships.values() if is_away(play.scene, each)]:
        play.place(ship, left=ESCAPED)
        play.tell(ESCAPES(ship=ship.named))


def is_away(scene: Scene, ship: Ship) -> bool:
    """Nobody is chasing a vehicle that has not been noticed, so it leaves when it likes."""
    if (
        course(scene, ship) != FLEE
        or not ranges.fighting(scene, ship)
        or heading(scene, ship) != FLEE
    ):
        return False
    if ranges.lurking(ship):
        return bool(place_of(scene, ship).course)
    opposed = any(o.side != ship.side and ranges.fighting(scene, o) for o in scene.ships.values())
    return opposed and all(
        ranges.between(scene, ship, o) == CLEAR for o in ranges.rivals(scene, ship)
    )
