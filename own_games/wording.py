"""A definition in the reader's words. A starter is stored in English, formulas and all."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext

from campaigns import words
from rules.core.text import Param, Term, _
from rules.defined import cards, editing
from rules.defined import definition as d
from rules.defined.definition import Formula, Lines
from rules.defined.game import Game
from rules.defined.mistakes import parts_of
from rules.dice import formulas
from rules.engine import edits, fields
from rules.engine.fields import Field, Flag, Words
from rules.files.folding import bare

# A line may hold a count before its name, or a value after it.
LINE = re.compile(r"(?m)^([0-9]+ × )?(.*?)( *=.*)?$")
# The fields of a form that matter only with some answers in others. conditional.js reads these.
EMPTY, FILLED = "-", "*"
WHEN: dict[type, dict[str, dict[str, tuple[str, ...]]]] = {
    d.Stat: {
        "source": {"kind": (d.BORROWED,)},
        **{
            key: {"kind": (d.NUMBER, d.GAUGE, d.BORROWED), "formula": (EMPTY,)}
            for key in ("start", "least", "most")
        },
        "formula": {"kind": (d.FORMULA, d.GAUGE)},
        "fills": {"kind": (d.GAUGE,)},
        "dice": {"kind": (d.DICE, d.CODE)},
        "options": {"kind": (d.CHOICE,)},
        "group": {"on": (d.EVERYONE, d.CHARACTERS, d.ENEMIES)},
    },
    d.Check: {
        "face": {"kind": (d.COUNT,)},
        "against": {"kind": (d.OPPOSED,)},
        "natural": {"kind": (d.TARGET, d.UNDER)},
        "advantage": {"kind": (d.TARGET, d.UNDER, d.OPPOSED)},
    },
    d.Status: {"rounds": {"lasts": (d.ROUNDS,)}},
    d.Move: {
        "post": {"by": (d.SHIPS,)},
        "reach": {"aim": (d.ENEMY,)},
        "cost": {"spends": (FILLED,)},
    },
    d.Effect: {
        "gauge": {"does": (d.HARM, d.RESTORE)},
        "amount": {"does": (d.HARM, d.RESTORE)},
        "condition": {"does": (d.IMPOSE, d.LIFT)},
    },
}
# What the game's page calls a field of each kind, where the rest of its line does not show it.
KINDS = {
    d.NUMBER: _("Number"),
    d.DICE: _("Dice"),
    d.CODE: _("Dice code"),
    d.TEXT: _("Text"),
    d.LIST: _("List"),
}


def matters(shape: type, key: str, values: Mapping[str, Any]) -> bool:
    """An answer that does not matter itself counts as empty."""
    for other, wanted in WHEN.get(shape, {}).get(key, {}).items():
        answer = values.get(other) if matters(shape, other, values) else ""
        if (FILLED if answer else EMPTY) not in wanted and answer not in set(wanted) - {EMPTY}:
            return False
    return True


def stored_words(game: Game) -> Iterator[str]:
    for _part, piece in parts_of(game.definition):
        yield from (getattr(piece, key, "") for key in ("name", "text", "group"))
        lines = (*getattr(piece, "bands", ()), *getattr(piece, "options", ()))
        yield from (each.partition("=")[0].strip() for each in lines)


class Spelling:
    """One way between the stored words and the reader's."""

    def __init__(self, game: Game, back: bool = False) -> None:
        pairs = {each: gettext(each) for each in stored_words(game) if each}
        # One that would be taken for another stays as it is stored.
        used = Counter(bare(each) for pair in pairs.items() for each in {*pair})
        pairs = {ours: theirs for ours, theirs in pairs.items() if used[bare(theirs)] == 1}
        self.words = {theirs: ours for ours, theirs in pairs.items()} if back else pairs
        self.names = {bare(key): each for key, each in self.words.items()}
        self.pattern = formulas.pattern_for((*self.words, *(e.name for e in game.stats.values())))

    def of(self, field: Field, value: Any) -> Any:
        if isinstance(field, Formula):
            return formulas.respelled(value, self.pattern, lambda e: self.names.get(bare(e.words)))
        if isinstance(field, Lines):
            return LINE.sub(
                lambda e: f"{e[1] or ''}{self.words.get(e[2], e[2])}{e[3] or ''}", value
            )
        return self.words.get(value, value) if type(field) is Words else value

    def all_of(self, shape: Any, values: Mapping[str, Any]) -> dict[str, Any]:
        own = (each for each in fields.fields_of(shape) if each.key in values)
        return {**values, **{each.key: self.of(each, values[each.key]) for each in own}}


def terms(game: Game, spelling: Spelling, piece: Any, left_out: tuple[str, ...] = ()) -> str:
    """What it says that a new one would not, in a line."""
    shape, found = type(piece), []
    values = spelling.all_of(shape, editing.as_typed(game, "", piece))
    usual = {each.key: each.default for each in fields.fields_of(shape)}
    for field in editing.fields_of(game, shape):
        key, value = field.key, values[field.key]
        telling = key in ("when", "does", "kind") or (value and value != usual[key])
        if telling and key not in ("name", "text", *left_out) and matters(shape, key, values):
            label, shown = words.plain(field.label), words.plain(edits.shown(field, value))
            if isinstance(field, Flag) or key in ("when", "does", "kind", "on"):
                found.append(label if isinstance(field, Flag) else shown)
            else:
                found.append(
                    words.plain(_("{label}: {value}", label=label, value=shown.replace("\n", ", ")))
                )
    return " · ".join(found)


def of_field(game: Game, spelling: Spelling, stat: d.Stat) -> str:
    """The heading above it says which sheet it is on."""
    kind = KINDS.get(stat.kind)
    told: tuple[str, ...] = ("on", "kind", "group")
    if stat.kind == d.GAUGE:
        most = spelling.all_of(d.Stat, {"formula": stat.formula})["formula"] or stat.start
        kind = _("Gauge, out of {most}", most=most) if most else _("Gauge")
        told += ("formula", "start")
    said = words.plain(kind) if kind else "", terms(game, spelling, stat, told)
    return " · ".join(filter(None, said))


def described(game: Game, spelling: Spelling, part: str, piece: Any) -> list[Param]:
    """A few lines for the game's page."""
    field = isinstance(piece, d.Stat)
    line = of_field(game, spelling, piece) if field else terms(game, spelling, piece, ("crew",))
    found: list[Param] = [Term(getattr(piece, "text", "")), line]
    found += [terms(game, spelling, each) for each in getattr(piece, "effects", ())]
    if isinstance(piece, d.Enemy):
        found.insert(0, cards.summary(game, game.person(game.foe(piece)), foe=True))
    elif isinstance(piece, d.Entry):
        found.insert(0, cards.summary(game, game.filled(d.LISTS[part].sheet, piece.values)))
    return [each for each in found if each not in ("", (), Term(""))]
