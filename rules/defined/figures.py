"""Sheets as a definition reads them, and what the names in its formulas mean."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from rules.core.text import Refusal, Term, _
from rules.defined import definition as d
from rules.defined import stats
from rules.defined.definition import Stat
from rules.defined.state import Marks
from rules.dice import formulas
from rules.dice.formulas import Amount, Name
from rules.engine.fields import Value
from rules.files.folding import bare

LONGEST_CHAIN = 12
# The two names that are no fields.
EACH, MARGIN = "each", "margin"


class Vocabulary:
    def __init__(self, fields: Sequence[Stat]) -> None:
        self.by_name = {(each.sheet, bare(each.name)): each for each in fields}
        self.pattern = formulas.pattern_for(tuple(each.name for each in fields))

    def named(self, sheet: str, words: str) -> Stat | None:
        return self.by_name.get((sheet, bare(words)))

    def find(self, sheet: str, name: Name) -> Stat:
        if stat := self.named(sheet, name.words):
            return stat
        where = d.SHEETS[d.EVERYONE if sheet == d.PEOPLE else sheet]
        raise Refusal(_("No field is called “{name}” on: {sheet}.", name=name.words, sheet=where))

    def read(self, formula: str) -> formulas.Tree:
        return formulas.read(formula, self.pattern)


class Figures:
    """One sheet. A formula that fails raises a Refusal, which `Reader` can swallow."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        sheet: str,
        values: Mapping[str, Value],
        marks: Marks,
        carried: "Mapping[str, Figures]",
        lent: Mapping[str, int],
        name: str = "",
    ) -> None:
        self.vocabulary, self.sheet, self.name = vocabulary, sheet, name
        self.values, self.marks, self.carried, self.lent = values, marks, carried, lent
        self.known: dict[str, Amount] = {}
        # What `Game.is_out` has found.
        self.out: bool | None = None

    @cached_property
    def stacks(self) -> list[list[str]]:
        """The keys of what it carries, with like items together. A ship's weapons stay apart."""
        found: dict[object, list[str]] = {}
        for key, each in self.carried.items():
            alike = each.name, frozenset(each.values.items()), frozenset(each.marks.items())
            found.setdefault(alike if self.sheet == d.PEOPLE else key, []).append(key)
        return list(found.values())

    def full(self, stat: Stat, trail: tuple[Stat, ...] = ()) -> Amount:
        """Its value or, for a gauge, its maximum."""
        if stat.key not in self.known:
            self.known[stat.key] = self.worked(stat, trail)
        return self.known[stat.key]

    def worked(self, stat: Stat, trail: tuple[Stat, ...]) -> Amount:
        if stats.is_worked_out(stat):
            if isinstance(stated := self.values.get(stats.stated_key(stat)), int) and stated:
                return stated
            if stat in trail:
                circle = " → ".join(each.name for each in (*trail[trail.index(stat) :], stat))
                raise Refusal(_("These formulas go round in a circle: {circle}.", circle=circle))
            if len(trail) >= LONGEST_CHAIN:
                raise Refusal(
                    _("Formulas can lean on one another at most {most} deep.", most=LONGEST_CHAIN)
                )
            return Reader(self, trail=(*trail, stat)).value(stat.formula)
        if stat.kind == d.BORROWED and stat.source in self.lent:
            return self.lent[stat.source]
        value = stats.stored(stat, self.values)
        if isinstance(value, int):
            return value
        if stat.kind == d.CHOICE:
            return stats.options(stat).get(value, 0)
        if stat.kind in (d.TEXT, d.LIST):
            return len([each for each in value.splitlines() if each.strip()])
        return Reader(self).value(value)

    def value(self, stat: Stat, trail: tuple[Stat, ...] = ()) -> Amount:
        if stat.kind != d.GAUGE:
            return self.full(stat, trail)
        most = max(0, formulas.whole(self.full(stat, trail)))
        marked = max(0, min(most, self.marks.get(stat.key, 0)))
        return marked if stat.fills else most - marked

    def most(self, gauge: Stat) -> int:
        try:
            return max(0, formulas.whole(self.full(gauge)))
        except Refusal:
            return 0

    def room(self, gauge: Stat) -> int:
        """How much more harm it can take."""
        return max(0, self.most(gauge) - max(0, self.marks.get(gauge.key, 0)))


class Reader(Struct, frozen=True):
    """Works formulas out for one sheet, with whatever else they may name just now."""

    own: Figures
    target: Figures | None = None
    item: Figures | None = None
    ship: Figures | None = None
    each: Stat | None = None
    margin: int | None = None
    trail: tuple[Stat, ...] = ()

    def holder(self, name: Name) -> Figures:
        found = {"": self.own, "target": self.target, "item": self.item, "ship": self.ship}
        if holder := found.get(name.scope):
            return holder
        raise Refusal(_("“{scope}.” means nothing here.", scope=name.scope))

    def stat(self, name: Name) -> Stat | None:
        """None for the margin."""
        word, vocabulary = "" if name.scope else bare(name.words), self.own.vocabulary
        if word == MARGIN and self.margin is not None:
            return None
        if word == EACH and self.each:
            return self.each
        if name.scope == "items" and self.own.sheet in (d.PEOPLE, d.SHIPS):
            return vocabulary.find(d.WEAPONS if self.own.sheet == d.SHIPS else d.ITEMS, name)
        stat = vocabulary.find(self.holder(name).sheet, name)
        if name.full and stat.kind != d.GAUGE:
            raise Refusal(_("{name} is no gauge, so it has no maximum.", name=Term(stat.name)))
        return stat

    def meaning(self, name: Name) -> Amount:
        if not (stat := self.stat(name)):
            return self.margin or 0
        read = Figures.full if name.full else Figures.value
        if name.scope != "items":
            return read(self.holder(name), stat, self.trail)
        total: Amount = 0
        for each in self.own.carried.values():
            total = formulas.combined("+", total, read(each, stat, ()))
        return total

    def value(self, formula: str) -> Amount:
        return formulas.value_of(self.own.vocabulary.read(formula), self.meaning)

    def amount(self, formula: str, otherwise: int = 0) -> Amount:
        """In play, where nothing may stop for a formula that is empty or fails."""
        try:
            return self.value(formula) if formula else otherwise
        except Refusal:
            return otherwise

    def number(self, formula: str, otherwise: int = 0) -> int:
        return found if isinstance(found := self.amount(formula, otherwise), int) else otherwise
