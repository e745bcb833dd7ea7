"""Designs as rows of figures: side by side, or before and after."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns import words
from campaigns.log.write import as_json
from rules import edits
from rules.design import Design as Plans
from rules.fields import Field, Words
from rules.registry import RULESETS
from rules.text import Term, _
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


def figures(ruleset: str, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    rules = RULESETS[ruleset]
    yield words.plain(_("Price in credits")), words.number(values["price"])
    yield words.plain(_("Rules")), rules.name
    for field in rules.design_fields:
        yield words.plain(field.label), worded(field, values["stats"].get(field.key, field.default))
    mounted = "\n".join(weapon(rules.weapon_fields, each) for each in values["weapons"])
    yield words.plain(_("Weapons")), mounted or "—"


def table(columns: Sequence[dict[str, str]]) -> list[Row]:
    labels = dict.fromkeys(label for column in columns for label in column)
    every = [Row(label, [column.get(label, "—") for column in columns]) for label in labels]
    return [row for row in every if set(row.values) != {"—"}]


def rows(designs: Sequence[Plans]) -> list[Row]:
    return table([dict(figures(each.ruleset, as_json(each))) for each in designs])


def differences(ruleset: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[Row]:
    """Between two revisions' values."""

    def column(values: Mapping[str, Any]) -> dict[str, str]:
        described = (
            (_("Name"), values["name"]),
            (_("Status"), Design.Status(values["status"]).label),
            (_("Description"), values["description"]),
            (_("Source"), values["source"]),
            (_("Picture"), values["picture"][:6]),
        )
        found = {words.plain(label): str(value) or "—" for label, value in described}
        return found | dict(figures(ruleset, values))

    return [row for row in table([column(before), column(after)]) if row.differs]
