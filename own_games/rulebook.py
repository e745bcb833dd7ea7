"""A game's page, part by part."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from own_games import changes, wording
from rules.core.text import Param, Text
from rules.defined import definition as d
from rules.defined import editing
from rules.defined.game import Game

ON_FOOT = (d.GAME, "fields", "checks", "conditions", "rests", "fights", "moves", d.ITEMS, d.ENEMIES)
ABOARD = ("ship_fights", "posts", d.WEAPONS, d.SHIPS)


@dataclass(frozen=True)
class Row:
    # Neighbouring fields that read the same share a row. A part that is one of a kind has none.
    pieces: list[Any]
    lines: list[Param]
    group: str = ""


@dataclass(frozen=True)
class Section:
    part: str
    title: Text
    listed: bool
    # Fields come under the name of their sheet, and other pieces under no heading.
    blocks: list[tuple[Text | None, list[Row]]]


def flies(game: Game) -> bool:
    return any(each.sheet == d.SHIPS for each in game.definition.fields)


def rows_of(game: Game, spelling: wording.Spelling, part: str, pieces: Any) -> Iterator[Row]:
    def reading(piece: Any) -> tuple[list[Param], str, str]:
        lines = wording.described(game, spelling, part, piece)
        return lines, getattr(piece, "group", ""), "" if part == "fields" else piece.key

    for (lines, group, _key), alike in groupby(pieces, reading):
        yield Row(list(alike), lines, group)


def section(game: Game, spelling: wording.Spelling, part: str, gm: bool) -> Section:
    if part in d.SINGLES:
        lines = wording.described(game, spelling, part, editing.find(game.definition, part, ""))
        return Section(part, d.SINGLES[part], False, [(None, [Row([], lines)])] if lines else [])
    pieces = getattr(game.definition, part)
    under: list[tuple[Text | None, Any]] = [(None, pieces)]
    if part == "fields":
        sheets = (each for each in d.SHEETS if gm or each != d.ENEMIES)
        under = [(d.SHEETS[on], [each for each in pieces if each.on == on]) for on in sheets]
    blocks = [(title, list(rows_of(game, spelling, part, e))) for title, e in under if e]
    return Section(part, d.LISTS[part].title, True, blocks)


def sections(game: Game, gm: bool) -> list[Section]:
    """Players get neither the secret parts nor the empty ones."""
    spelling, blank = wording.Spelling(game), d.blank("game")
    aboard = (e for e in ABOARD if flies(game) or getattr(game.definition, e) != getattr(blank, e))
    parts = (each for each in (*ON_FOOT, *aboard) if gm or each not in changes.SECRET)
    return [e for part in parts if (e := section(game, spelling, part, gm)).blocks or gm]
