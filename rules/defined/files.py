"""A definition as TOML, and the starters, which are such files."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import msgspec
import tomli_w
from msgspec.structs import replace

from rules.core.text import Refusal, Text, _
from rules.defined import definition as d
from rules.defined import editing, stats
from rules.defined.definition import Definition
from rules.defined.game import Game
from rules.defined.mistakes import check_size, mistakes
from rules.files.decoding import decoded
from rules.files.questions import Questions

MOST_BYTES = 500_000
SHOWN = 5
TOO_LARGE = _("A game's file can be at most {most} KB.", most=MOST_BYTES // 1000)
NOT_A_GAME = _("That is not a game's file. Export on a game's page makes one.")
# A string or a comment is matched whole, so that the spaces inside it stay as they are.
STRING_OR_GAP = re.compile(
    r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*'?|#.*|\xa0"
)
STARTERS = ("tracker", "long-haul", "cold-hull", "hard-burn", "boots-on-deck")


def write(definition: Definition) -> bytes:
    """Values are sorted, since a database keeps them in an order of its own."""
    plain = msgspec.to_builtins(definition, order="deterministic")
    return tomli_w.dumps(plain, multiline_strings=True).encode()


def with_keys(definition: Definition) -> Definition:
    """A file that was written by hand may leave them out."""
    for part in d.LISTS:
        taken, pieces = {each.key for each in getattr(definition, part)}, []
        for each in getattr(definition, part):
            pieces.append(
                each if each.key else replace(each, key=editing.free_key(each.name, taken))
            )
            taken.add(pieces[-1].key)
        definition = replace(definition, **{part: tuple(pieces)})
    return definition


def tidied(text: str) -> str:
    """TOML refuses old line ends, and the no-break spaces of text copied from a web page."""
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    return STRING_OR_GAP.sub(lambda each: " " if each[0] == "\xa0" else each[0], text)


def parsed(data: bytes) -> Definition:
    if len(data) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        found = tomllib.loads(tidied(decoded(data, Questions())))
    except (ValueError, RecursionError) as error:
        raise Refusal(_("This is not valid TOML: {cause}", cause=str(error)[:200])) from None
    if found.get("format") != d.FORMAT:
        raise Refusal(NOT_A_GAME)
    if isinstance(version := found.get("version"), int) and version > d.VERSION:
        raise Refusal(_("A newer Starhold wrote this file. Upgrade this site first."))
    try:
        definition = msgspec.convert(found, Definition)
    except msgspec.ValidationError as error:
        cause, _at, where = str(error).partition(" - at ")
        place = where.strip("`$.")[:100] or _("its top level")
        raise Refusal(
            _("This file is damaged at {where}: {cause}", where=place, cause=cause[:200])
        ) from None
    check_size(definition)
    return with_keys(definition)


def strays(definition: Definition) -> Iterator[Text]:
    """Entries' values that no field shows. They are kept, and may be slips of the pen."""
    game = Game(definition)
    for part in (key for key, listed in d.LISTS.items() if listed.sheet):
        for entry in getattr(definition, part):
            shown = stats.values_for(editing.stats_of(game, part), entry.values, part == d.ENEMIES)
            for key in (key for key, value in entry.values.items() if shown.get(key) != value):
                yield _(
                    "{name}: no field takes “{key} = {value}”, so it is kept and not used.",
                    name=entry.name,
                    key=key,
                    value=str(entry.values[key])[:40],
                )


def read(data: bytes) -> Definition:
    if found := mistakes(definition := parsed(data)):
        listed = tuple(each.placed for each in found[:SHOWN])
        raise Refusal(_("This game has mistakes ({count}). {list}", count=len(found), list=listed))
    return definition


@cache
def starters() -> dict[str, Definition]:
    folder = files(__package__) / "starters"
    return {each: parsed((folder / f"{each}.toml").read_bytes()) for each in STARTERS}
