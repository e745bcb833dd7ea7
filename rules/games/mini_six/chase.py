"""Range and the chase. Each pilot sets a course, and where two disagree the higher roll decides."""

from typing import TypeAlias

from rules.core.events import Event
from rules.core.scene import PARTY
from rules.core.text import Text, phrase
from rules.dice import Dice
from rules.games.mini_six import crew, pools, rolls
from rules.games.mini_six.crew import Seat
from rules.games.mini_six.state import (
    CAUGHT,
    CLEAR,
    CLOSE,
    ESCAPED,
    FLEE,
    KEEP,
    LONG,
    POINT_BLANK,
    Battle,
    Result,
    Ship,
    fighting,
    lurking,
    pair,
    place_of,
    range_between,
    rivals,
    with_fight,
    with_place,
)
from rules.games.mini_six.vocabulary import RANGES

STEPS = {CLOSE: -1, KEEP: 0, FLEE: 1}
STEERS = {
    CLOSE: phrase("six.course.close", "{ship} turns to close in"),
    KEEP: phrase("six.course.keep", "{ship} keeps its distance"),
    FLEE: phrase("six.course.flee", "{ship} turns to run"),
}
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


def course(battle: Battle, ship: Ship) -> str:
    """What its pilot means to do."""
    if chosen := place_of(battle, ship).course:
        return chosen
    quarry = battle.fight.quarry
    return KEEP if not quarry else FLEE if ship.side == quarry else CLOSE


def heading(battle: Battle, ship: Ship) -> str:
    """What it can do about that."""
    wanted = course(battle, ship)
    return wanted if wanted == KEEP or rolls.under_way(crew.helm(battle, ship)) else KEEP


def wishes(band: int, one: str, other: str) -> tuple[int, int]:
    if band == CLEAR:
        # Contact is lost for as long as either keeps running.
        back = LONG if CLOSE in (one, other) and FLEE not in (one, other) else CLEAR
        return back, back
    return max(POINT_BLANK, band + STEPS[one]), max(POINT_BLANK, band + STEPS[other])


def gaps(battle: Battle) -> list[Gap]:
    """The pairs whose range may change this round."""
    ships = [each for each in battle.ships.values() if fighting(battle, each) and not lurking(each)]
    headings = {each.id: heading(battle, each) for each in ships}
    found = []
    for one in ships:
        for other in ships if one.side == PARTY else ():
            if other.side != PARTY:
                band = range_between(battle, one, other)
                first, second = wishes(band, headings[one.id], headings[other.id])
                if first != band or second != band:
                    found.append((one, other, first, second))
    return found


def racers(battle: Battle, changing: list[Gap]) -> list[Seat]:
    """The helms that have yet to roll."""
    ships = {ship.id: ship for gap in changing if gap[2] != gap[3] for ship in gap[:2]}
    return [
        crew.helm(battle, each) for each in ships.values() if place_of(battle, each).chase is None
    ]


def race(battle: Battle, seat: Seat, dice: Dice) -> Result:
    if not rolls.can_race(battle, seat):
        return with_place(battle, seat.ship, chase=0), []
    made = pools.roll("chase", rolls.chase(battle, seat), dice, seat.ship.id, seat.actor)
    event = Event(RACES(actor=seat.named, total=made.total), (made,))
    return with_place(battle, seat.ship, chase=made.total), [event]


def decide(battle: Battle, gap: Gap) -> tuple[int, Text]:
    one, other, first, second = gap
    band = range_between(battle, one, other)
    if first == second:
        return first, AGREED(ship=one.named, other=other.named, range=RANGES[first])
    lead = (place_of(battle, one).chase or 0) - (place_of(battle, other).chase or 0)
    if not lead:
        return band, TIED(ship=one.named, other=other.named, range=RANGES[band])
    winner, loser, after = (one, other, first) if lead > 0 else (other, one, second)
    if after == POINT_BLANK < band:
        return after, CATCHES(ship=winner.named, other=loser.named)
    wording = HOLDS if after == band else CLOSES if after < band else OPENS
    return after, wording(ship=winner.named, other=loser.named, range=RANGES[after])


def run(battle: Battle, changing: list[Gap], dice: Dice) -> Result:
    """Rolls for whoever has not, moves each range a step, and lets go of those who are clear."""
    events: list[Event] = []
    if changing:
        for seat in racers(battle, changing):
            battle, rolled = race(battle, seat, dice)
            events += rolled
        ranges, fight = dict(battle.fight.ranges), battle.fight
        for gap in changing:
            band, text = decide(battle, gap)
            ranges[pair(*gap[:2])] = band
            events.append(Event(text))
            if band == POINT_BLANK and fight.decisive:
                quarry = gap[0] if gap[0].side == fight.quarry else gap[1]
                battle = with_place(battle, quarry, left=CAUGHT)
        battle = with_fight(battle, ranges=ranges)
    for ship in [each for each in battle.ships.values() if is_away(battle, each)]:
        battle = with_place(battle, ship, left=ESCAPED)
        events.append(Event(ESCAPES(ship=ship.named)))
    return battle, events


def is_away(battle: Battle, ship: Ship) -> bool:
    """Nobody is chasing a vehicle that has not been noticed, so it leaves when it likes."""
    if course(battle, ship) != FLEE or not fighting(battle, ship) or heading(battle, ship) != FLEE:
        return False
    if lurking(ship):
        return bool(place_of(battle, ship).course)
    opposed = any(o.side != ship.side and fighting(battle, o) for o in battle.ships.values())
    return opposed and all(range_between(battle, ship, o) == CLEAR for o in rivals(battle, ship))
