"""The chart as it is drawn, and the GM's buttons for naming places and distances."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from rules.core.display import Badge, Chart, Figure
from rules.core.scene import PARTY
from rules.core.text import Name, Refusal, Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine import edits
from rules.engine.actions import Offer
from rules.engine.fields import Flag, Number, Pick, Words
from rules.engine.pages import Row, Section
from rules.games.starships_d20.mechanics import space
from rules.games.starships_d20.mechanics.destruction import past_repair
from rules.games.starships_d20.state import Place, Play, Route, Scene, Ship, World, action

MOST_PLACES, MOST_ROUTES = 24, 48

CHARTED = phrase("d20.chart.named", "{place} is put on the chart")
CHANGED = phrase("d20.chart.changed", "The chart's entry for {place} changes")
STRUCK = phrase("d20.chart.struck", "{place} is struck from the chart")
MEASURED = phrase("d20.chart.measured", "From {place} to {other} is {length}")
UNMEASURED = phrase("d20.chart.unmeasured", "The route from {place} to {other} is struck out")

GOES_WITH_IT = _(
    "Its routes are struck out too. Any ship there, or on one of them, is left off the chart."
)

UNITS = {
    space.AU: _("AU"),
    space.LIGHT_YEARS: _("light years"),
    space.PARSECS: _("parsecs"),
    space.CYCLES: _("sector cycles"),
}
PLACE_FIELDS = (
    Words("name", phrase("d20.chart.name", "Name")(), required=True),
    Flag(
        "yard",
        phrase("d20.chart.yard", "It has a yard")(),
        True,
        help=_("Ships refuel, rearm and are repaired there."),
    ),
)
DISTANCE_FIELDS = (
    Number("length", _("Distance"), 1, least=1, most=1_000_000),
    Pick(
        "unit", _("Measured in"), tuple(UNITS.items()), help=_("Only a jump crosses sector cycles.")
    ),
)


def short(route: Route) -> Text:
    count = route.length
    return {
        space.AU: space.LENGTHS[space.AU](count=count),
        space.LIGHT_YEARS: _("{count} ly", count=count),
        space.PARSECS: _("{count} pc", count=count),
        space.CYCLES: _("{count} SC", count=count),
    }[route.unit]


def drawn(scene: Scene, ships: list[Ship]) -> Chart | None:
    world = space.chart(scene)
    order, figures = [place.id for place in world.places], []
    for place in world.places:
        here = [each for each in ships if space.port(scene, each) == place]
        leaving = [each for each in ships if space.position(scene, each).place == place.id]
        names = tuple(
            _("{ship}", ship=each.named) if each in here else _("{ship} nearby", ship=each.named)
            for each in leaving
        )
        figures.append(
            Figure(place.name, names, "accent" if here else "warn" if names else "plain")
        )
    routes = tuple(
        (order.index(each.ends[0]), order.index(each.ends[1]), span_of(each), short(each))
        for each in world.routes
    )
    return Chart(tuple(figures), routes) if figures else None


def span_of(route: Route) -> float:
    """Only the order matters to the drawing, and a sector cycle outruns any cruise."""
    return route.length * space.HUNDREDTHS.get(route.unit, 10**14)


def check_name(world: World, place: Place) -> None:
    if any(
        each.name.casefold() == place.name.casefold() and each.id != place.id
        for each in world.places
    ):
        raise Refusal(_("The chart has a place of that name."), "name")


def ends(world: World, route: Route) -> dict[str, Name]:
    names = {place.id: Name(place.name) for place in world.places}
    return {"place": names[route.ends[0]], "other": names[route.ends[1]]}


@action("measure", _("Set a distance"))
def measure(play: Play, _subject: str, place: str, other: str, length: int, unit: str) -> None:
    if place == other:
        raise Refusal(_("Pick two different places."), "other")
    world, route = space.chart(play.scene), Route((place, other), length, unit)
    others = tuple(each for each in world.routes if set(each.ends) != set(route.ends))
    if len(others) >= MOST_ROUTES:
        raise Refusal(_("A chart holds at most {most} routes.", most=MOST_ROUTES))
    play.world(routes=(*others, route))
    play.tell(MEASURED(**ends(world, route), length=space.LENGTHS[unit](count=length)))


@action("add-place", _("Name a place"))
def add_place(
    play: Play, subject: str, name: str, yard: bool, other: str = "", **distance: Any
) -> None:
    world = space.chart(play.scene)
    number = max(world.named + 1, play.scene.setting.serial)
    check_name(world, place := Place(f"place-{number}", name, yard))
    play.world(places=(*world.places, place), named=number)
    play.tell(CHARTED(place=Name(name)))
    if other:
        measure(play, subject, place=other, other=place.id, **distance)


@action("edit-place", _("Edit"))
def edit_place(play: Play, _subject: str, place: str, **changes: Any) -> None:
    known = space.places(play.scene)
    check_name(space.chart(play.scene), after := replace(known[place], **changes))
    play.world(places=tuple((known | {place: after}).values()))
    if notes := edits.notes(PLACE_FIELDS, asdict(known[place]), asdict(after)):
        play.tell(CHANGED(place=Name(after.name)), *notes)


@action("strike-place", _("Strike out"), minor=True)
def strike_place(play: Play, _subject: str, place: str) -> None:
    world = space.chart(play.scene)
    play.tell(STRUCK(place=Name(space.places(play.scene)[place].name)))
    play.world(
        places=tuple(each for each in world.places if each.id != place),
        routes=tuple(each for each in world.routes if place not in each.ends),
    )


@action("strike-route", _("Strike out"), minor=True)
def strike_route(play: Play, _subject: str, route: Route) -> None:
    world = space.chart(play.scene)
    play.world(routes=tuple(each for each in world.routes if each != route))
    play.tell(UNMEASURED(**ends(world, route)))


def buttons(scene: Scene) -> tuple[Offer, ...]:
    known = tuple((place.id, place.name) for place in space.chart(scene).places)
    origin = Pick("other", _("Measured from"), (*known, ("", _("nowhere yet"))))
    linked = (origin, *DISTANCE_FIELDS) if known else ()
    full = _("The chart is full") if len(known) >= MOST_PLACES else None
    add = add_place.button(fields=(*PLACE_FIELDS, *linked), barred=full)
    if len(known) < 2:
        return (add,)
    pair = (Pick("place", _("From"), known), Pick("other", _("To"), known, known[1][0]))
    return add, measure.button(fields=(*pair, *DISTANCE_FIELDS))


def badges(place: Place) -> tuple[Badge, ...]:
    return (Badge(_("Yard")),) if place.yard else ()


def listing(world: World) -> Iterator[Row]:
    for place in world.places:
        inputs = {"place": place.id}
        edit = edit_place.button(
            key=f"edit-{place.id}", inputs=inputs, fields=PLACE_FIELDS, initial=asdict(place)
        )
        detail = (_("{place}", place=place.name),)
        strike = strike_place.button(
            key=f"strike-{place.id}", inputs=inputs, detail=detail, warning=GOES_WITH_IT
        )
        yield Row(place.name, badges=badges(place), offers=(edit, strike))
    for route in world.routes:
        strike = strike_route.button(key="-".join(("strike", *route.ends)), inputs={"route": route})
        length = space.LENGTHS[route.unit](count=route.length)
        yield Row(_("{place} to {other}", **ends(world, route)), length, offers=(strike,))


def sections(scene: Scene, viewer: Viewer) -> list[Section]:
    ships = [each for each in scene.ships.values() if each.side == PARTY and not past_repair(each)]
    if not (chart := drawn(scene, ships)):
        empty = _("Name places and the distances between them, and the crew can travel.")
        return [Section(_("Star chart"), offers=buttons(scene), empty=empty)] * viewer.gm
    rows = tuple(Row(each.named, space.whereabouts(scene, each)) for each in ships)
    return [
        Section(_("Star chart"), rows=rows, offers=buttons(scene), chart=chart, wide=True),
        Section(_("Places and distances"), rows=tuple(listing(space.chart(scene))), folded=True),
    ]
