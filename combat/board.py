"""Where tokens go on the board's SVG. Whole numbers only, which no locale writes with a comma."""

import math
from dataclasses import dataclass
from itertools import groupby

from django.utils.text import Truncator

from campaigns import words
from rules.core.display import Board, Token
from rules.core.scene import PARTY
from rules.core.text import Text

RADIUS = 195
BAND = 46
# The rings are this much wider than they are tall.
WIDTH = 1.55
ROOMY = 3
HALF_WIDTH = 312
# About as wide as a letter gets, on a phone.
LETTER = 12


@dataclass(frozen=True)
class Placed:
    token: Token
    x: int
    y: int
    # Degrees clockwise from pointing right.
    heading: int
    scale: str
    reach: int
    label: str

    @property
    def label_x(self) -> int:
        """A long name at the rim moves inwards, so that its number is not cut off."""
        over = max(0, abs(self.x) + LETTER * len(self.label) // 2 - HALF_WIDTH)
        return -over if self.x > 0 else over


@dataclass(frozen=True)
class Layout:
    rings: list[tuple[Text, int, int]]
    placed: list[Placed]
    shots: list[tuple[Placed, Placed]]


def radius(ring: int, rings: int) -> int:
    inner = RADIUS - BAND * (rings - 1) if rings <= 3 else 75
    return inner + (RADIUS - inner) * ring // max(1, rings - 1)


def spots(ring: int, rings: int, count: int) -> list[tuple[int, int]]:
    """On the right half: in columns inside the first ring, and along the band of any other."""
    outer = radius(ring, rings)
    if ring:
        middle = (outer + radius(ring - 1, rings)) // 2
        step = min(28, 140 // count)
        angles = [math.radians(step * (index - (count - 1) / 2)) for index in range(count)]
        return [
            (round(WIDTH * middle * math.cos(a)), round(middle * math.sin(a)) - 6) for a in angles
        ]
    columns = math.ceil(count / max(3, outer // 36))
    found = []
    for index in range(count):
        column, row = index % columns, index // columns
        rows = (count - column + columns - 1) // columns
        x = round(WIDTH * outer * (column + 0.9) / (columns + 1))
        gap = min(68, round(outer * (1.7 - 0.4 * column / columns) / rows))
        found.append((x, round((row - (rows - 1) / 2) * gap) - 2))
    return found


def short(name: str, crowded: bool) -> str:
    """The number or letter at the end is what tells five raiders apart, so it is kept."""
    stem, _space, mark = name.rpartition(" ")
    if stem and len(mark) <= 3:
        return f"{stem[0]}{mark}" if crowded else f"{Truncator(stem).chars(9)} {mark}"
    return Truncator(name).chars(8 if crowded else 12)


def lay_out(board: Board) -> Layout:
    def group(token: Token) -> tuple[str, int]:
        return token.side, token.ring

    where: dict[str, tuple[int, int]] = {}
    crowded = False
    for (side, ring), grouped in groupby(sorted(board.tokens, key=group), key=group):
        tokens = list(grouped)
        crowded |= len(tokens) > ROOMY + bool(ring)
        for token, (x, y) in zip(tokens, spots(ring, len(board.rings), len(tokens)), strict=True):
            where[token.id] = (-x if side == PARTY else x, y)

    placed = {}
    for token in board.tokens:
        x, y = where[token.id]
        towards = (2 * x, 2 * y) if token.fleeing else where.get(token.aims_at, (-x, y))
        scale = (0.75 + 0.13 * token.size) * (0.7 if crowded else 1)
        heading = round(math.degrees(math.atan2(towards[1] - y, towards[0] - x)))
        placed[token.id] = Placed(
            token,
            x,
            y,
            heading,
            f"{scale:.2f}",
            round((19 if token.on_foot else 24) * scale),
            short(words.name(token.name), crowded),
        )
    sizes = [radius(ring, len(board.rings)) for ring in range(len(board.rings))]
    rings = [
        (label, round(size * WIDTH), size) for label, size in zip(board.rings, sizes, strict=True)
    ]
    shots = [(each, placed[each.token.aims_at]) for each in placed.values() if each.token.aims_at]
    return Layout(rings[::-1], list(placed.values()), shots)
