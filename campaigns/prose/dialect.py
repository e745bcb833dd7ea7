"""Where our Markdown departs from CommonMark, parsed at a cost that is known beforehand.

People type prose, not markup, so a rule that would swallow a word or a sign gives way.
"""

import re
from itertools import takewhile
from typing import Any

from linkify_it import LinkifyIt  # type: ignore[import-untyped]
from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.prose.tables import table
from rules.core.text import Refusal, _

# A roll or a name. Single brackets may lie within, as in [[1d20+2[agility]]].
BRACKETS = re.compile(r"\[\[(?!\[)((?>(?:[^\[\]\n]|\[[^\[\]\n]*+\])+))\]\]")
PICTURE = re.compile(r"picture:([0-9a-f]{12})")
PIPES = re.compile(r"\|{2,}")
NO_EMPHASIS = re.compile(r"(?<=[^\W_]|[)\]%])\*(?=[^\W_]|[(\[])|(?<=\d)\*\*(?=\d)|(?<=@)_+")
WITHIN_A_WORD = re.compile(r"(?<=[^\W_])\*+(?=[^\W_])")
NOWHERE = re.compile(r"\]\(\s*\)")
ADDRESS = re.compile(r"(https?://|mailto:)\S|/\w", re.IGNORECASE)
BARE_ADDRESS = re.compile(r"://|www\.|@[\w-]++\.\w", re.IGNORECASE)
ADDRESS_ENDS = re.compile(r"\s|\|\||\[\[")
# Where the parser has to stop and think. It skims everything else.
MARKS = "\n\r!#$%&*+-:<=>@[\\]^_`{|}~"
MOST_WEIGHT = 12_000
LONGEST_ADDRESS = 4000
# A quote is one level, and a list two.
DEEPEST, ONCE_DEEPEST = 32, 20


class TooIntricate(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("That has too much formatting or too many lines. Simplify it, or split it."), "text"
        )


def weight(text: str) -> int:
    """Roughly what parsing it may cost, in marks."""
    addresses = len(BARE_ADDRESS.findall(text))
    return sum(map(text.count, MARKS)) + 5 * addresses + len(text) // 20


def spend(env: Any, steps: int) -> None:
    env["steps"] -= steps
    if env["steps"] < 0:
        raise TooIntricate


def meter_quotes(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Each quote, and each quote within it, reads ahead to the next empty line."""
    if state.src.startswith(">", state.bMarks[line] + state.tShift[line]):
        spend(state.env, next((n for n in range(line, end) if state.isEmpty(n)), end) - line)
    return False


def note_unread(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Posts are stored from when nothing was rolled on an indented line or past a deep list."""

    def unread(at: int) -> bool:
        return state.level >= ONCE_DEEPEST or state.sCount[at] - state.blkIndent >= 4

    if line not in state.env["unread"] and unread(line):
        lines = takewhile(lambda at: unread(at) or state.isEmpty(at), range(line, end))
        state.env["unread"].update(lines)
    return False


def too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """At its own limit the parser would drop the rest of the text."""
    return state.level >= DEEPEST and rules_block.paragraph(state, line, end, silent)


def underlined(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """=== under a line makes it a heading, but --- is always a rule."""
    found = rules_block.lheading(state, line, end, silent)
    if found and state.tokens[-1].markup == "-":
        del state.tokens[-3:]
        return False
    return found


def brackets(state: StateInline, silent: bool) -> bool:
    found = BRACKETS.match(state.src, state.pos, state.posMax)
    if not found or not found[1].strip(" \t#|\\"):
        return False
    if not silent:
        state.push("brackets", "", 0).content = found[1].strip()
    state.pos = found.end()
    return True


def pipes(state: StateInline, silent: bool) -> bool:
    """One end of a spoiler. They are paired later, since one can span paragraphs."""
    if silent or not (found := PIPES.match(state.src, state.pos, state.posMax)):
        return False
    kind, signs = ("pipes", "||") if len(found[0]) < 4 else ("text", found[0])
    state.push(kind, "", 0).content = signs
    state.pos += len(signs)
    return True


def emphasis(state: StateInline, silent: bool) -> bool:
    """The star of 2d6*10 is a sign, and those of f**k open nothing."""
    if not silent and (found := NO_EMPHASIS.match(state.src, state.pos, state.posMax)):
        state.append_pending(found[0])
        state.pos = found.end()
        return True
    within, before = WITHIN_A_WORD.match(state.src, state.pos), len(state.delimiters)
    taken = rules_inline.emphasis.tokenize(state, silent)
    for delimiter in state.delimiters[before:] if within else ():
        delimiter.open = False
    return taken


def link(state: StateInline, silent: bool) -> bool:
    """With no address, as in crew[2](), it is words."""
    if state.src[state.pos] != "[":
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos, True)
    return end >= 0 and not NOWHERE.match(state.src, end) and rules_inline.link(state, silent)


class Addresses(LinkifyIt):
    def pretest(self, text: str) -> bool:
        """The library's own takes longer than parsing plain text does."""
        return bool(BARE_ADDRESS.search(text)) or "mailto:" in text.lower()

    def match_at_start(self, text: str) -> Any:
        """An address ends where a spoiler does, or a roll begins."""
        return super().match_at_start(ADDRESS_ENDS.split(text[:LONGEST_ADDRESS], maxsplit=1)[0])

    def match(self, text: str) -> Any:
        """A missing space, as in “Adiós.Es tarde”, makes no address."""
        found = super().match(text) or ()
        return [each for each in found if each.schema or each.raw.lower().startswith("www.")]


class Dialect(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Anything else, such as [sighs](quietly), is words."""
        return bool(ADDRESS.match(url))

    def normalizeLinkText(self, link: str) -> str:
        return link


OPTIONS = {"html": False, "linkify": True, "tasklists": True, "maxNesting": DEEPEST + 2}
markdown = Dialect("commonmark", OPTIONS).enable(["strikethrough", "table", "linkify"])
markdown.linkify = Addresses().add("//", None)
# An image from elsewhere would tell its host who reads the post. One long link definition could be
# used thousands of times, and "[OOC]: brb" is not meant as one. Nor is an indent meant as code.
markdown.disable(["image", "reference", "code"])
markdown.block.ruler.before("table", "note_unread", note_unread)
markdown.block.ruler.before("table", "too_deep", too_deep)
markdown.block.ruler.at("table", table, {"alt": ["paragraph"]})
markdown.block.ruler.before("blockquote", "meter", meter_quotes)
markdown.block.ruler.at("lheading", underlined)
markdown.inline.ruler.before("link", "brackets", brackets)
markdown.inline.ruler.before("link", "pipes", pipes)
markdown.inline.ruler.at("link", link)
markdown.inline.ruler.at("emphasis", emphasis)
markdown.inline.add_terminator_char("|")


def parse(text: str, one_line: bool = False) -> list[Token]:
    """`one_line` is for chat, which has no headings, lists or other blocks."""
    if (allowed := weight(text)) > MOST_WEIGHT:
        raise TooIntricate
    env: dict[str, Any] = {"steps": 200 + 2 * allowed, "unread": set()}
    # A link that is never closed is read to the next space, and so is each link within it.
    spend(env, sum(max(0, run.count("](") - 1) * len(run) // 50 for run in text.split()))
    tokens = (markdown.parseInline if one_line else markdown.parse)(text, env)
    for token in tokens if env["unread"] else ():
        line = token.map[0] if token.map else 0
        for child in token.children or ():
            line += child.type.endswith("break")
            child.meta["unread"] = line in env["unread"]
    return tokens
