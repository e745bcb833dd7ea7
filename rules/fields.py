"""How a ruleset describes a value that people edit. Forms are built from these."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct

from rules.dice.codes import tidy_code
from rules.text import Param, Refusal, Text, _


class Described(Struct, frozen=True, kw_only=True):
    help: Text | None = None


class Number(Described, frozen=True):
    key: str
    label: Text
    default: int = 0
    least: int = 0
    most: int = 9999


class Pick(Described, frozen=True):
    """One of a list. The first is the default unless `initial` names another."""

    key: str
    label: Text
    choices: tuple[tuple[str, Param], ...]
    initial: str | None = None

    @property
    def default(self) -> str:
        return self.choices[0][0] if self.initial is None else self.initial


class Flag(Described, frozen=True):
    key: str
    label: Text
    default: bool = False


class Words(Described, frozen=True):
    key: str
    label: Text
    default: str = ""
    required: bool = False
    long: bool = False


class DiceAmount(Described, frozen=True):
    """A sum of dice, such as 2d8+1."""

    key: str
    label: Text
    default: str = "1d6"


class DiceCode(Described, frozen=True):
    """Dice and pips, such as 3D+2. It may be left empty if its default is."""

    key: str
    label: Text
    default: str = "0D"
    least: str = "0D"


Field: TypeAlias = Number | Pick | Flag | Words | DiceAmount | DiceCode
Value: TypeAlias = int | str | bool


def defaults(fields: Iterable[Field]) -> dict[str, Value]:
    return {field.key: field.default for field in fields}


def checked(fields: Iterable[Field], values: Mapping[str, Any]) -> dict[str, Any]:
    """The values of these fields. A form has checked them, but before the campaign was locked."""
    found = {}
    for field in fields:
        if field.key not in values:
            continue
        value = found[field.key] = values[field.key]
        if isinstance(field, Pick) and value not in dict(field.choices):
            raise Refusal(_("That choice is no longer open. Pick another."), field.key)
        if isinstance(field, Number) and not field.least <= value <= field.most:
            raise Refusal(
                _("Give a number from {least} to {most}.", least=field.least, most=field.most),
                field.key,
            )
        if isinstance(field, DiceCode) and (value or field.default):
            try:
                found[field.key] = tidy_code(value, field.least)
            except Refusal as refusal:
                raise Refusal(refusal.reason, field.key) from None
    return found
