"""Setting each pair's range: by agreement, or by a contest of speed and piloting."""

from msgspec.structs import replace

from rules.dice import Dice, Odds
from rules.events import Event, Note, Roll
from rules.fading_suns import goals, ranges
from rules.fading_suns.blueprint import PILOT
from rules.fading_suns.crews import Crew, pilot_of
from rules.fading_suns.orders import course_towards
from rules.fading_suns.ranges import RANGE_NAMES
from rules.fading_suns.state import (
    APART,
    CLOSE,
    OPEN,
    SHORT,
    Battle,
    Result,
    Ship,
    bearing,
    orders_of,
    with_bearing,
)
from rules.moves import Choice, Move
from rules.text import _, phrase
from rules.viewer import Viewer

ROLL_CHASE = "chase"

NOW_AT = phrase("suns.now_at", "{ship} and {rival} are now at {range}")
PART = phrase("suns.part_ways", "{ship} and {rival} lose contact")
GAINS = phrase("suns.chase.gains", "{ship} outflies {rival} and closes: {range}")
PULLS_AWAY = phrase("suns.chase.pulls_away", "{ship} outflies {rival} and opens: {range}")
ESCAPES = phrase("suns.chase.escapes", "{ship} escapes from {rival}")
TIED = phrase("suns.chase.tied", "{ship} and {rival} fly even: still at {range}")
ROLLER = phrase("suns.chase.roller", "{ship}")


def stepped(distance: int, course: str) -> int:
    return max(SHORT, distance - 1) if course == CLOSE else distance + (course == OPEN)


def moved(battle: Battle, ship: Ship, rival: Ship, distance: int) -> Battle:
    if distance == APART:
        for each, other in ((ship, rival), (rival, ship)):
            if course_towards(battle, each, other) == OPEN:
                battle = with_bearing(battle, each, fled=True)
    return ranges.with_range(battle, ship, rival, distance)


def set_ranges(battle: Battle) -> Result:
    """Pilots who disagree are left a chase to roll. A ship with no course contests nothing."""
    events = []
    for ship, rival in list(ranges.pairs(battle)):
        if (before := ranges.between(battle, ship, rival)) == APART:
            continue
        ours, theirs = course_towards(battle, ship, rival), course_towards(battle, rival, ship)
        if ours and theirs and ours != theirs:
            battle = with_bearing(battle, ship, chases=(*bearing(battle, ship).chases, rival.id))
        elif (after := stepped(before, ours or theirs)) != before:
            battle = moved(battle, ship, rival, after)
            wording = PART if after == APART else NOW_AT
            text = wording(ship=ship.named, rival=rival.named, range=RANGE_NAMES[after])
            events.append(Event(text))
    return battle, events


def unrolled(battle: Battle, ship: Ship) -> list[Ship]:
    """The rivals with whom a party ship has a chase to settle."""
    chases = bearing(battle, ship).chases if ship.hull.vitality else ()
    return [
        rival
        for uid in chases
        if (rival := battle.ships.get(uid))
        and rival.hull.vitality
        and ranges.between(battle, ship, rival) < APART
    ]


def owed(battle: Battle, crew: Crew) -> list[Ship]:
    """Those that a pilot rolls in person. Asking for any other would give a hidden ship away."""
    if PILOT not in crew.posts or orders_of(battle, crew.ship, PILOT).unattended:
        return []
    return [each for each in unrolled(battle, crew.ship) if not ranges.lurks(each)]


def contest(battle: Battle, ship: Ship, rival: Ship, dice: Dice, by: str = "") -> Result:
    points = []
    working: list[Roll | Note] = []
    for each, roller in ((ship, by), (rival, "")):
        if not (pilot := pilot_of(battle, each)):
            points.append(0)
            continue
        goal = goals.chase(each, pilot.skills)
        roll = goal.roll(dice, roller)
        points.append(roll.total)
        working += [replace(roll, label=ROLLER(ship=each.named)), goal.note(each)]

    left = tuple(each for each in bearing(battle, ship).chases if each != rival.id)
    battle, distance = with_bearing(battle, ship, chases=left), ranges.between(battle, ship, rival)
    winner, loser = (rival, ship) if points[1] > points[0] else (ship, rival)
    wording = TIED
    if points[0] != points[1]:
        course = course_towards(battle, winner, loser)
        distance = stepped(distance, course)
        battle = moved(battle, ship, rival, distance)
        wording = ESCAPES if distance == APART else GAINS if course == CLOSE else PULLS_AWAY
    text = wording(ship=winner.named, rival=loser.named, range=RANGE_NAMES[distance])
    return battle, [Event(text, tuple(working))]


def roll_the_rest(battle: Battle, dice: Dice) -> Result:
    events = []
    for ship in battle.ships.values():
        for rival in unrolled(battle, ship):
            battle, rolled = contest(battle, ship, rival, dice)
            events += rolled
    return battle, events


def odds(battle: Battle, crew: Crew, rival: Ship, viewer: Viewer) -> Odds:
    if not (other := pilot_of(battle, rival)):
        return Odds(1.0)
    own, theirs = goals.chase(crew.ship, crew.skills), goals.chase(rival, other.skills)
    return goals.contest_odds(own, theirs, viewer.is_in(rival.id))


def moves(battle: Battle, crew: Crew, viewer: Viewer) -> list[Move]:
    choices = []
    for rival in owed(battle, crew):
        course = course_towards(battle, crew.ship, rival)
        prize = stepped(ranges.between(battle, crew.ship, rival), course)
        label = (
            _("to close on {rival}", rival=rival.named)
            if course == CLOSE
            else _("to open from {rival}", rival=rival.named)
        )
        detail = (
            goals.chase(crew.ship, crew.skills).working,
            _("more victory points: {range}", range=RANGE_NAMES[prize]),
        )
        choices.append(
            Choice({"rival": rival.id}, label, odds(battle, crew, rival, viewer), detail)
        )
    return [Move(ROLL_CHASE, _("Chase"), _("Roll"), tuple(choices))] if choices else []
