"""An entry's text as a random table, for one reader. A row hidden from them is no row at all."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from campaigns import talk
from campaigns.models import Member
from campaigns.prose import dialect, document
from rules.core.text import Refusal, Text, _
from rules.dice import Expression, parse_amount
from rules.dice.parser import MOST_SIDES
from rules.dice.sums import Handful, Sum, chances_of
from rules.files.problems import quoted
from world.links import as_read
from world.passages import Excerpts, Passage
from world.tables import numbers
from world.tables.layout import Cells, Layout, layout_of

MOST_ROWS = MOST_TOTALS = MOST_SIDES
MOST_PROBLEMS = 5
# Its group is empty for code and escapes, where brackets are only brackets.
BRACKETS = re.compile(rf"\\.|`[^`]*+`|{dialect.BRACKETS.pattern}")
NO_DICE = _("Write the dice above the first column, such as d6, 2d6, d66 or d100.")
NO_ROWS = _("It has no rows yet. Write a list, or a table with dice above its first column.")


class Row(NamedTuple):
    # Without the one that holds its numbers.
    cells: Cells
    label: str
    totals: set[int]
    chance: float


class RandomTable(NamedTuple):
    text: Excerpts
    layout: Layout | None = None
    dice: Expression | None = None
    rows: tuple[Row, ...] = ()
    # With any, it cannot be rolled on.
    problems: tuple[Text, ...] = ()

    def is_secret(self, row: Row) -> bool:
        """The row itself, by the bullet or the bar before its words."""
        at = row.cells[0].start if row.cells else 0
        return not at or self.text.has_secrets(at - 1, at)


def rolls_in(text: str) -> list[str]:
    sources = (each[1].strip() for each in BRACKETS.finditer(text) if each[1])
    return [each for each in sources if document.is_roll(each)]


def listing(layout: Layout) -> tuple[Expression, list[Row]]:
    count = len(layout.rows)
    # Not parsed, since d66 is no die of 66 sides.
    dice = Expression(Sum(Handful(1, count)), f"d{count}", dice=1)
    return dice, [Row(each, str(n), {n}, 1 / count) for n, each in enumerate(layout.rows, 1)]


def numbered(text: str, layout: Layout) -> tuple[Expression, list[Row], list[Text]]:
    if not (source := numbers.dice_in(layout.heading[0].of(text))):
        raise Refusal(NO_DICE)
    chances, sampled = chances_of((check := parse_amount(source)).node)
    if sampled or len(chances) > MOST_TOTALS:
        raise Refusal(_("{dice} has too many totals for a table.", dice=source))
    rows, problems, zero = list[Row](), list[Text](), numbers.zero_of(source)
    for place, cells in enumerate(layout.rows, 1):
        label = as_read(cells[0].of(text)) if cells else ""
        ranges = numbers.ranges_in(label)
        if not ranges or any(low > (high or zero) for low, high in ranges):
            reason = _(
                "Row {row} begins with “{value}”. It needs a number, or a range such as 1-3.",
                row=place,
                value=quoted(label),
            )
            problems.append(reason)
        totals = numbers.totals_in(ranges, chances, zero)
        rows.append(Row(cells[1:], label, totals, sum(chances[each] for each in totals)))
    covered = Counter(total for row in rows for total in row.totals)
    if gaps := numbers.listed(chances.keys() - covered.keys()):
        problems.append(_("No row is for a roll of {totals} on {dice}.", totals=gaps, dice=source))
    if overlaps := numbers.listed(total for total, count in covered.items() if count > 1):
        problems.append(_("More than one row is for a roll of {totals}.", totals=overlaps))
    return Expression(check, source), rows, problems


def faulty_rolls(text: str, rows: list[Row]) -> Iterator[Text]:
    for place, row in enumerate(rows, 1):
        try:
            talk.in_brackets([each for cell in row.cells for each in rolls_in(cell.of(text))])
        except Refusal as bad:
            yield _("Row {row}: {problem}", row=place, problem=bad.reason)


def read(body: list[Passage], member: Member) -> RandomTable:
    text = Excerpts(body, member)
    try:
        if not (layout := layout_of(text.seen)) or not layout.rows:
            raise Refusal(NO_ROWS)
        if len(layout.rows) > MOST_ROWS:
            raise Refusal(_("A random table has at most {most} rows.", most=MOST_ROWS))
        if layout.heading:
            dice, rows, problems = numbered(text.seen, layout)
        else:
            (dice, rows), problems = listing(layout), []
    except Refusal as refusal:
        return RandomTable(text, problems=(refusal.reason,))
    problems += faulty_rolls(text.seen, rows)
    return RandomTable(text, layout, dice, tuple(rows), tuple(problems[:MOST_PROBLEMS]))
