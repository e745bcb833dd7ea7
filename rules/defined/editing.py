"""Changing a definition a piece at a time, and what a change does to a sheet."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules.core.text import Param, Refusal, Term, Text, _
from rules.defined import cards, checks, stats
from rules.defined import definition as d
from rules.defined.definition import Definition, Formula, Lines, Reference
from rules.defined.figures import Figures
from rules.defined.game import Game
from rules.defined.mistakes import LONGEST_KEY, TAKEN_KEYS, Mistake, mistakes, parts_of
from rules.dice import formulas
from rules.dice.formulas import Name
from rules.engine import fields
from rules.engine.fields import Field, Pick, Values, Words
from rules.files.folding import bare, fold
from rules.files.lists import counted_names

LOOK_FIRST = _("Nothing has changed yet. Look at what this will do, and confirm it.")
# How a formula names each sheet's fields.
NAMED = {
    d.PEOPLE: _("Their own, or a target's as in target.Name"),
    d.ITEMS: _("The item in use, as in item.Name. All that they carry add up in items.Name"),
    d.SHIPS: _("A ship's. A move says ship.Name, or target.Name"),
    d.WEAPONS: _("The weapon in use, as in item.Name. A ship's add up in items.Name"),
}
GONE = _("That is no longer part of the game.")
HOLLOW = _(
    "Its maximum is 0, so a sheet shows this gauge only once it is given one. "
    "For every sheet to have it, fill in “Formula” or “Starts at”."
)


def fields_of(game: Game, shape: Any) -> tuple[Field, ...]:
    """The form for one of its parts."""
    found: list[Field] = []
    for each in fields.fields_of(shape):
        if isinstance(each, Reference):
            empty = {"": each.empty} if each.empty else {}
            choices = tuple((empty | game.choices(each.to)).items())
            each = Pick(each.key, each.label, choices, help=each.help)
        elif isinstance(each, Lines):
            each = Words(each.key, each.label, long=True, help=each.help)
        found.append(each)
    return tuple(found)


def stats_of(game: Game, part: str) -> list[d.Stat]:
    sheet = d.LISTS[part].sheet if part in d.LISTS else ""
    return game.on(sheet, part == d.ENEMIES)


def figures_of(game: Game, part: str) -> tuple[Field, ...]:
    """The sheet that an entry fills in."""
    return stats.fields_of(stats_of(game, part), part == d.ENEMIES)


def as_typed(game: Game, part: str, piece: Any) -> Values:
    own = {each.key: getattr(piece, each.key) for each in fields.fields_of(type(piece))}
    own = {key: "\n".join(each) if isinstance(each, tuple) else each for key, each in own.items()}
    values = getattr(piece, "values", {})
    return own | stats.values_for(stats_of(game, part), values, part == d.ENEMIES)


def typed(game: Game, part: str, piece: Any, values: Values) -> Any:
    """The piece with these. An entry keeps each value that reads the same as before."""
    changes, before = {}, as_typed(game, part, piece)
    for field in (each for each in fields.fields_of(type(piece)) if each.key in values):
        value = values[field.key]
        if isinstance(field, Lines):
            value = tuple(filter(None, map(str.strip, re.split("[\n;]", value))))
        changes[field.key] = value
    if isinstance(piece, d.Entry):
        keys = [each.key for each in figures_of(game, part) if each.key in values]
        changes["values"] = piece.values | {e: values[e] for e in keys if values[e] != before[e]}
    return replace(piece, **changes)


def free_key(name: str, taken: set[str]) -> str:
    """It follows the name, so a field that is removed and added again finds its values."""
    stem = "_".join(re.findall("[a-z0-9]+", fold(name)))
    stem = (stem if stem[:1].isalpha() else f"x{stem}")[: LONGEST_KEY - 4].strip("_")
    keys = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(each for each in keys if each not in taken | TAKEN_KEYS)


def find(definition: Definition, part: str, key: str) -> Any:
    """With no key, a new one."""
    if part in d.SINGLES:
        return definition if part == d.GAME else getattr(definition, part)
    if not key:
        return d.LISTS[part].shape()
    if found := next((each for each in getattr(definition, part) if each.key == key), None):
        return found
    raise Refusal(GONE)


def keyed(definition: Definition, part: str, piece: Any) -> Any:
    if part in d.SINGLES or piece.key:
        return piece
    return replace(piece, key=free_key(piece.name, {e.key for e in getattr(definition, part)}))


def stored(definition: Definition, part: str, piece: Any) -> Definition:
    if part in d.SINGLES:
        whole: Definition = piece if part == d.GAME else replace(definition, **{part: piece})
        return whole
    pieces = {each.key: each for each in getattr(definition, part)} | {piece.key: piece}
    return replace(definition, **{part: tuple(pieces.values())})


def put(definition: Definition, part: str, piece: Any) -> Definition:
    """Whatever names it follows a change of name."""
    before = find(definition, part, piece.key) if getattr(piece, "key", "") else None
    after = stored(definition, part, piece := keyed(definition, part, piece))
    if not before or before.name == piece.name:
        return after
    if part == "fields":
        return renamed(Game(definition), after, before, piece.name)
    for holders in (key for key, listed in d.LISTS.items() if listed.carries == part):
        for each in getattr(after, holders):
            lines = tuple(carried_as(line, before.name, piece.name) for line in each.carries)
            after = stored(after, holders, replace(each, carries=lines))
    return after


def carried_as(line: str, old: str, new: str) -> str:
    match counted_names(line):
        case [(name, number)] if bare(name) == bare(old):
            return f"{number} × {new}" if number > 1 else new
    return line


def with_formulas(piece: Any, change: Callable[[str], str]) -> Any:
    keys = [each.key for each in fields.fields_of(type(piece)) if isinstance(each, Formula)]
    changes: Values = {key: change(getattr(piece, key)) for key in keys if getattr(piece, key)}
    if isinstance(piece, d.Move):
        changes["effects"] = tuple(with_formulas(each, change) for each in piece.effects)
    return replace(piece, **changes)


def sheets_meant(game: Game, part: str, piece: Any) -> dict[str, str]:
    """The sheet that each scope stands for in a piece's formulas."""
    gauge = game.gauge(piece.gauge) if part == "rests" else None
    own = piece.sheet if part == "fields" else d.PEOPLE
    if part == "ship_fights" or (gauge and gauge.sheet in (d.SHIPS, d.WEAPONS)):
        own = d.SHIPS
    aboard = getattr(piece, "by", "") == d.SHIPS
    if part == "checks":
        users = [e.by for e in game.moves.values() if e.check.partition("-")[0] == piece.key]
        aboard = d.SHIPS in users or "ship" in game.reaches(*checks.formulas_of(piece))
    return {
        "": own,
        "items": d.WEAPONS if own == d.SHIPS else d.ITEMS,
        "target": d.SHIPS if aboard else d.PEOPLE,
        "item": d.WEAPONS if aboard else d.ITEMS,
        "ship": d.SHIPS,
    }


