"""A table from a spreadsheet, a book or a web page, as the Markdown of an entry."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import accumulate, pairwise
from typing import NamedTuple

from campaigns.prose import dialect
from campaigns.prose.tables import PIECE, cells_of
from rules.core.text import Refusal, _
from rules.dice import parse_amount
from rules.files import delimited, formats, workbooks
from rules.files.decoding import decoded
from rules.files.folding import bare
from rules.files.glossary import COLOURS
from rules.files.limits import MEGABYTE
from rules.files.problems import quoted
from rules.files.questions import Questions
from rules.files.workbooks import Rows
from world.tables import numbers
from world.tables.layout import layout_of
from world.tables.reading import MOST_ROWS, NO_DICE

MOST_MEGABYTES, MOST_COLUMNS = 1, 20
# Beside the rows, there is room for a title and some notes.
MOST_LINES = MOST_ROWS + 100
# The heading of a column that says how often each row comes up.
WEIGHTS = {"weight", "peso", "poids"}
LEADING = re.compile(r"\s*([<>≤≥=]*\d+(?: ?[-–—−] ?\d+|\+)?)(?:[.):]\s+|\s+(?:[-–—:] )?)(\S.*)")
BULLET = re.compile(r"\A[-*+•·▪◦–]\s+")
DASHES = re.compile(r"[-–—=:+|\s]+")
# What a spreadsheet makes of 1-3.
DATE = re.compile(
    r"\d{1,2}[-/ ][^\W\d_]{3,5}\.?(?:[-/ ]\d\d+)?|[^\W\d_]{3,5}\.?-\d\d"
    r"|\d+[-/.]\d+[-/.]\d+(?: [\d:]+)?|\d+/\d+"
)
MONTH = re.compile("jan|ene|fe[bv]|mar|a[pbv]r|ma[yi]|ju[nli]|a[ugo]|sep|oct|nov|d[ei]c|^[^a-z]*$")
BARE_DICE = re.compile(
    r"\[\[.*?\]\]|`[^`]*`|\S*://\S*"
    r"|(?<![\w-])((?:\d{1,3}[dD]|d)\d{1,3}(?: ?[x×*] ?\d{1,6}|[-+]\d{1,4})?)(?![\w-]|[.,]\d)"
)


class Line(NamedTuple):
    number: int
    cells: list[str]


def trimmed(cells: Sequence[object]) -> list[str]:
    def words(cell: object) -> str:
        if isinstance(cell, date):
            return f"{cell:%Y-%m-%d}"
        text = f"{cell:.15g}" if isinstance(cell, float) else "" if cell is None else str(cell)
        return " ".join(text.split())

    found = [words(each) for each in cells]
    while found and not found[-1]:
        found.pop()
    return found


def tidied(rows: Rows) -> list[Line]:
    """Without the empty rows, the rules between rows, or the empty columns on the left."""
    lines = [Line(number, trimmed(cells)) for number, cells in rows]
    lines = [e for e in lines if e.cells and not DASHES.fullmatch("".join(e.cells))]
    margin = min(
        (next(n for n, c in enumerate(e.cells) if c) for e in lines if e.cells[1:]), default=0
    )
    return [Line(e.number, e.cells[margin * (not e.cells[0]) :] or e.cells[-1:]) for e in lines]


def is_dice(cell: str) -> bool:
    """All of it, and not as in “2d6 pirates”."""
    return bool(numbers.DICE.fullmatch(numbers.tidy(cell)))


def is_numbered(line: Line) -> bool:
    return len(line.cells) > 1 and bool(numbers.ranges_in(line.cells[0]))


def is_date(cell: str) -> bool:
    return bool(DATE.fullmatch(words := numbers.tidy(cell)) and MONTH.search(words))


def rearranged(lines: list[Line]) -> list[Line]:
    """With the numbers in the first column, wherever and however the file has them."""
    for place, head in enumerate(lines):
        if is_numbered(head):
            break
        rows = lines[place + 1 :]
        for column, name in enumerate(head.cells if head.cells[1:] and rows else ()):
            own = ["".join(each.cells[column : column + 1]) for each in rows]
            if bare(name) in WEIGHTS:
                name, own = "", weighted(rows, own)
            elif not (column and is_dice(name) and numbers.ranges_in(own[0])):
                continue
            moved = (
                Line(each.number, [first, *each.cells[:column], *each.cells[column + 1 :]])
                for first, each in zip([name, *own], [head, *rows], strict=True)
            )
            return [*lines[:place], *moved]
    pairs = [each.cells[:2] for each in lines if is_numbered(each)]
    if len(pairs) > 1 and all(cell.isdecimal() and len(cell) < 7 for e in pairs for cell in e):
        follows = all(int(a[1]) + 1 == int(b[0]) for a, b in pairwise(pairs))
        if follows and all(len(each.cells) > 2 for each in lines if is_numbered(each)):
            return [joined_ends(each) for each in lines]
    return lines


def joined_ends(line: Line) -> Line:
    """For a table with a From and a To."""
    if len(line.cells) < 3:
        return line
    low, high, *rest = line.cells
    return Line(line.number, [f"{low}-{high}" if is_numbered(line) and low != high else low, *rest])


def weighted(rows: list[Line], weights: list[str]) -> list[str]:
    for row, each in zip(rows, weights, strict=True):
        if not re.fullmatch("[1-9][0-9]{0,3}", each):
            reason = _(
                "Row {row} has the weight “{value}”. It needs a whole number, from 1 up.",
                row=row.number,
                value=quoted(each),
            )
            raise Refusal(reason)
    if (total := sum(map(int, weights))) > MOST_ROWS:
        raise Refusal(_("The weights can add up to {most} at most.", most=MOST_ROWS))
    # No die has 66 sides, since d66 means another thing.
    ends = pairwise([0, *accumulate(int(each) * (2 if total == 66 else 1) for each in weights)])
    return [f"{last + 1}-{high}" if high > last + 1 else str(high) for last, high in ends]


def splits(text: str) -> dict[str, Rows]:
    found = dict[str, Rows]()
    for each in "\t;,":
        try:
            found[each] = list(delimited.rows_of(text, each))
        except Refusal:
            # Only if it is the separator. In a plain list, a quotation mark is a word's.
            if re.search(rf'(?m)^[-–\d ]+{each}"', text):
                raise
    # A bar within a [[name|label]] separates nothing.
    lines = [(n, each.strip()) for n, each in enumerate(text.split("\n"), 1) if each.strip()]
    return found | {"|": [(number, cells_of(each)) for number, each in lines]}


def by_leading_numbers(plain: list[Line]) -> list[Line] | None:
    """As copied from a book: “1-3 Pirates”. A line with no number goes on from the one above."""
    lines, last = list[Line](), 0
    for number, (text,) in plain:
        found = LEADING.fullmatch(text)
        found = found if found and numbers.ranges_in(found[1]) else None
        rows = [each for each in lines[-1:] if is_numbered(each)]
        if found and not (rows and falls_back(rows[0].cells[0], found[1])):
            lines.append(Line(number, [found[1], found[2]]))
        elif rows and number == last + 1:
            rows[0].cells[1] += f" {text}"
        else:
            lines.append(Line(number, [text]))
        last = number
    rows = [each for each in lines if is_numbered(each)]
    # Unless the numbers mostly follow on, “2 pirates” and “5 traders” are a list.
    ends = [numbers.ranges_in(each.cells[0])[0] for each in rows]
    steps = sum(b[0] - a[1] in (1, 5 if a[1] % 10 == 6 else 1) for a, b in pairwise(ends))
    if not steps or 2 * steps < len(rows):
        return None
    above = lines[: lines.index(rows[0])]
    if head := next((e for e in reversed(above) if numbers.dice_in(e.cells[0])), None):
        dice, _space, name = head.cells[0].partition(" ")
        head.cells[:] = [dice, name] if is_dice(dice) else [*head.cells, ""]
    return lines if head or (len(above) < len(rows) and dice_for(rows)) else None


def falls_back(before: str, number: str) -> bool:
    """Then it is a word of the row above, whose line broke there."""
    (low, _high), (last, _end) = numbers.ranges_in(number)[0], numbers.ranges_in(before)[0]
    return 0 < low < last and number.isdecimal()


def lines_in(text: str) -> list[Line]:
    plain = tidied([(n, [each]) for n, each in enumerate(text.split("\n"), 1)])
    raw = splits(text)
    split = {each: rearranged(tidied(rows)) for each, rows in raw.items()}

    def numbered(lines: list[Line]) -> int:
        return sum(is_numbered(e) or (len(e.cells) > 1 and is_date(e.cells[0])) for e in lines)

    best = max(split.values(), key=numbered, default=[])
    # Not where a comma only happens to follow a number in a few rows.
    rivals = (
        sum(len(e.cells) > 1 for e in best),
        sum(bool(LEADING.match(e.cells[0])) for e in plain),
    )
    if 2 * numbered(best) >= max(2, *rivals):
        return best
    if found := by_leading_numbers(plain):
        return found
    for each, rows in raw.items():
        if len(widths := {len(cells) for _number, cells in rows}) == 1 and widths != {1}:
            return split[each]
    # A spreadsheet of one column has no separator, but quotes the cells that hold one.
    quotes = re.compile(r'"((?:[^"]|"")*(?:[,;]|"")(?:[^"]|"")*)"')
    cells = ((number, quotes.fullmatch(text), text) for number, (text,) in plain)
    return [Line(n, [found[1].replace('""', '"') if found else text]) for n, found, text in cells]


def check_length(lines: int, most: int = MOST_LINES) -> None:
    if lines > most:
        raise Refusal(_("A random table has at most {most} rows.", most=MOST_ROWS))


def dice_for(rows: list[Line]) -> str:
    """The dice that run from the lowest number to the highest. Empty if none do."""
    ends = [end for row in rows for each in numbers.ranges_in(row.cells[0]) for end in each]
    low, high = min(ends), max(ends)
    if low == 0 and high < 1000:
        # 0 stands for the highest face, so the numbers must come near it.
        sides = 10 ** len(str(high))
        return f"d{sides}" if high > sides / 2 else ""
    if (low, high) == (11, 66):
        return "d66"
    if low == 1 and high <= MOST_ROWS and high != 66:
        return f"d{high}"
    return f"{low}d{high // low}" if 1 < low < 6 and high / low in (4, 6, 8, 10, 12, 20) else ""


def escaped(cell: str) -> str:
    return "".join("\\|" if each == "|" else each for each in PIECE.findall(cell))


def as_table(heading: list[str], rows: list[list[str]]) -> str:
    check_length(len(rows), MOST_ROWS)
    if (width := max(map(len, [heading, *rows]))) > MOST_COLUMNS + 1:
        raise Refusal(_("This table has more than {most} columns.", most=MOST_COLUMNS))
    filled = ([*each, *[""] * (width - len(each))] for each in (heading, ["-"] * width, *rows))
    return "\n".join(f"| {' | '.join(map(escaped, each))} |" for each in filled)


def as_list(rows: list[list[str]]) -> str:
    check_length(len(rows), MOST_ROWS)
    return "\n".join(f"- {BULLET.sub('', ', '.join(filter(None, each)))}" for each in rows)


def prose(lines: Sequence[Line]) -> list[str]:
    return [BULLET.sub("", " ".join(filter(None, each.cells))) for each in lines]


def unnumbered(lines: list[Line], headed: bool) -> list[str]:
    heading, *rows = (each.cells for each in lines)
    dice = heading[0].partition(" ")[0]
    counts_them = numbers.tidy(dice) in (f"d{len(rows)}", f"1d{len(rows)}")
    if not (rows and (headed or counts_them)):
        return [as_list([heading, *rows])]
    if len(heading) > 1 and len(rows) != 66:
        numbered = [[str(number), *each] for number, each in enumerate(rows, 1)]
        return [as_table([f"d{len(rows)}", *heading], numbered)]
    return [*prose(lines[:1]), as_list(rows)]


def blocks(lines: list[Line], headed: bool) -> list[str]:
    if dated := next((e for e in lines if e.cells[1:] and is_date(e.cells[0])), None):
        reason = _(
            "Row {row} begins with the date “{value}”, which is what a spreadsheet makes of a range"
            " such as 1-3. Format that column as text, and type the range again.",
            row=dated.number,
            value=quoted(dated.cells[0]),
        )
        raise Refusal(reason)
    if not (places := [n for n, each in enumerate(lines) if is_numbered(each)]):
        return unnumbered(lines, headed)
    first, last = places[0], places[-1]
    # A row with no result, or with a slip in its number, is still a row.
    while lines[last + 1 :] and (lines[last + 1].cells[1:] or is_row(lines[last + 1])):
        last += 1
    while first and is_row(lines[first - 1]):
        first -= 1
    above = lines[:first]
    heads = [e for e in above if e.cells[1:] or is_dice(e.cells[0])]
    head = next((e for e in reversed(heads) if numbers.dice_in(e.cells[0])), None)
    head = head or (above[-1] if above and above[-1].cells[1:] else None)
    heading = head.cells if head else [""]
    rows = [each for each in lines[first : last + 1] if each.cells != heading]
    if not (dice := numbers.dice_in(heading[0])):
        plain = [[str(n)] for n in range(1, len(rows) + 1)] == [e.cells[:-1] for e in rows]
        if plain and len(rows) == 66:
            return [*prose(above), as_list([e.cells[1:] for e in rows]), *prose(lines[last + 1 :])]
        if not (dice := dice_for([each for each in rows if is_row(each)])):
            raise Refusal(NO_DICE)
    if head and len(heading) == 2 and not heading[1] and not is_dice(heading[0]):
        head = None
    return [
        *prose([each for each in above if each is not head]),
        as_table([dice, *heading[1:]], [each.cells for each in rows]),
        *prose(lines[last + 1 :]),
    ]


def is_row(line: Line) -> bool:
    return bool(numbers.ranges_in(line.cells[0]))


def with_rolls(text: str) -> str:
    """Puts the dice in its rows, such as 2d6, in the brackets that have them rolled."""

    def bracketed(found: re.Match[str]) -> str:
        with suppress(Refusal):
            if found[1] and parse_amount(found[1]):
                return f"[[{found[1]}]]"
        return found[0]

    layout, pieces, done = layout_of(text), list[str](), 0
    for row in layout.rows if layout else ():
        for start, end in row[bool(layout and layout.heading) :]:
            pieces += [text[done:start], BARE_DICE.sub(bracketed, text[start:end])]
            done = end
    return "".join(pieces) + text[done:]


def is_markdown(text: str) -> bool:
    """A numbered list is left to the other readers, since its numbers may be a 2d6's."""
    if not re.search(r"(?m)^\s*[-*+] |^[\s|:]*-[-\s:]*\|[-\s|:]*$", text):
        return False
    if not (layout := layout_of(text)):
        return False
    if layout.heading:
        return bool(numbers.dice_in(layout.heading[0].of(text)))
    return len(layout.rows) > 1 and not layout.whole.of(text)[0].isdigit()


