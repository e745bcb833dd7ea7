"""How a ruleset describes a value that people edit. Forms are built from these."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from rules.text import Text


class Described(Struct, frozen=True, kw_only=True):
    help: Text | None = None


class Number(Described, frozen=True):
    key: str
    label: Text
    default: int = 0
    least: int = 0
    most: int = 9999


class Pick(Described, frozen=True):
    """One of a list. The first is the default."""

    key: str
    label: Text
    choices: tuple[tuple[str, Text | str], ...]

    @property
    def default(self) -> str:
        return self.choices[0][0]


class Flag(Described, frozen=True):
    key: str
    label: Text
    default: bool = False


class Words(Described, frozen=True):
    key: str
    label: Text
    default: str = ""
    required: bool = False


class DiceAmount(Described, frozen=True):
    """A sum of dice, such as 2d8+1."""

    key: str
    label: Text
    default: str = "1d6"


Field: TypeAlias = Number | Pick | Flag | Words | DiceAmount
Value: TypeAlias = int | str | bool


def defaults(fields: Iterable[Field]) -> dict[str, Value]:
    return {field.key: field.default for field in fields}
