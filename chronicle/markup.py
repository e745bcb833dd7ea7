"""People's Markdown, with [[2d6]] for a roll: as a page shows it, and as a forum takes it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

ROLL = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
# Each roll's source and how it came out, in the order that they were made.
Results = Sequence[tuple[str, str]]
BBCODE = {"strong": "b", "em": "i", "s": "s", "blockquote": "quote", "heading": "b"}


def inline_roll(state: StateInline, silent: bool) -> bool:
    if found := ROLL.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("roll", "", 0).content = found[1].strip()
        state.pos = found.end()
    return bool(found)


# No images: one from elsewhere would tell its host who reads the post.
markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
markdown.disable("image").inline.ruler.before("link", "roll", inline_roll)


def flattened(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from flattened(token.children) if token.children else [token]


def roll_sources(text: str) -> list[str]:
    """Those in code are not rolls."""
    return [each.content for each in flattened(markdown.parse(text)) if each.type == "roll"]


def parsed(text: str, results: Results) -> list[Token]:
    """Each roll's token holds its result: the first one left that has its source."""
    tokens, left = markdown.parse(text), list(results)
    for token in flattened(tokens):
        if token.type == "roll":
            result = next((each for each in left if each[0] == token.content), None)
            token.type = "rolled" if result else "text"
            if result:
                token.content = f"{token.content} = {result[1]}"
                left.remove(result)
    return tokens


markdown.add_render_rule(
    "rolled", lambda _self, tokens, at, *_: f"<kbd>{escape(tokens[at].content)}</kbd>"
)


@lru_cache(maxsize=1024)
def html(text: str, results: tuple[tuple[str, str], ...] = ()) -> SafeString:
    rendered = markdown.renderer.render(parsed(text, results), markdown.options, {})
    rel = "nofollow noopener noreferrer"
    return SafeString(nh3.clean(rendered, link_rel=rel, url_schemes={"http", "https", "mailto"}))


def words_of(text: str) -> str:
    """Without the markup, for an excerpt."""
    tokens = flattened(markdown.parse(text))
    return "".join(each.content or " " * (each.block or "break" in each.type) for each in tokens)


def bbcode_text(text: str) -> str:
    """No escape works on every forum, but none reads a tag that begins with a zero-width space."""
    return text.replace("[", "[\u200b")


def markdown_text(text: str) -> str:
    inert = re.sub(r"([\\`*_~|\[\]<>#&])", r"\\\1", text)
    return re.sub(r"(?m)^(\s*(?:\d+)?)([-+.)=])(?=\s|[-=]|$)", r"\1\\\2", inert)


def bbcode_token(token: Token) -> str:
    kind, _, end = token.type.rpartition("_")
    if end in ("open", "close"):
        address = str(token.attrs.get("href", "")).replace("[", "%5B").replace("]", "%5D")
        opening, closing = {
            "link": (f"[url={address}]", "[/url]"),
            "bullet_list": ("[list]\n", "[/list]\n"),
            "ordered_list": ("[list=1]\n", "[/list]\n"),
            "list_item": ("[*]", "\n"),
            "paragraph": ("", "" if token.hidden else "\n\n"),
        }.get(kind) or (f"[{BBCODE[kind]}]", f"[/{BBCODE[kind]}]" + "\n\n" * token.block)
        return opening if end == "open" else closing
    text = bbcode_text(token.content)
    if token.type in ("fence", "code_block", "code_inline"):
        return f"[code]{text}[/code]" + "\n\n" * token.block
    return {"softbreak": "\n", "hardbreak": "\n", "hr": "\n", "rolled": f"[b]{text}[/b]"}.get(
        token.type, text
    )


def bbcode(text: str, results: Results = ()) -> str:
    return "".join(map(bbcode_token, flattened(parsed(text, results)))).strip()


def portable_markdown(text: str, results: Results = ()) -> str:
    """Markup that this site shows as text, such as HTML, stays text on a forum too."""
    left = list(results)

    def rolled(found: re.Match[str]) -> str:
        result = next((each for each in left if each[0] == found[1].strip()), None)
        if not result:
            return found[0]
        left.remove(result)
        return f"**{markdown_text(f'{result[0]} = {result[1]}')}**"

    inert = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", text).replace("![", "!\u200b[")
    return ROLL.sub(rolled, inert)
