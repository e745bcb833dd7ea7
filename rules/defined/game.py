"""A definition, indexed for play."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from rules.core.conditions import Condition, key_of
from rules.core.scene import AnyScene
from rules.core.text import Param, Refusal, Term, _
from rules.defined import definition as d
from rules.defined.definition import Check, Definition, Entry, Fights, Stat, Status
from rules.defined.figures import Figures, Reader, Vocabulary
from rules.defined.state import Blueprint, Gear, Hull, Sheet
from rules.dice.formulas import Name, names_in
from rules.engine.fields import Number
from rules.files.folding import bare
from rules.files.lists import counted_names
from rules.registry import RULESETS

# A fight reads the same few sheets over and over.
REMEMBERED = 200
EDGES = {"advantage": 1, "disadvantage": -1}


def in_order(by_number: Mapping[str, Any]) -> list[str]:
    return sorted(by_number, key=lambda each: (len(each), each))


class Game:
    def __init__(self, definition: Definition) -> None:
        self.definition, self.vocabulary = definition, Vocabulary(definition.fields)
        self.stats = {each.key: each for each in definition.fields}
        self.moves = {each.key: each for each in definition.moves}
        self.conditions = {each.key: each for each in definition.conditions}
        self.statuses = {key_of(each.name): each for each in definition.conditions}
        self.statuses |= {self.source(each): each for each in definition.conditions}
        self.items = {each.key: each for each in definition.items}
        self.base = RULESETS.get(definition.builds_on)
        self.sheets: dict[tuple[int, ...], tuple[object, Figures]] = {}
        self.scopes: dict[str, frozenset[str]] = {}

    def on(self, sheet: str, foe: bool = False) -> list[Stat]:
        other = d.CHARACTERS if foe else d.ENEMIES
        return [each for each in self.definition.fields if each.sheet == sheet and each.on != other]

    def gauge(self, key: str) -> Stat | None:
        return stat if (stat := self.stats.get(key)) and stat.kind == d.GAUGE else None

    def arena(self, sheet: str) -> Fights:
        return self.definition.ship_fights if sheet == d.SHIPS else self.definition.fights

    def health(self, sheet: str) -> Stat | None:
        stat = self.gauge(self.arena(sheet).health)
        return stat if stat and stat.sheet == sheet else None

    @cached_property
    def checks(self) -> dict[str, tuple[Check, Stat | None]]:
        """With one for each field of a check's group."""
        found: dict[str, tuple[Check, Stat | None]] = {}
        for check in self.definition.checks:
            group = [e for e in self.definition.fields if check.each == e.group != ""]
            found |= {f"{check.key}-{e.key}": (check, e) for e in group if e.sheet == d.PEOPLE}
            found |= {} if check.each else {check.key: (check, None)}
        return found

    def names(self, *formulas: str) -> Iterator[Name]:
        for formula in filter(None, formulas):
            try:
                yield from names_in(self.vocabulary.read(formula))
            except Refusal:
                continue

    def reaches(self, *formulas: str) -> frozenset[str]:
        """The scopes that they name, and their names that have none."""
        if (key := "\0".join(formulas)) not in self.scopes:
            self.scopes[key] = frozenset(e.scope or bare(e.words) for e in self.names(*formulas))
        return self.scopes[key]

    def choices(self, to: str) -> dict[str, Param]:
        """What a reference can be to."""
        fields = self.definition.fields
        match to:
            case "gauges":
                return {
                    e.key: Term(e.name)
                    if e.sheet == d.PEOPLE
                    else _("{name} ({effect})", name=Term(e.name), effect=d.SHEETS[e.on])
                    for e in fields
                    if e.kind == d.GAUGE
                }
            case "numbers":
                return {e.key: Term(e.name) for e in self.on(d.PEOPLE) if e.kind == d.NUMBER}
            case "groups":
                return {e.group: Term(e.group) for e in fields if e.group and e.sheet == d.PEOPLE}
            case "checks":
                return {
                    key: _("{label}: {value}", label=Term(check.name), value=Term(stat.name))
                    if stat
                    else Term(check.name)
                    for key, (check, stat) in self.checks.items()
                }
            case "rulesets":
                return {key: each.name for key, each in RULESETS.items() if each.sheet_fields}
            case "sources":
                theirs = self.base.sheet_fields if self.base else ()
                return {each.key: each.label for each in theirs if isinstance(each, Number)}
        return {each.key: Term(each.name) for each in getattr(self.definition, to)}

    # Sheets.

    def carried_by(self, entry: d.Enemy | d.Ship) -> list[Entry]:
        stock = self.definition.weapons if isinstance(entry, d.Ship) else self.definition.items
        known = {bare(each.name): each for each in stock}
        try:
            listed = [pair for line in entry.carries for pair in counted_names(line)]
        except Refusal:
            return []
        found = (known.get(bare(name)) for name, n in listed for _each in range(min(n, 99)))
        return [each for each in found if each][: d.MOST_CARRIED]

    def equipped(self, items: Iterable[Entry]) -> dict[str, Gear]:
        return {str(n): Gear(each.key, each.name, each.values) for n, each in enumerate(items, 1)}

    def foe(self, enemy: d.Enemy) -> Sheet:
        return Sheet(enemy.values, gear=self.equipped(self.carried_by(enemy)), foe=True)

    def filled(self, sheet: str, values: Mapping[str, Any], name: str = "") -> Figures:
        return Figures(self.vocabulary, sheet, values, {}, {}, {}, name)

    @cached_property
    def blanks(self) -> dict[str, Figures]:
        """They also stand in for an enemy whose figures are hidden."""
        return {each: self.filled(each, {}) for each in (d.PEOPLE, d.SHIPS, d.ITEMS, d.WEAPONS)}

    @cached_property
    def stock_crew(self) -> Sheet:
        key = self.definition.ship_fights.crew
        return next((self.foe(e) for e in self.definition.enemies if e.key == key), Sheet())

    def gear(self, held: Gear) -> Figures:
        item = self.items.get(held.key, held)
        return Figures(self.vocabulary, d.ITEMS, item.values, held.marks, {}, {}, item.name)

    def recall(self, *parts: object) -> Figures | None:
        found = self.sheets.get(tuple(map(id, parts)))
        return found[1] if found else None

    def remember(self, figures: Figures, *parts: object) -> Figures:
        """Holding the parts keeps their ids from passing to anything else."""
        if len(self.sheets) > REMEMBERED:
            self.sheets = {}
        self.sheets[tuple(map(id, parts))] = parts, figures
        return figures

    def person(self, sheet: Sheet) -> Figures:
        if known := self.recall(sheet):
            return known
        gear = {key: self.gear(sheet.gear[key]) for key in in_order(sheet.gear)}
        figures = Figures(self.vocabulary, d.PEOPLE, sheet.values, sheet.marks, gear, sheet.lent)
        return self.remember(figures, sheet)

    def ship(self, blueprint: Blueprint, hull: Hull) -> Figures:
        if known := self.recall(blueprint, hull):
            return known
        weapons = {}
        for key, each in ((str(n), each) for n, each in enumerate(blueprint.weapons, 1)):
            marks, name = hull.weapon_marks.get(key, {}), str(each.get("name", ""))
            weapons[key] = Figures(self.vocabulary, d.WEAPONS, each, marks, {}, {}, name)
        figures = Figures(self.vocabulary, d.SHIPS, blueprint.values, hull.marks, weapons, {})
        return self.remember(figures, blueprint, hull)

    def of(self, scene: AnyScene, uid: str) -> Figures:
        if person := scene.people.get(uid):
            return self.person(person.sheet)
        return self.ship(scene.ships[uid].blueprint, scene.ships[uid].hull)

    # Health.

    def left(self, figures: Figures) -> int | None:
        """A maximum that has come to nothing counts as 1, so that a mistake fells nobody."""
        if not (gauge := self.health(figures.sheet)):
            return None
        return max(0, max(1, figures.most(gauge)) - max(0, figures.marks.get(gauge.key, 0)))

    def is_out(self, figures: Figures) -> bool:
        if figures.out is None:
            out = self.arena(figures.sheet).out
            figures.out = self.left(figures) == 0 or bool(out and Reader(figures).number(out))
        return figures.out

    def harm(self, figures: Figures) -> float:
        if self.is_out(figures):
            return 1
        gauge = self.health(figures.sheet)
        return 1 - (self.left(figures) or 0) / max(1, figures.most(gauge)) if gauge else 0

    # Conditions.

    def source(self, status: Status) -> str:
        return f"{self.definition.id}.{status.key}"

    def gave(self, held: Condition) -> bool:
        return held.source.startswith(f"{self.definition.id}.")

    def counts(self, scene: AnyScene, held: Condition) -> bool:
        """One of the game's own that names no fight is for any of its fights to count."""
        return held.fight == scene.setting.fight or (not held.fight and self.gave(held))

    def runs_out(self, scene: AnyScene, held: Condition) -> bool:
        return bool(held.until) and self.counts(scene, held)

    def condition(self, status: Status) -> Condition:
        edge, once = EDGES.get(status.edge, 0), status.lasts == d.ROLL
        return Condition(status.name, edge, status.modifier, once, source=self.source(status))

    def held(self, scene: AnyScene, uid: str) -> Iterator[tuple[str, Condition, Status]]:
        """Those that the game names. A ruling's is known by its name."""
        for key, each in sorted(scene.actor(uid).conditions.items()):
            if status := self.statuses.get(each.source if self.gave(each) else key):
                yield key, each, status

    def keys_of(self, scene: AnyScene, uid: str, status: Status) -> list[str]:
        return [key for key, _held, each in self.held(scene, uid) if each is status]
