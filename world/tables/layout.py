"""Where in a text its table lies, and each row and cell of it."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from markdown_it.token import Token

from campaigns.memory import remembered
from campaigns.prose import dialect
from campaigns.prose.tables import PIECE
from world.tables.numbers import dice_in

BULLET = re.compile(r"\s*(?:[-+*]|\d+[.)])")


class Stretch(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end].strip()


Cells = tuple[Stretch, ...]


class Layout(NamedTuple):
    whole: Stretch
    # A list has none, and one cell to a row.
    heading: Cells
    rows: tuple[Cells, ...]
    # Whether the text has other lists or tables.
    rivals: bool = False


def cells_in(text: str, line: Stretch) -> Cells:
    pipes = [each.start() for each in PIECE.finditer(text, *line) if each[0] == "|"]
    cells = [Stretch(a + 1, b) for a, b in pairwise([line.start - 1, *pipes, line.end])]
    # The pipes at either end are optional.
    return tuple(cells[not cells[0].of(text) : None if cells[-1].of(text) else -1])


def blocks(tokens: list[Token]) -> Iterator[list[Token]]:
    """The lists and tables that lie inside nothing else."""
    start = 0
    for index, token in enumerate(tokens):
        if not token.level and token.nesting > 0:
            start = index
        elif not token.level and token.type.endswith(("list_close", "table_close")):
            yield tokens[start:index]


def laid_out(text: str, starts: list[int], block: list[Token]) -> Layout:
    def lines(first: int, past: int) -> Stretch:
        start = starts[first]
        return Stretch(start, start + len(text[start : starts[past]].rstrip()))

    if block[0].type == "table_open":
        numbers = sorted({each.map[0] for each in block if each.map})
        heading, *rows = (cells_in(text, lines(each, each + 1)) for each in numbers)
        return Layout(lines(numbers[0], max(numbers[-1], numbers[0] + 1) + 1), heading, (*rows,))
    items = [lines(*e.map) for e in block if e.type == "list_item_open" and e.level == 1 and e.map]
    bullets = ((BULLET.match(text, *each), each.end) for each in items)
    cells = tuple((Stretch(bullet.end(), end),) for bullet, end in bullets if bullet)
    return Layout(Stretch(items[0].start, items[-1].end), (), cells)


@remembered(megabytes=8, growth=10)
def layout_of(text: str) -> Layout | None:
    """The first table that is headed by dice, or else the first list or table."""
    starts = [0, *accumulate(map(len, re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)))]
    found = [laid_out(text, starts, each) for each in blocks(dialect.parse(text))]
    headed = [each for each in found if each.heading and dice_in(each.heading[0].of(text))]
    lists = [each for each in found if not each.heading]
    rollable = [*headed, *lists]
    return (rollable or found)[0]._replace(rivals=len(rollable) > 1) if found else None
