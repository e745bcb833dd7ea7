"""Writes a design's weapons in one cell, as `weapons` reads them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.core.text import Refusal
from rules.engine.fields import Flag, Pick, Value
from rules.files.dialects import Dialect
from rules.files.weapons import weapons_of

PLAIN = re.compile(r"[\w+-]+(?:[ .'’][\w+-]+)*")


def cell_of(weapons: Iterable[Mapping[str, Value]], dialect: Dialect) -> str:
    return "; ".join([written(tuple(each.items()), dialect) for each in weapons])


@lru_cache(maxsize=1024)
def written(items: tuple[tuple[str, Value], ...], dialect: Dialect) -> str:
    """Without quotes, unless it would then be read as something else."""
    weapon = dict(items)
    shown = ("name", *dialect.lexicon.weapon_needs, *dialect.lexicon.weapon_shows)
    figures = {
        key: weapon[key]
        for key, default in dialect.plain_weapon.items()
        if key in weapon and (key in shown or weapon[key] != default)
    }
    name = str(figures["name"])
    if PLAIN.fullmatch(name) and reads_as(text := worded(name, figures, dialect), figures, dialect):
        return text
    if reads_as(text := worded(in_quotes(name), figures, dialect), figures, dialect):
        return text
    details = [f"{key} {in_quotes(str(value))}" for key, value in figures.items() if key != "name"]
    return f"{in_quotes(name)} ({', '.join(details)})"


def reads_as(text: str, figures: dict[str, Value], dialect: Dialect) -> bool:
    try:
        return weapons_of(text, dialect) == [figures]
    except Refusal:
        return False


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def worded(name: str, figures: dict[str, Value], dialect: Dialect) -> str:
    rest = {key: value for key, value in figures.items() if key != "name"}
    parts = [name]
    if dialect.dice and dialect.dice.key in rest:
        parts.append(str(rest.pop(dialect.dice.key)))
    if "count" in rest:
        parts.append(f"x{rest.pop('count')}")
    series = [
        f"{word} {'/'.join([str(rest.pop(key)) for key in keys])}"
        for word, keys in dialect.lexicon.series.items()
        if all(PLAIN.fullmatch(str(rest.get(key, ""))) for key in keys)
    ]
    if details := [detail(key, value, dialect) for key, value in rest.items()] + series:
        parts.append(f"({', '.join(details)})")
    return " ".join(parts)


def detail(key: str, value: Value, dialect: Dialect) -> str:
    field, label, text = dialect.weapon.fields[key], key.replace("_", " "), str(value)
    if isinstance(field, Flag):
        return label if value else f"{label} no"
    if isinstance(field, Pick) and key in dialect.lexicon.weapon_shows:
        return text
    return f"{label} {text if PLAIN.fullmatch(text) else in_quotes(text)}"
