"""A jump, in a fight or out of one: its range, its toll and where it ends."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Event, Note, Roll
from rules.core.scene import ENEMY
from rules.core.text import Name, Text, _, counted, phrase
from rules.dice import Dice
from rules.games.starships_d20 import fuel, space
from rules.games.starships_d20.destruction import table_row
from rules.games.starships_d20.state import (
    EMPTY,
    SYSTEMS,
    Crew,
    Options,
    Position,
    Result,
    Ship,
    Table,
    with_hull,
)

# A jump lasts a turn for each sector cycle.
TURNS_TO_A_CHECK = 6

PLOTS = phrase("d20.jump.plots", "{actor} forces a course through ultraspace")
MISPLOTS = phrase("d20.jump.misplots", "{actor} forces a course, and gets it wrong")
GIVES_UP = phrase("d20.jump.gives_up", "{ship} gives up the jump")
ARRIVES = phrase("d20.jump.arrives", "{ship} jumps to {place}")
HOPS = phrase("d20.jump.hops", "{ship} jumps clear")
STRAYS = phrase("d20.jump.strays", "{ship} jumps, and goes astray")
ENDURES = phrase("d20.essence.holds", "{who} comes through ultraspace unchanged")
FRAYS = phrase("d20.essence.drops", "Ultraspace wears at {who}: Essence {before} → {after}")
UNDONE = phrase("d20.essence.lost", "{who} has no Essence left. The GM decides what comes out")
ESSENCE_CHECKS = counted(
    "d20.essence.checks", "{count} Essence check each", "{count} Essence checks each"
)
NO_MATRIX = _("The computers are dead")
NO_RANGE = _("This ship cannot jump")
DOOMED = _("Nothing climbs out of a black hole")


class Leap(Struct, frozen=True):
    # Empty for a short hop, which leaves her where she is on the chart.
    place: str
    cycles: int
    on_course: bool = True
    # The deviation that the GM has picked.
    picked: str = ""


def jump_range(ship: Ship, options: Options) -> int:
    usual: int = getattr(ship.blueprint, options.jump_range)
    return ship.blueprint.jump_range or usual


def grounded(ship: Ship, options: Options) -> Text | None:
    if ship.hull.fuel == EMPTY:
        return fuel.ADRIFT
    if ship.hull.offline == SYSTEMS:
        return NO_MATRIX
    if ship.hull.position.astray == space.BLACK_HOLE:
        return DOOMED
    return None if jump_range(ship, options) else NO_RANGE


def toll(ship: Ship, cycles: int) -> tuple[Text, ...]:
    checks = cycles // TURNS_TO_A_CHECK
    parts = (space.LENGTHS[space.CYCLES](count=cycles), fuel.risk(ship.hull.fuel))
    return (*parts, ESSENCE_CHECKS(count=checks)) if checks else parts


def leap(
    table: Table, ship: Ship, crew: Iterable[Crew], course: Leap, dice: Dice, by: str
) -> Result:
    working: list[Roll | Note] = []
    if not course.on_course:
        row, step = table_row(list(space.ASTRAY), course.picked, dice, by)
        working += [step, Note(space.ASTRAY[row])]
        text, position = STRAYS(ship=ship.named), Position(astray=row)
    elif place := space.places(table).get(course.place):
        text, position = ARRIVES(ship=ship.named, place=Name(place.name)), Position(place.id)
    else:
        text, position = HOPS(ship=ship.named), ship.hull.position
    left, burnt = fuel.fuel_check(ship.hull.fuel, dice, by)
    if ship.side == ENEMY:
        burnt = tuple(replace(step, audience=ship.id) for step in burnt)
    table = with_hull(table, ship, fuel=left, position=position)
    events = [Event(text, (*working, *burnt))]
    if checks := course.cycles // TURNS_TO_A_CHECK:
        for person in crew:
            person, event = endure(person, checks, dice)
            table = table.with_person(person)
            events.append(replace(event, about=(person.id, ship.id)))
    return table, events


def endure(person: Crew, checks: int, dice: Dice) -> tuple[Crew, Event]:
    before = essence = person.sheet.essence
    rolls: list[Roll] = []
    while len(rolls) < checks and essence != EMPTY:
        essence, roll = fuel.usage(essence, dice, person.id)
        rolls.append(roll)
    if essence == EMPTY:
        text = UNDONE(who=person.named)
    elif essence == before:
        text = ENDURES(who=person.named)
    else:
        text = FRAYS(who=person.named, before=before, after=essence)
    return replace(person, sheet=replace(person.sheet, essence=essence)), Event(text, tuple(rolls))
