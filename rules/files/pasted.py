"""Stat blocks in pasted text, in any ruleset's form."""

import hashlib
import re
import unicodedata
from collections import Counter

from rules.core.text import Refusal, _
from rules.files import limits
from rules.files.dialects import DIALECTS, Dialect
from rules.files.lexicon import Block, Lines, line_at
from rules.files.problems import Problem

MOST_LINES = 20 * limits.MOST_ROWS
TYPOGRAPHY = str.maketrans("", "", "\u200b\ufeff\u00ad")
# What a copy from a chat, a wiki or a list brings along: headings, quotes, bullets and bold.
MARKUP = re.compile(r"^(?:(?:#{1,6}|[>•*-]) ){1,3}|\*\*")


def lines_of(text: str) -> Lines:
    found: list[tuple[int, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line or not (words := MARKUP.sub("", line.translate(TYPOGRAPHY).lstrip()).split()):
            continue
        if len(found) == MOST_LINES:
            raise Refusal(_("This text has more than {most} lines. Split it.", most=MOST_LINES))
        # A line cut here is still too long for any field, so nothing is lost in silence.
        line = " ".join(words)[: limits.LONGEST_CELL + 100]
        found.append((number, unicodedata.normalize("NFC", line)))
    return found


def blocks_of(text: str) -> list[tuple[Block, Dialect]]:
    lines = lines_of(text)
    found = []
    for dialect in DIALECTS.values():
        for block in dialect.lexicon.blocks(lines) if dialect.lexicon.blocks else ():
            found.append((block, dialect))
            limits.check_rows(len(found))
    return sorted(found, key=lambda each: each[0].line)


def placeholder(block: Block, taken: Counter[str]) -> str:
    """Made from what the block says, so that pasting it again finds the same design."""
    digest = hashlib.sha256(ascii(sorted(block.cells.items())).encode()).hexdigest()
    name = f"Unnamed {digest[:6].upper()}"
    taken[name] += 1
    if taken[name] > 1:
        name += f"-{taken[name]}"
    cause = _("This block has no name, so it is called “{name}”.", name=name)
    block.warnings.append(Problem(line_at(block.line), cause))
    return name
