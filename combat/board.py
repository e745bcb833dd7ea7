"""Where tokens go on the board's SVG. Whole numbers only, which no locale writes with a comma."""

import math
from dataclasses import dataclass
from itertools import groupby

from rules.display import Board, Token
from rules.scene import PARTY
from rules.text import Text

RADIUS = 215
INNER = 165
PER_COLUMN = 4


@dataclass(frozen=True)
class Placed:
    token: Token
    x: int
    y: int
    # Degrees clockwise from pointing right.
    heading: int
    scale: str
    reach: int


@dataclass(frozen=True)
class Layout:
    rings: list[tuple[Text, int]]
    placed: list[Placed]
    shots: list[tuple[Placed, Placed]]


def radius(ring: int, rings: int) -> int:
    return INNER + (RADIUS - INNER) * ring // max(1, rings - 1)


def spots(ring: int, rings: int, count: int) -> list[tuple[int, int]]:
    """On the right half: in columns inside the first ring, and along the band of any other."""
    if ring:
        middle = (radius(ring, rings) + radius(ring - 1, rings)) // 2
        step = min(26, 140 // count)
        angles = [math.radians(step * (index - (count - 1) / 2) + 28) for index in range(count)]
        return [(round(middle * math.cos(a)), round(middle * math.sin(a))) for a in angles]
    columns = 1 if count <= PER_COLUMN else 2
    found = []
    for index in range(count):
        column, row = index % columns, index // columns
        rows = (count - column + columns - 1) // columns
        x = 80 if columns == 1 else 42 + 76 * column
        gap = min(70, (270 - 70 * column) // rows)
        found.append((x, round((row - (rows - 1) / 2) * gap) - 4))
    return found


def lay_out(board: Board) -> Layout:
    def group(token: Token) -> tuple[str, int]:
        return token.side, token.ring

    where: dict[str, tuple[int, int]] = {}
    crowded = False
    for (side, ring), grouped in groupby(sorted(board.tokens, key=group), key=group):
        tokens = list(grouped)
        crowded |= len(tokens) > PER_COLUMN
        for token, (x, y) in zip(tokens, spots(ring, len(board.rings), len(tokens)), strict=True):
            where[token.id] = (-x if side == PARTY else x, y)

    placed = {}
    for token in board.tokens:
        x, y = where[token.id]
        towards = (2 * x, 2 * y) if token.ring else where.get(token.aims_at, (-x, y))
        scale = (0.75 + 0.13 * token.size) * (0.65 if crowded else 1)
        heading = round(math.degrees(math.atan2(towards[1] - y, towards[0] - x)))
        placed[token.id] = Placed(token, x, y, heading, f"{scale:.2f}", round(24 * scale))
    rings = [(label, radius(ring, len(board.rings))) for ring, label in enumerate(board.rings)]
    shots = [(each, placed[each.token.aims_at]) for each in placed.values() if each.token.aims_at]
    return Layout(rings[::-1], list(placed.values()), shots)
