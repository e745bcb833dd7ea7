"""People's Markdown with its rolls' results: as a page shows it, and as a forum takes it."""

import re
from collections.abc import Sequence

import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString
from markdown_it.token import Token

from campaigns.memory import remembered
from chronicle.parsing import ROLL, flattened, markdown, rolls_in, tokens_of

# Each roll's source and how it came out, in the order that they were made.
Results = Sequence[tuple[str, str]]
BBCODE = {"strong": "b", "em": "i", "s": "s", "blockquote": "quote", "heading": "b"}


def outcomes(sources: Sequence[str], results: Results) -> list[str]:
    """For each roll in a text. Like rolls are told apart only by their order, so unless the text
    has just as many of them as were made, none of them is given a result."""
    made = {source: [each for of, each in results if of == source] for source, _each in results}
    sure = {of: iter(each) for of, each in made.items() if len(each) == sources.count(of)}
    return [f"{source} = {next(sure[source])}" if source in sure else "" for source in sources]


def parsed(text: str, results: Results) -> list[Token]:
    rolls = rolls_in(tokens := tokens_of(text))
    for roll, outcome in zip(
        rolls, outcomes([each.content for each in rolls], results), strict=True
    ):
        roll.type, roll.content = ("rolled", outcome) if outcome else ("text", roll.content)
    return tokens


markdown.add_render_rule(
    "rolled", lambda _self, tokens, at, *_: f"<kbd>{escape(tokens[at].content)}</kbd>"
)


@remembered(megabytes=16)
def html(text: str, results: tuple[tuple[str, str], ...] = ()) -> SafeString:
    rendered = markdown.renderer.render(parsed(text, results), markdown.options, {})
    rel = "nofollow noopener noreferrer"
    return SafeString(nh3.clean(rendered, link_rel=rel, url_schemes={"http", "https", "mailto"}))


def words_of(text: str) -> str:
    """Without the markup, for an excerpt."""
    tokens = flattened(tokens_of(text))
    return "".join(each.content or " " * (each.block or "break" in each.type) for each in tokens)


def bbcode_text(text: str) -> str:
    """No escape works on every forum, but none reads a tag that begins with a zero-width space."""
    return text.replace("[", "[\u200b")


def markdown_text(text: str) -> str:
    inert = re.sub(r"([\\`*_~|\[\]<>#&])", r"\\\1", text)
    return re.sub(r"(?m)^([^\S\n]*\d*)([-+.)=])(?=\s|[-=]|$)", r"\1\\\2", inert)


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
    inert = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", text).replace("![", "!\u200b[")
    if not results:
        return inert
    # Tokens do not say where they stood, so each is made to: the parser tells rolls from code.
    placed = ROLL.sub(lambda found: f"[[{found.start()}]]", inert)
    real = {each.content for each in rolls_in(tokens_of(placed))}
    sources = {m.start(): m[1].strip() for m in ROLL.finditer(inert) if str(m.start()) in real}
    shown = dict(zip(sources, outcomes(list(sources.values()), results), strict=True))

    def rolled(found: re.Match[str]) -> str:
        outcome = shown.get(found.start())
        return f"**{markdown_text(outcome)}**" if outcome else found[0]

    return ROLL.sub(rolled, inert)
