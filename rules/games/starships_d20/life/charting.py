"""The chart as it is drawn, and the GM's buttons for naming places and distances."""

from functools import partial

from msgspec.structs import asdict, replace

from rules.core.display import Badge, Chart, Figure
from rules.core.events import Event
from rules.core.scene import PARTY
from rules.core.text import Name, Refusal, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.engine import edits
from rules.engine.fields import Field, Flag, Number, Pick, Words
from rules.games.starships_d20 import space
from rules.games.starships_d20.destruction import past_repair
from rules.games.starships_d20.state import Place, Route, Ship, Table, World
from rules.legacy.deeds import Deed, Done, Row, Section, Values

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


def drawn(table: Table, ships: list[Ship]) -> Chart | None:
    world = space.chart(table)
    order, figures = [place.id for place in world.places], []
    for place in world.places:
        here = [each for each in ships if space.port(table, each) == place]
        leaving = [each for each in ships if space.position(table, each).place == place.id]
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


def saved(table: Table, world: World, *texts: Text) -> Done:
    return Done(
        replace(table, setting=replace(table.setting, world=world)), list(map(Event, texts))
    )


def check_name(world: World, place: Place) -> None:
    if any(
        each.name.casefold() == place.name.casefold() and each.id != place.id
        for each in world.places
    ):
        raise Refusal(_("The chart has a place of that name."), "name")


def with_route(world: World, route: Route) -> tuple[World, Text]:
    if route.ends[0] == route.ends[1]:
        raise Refusal(_("Pick two different places."), "other")
    others = tuple(each for each in world.routes if set(each.ends) != set(route.ends))
    if len(others) >= MOST_ROUTES:
        raise Refusal(_("A chart holds at most {most} routes.", most=MOST_ROUTES))
    text = MEASURED(**ends(world, route), length=space.LENGTHS[route.unit](count=route.length))
    return replace(world, routes=(*others, route)), text


def ends(world: World, route: Route) -> dict[str, Name]:
    names = {place.id: Name(place.name) for place in world.places}
    return {"place": names[route.ends[0]], "other": names[route.ends[1]]}


def add_place(table: Table, values: Values, dice: Dice) -> Done:
    world = space.chart(table)
    number = max(world.named + 1, table.setting.serial)
    place = Place(f"place-{number}", values["name"], values["yard"])
    check_name(world, place)
    world = replace(world, places=(*world.places, place), named=number)
    texts = [CHARTED(place=Name(place.name))]
    if other := values.get("other"):
        world, measured = with_route(
            world, Route((other, place.id), values["length"], values["unit"])
        )
        texts.append(measured)
    return saved(table, world, *texts)


def edit_place(table: Table, place: Place, values: Values, dice: Dice) -> Done:
    world, after = space.chart(table), replace(place, **values)
    check_name(world, after)
    world = replace(world, places=tuple(after if each == place else each for each in world.places))
    notes = edits.notes(PLACE_FIELDS, asdict(place), asdict(after))
    events = [Event(CHANGED(place=Name(after.name)), tuple(notes))] if notes else []
    return replace(saved(table, world), events=events)


def strike_place(table: Table, place: Place, values: Values, dice: Dice) -> Done:
    world = space.chart(table)
    places = tuple(each for each in world.places if each != place)
    routes = tuple(each for each in world.routes if place.id not in each.ends)
    return saved(
        table, replace(world, places=places, routes=routes), STRUCK(place=Name(place.name))
    )


def measure(table: Table, values: Values, dice: Dice) -> Done:
    route = Route((values["place"], values["other"]), values["length"], values["unit"])
    return saved(table, *with_route(space.chart(table), route))


def strike_route(table: Table, route: Route, values: Values, dice: Dice) -> Done:
    world = space.chart(table)
    routes = tuple(each for each in world.routes if each != route)
    return saved(table, replace(world, routes=routes), UNMEASURED(**ends(world, route)))


def gm_deeds(table: Table) -> tuple[Deed, ...]:
    known = tuple((place.id, place.name) for place in space.chart(table).places)
    linked: tuple[Field, ...] = ()
    if known:
        linked = (
            Pick("other", _("Measured from"), (*known, ("", _("nowhere yet")))),
            *DISTANCE_FIELDS,
        )
    full = _("The chart is full") if len(known) >= MOST_PLACES else None
    add = Deed(
        "add-place",
        _("Name a place"),
        partial(add_place, table),
        fields=(*PLACE_FIELDS, *linked),
        barred=full,
    )
    if len(known) < 2:
        return (add,)
    pair = (Pick("place", _("From"), known), Pick("other", _("To"), known, known[1][0]))
    return add, Deed(
        "measure", _("Set a distance"), partial(measure, table), fields=(*pair, *DISTANCE_FIELDS)
    )


def badges(place: Place) -> tuple[Badge, ...]:
    return (Badge(_("Yard")),) if place.yard else ()


def listing(table: Table) -> tuple[Row, ...]:
    world = space.chart(table)
    places = [
        Row(
            place.name,
            badges=badges(place),
            deeds=(
                Deed(
                    f"edit-{place.id}",
                    _("Edit"),
                    partial(edit_place, table, place),
                    fields=PLACE_FIELDS,
                    shown=asdict(place),
                ),
                Deed(
                    f"strike-{place.id}",
                    _("Strike out"),
                    partial(strike_place, table, place),
                    detail=(_("{place}", place=place.name),),
                    quiet=True,
                    warning=GOES_WITH_IT,
                ),
            ),
        )
        for place in world.places
    ]
    routes = [
        Row(
            _("{place} to {other}", **ends(world, route)),
            space.LENGTHS[route.unit](count=route.length),
            deeds=(
                Deed(
                    "-".join(("strike", *route.ends)),
                    _("Strike out"),
                    partial(strike_route, table, route),
                    quiet=True,
                ),
            ),
        )
        for route in world.routes
    ]
    return (*places, *routes)


def sections(table: Table, viewer: Viewer) -> list[Section]:
    ships = [
        each for each in table.ships.values() if each.side == PARTY and not past_repair(each.hull)
    ]
    if not (chart := drawn(table, ships)):
        empty = _("Name places and the distances between them, and the crew can travel.")
        return [Section(_("Star chart"), deeds=gm_deeds(table), empty=empty)] * viewer.gm
    rows = tuple(Row(each.named, space.whereabouts(table, each)) for each in ships)
    return [
        Section(_("Star chart"), rows=rows, deeds=gm_deeds(table), chart=chart, wide=True),
        Section(_("Places and distances"), rows=listing(table), folded=True),
    ]