def lines_of_workbook(data: bytes) -> list[Line]:
    sheets = [rows for rows in workbooks.sheets_of(data).values() if rows]
    if len(sheets) > 1:
        raise Refusal(_("This workbook has several sheets. Copy one table, and paste it."))
    check_length(len(rows := sheets[0] if sheets else []))
    return rearranged(tidied(rows))


def text_of(content: bytes | str, questions: Questions) -> str:
    text = content if isinstance(content, str) else decoded(content, questions)
    text = re.sub("\r\n?", "\n", COLOURS.sub("", text))
    text = formats.unfenced(text.lstrip("\ufeff").rstrip("\x1a"))
    is_json = formats.JSON.match(text) and text.rstrip().endswith(("}", '"]', "}]", "\n]"))
    if is_json or re.search("[\0-\x08]", text):
        raise Refusal(_("This is no table or list. Bring it as CSV, XLSX or plain text."))
    # Excel's note of the separator.
    return re.sub(r"\Asep=.\n", "\n", text)


def from_lines(lines: list[Line], headed: bool) -> str:
    if not lines or (len(lines) == 1 and is_dice(lines[0].cells[0])):
        raise Refusal(_("There are no rows in it."))
    return "\n\n".join(blocks(lines, headed))


def markdown(
    content: bytes | str, questions: Questions, headed: bool = False, rolls: bool = True
) -> str:
    """Pasted text is a str. `headed` matters only where the rows have no numbers to tell by."""
    if len(content) > MOST_MEGABYTES * MEGABYTE:
        raise Refusal(_("This file is larger than {most} MB. Split it.", most=MOST_MEGABYTES))
    if isinstance(content, bytes):
        formats.check_kind(content)
    if isinstance(content, bytes) and content.startswith(formats.ZIP):
        text = from_lines(lines_of_workbook(content), headed)
    else:
        text = text_of(content, questions)
        check_length(len(re.findall(r"(?m)^.*\w", text)))
        text = text.strip() if is_markdown(text) else from_lines(lines_in(text), headed)
    text = with_rolls(text) if rolls else text
    dialect.parse(text)
    return text
