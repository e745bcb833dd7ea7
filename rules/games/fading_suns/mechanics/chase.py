"""Setting each pair's range: by agreement, or by a contest of speed and piloting."""

from msgspec.structs import replace

from rules.core.events import Note, Roll
from rules.core.text import phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.games.fading_suns.mechanics import goals, ranges
from rules.games.fading_suns.mechanics.crews import Crew, pilot_of, sways
from rules.games.fading_suns.mechanics.orders import course_towards
from rules.games.fading_suns.mechanics.ranges import RANGE_NAMES
from rules.games.fading_suns.state import (
    APART,
    CLOSE,
    OPEN,
    PILOT,
    SHORT,
    Play,
    Scene,
    Ship,
    bearing,
    orders_of,
)

NOW_AT = phrase("suns.now_at", "{ship} and {rival} are now at {range}")
PART = phrase("suns.part_ways", "{ship} and {rival} lose contact")
GAINS = phrase("suns.chase.gains", "{ship} outflies {rival} and closes: {range}")
PULLS_AWAY = phrase("suns.chase.pulls_away", "{ship} outflies {rival} and opens: {range}")
ESCAPES = phrase("suns.chase.escapes", "{ship} escapes from {rival}")
TIED = phrase("suns.chase.tied", "{ship} and {rival} fly even: still at {range}")
ROLLER = phrase("suns.chase.roller", "{ship}")


def stepped(distance: int, course: str) -> int:
    return max(SHORT, distance - 1) if course == CLOSE else distance + (course == OPEN)


def move(play: Play, ship: Ship, rival: Ship, distance: int) -> None:
    for each, other in ((ship, rival), (rival, ship)) if distance == APART else ():
        if course_towards(play.scene, each, other) == OPEN:
            play.bearing(each, fled=True)
    ranges.set_range(play, ship, rival, distance)


def set_ranges(play: Play) -> None:
    """Pilots who disagree are left a chase to roll. A ship with no course contests nothing."""
    scene = play.scene
    for ship, rival in ranges.pairs(scene):
        if (before := ranges.between(scene, ship, rival)) == APART:
            continue
        ours, theirs = course_towards(scene, ship, rival), course_towards(scene, rival, ship)
        if ours and theirs and ours != theirs:
            play.bearing(ship, chases=(*bearing(play.scene, ship).chases, rival.id))
        elif (after := stepped(before, ours or theirs)) != before:
            move(play, ship, rival, after)
            wording = PART if after == APART else NOW_AT
            play.tell(wording(ship=ship.named, rival=rival.named, range=RANGE_NAMES[after]))


def unrolled(scene: Scene, ship: Ship) -> list[Ship]:
    """The rivals with whom a party ship has a chase to settle."""
    chases = bearing(scene, ship).chases if ship.hull.vitality else ()
    return [
        rival
        for uid in chases
        if (rival := scene.ships.get(uid))
        and rival.hull.vitality
        and ranges.between(scene, ship, rival) < APART
    ]


def owed(scene: Scene, crew: Crew) -> list[Ship]:
    """Those that a pilot rolls in person. Asking for any other would give a hidden ship away."""
    if PILOT not in crew.posts or orders_of(scene, crew.ship, PILOT).unattended:
        return []
    return [each for each in unrolled(scene, crew.ship) if not ranges.lurks(each)]


def goal_of(scene: Scene, pilot: Crew) -> goals.Goal:
    return goals.chase(pilot).swayed(sways(scene, pilot))


def contest(play: Play, ship: Ship, rival: Ship, in_person: bool = False) -> None:
    scene, points = play.scene, []
    working: list[Roll | Note] = []
    for each in (ship, rival):
        if not (pilot := pilot_of(scene, each)):
            points.append(0)
            continue
        goal = goal_of(scene, pilot)
        roll = goal.roll(play, pilot.id if in_person else "")
        points.append(roll.total)
        working += [replace(roll, label=ROLLER(ship=each.named)), goal.note(each)]

    play.bearing(ship, chases=tuple(uid for uid in bearing(scene, ship).chases if uid != rival.id))
    distance = ranges.between(scene, ship, rival)
    winner, loser = (rival, ship) if points[1] > points[0] else (ship, rival)
    wording = TIED
    if points[0] != points[1]:
        course = course_towards(scene, winner, loser)
        distance = stepped(distance, course)
        move(play, ship, rival, distance)
        wording = ESCAPES if distance == APART else GAINS if course == CLOSE else PULLS_AWAY
    text = wording(ship=winner.named, rival=loser.named, range=RANGE_NAMES[distance])
    play.tell(text, *working)


def roll_the_rest(play: Play) -> None:
    """With the game's dice, since asking a pilot for theirs would give a hidden ship away."""
    for ship in play.scene.ships.values():
        for rival in unrolled(play.scene, ship):
            contest(play, ship, rival)


def odds(scene: Scene, crew: Crew, rival: Ship, viewer: Viewer) -> Odds:
    if not (other := pilot_of(scene, rival)):
        return Odds(1.0)
    own, theirs = goal_of(scene, crew), goal_of(scene, other)
    return goals.contest_odds(own, theirs, viewer.is_in(rival.id))
