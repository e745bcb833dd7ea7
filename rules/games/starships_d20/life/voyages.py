"""Cruising and jumping between the places on the chart."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.core.clock import span
from rules.core.events import GM, Event, Note
from rules.core.text import Name, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.engine.fields import Flag, Pick
from rules.games.starships_d20 import fuel, space, ultraspace
from rules.games.starships_d20.destruction import has_engines
from rules.games.starships_d20.life import charting
from rules.games.starships_d20.life.systems import check_aboard, crew_of
from rules.games.starships_d20.state import EMPTY, Place, Position, Ship, Table, with_hull
from rules.legacy.deeds import Deed, Done, Row, Section, Values

AU_PER_LEVEL, HOURS_TO_A_CHECK = 100, 4

CRUISES = phrase("d20.cruise.arrives", "{ship} cruises to {place}")
DRIFTS = phrase("d20.cruise.drifts", "{ship} runs dry, {ahead} AU short of {place}")
COVERED = phrase("d20.cruise.covered", "{distance} AU in {time}")
CHECKS = counted("d20.cruise.checks", "{count} fuel check", "{count} fuel checks")
PLACED = phrase("d20.chart.placed", "{ship} is at {place}")
STRANDED = phrase("d20.chart.stranded", "{ship} is off the chart")

CLOCK = Flag(
    "clock", _("Move the clock"), True, help=_("Untick it for a ship that flies alongside another.")
)
GIVE_UP = Flag("give_up", _("Give up if the check fails"), True)


class Cruise(Struct, frozen=True):
    ship: Ship
    place: Place
    distance: int

    @property
    def speed(self) -> int:
        return self.ship.blueprint.level * AU_PER_LEVEL

    @property
    def hours(self) -> int:
        return -(-self.distance // self.speed)

    def checks_within(self, hours: int) -> int:
        return (self.ship.hull.hours_run + hours) // HOURS_TO_A_CHECK

    def odds(self) -> Odds:
        """Of arriving. A tank that empties in the last hour has done its work."""
        return Odds(1 - fuel.chance_dry(self.ship.hull.fuel, self.checks_within(self.hours - 1)))

    def plan(self) -> tuple[Text, ...]:
        checks = self.checks_within(self.hours)
        covered = COVERED(distance=self.distance, time=span(self.hours))
        return covered, CHECKS(count=checks), fuel.dry_risk(self.ship.hull.fuel, checks)


def cruise(table: Table, trip: Cruise, values: Values, dice: Dice) -> Done:
    ship, hull, place = trip.ship, trip.ship.hull, Name(trip.place.name)
    left, made, working = fuel.burn(hull.fuel, trip.checks_within(trip.hours), dice, "")
    hours = made * HOURS_TO_A_CHECK - hull.hours_run if left == EMPTY else trip.hours
    covered = min(trip.distance, hours * trip.speed)
    text = CRUISES(ship=ship.named, place=place)
    if ahead := trip.distance - covered:
        text = DRIFTS(ship=ship.named, ahead=ahead, place=place)
    position = space.after_cruising(table, ship, trip.place.id, covered)
    run = (hull.hours_run + hours) % HOURS_TO_A_CHECK
    table = with_hull(table, ship, fuel=left, position=position, hours_run=run)
    event = Event(text, (Note(COVERED(distance=covered, time=span(hours))), *working))
    return Done(table, [event], hours=hours if values["clock"] else 0)


def jump(table: Table, ship: Ship, place: Place, cycles: int, values: Values, dice: Dice) -> Done:
    course = ultraspace.Leap(place.id, cycles)
    return Done(*ultraspace.leap(table, ship, crew_of(table, ship), course, dice, ""))


def force(table: Table, ship: Ship, place: Place, cycles: int, values: Values, dice: Dice) -> Done:
    actor, check = check_aboard(table, ship)
    roll, basis = check.roll(dice)
    wording = ultraspace.PLOTS if roll.success else ultraspace.MISPLOTS
    plotted = Event(wording(actor=actor), (roll, basis), about=(ship.id,))
    if not roll.success and values.get(GIVE_UP.key):
        return Done(table, [plotted, Event(ultraspace.GIVES_UP(ship=ship.named))])
    course = ultraspace.Leap(place.id, cycles, bool(roll.success))
    table, events = ultraspace.leap(table, ship, crew_of(table, ship), course, dice, check.by)
    return Done(table, [plotted, *events])


def put(table: Table, ship: Ship, values: Values, dice: Dice) -> Done:
    where = values["where"]
    if place := space.places(table).get(where):
        position, event = Position(where), Event(PLACED(ship=ship.named, place=Name(place.name)))
    else:
        position = Position(astray=where)
        event = Event(STRANDED(ship=ship.named), (Note(space.ASTRAY[where]),))
    return Done(with_hull(table, ship, position=position), [event])


def moored(ship: Ship) -> Text | None:
    if ship.hull.in_yard:
        return _("She is in the yard")
    if not has_engines(ship.hull):
        return _("Her engines are dead")
    return fuel.ADRIFT if ship.hull.fuel == EMPTY else None


def ends(table: Table, ship: Ship, place: Place) -> tuple[Text, ...]:
    """In a deed's detail, so that it is not confirmed from somewhere that she has left."""
    return space.whereabouts(table, ship), _("To {place}", place=place.name)