def renamed(game: Game, definition: Definition, stat: d.Stat, name: str) -> Definition:
    for part, piece in list(parts_of(definition))[1:]:
        meant = sheets_meant(game, part, piece)

        def spelling(used: Name, meant: dict[str, str] = meant) -> str | None:
            return name if game.vocabulary.named(meant[used.scope], used.words) is stat else None

        def respelled(formula: str, spelling: Any = spelling) -> str:
            return formulas.respelled(formula, game.vocabulary.pattern, spelling)

        definition = stored(definition, part, with_formulas(piece, respelled))
    return definition


def without(definition: Definition, part: str, key: str) -> Definition:
    gone = find(definition, part, key)
    return replace(definition, **{part: tuple(e for e in getattr(definition, part) if e != gone)})


def moved(definition: Definition, part: str, key: str, before: str) -> Definition:
    """To just before that piece, or else to the end."""
    pieces = list(getattr(without(definition, part, key), part))
    place = next((n for n, each in enumerate(pieces) if each.key == before), len(pieces))
    pieces.insert(place, find(definition, part, key))
    return replace(definition, **{part: tuple(pieces)})


def is_hollow(piece: Any) -> bool:
    """A gauge that no new sheet shows. That is usual on an item, which may have no charges."""
    return (
        isinstance(piece, d.Stat)
        and (piece.kind, piece.formula, piece.start) == (d.GAUGE, "", 0)
        and piece.sheet in (d.PEOPLE, d.SHIPS)
    )


def new_mistakes(before: Definition, after: Definition) -> list[Mistake]:
    """One that was there already stands in the way of no other change."""
    found = mistakes(after)
    known = mistakes(before) if found else []
    return [each for each in found if each not in known]


def check_change(before: Definition, after: Definition) -> None:
    for each in new_mistakes(before, after):
        raise Refusal(each.placed)


def reading(game: Game, figures: Figures, foe: bool) -> dict[str, tuple[Param, Param]]:
    """Everything that a sheet shows, by key."""
    found: dict[str, tuple[Param, Param]] = {
        stat.key: (Term(stat.name), cards.safely(figures, stat))
        for stat in game.on(figures.sheet, foe)
    }
    for each in checks.on_a_sheet(game, figures, ()) if figures.sheet == d.PEOPLE else ():
        found[f"check {each.key}"] = each.label, each.expression
    for key, item in figures.carried.items():
        found[f"item {key}"] = Term(item.name), cards.summary(game, item)
    return found


def effects(games: tuple[Game, Game], sheets: tuple[Figures, Figures], foe: bool) -> Iterator[Text]:
    """What a change does to one sheet, as it reads before and after."""
    before, after = (reading(*each, foe) for each in zip(games, sheets, strict=True))
    for key, (name, value) in after.items():
        if key in before and before[key][1] != value:
            old, new = (each if each not in ("", ()) else "—" for each in (before[key][1], value))
            yield _("{name}: {before} → {after}", name=name, before=old, after=new)
        elif key not in before and " " not in key:
            yield _("gains {name} {value}", name=name, value=value)
    for key in (each for each in before if each not in after):
        if " " in key:
            yield _("loses {name}", name=before[key][0])
        else:
            name, value = before[key]
            yield _("{name} {value} leaves the sheet, and is kept", name=name, value=value)
    if games[1].is_out(sheets[1]) and not games[0].is_out(sheets[0]):
        yield _("is put out of action")
