"""The values that people edit. Forms, checks and the log's notes are all built from these."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, get_args

from msgspec import NODEFAULT, Struct, structs

from rules.core.text import Param, Refusal, Text, _
from rules.dice.codes import tidy_code


class Described(Struct, frozen=True, kw_only=True):
    help: Text | None = None


class Number(Described, frozen=True):
    key: str
    label: Text
    default: int = 0
    least: int = 0
    most: int = 9999
    # At 0 the rules work the figure out, so 1 would be less and not more.
    usual_at_zero: bool = False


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
Values: TypeAlias = dict[str, Any]
BAD_INPUT = "bad-input"


class edited:
    """Marks a struct's attribute as a field: `speed: Annotated[int, edited(SPEED, most=50)] = 4`.

    Its kind follows from its type unless one is given, and `choices` make it a Pick. `refit=False`
    keeps a design's figure from being overridden on one ship.
    """

    def __init__(
        self, label: Text, kind: type[Field] | None = None, refit: bool = True, **options: Any
    ) -> None:
        self.label, self.kind, self.refit, self.options = label, kind, refit, options

    def field(self, key: str, type_: type, default: Any) -> Field:
        options = ({} if default is NODEFAULT else {"default": default}) | self.options
        if "choices" in options:
            return Pick(key, self.label, initial=options.pop("default", None), **options)
        return (self.kind or KINDS[type_])(key, self.label, **options)


KINDS: dict[type, Any] = {int: Number, bool: Flag, str: Words}


def fields_of(struct: type[Struct], refit_only: bool = False) -> tuple[Field, ...]:
    return tuple(
        mark.field(each.name, parts[0], each.default)
        for each in structs.fields(struct)
        for parts in [get_args(each.type)]
        for mark in parts[1:]
        if isinstance(mark, edited) and (mark.refit or not refit_only)
    )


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
            raise Refusal(_("That choice is no longer open. Pick another."), field.key, BAD_INPUT)
        if isinstance(field, Number) and not field.least <= value <= field.most:
            raise Refusal(
                _("Give a number from {least} to {most}.", least=field.least, most=field.most),
                field.key,
                BAD_INPUT,
            )
        if isinstance(field, DiceCode) and (value or field.default):
            try:
                found[field.key] = tidy_code(value, field.least)
            except Refusal as refusal:
                raise Refusal(refusal.reason, field.key, BAD_INPUT) from None
    return found
