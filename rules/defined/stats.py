"""A field as a form asks for it, and as it reads whatever a sheet holds."""

from collections.abc import Iterable, Mapping

from rules.core.text import Refusal, Term, _
from rules.defined import definition as d
from rules.defined.definition import Stat
from rules.defined.state import label
from rules.dice import parse_amount
from rules.dice.codes import tidy_code
from rules.dice.formulas import LARGEST
from rules.engine.fields import DiceAmount, DiceCode, Field, Number, Pick, Value, Words

WORKED_OUT = _("At 0 it is worked out by its formula.")


def options(stat: Stat) -> dict[str, int]:
    found = {}
    for line in stat.options:
        name, _sign, value = line.replace("−", "-").rpartition("=")
        try:
            found[line[: len(name)].strip() or line] = int(value) if name.strip() else 0
        except ValueError:
            found[line] = 0
    return found


def is_worked_out(stat: Stat) -> bool:
    return stat.kind == d.FORMULA or (stat.kind == d.GAUGE and bool(stat.formula))


def stated_key(stat: Stat) -> str:
    """Where an enemy's sheet has a figure in place of the formula's."""
    return f"{stat.key}__stated"


def stored(stat: Stat, values: Mapping[str, Value]) -> Value:
    """A value that the field no longer takes reads as the nearest that it does, or as its start."""
    value = values.get(stat.key)
    text = "" if value is None else str(value)
    try:
        match stat.kind:
            case d.TEXT | d.LIST:
                return text
            case d.CHOICE:
                return text if text in (listed := options(stat)) else next(iter(listed), "")
            case d.DICE:
                parse_amount(text)
                return text
            case d.CODE:
                return tidy_code(text)
        return max(stat.least, min(stat.most, int(text)))
    except (Refusal, ValueError):
        return {d.DICE: stat.dice or "0", d.CODE: stat.dice or "0D"}.get(stat.kind, stat.start)


def field_of(stat: Stat) -> Field:
    key, name, start = stat.key, label(stat.name), stored(stat, {})
    help = label(stat.text) if stat.text else None
    match stat.kind:
        case d.TEXT | d.LIST:
            return Words(key, name, long=stat.kind == d.LIST, help=help)
        case d.CHOICE:
            choices = tuple((each, Term(each)) for each in options(stat) or [""])
            return Pick(key, name, choices, help=help)
        case d.DICE:
            return DiceAmount(key, name, str(start), help=help)
        case d.CODE:
            return DiceCode(key, name, str(start), help=help)
    return Number(key, name, stat.start, stat.least, stat.most, help=help)


def fields_of(stats: Iterable[Stat], foe: bool = False) -> tuple[Field, ...]:
    found = []
    for stat in stats:
        if not is_worked_out(stat):
            found.append(field_of(stat))
        elif foe:
            key, name = stated_key(stat), label(stat.name)
            found.append(Number(key, name, 0, -LARGEST, LARGEST, True, help=WORKED_OUT))
    return tuple(found)


def values_for(stats: Iterable[Stat], values: Mapping[str, Value], foe: bool) -> dict[str, Value]:
    """What `fields_of` would open on."""
    found: dict[str, Value] = {}
    for stat in stats:
        if not is_worked_out(stat):
            found[stat.key] = stored(stat, values)
        elif foe:
            stated = values.get(stated_key(stat))
            found[stated_key(stat)] = stated if isinstance(stated, int) else 0
    return found
