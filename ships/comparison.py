"""Designs as rows of figures: side by side, or before and after."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns import words
from rules.core.display import Card
from rules.core.text import Param, Term, _
from rules.engine import edits
from rules.engine.fields import Field, Words, defaults
from rules.registry import RULESETS
from ships.cards import DesignCard
from ships.models import Design

MOST = 4


@dataclass(frozen=True)
class Row:
    label: str
    values: list[str]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


def worded(field: Field, value: Any) -> str:
    typed = isinstance(field, Words) and value
    return words.plain(Term(value) if typed else edits.shown(field, value))


def weapon(fields: Sequence[Field], values: Mapping[str, Any]) -> str:
    """Its name and damage, and whatever else is not the usual."""
    unusual = [
        f"{words.plain(field.label)} {worded(field, value)}"
        for field in fields[1:]
        if (value := values.get(field.key, field.default)) != field.default or field.key == "damage"
    ]
    name = words.plain(Term(values["name"]))
    return f"{name} ({', '.join(unusual)})" if unusual else name


def table(columns: Sequence[Mapping[str, str]]) -> list[Row]:
    labels = dict.fromkeys(label for column in columns for label in column)
    return [Row(label, [column.get(label) or "—" for column in columns]) for label in labels]


def column(figures: Iterable[tuple[Param, Param]]) -> dict[str, str]:
    return {words.plain(label): words.plain(value) for label, value in figures}


def rows(designs: Sequence[DesignCard]) -> list[Row]:
    """What their cards show, which is worded for players."""
    figures = [
        column(
            [
                (_("Price in credits"), each.price),
                (_("Rules"), each.rules),
                (_("Kind"), each.card.caption),
                *((figure.label, figure.value) for figure in each.card.figures),
            ]
        )
        for each in designs
    ]
    rest = [column([(_("Weapons and the rest"), "\n".join(extras(each.card)))]) for each in designs]
    return table(figures) + table(rest)


def extras(card: Card) -> Iterator[str]:
    yield from (f"{words.plain(line.label)} · {words.plain(line.value)}" for line in card.lines)
    yield from map(words.plain, (*(badge.text for badge in card.badges), *card.notes))


def changes(fields: Sequence[Field], *versions: Mapping[str, Any]) -> list[Row]:
    every = [
        Row(words.plain(field.label), [worded(field, each[field.key]) for each in versions])
        for field in fields
    ]
    return [row for row in every if row.differs]


def differences(ruleset: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[Row]:
    """Between two revisions' values, but for their pictures and the weapons that both have."""
    rules = RULESETS[ruleset]

    def described(values: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, str]:
        own, others = (
            Counter(weapon(rules.weapon_fields, mounted) for mounted in each["weapons"])
            for each in (values, other)
        )
        stats = defaults(rules.design_fields) | values["stats"]
        return column(
            [
                (_("Name"), values["name"]),
                (_("Status"), str(Design.Status(values["status"]).label)),
                (_("Price in credits"), values["price"]),
                (_("Description"), values["description"]),
                (_("Source"), values["source"]),
                *((field.label, worded(field, stats[field.key])) for field in rules.design_fields),
                (_("Weapons"), "\n".join((own - others).elements())),
            ]
        )

    return [
        row for row in table([described(before, after), described(after, before)]) if row.differs
    ]
