"""Reads people's Markdown, with [[2d6]] for a roll, at a cost that is known beforehand."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.core.text import Refusal, _

ROLL = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
# Where the parser has to stop and think. It skims everything else.
MARKS = "\n\r!#$%&*+-:<=>@[\\]^_`{}~"
MOST_WEIGHT = 12_000


class TooIntricate(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("That has too much formatting or too many lines. Simplify it, or split it."), "text"
        )


def weight(text: str) -> int:
    """Roughly what parsing it may cost, in marks."""
    return sum(map(text.count, MARKS)) + len(text) // 20


def spend(env: Any, steps: int) -> None:
    env["steps"] -= steps
    if env["steps"] < 0:
        raise TooIntricate


def meter_quotes(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Each quote, and each quote within it, reads ahead to the next empty line."""
    if state.src.startswith(">", state.bMarks[line] + state.tShift[line]):
        spend(state.env, next((n for n in range(line, end) if state.isEmpty(n)), end) - line)
    return False


def inline_roll(state: StateInline, silent: bool) -> bool:
    if found := ROLL.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("roll", "", 0).content = found[1].strip()
        state.pos = found.end()
    return bool(found)


markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
# An image from elsewhere would tell its host who reads the post. One long link definition could be
# used thousands of times, and "[OOC]: brb" is not meant as one.
markdown.disable(["image", "reference"])
markdown.block.ruler.before("blockquote", "meter", meter_quotes)
markdown.inline.ruler.before("link", "roll", inline_roll)


def parse(text: str) -> list[Token]:
    if (allowed := weight(text)) > MOST_WEIGHT:
        raise TooIntricate
    env = {"steps": 200 + 2 * allowed}
    # A link that is never closed is read to the next space, and so is each link within it.
    spend(env, sum(max(0, run.count("](") - 1) * len(run) // 50 for run in text.split()))
    return markdown.parse(text, env)


def tokens_of(text: str) -> list[Token]:
    """For showing. What was stored or imported past the limits is shown as it was typed."""
    try:
        return parse(text)
    except TooIntricate:
        return [Token("code_block", "code", 0, content=text, block=True)]


def flattened(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from flattened(token.children) if token.children else [token]


def rolls_in(tokens: Iterable[Token]) -> list[Token]:
    """Those in code are not rolls."""
    return [each for each in flattened(tokens) if each.type == "roll"]
