"""The chart: where a ship is, and how far each place lies from her."""

import heapq
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from rules.core.text import Name, Text, _, counted, phrase
from rules.games.starships_d20.state import Place, Position, Route, Scene, Ship, World

AU, LIGHT_YEARS, PARSECS, CYCLES = "au", "light-years", "parsecs", "cycles"
# In hundredths of an AU, so that a parsec is a whole number too.
HUNDREDTHS = {AU: 100, LIGHT_YEARS: 63_241 * 100, PARSECS: 63_241 * 326}
LENGTHS = {
    AU: phrase("d20.length.au", "{count} AU"),
    LIGHT_YEARS: counted("d20.length.light_years", "{count} light year", "{count} light years"),
    PARSECS: counted("d20.length.parsecs", "{count} parsec", "{count} parsecs"),
    CYCLES: counted("d20.length.cycles", "{count} sector cycle", "{count} sector cycles"),
}
BLACK_HOLE = "black-hole"
# The deviation table, in order.
ASTRAY = {
    BLACK_HOLE: phrase("d20.astray.black_hole", "Doomed, in the grip of a black hole")(),
    "danger": phrase("d20.astray.danger", "In a field of rocks and wreckage")(),
    "void": phrase("d20.astray.void", "Lost in the void, with nothing to steer by")(),
    "hostile": phrase("d20.astray.hostile", "On the rim of an empty or hostile system")(),
    "civilised": phrase("d20.astray.civilised", "On the rim of a civilised core system")(),
}


class Stop(NamedTuple):
    place: str
    # From where the ship is.
    far: int


Way: TypeAlias = tuple[Stop, ...]


def chart(scene: Scene) -> World:
    world: World = scene.setting.world or World()
    return world


def places(scene: Scene) -> dict[str, Place]:
    return {place.id: place for place in chart(scene).places}


def position(scene: Scene, ship: Ship) -> Position:
    """A ship whose place the GM has struck out is off the chart."""
    stored = ship.hull.position
    return stored if {stored.place, stored.towards} <= {"", *places(scene)} else Position()


def port(scene: Scene, ship: Ship) -> Place | None:
    where = position(scene, ship)
    return None if where.towards else places(scene).get(where.place)


def whereabouts(scene: Scene, ship: Ship) -> Text:
    where, known = position(scene, ship), places(scene)
    if where.astray:
        return ASTRAY[where.astray]
    if where.towards:
        return _(
            "{behind} AU out of {place}, and {ahead} AU short of {towards}",
            behind=where.behind,
            place=Name(known[where.place].name),
            ahead=where.ahead,
            towards=Name(known[where.towards].name),
        )
    return (
        _("At {place}", place=Name(known[where.place].name))
        if where.place
        else _("Not on the chart")
    )


def shortest(
    world: World, starts: dict[str, int], length: Callable[[Route], int | None]
) -> dict[str, Way]:
    found: dict[str, Way] = {}
    waiting: list[tuple[int, str, Way]] = sorted(
        (far, place, ()) for place, far in starts.items() if place
    )
    while waiting:
        far, place, before = heapq.heappop(waiting)
        if place in found:
            continue
        found[place] = (*before, Stop(place, far))
        for route in world.routes:
            if place in route.ends and (step := length(route)) is not None:
                beyond = route.ends[route.ends[0] == place]
                heapq.heappush(waiting, (far + step, beyond, found[place]))
    return found


def cruising_ways(scene: Scene, ship: Ship) -> dict[str, Way]:
    """In whole AU. No engine crosses a sector cycle."""
    where = position(scene, ship)
    found = shortest(
        chart(scene),
        {where.place: where.behind * 100, where.towards: where.ahead * 100},
        lambda route: None if route.unit == CYCLES else route.length * HUNDREDTHS[route.unit],
    )
    return {
        end: tuple(Stop(place, -(-far // 100)) for place, far in way) for end, way in found.items()
    }


def by_cruise(scene: Scene, ship: Ship) -> dict[str, int]:
    """The AU to each other place."""
    return {place: way[-1].far for place, way in cruising_ways(scene, ship).items() if way[-1].far}


def after_cruising(scene: Scene, ship: Ship, end: str, covered: int) -> Position:
    """Where she is, so many AU along the way: at one of its places, or on the leg between two."""
    where, way = position(scene, ship), cruising_ways(scene, ship)[end]
    # If she starts between two places, the first leg began at the one that she turns from.
    turning_back = way[0].place == where.place
    last = Stop(where.towards, -where.ahead) if turning_back else Stop(where.place, -where.behind)
    for stop in way:
        if covered < stop.far:
            return Position(last.place, stop.place, covered - last.far, stop.far - covered)
        if covered == stop.far:
            break
        last = stop
    return Position(stop.place)


def by_jump(scene: Scene, ship: Ship) -> dict[str, int]:
    """The sector cycles to each other place. A jump within a sector counts as one."""
    where = position(scene, ship)
    found = shortest(
        chart(scene),
        {where.place: 0, where.towards: 0},
        lambda route: route.length if route.unit == CYCLES else 0,
    )
    return {
        place: max(1, way[-1].far)
        for place, way in found.items()
        if where.towards or place != where.place
    }
