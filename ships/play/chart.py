"""Where places go on a chart's SVG. Whole numbers only, which no locale writes with a comma.

Places take the cells of a honeycomb as wide as a phone, so no two names can overlap. Longer routes
are drawn longer where they can be, but nothing is to scale: the labels give the distances.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from django.utils.text import Truncator

from campaigns import words
from rules.core.display import Chart, Tone

WIDTH, COLUMN, ROW, TOP, FOOT = 330, 110, 92, 34, 34
NAME_LETTERS, NOTE_LETTERS = 14, 17
# The least room between a line and a place that it only passes.
CLEARANCE = 40
PASSES = 3
# About how wide and tall a letter is.
LETTER, LINE = 7, 16

Point: TypeAlias = tuple[int, int]
# Left, top, right and bottom.
Box: TypeAlias = tuple[int, int, int, int]
# Two places, and how far apart they would best be.
Link: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Spot:
    x: int
    y: int
    name: str
    short: str
    note: str
    tone: Tone


@dataclass(frozen=True)
class Leg:
    start: Spot
    end: Spot
    x: int
    y: int
    label: str


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    spots: list[Spot]
    legs: list[Leg]


def honeycomb(places: int) -> list[Point]:
    """Rows of three and two, with cells to spare."""
    return [
        (COLUMN * column + (COLUMN if row % 2 else COLUMN // 2), ROW * row)
        for row in range(max(2, math.ceil(places * 0.55)))
        for column in range(2 if row % 2 else 3)
    ]


def along(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(
        start[1] + (end[1] - start[1]) * share
    )


def grazes(start: Point, end: Point, point: Point) -> bool:
    across, down = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2)
    return 0 < share < 1 and math.dist(along(start, end, share), point) < CLEARANCE


def crosses(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    def parts(line: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
        (x, y), (far_x, far_y) = line
        first, second = ((far_x - x) * (b - y) - (far_y - y) * (a - x) for a, b in ends)
        return first * second < 0

    return parts(one, other) and parts(other, one)


def best_cell(
    place: int, taken: dict[int, Point], links: tuple[Link, ...], cells: list[Point]
) -> Point:
    drawn = [(taken[a], taken[b]) for a, b, _length in links if a in taken and b in taken]
    own = [
        (taken[a + b - place], length)
        for a, b, length in links
        if place in (a, b) and a + b - place in taken
    ]

    def strain(cell: Point) -> float:
        # A slight pull to the top keeps the chart short.
        total = cell[1] / 8 + 400 * sum(grazes(*line, cell) for line in drawn)
        for other, length in own:
            total += abs(math.dist(cell, other) - length)
            total += 400 * sum(grazes(cell, other, each) for each in taken.values())
            total += 150 * sum(crosses((cell, other), line) for line in drawn)
        return total

    return min((cell for cell in cells if cell not in taken.values()), key=strain)


@lru_cache(maxsize=128)
def arrange(places: int, links: tuple[Link, ...]) -> tuple[Point, ...]:
    cells, taken = honeycomb(places), dict[int, Point]()
    for _pass in range(PASSES):
        for place in range(places):
            taken.pop(place, None)
            taken[place] = best_cell(place, taken, links, cells)
    across, down = zip(*taken.values(), strict=True)
    left, top = (min(across) + max(across) - WIDTH) // 2, min(down) - TOP
    return tuple((taken[place][0] - left, taken[place][1] - top) for place in range(places))


def box(x: int, y: int, label: str) -> Box:
    """Around a line of words with this middle."""
    half = LETTER * len(label) // 2 + 2
    return x - half, y - LINE // 2, x + half, y + LINE // 2


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def boxes_of(spot: Spot) -> list[Box]:
    """Its name, its dot and what is noted under it."""
    lines = (-19, spot.short + "  "), (0, "o"), (20, spot.note)
    return [box(spot.x, spot.y + down, label) for down, label in lines if label]


def label_point(start: Point, end: Point, label: str, busy: list[Box]) -> Point | None:
    """The middle of the line, or else the nearest point on it or beside it that has room."""
    reach = box(0, 0, label)[2]
    for aside in (0, reach, -reach):
        for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74):
            x, y = along(start, end, share)
            own = box(x + aside, y, label)
            if own[0] >= 0 and own[2] <= WIDTH and not any(overlap(own, each) for each in busy):
                return x + aside, y
    return None


def lay_out(chart: Chart) -> Layout:
    lengths = sorted({length for _a, _b, length, _label in chart.routes})
    links = tuple(
        (a, b, COLUMN + 80 * lengths.index(length) // max(1, len(lengths) - 1))
        for a, b, length, _label in chart.routes
    )
    points, spots = arrange(len(chart.places), links), []
    for (x, y), place in zip(points, chart.places, strict=True):
        name, note = words.plain(place.label), words.plain(place.value)
        short = Truncator(name).chars(NAME_LETTERS)
        spots.append(Spot(x, y, name, short, Truncator(note).chars(NOTE_LETTERS), place.tone))
    busy, legs = [each for spot in spots for each in boxes_of(spot)], []
    for a, b, _length, distance in chart.routes:
        label = words.plain(distance)
        if point := label_point(points[a], points[b], label, busy):
            busy.append(box(*point, label))
        # One that has no room is left to the list of distances.
        legs.append(Leg(spots[a], spots[b], *(point or points[a]), label if point else ""))
    return Layout(WIDTH, max(y for _x, y in points) + FOOT, spots, legs)