def jumps(table: Table, ship: Ship, place: Place, cycles: int, viewer: Viewer) -> list[Deed]:
    check, toll = check_aboard(table, ship)[1], ultraspace.toll(ship, cycles)
    return [
        Deed(
            f"jump-{place.id}",
            _("Jump"),
            partial(jump, table, ship, place, cycles),
            ship.id,
            detail=(*ends(table, ship, place), *toll),
        ),
        Deed(
            f"force-{place.id}",
            _("Force it"),
            partial(force, table, ship, place, cycles),
            ship.id,
            fields=(GIVE_UP,) if table.options.failed_jump == "choose" else (),
            odds=check.odds(viewer),
            detail=(
                *ends(table, ship, place),
                *check.explained(viewer),
                _("a failure risks the deviation table"),
                *toll,
            ),
            quiet=True,
        ),
    ]


def planned(
    table: Table, ship: Ship, place: Place, distance: int | None, cycles: int, viewer: Viewer
) -> Row:
    """A ship that cannot leave is shown the distance alone."""
    length, most = (
        space.LENGTHS[space.CYCLES](count=cycles),
        ultraspace.jump_range(ship, table.options),
    )
    if moored(ship):
        return Row(place.name, space.LENGTHS[space.AU](count=distance) if distance else length)
    plan, deeds = _("Too far to cruise"), []
    if distance:
        trip = Cruise(ship, place, distance)
        plan = _("Cruise: {plan}", plan=trip.plan())
        run = partial(cruise, table, trip)
        deeds.append(
            Deed(
                f"cruise-{place.id}",
                _("Cruise"),
                run,
                ship.id,
                (CLOCK,),
                odds=trip.odds(),
                detail=(*ends(table, ship, place), *trip.plan()),
                takes_time=True,
            )
        )
    hop: tuple[Text, ...] = (length, _("beyond her range of {most}", most=most))
    if reason := ultraspace.grounded(ship, table.options):
        hop = (reason,)
    elif cycles <= most:
        hop = (_("five minutes"), *ultraspace.toll(ship, cycles))
        deeds += jumps(table, ship, place, cycles, viewer)
    return Row(place.name, plan, _("Jump: {plan}", plan=hop), deeds=tuple(deeds))


def destinations(table: Table, ship: Ship, viewer: Viewer) -> list[Row]:
    known, by_cruise = space.places(table), space.by_cruise(table, ship)
    return [
        replace(
            planned(table, ship, known[uid], by_cruise.get(uid), cycles, viewer),
            badges=charting.badges(known[uid]),
        )
        for uid, cycles in space.by_jump(table, ship).items()
    ]


def section(table: Table, ship: Ship, viewer: Viewer) -> Section:
    where, known = space.position(table, ship), space.places(table)
    choices = tuple((uid, Name(place.name)) for uid, place in known.items())
    unplaced, advice = where == Position(), moored(ship)
    if where.astray:
        advice = _("The GM decides where she can go from here")
    elif not known:
        advice = _("The GM names places on the Fleet page")
    deeds = []
    if unplaced and known:
        fields = (Pick("where", _("Place"), choices),)
        deeds.append(
            Deed(
                "put",
                _("Say where she is"),
                partial(put, table, ship),
                ship.id,
                fields,
                urgent=True,
            )
        )
    elif not unplaced:
        picks = (Pick("where", _("Place"), (*choices, *space.ASTRAY.items())),)
        deeds.append(Deed("put", _("Move her"), partial(put, table, ship), GM, picks, quiet=True))
    rows = (
        Row(space.whereabouts(table, ship), aside=advice or "", deeds=tuple(deeds)),
        *destinations(table, ship, viewer),
    )
    return Section(_("Travel"), rows=rows, chart=charting.drawn(table, [ship]), wide=True)
