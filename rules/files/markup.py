"""Pasted text without what a chat, a wiki, a manual's source or a PDF brings along."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from rules.core.text import Refusal, _
from rules.files import limits
from rules.files.lexicon import Line

MOST_LINES = 20 * limits.MOST_ROWS
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u200b\ufeff\u00ad", "")
    | {each: unicodedata.normalize("NFKC", each) for each in "ﬀﬁﬂﬃﬄ"}
)
# Typesetters' minus signs, where the author typed a hyphen.
HYPHEN = re.compile(r"(?<=\w)[−‐](?=\w|$)")
MARGIN = re.compile(r"^(?:(?:#{1,6}|[>•*|-]) ){1,3}")
EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)(?=[^\s*_])((?:(?!\1).)+)(?<=\S)\1")
INLINE = re.compile(r"\\([!-/:-@\[-`{-~])|\*\*|\\$|!?\[([^\[\]]*)\]\([^()\s]*\)")
RULE = re.compile(r"([-=~^._*#+])\1{2,}")
# A code fence, or a row of dashes under a table's header.
FENCE = re.compile(r"```|:::")
DIVIDER = re.compile(r"(?=.*\|)[\s|:]*+-[\s|:-]*+")
# Orders to a typesetter, in reStructuredText and in Pandoc's Markdown, with their indented lines.
DIRECTIVE = re.compile(
    r"^(?:\.\.(?: raw::.*)?\n(?>(?:[ \t].*\n|\n)*)|```\{=\w+\}\n(?>(?:[^`\n].*\n|\n)*))", re.M
)
# A label and its value, copied from two cells.
TABBED = re.compile(r"^([^\W\d][^\t\d:.]{1,30})\t")
BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
BREAK = re.compile(r"<br ?/?>", re.I)

Table = list[tuple[int, Sequence[object]]]


def plain(text: str) -> str:
    if whole := EMPHASIS.fullmatch(text):
        text = whole[2]
    return INLINE.sub(lambda found: found[1] or found[2] or "", text).strip()


def cells_of(row: str) -> list[str]:
    cells = BETWEEN_CELLS.split(row.strip().removeprefix("|"))
    return [BREAK.sub("\n", plain(each.strip())) for each in cells]


def tables_in(text: str) -> Iterator[Table]:
    """Markdown's tables, with each row under the number of its line."""
    lines = text.splitlines() if "|" in text else []
    table: Table = []
    for number, line in enumerate([*lines, ""], 1):
        if not table:
            if number > 1 and "|" in lines[number - 2] and DIVIDER.fullmatch(line):
                table = [(number - 1, cells_of(lines[number - 2]))]
        elif "|" in line:
            table.append((number, cells_of(line)))
            limits.check_rows(len(table) - 1)
        else:
            yield table
            table = []


def lines_of(text: str) -> list[Line]:
    text = "\n".join([each.rstrip() for each in text.splitlines()]) + "\n"
    text = DIRECTIVE.sub(lambda found: "\n" * found[0].count("\n"), text)
    found: list[Line] = []
    for number, raw in enumerate(text.translate(TYPOGRAPHY).split("\n"), 1):
        # A line cut here is still too long for any field, so nothing is lost in silence.
        raw = " ".join(TABBED.sub(r"\1: ", raw).split())[: limits.LONGEST_CELL + 100]
        if RULE.fullmatch(raw):
            if found and found[-1].number == number - 1:
                found[-1].heading = True
        elif raw and not FENCE.match(raw) and not DIVIDER.fullmatch(raw):
            found += filter(lambda line: line.text, [line_of(number, raw)])
        if len(found) > MOST_LINES:
            raise Refusal(_("This text has more than {most} lines. Split it.", most=MOST_LINES))
    return found


def line_of(number: int, raw: str) -> Line:
    if raw.startswith("|") and raw.endswith("|"):
        # A block laid out as a table has a label and its value on each row.
        raw = ": ".join([each.rstrip(": ") for each in cells_of(raw) if each])
    text = MARGIN.sub("", raw)
    mark = whole[1] if (whole := EMPHASIS.fullmatch(text)) else ""
    words = unicodedata.normalize("NFC", HYPHEN.sub("-", plain(text))).lstrip(", ")
    return Line(number, words, raw.startswith("#") or len(mark) > 1, mark in ("*", "_"))
