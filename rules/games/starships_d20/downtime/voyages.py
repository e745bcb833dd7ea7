"""Cruising and jumping between the places on the chart."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.clock import span
from rules.core.events import Note
from rules.core.text import Name, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Offer
from rules.engine.fields import Flag, Pick
from rules.engine.pages import Row, Section
from rules.games.starships_d20.downtime import charting
from rules.games.starships_d20.downtime.systems import check_aboard, crew_of
from rules.games.starships_d20.mechanics import fuel, space, ultraspace
from rules.games.starships_d20.mechanics.destruction import has_engines
from rules.games.starships_d20.state import EMPTY, Place, Play, Position, Scene, Ship, action
from rules.games.starships_d20.state.fight import Portal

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


@action("cruise", _("Cruise"))
def cruise(play: Play, uid: str, place: str, distance: int, clock: bool) -> None:
    ship, name = play.scene.ships[uid], Name(space.places(play.scene)[place].name)
    trip, hull = Cruise(ship, distance), ship.hull
    left, made, working = fuel.burn(hull.fuel, trip.checks_within(trip.hours), play.dice, "")
    hours = made * HOURS_TO_A_CHECK - hull.hours_run if left == EMPTY else trip.hours
    covered = min(distance, hours * trip.speed)
    text = CRUISES(ship=ship.named, place=name)
    if ahead := distance - covered:
        text = DRIFTS(ship=ship.named, ahead=ahead, place=name)
    position = space.after_cruising(play.scene, ship, place, covered)
    run = (hull.hours_run + hours) % HOURS_TO_A_CHECK
    play.hull(uid, fuel=left, position=position, hours_run=run)
    play.tell(text, Note(COVERED(distance=covered, time=span(hours))), *working)
    play.hours = hours if clock else 0


@action("jump-to", _("Jump"))
def jump(play: Play, uid: str, place: str, cycles: int) -> None:
    ship = play.scene.ships[uid]
    ultraspace.leap(play, ship, crew_of(play.scene, ship), Portal("", 0, place, cycles, True))


@action("force", _("Force it"), minor=True)
def force(play: Play, uid: str, place: str, cycles: int, give_up: bool = False) -> None:
    ship = play.scene.ships[uid]
    actor, check = check_aboard(play.scene, ship)
    wordings = ultraspace.PLOTS(actor=actor), ultraspace.MISPLOTS(actor=actor)
    on_course = check.attempt(play, *wordings, about=uid)
    if give_up and not on_course:
        play.tell(ultraspace.GIVES_UP(ship=ship.named))
    else:
        portal = Portal(check.by, 0, place, cycles, on_course)
        ultraspace.leap(play, ship, crew_of(play.scene, ship), portal)


@action("put")
def put(play: Play, uid: str, where: str) -> None:
    if place := space.places(play.scene).get(where):
        play.hull(uid, position=Position(where))
        play.tell(PLACED(ship=play.name(uid), place=Name(place.name)))
    else:
        play.hull(uid, position=Position(astray=where))
        play.tell(STRANDED(ship=play.name(uid)), Note(space.ASTRAY[where]))


def moored(ship: Ship) -> Text | None:
    if ship.hull.in_yard:
        return _("She is in the yard")
    if not has_engines(ship.hull):
        return _("Her engines are dead")
    return fuel.adrift(ship)


def ends(scene: Scene, ship: Ship, place: Place) -> tuple[Text, ...]:
    """In a button's detail, so that it is not confirmed from somewhere that she has left."""
    return space.whereabouts(scene, ship), _("To {place}", place=place.name)


def jumps(scene: Scene, ship: Ship, place: Place, cycles: int, viewer: Viewer) -> list[Offer]:
    check, toll = check_aboard(scene, ship)[1], ultraspace.toll(ship, cycles)
    way, course = ends(scene, ship, place), {"place": place.id, "cycles": cycles}
    return [
        jump.button(ship.id, key=f"jump-{place.id}", inputs=course, by=ship.id, detail=way + toll),
        force.button(
            ship.id,
            key=f"force-{place.id}",
            inputs=course,
            by=ship.id,
            fields=(GIVE_UP,) if scene.options.failed_jump == "choose" else (),
            odds=check.odds(viewer),
            detail=(*way, *check.explained(viewer), ultraspace.RISK, *toll),
        ),
    ]


def planned(
    scene: Scene, ship: Ship, place: Place, distance: int | None, cycles: int, viewer: Viewer
) -> Row:
    """A ship that cannot leave is shown the distance alone."""
    length = space.LENGTHS[space.CYCLES](count=cycles)
    if moored(ship):
        return Row(place.name, space.LENGTHS[space.AU](count=distance) if distance else length)
    plan, offers = _("Too far to cruise"), []
    if distance:
        trip = Cruise(ship, distance)
        plan = _("Cruise: {plan}", plan=trip.plan())
        offers.append(
            cruise.button(
                ship.id,
                key=f"cruise-{place.id}",
                inputs={"place": place.id, "distance": distance},
                by=ship.id,
                fields=(CLOCK,),
                odds=trip.odds(),
                detail=(*ends(scene, ship, place), *trip.plan()),
                takes_time=True,
            )
        )
    most = ultraspace.jump_range(ship, scene.options)
    hop: tuple[Text, ...] = (length, _("beyond her range of {most}", most=most))
    if reason := ultraspace.grounded(ship, scene.options):
        hop = (reason,)
    elif cycles <= most:
        hop = (_("five minutes"), *ultraspace.toll(ship, cycles))
        offers += jumps(scene, ship, place, cycles, viewer)
    return Row(place.name, plan, _("Jump: {plan}", plan=hop), offers=tuple(offers))


def destinations(scene: Scene, ship: Ship, viewer: Viewer) -> list[Row]:
    known, by_cruise = space.places(scene), space.by_cruise(scene, ship)
    return [
        replace(
            planned(scene, ship, known[uid], by_cruise.get(uid), cycles, viewer),
            badges=charting.badges(known[uid]),
        )
        for uid, cycles in space.by_jump(scene, ship).items()
    ]


def section(scene: Scene, ship: Ship, viewer: Viewer) -> Section:
    where, known = space.position(scene, ship), space.places(scene)
    choices = tuple((uid, Name(place.name)) for uid, place in known.items())
    unplaced, advice = where == Position(), moored(ship)
    if where.astray:
        advice = _("The GM decides where she can go from here")
    elif not known:
        advice = _("The GM names places on the Fleet page")
    offers = []
    if unplaced and known:
        asked = (Pick("where", _("Place"), choices),)
        offers.append(
            put.button(ship.id, _("Say where she is"), by=ship.id, fields=asked, urgent=True)
        )
    elif not unplaced:
        asked = (Pick("where", _("Place"), (*choices, *space.ASTRAY.items())),)
        offers.append(put.button(ship.id, _("Move her"), fields=asked, minor=True))
    rows = (
        Row(space.whereabouts(scene, ship), aside=advice or "", offers=tuple(offers)),
        *destinations(scene, ship, viewer),
    )
    return Section(_("Travel"), rows=rows, chart=charting.drawn(scene, [ship]), wide=True)
