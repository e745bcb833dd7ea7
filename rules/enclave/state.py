"""An enclave's numbers."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Note, Roll
from rules.core.text import Term, Text, _, phrase, signed
from rules.dice import Dice
from rules.engine.fields import Field, Number

WORKING, UNFINISHED, UNPAID, DAMAGED = "working", "unfinished", "unpaid", "damaged"
# The conditions in which a building costs upkeep.
KEPT = (WORKING, UNPAID)
PEOPLE_PER_POINT = 10
MOST_THREAT = 6
HIGHEST = 9999

NAMES = {
    "population": phrase("enclave.population", "Population")(),
    "food": phrase("enclave.food", "Food")(),
    "madness": phrase("enclave.madness", "Madness")(),
    "defence": phrase("enclave.defence", "Defence")(),
    "fuel": phrase("enclave.fuel", "Fuel")(),
    "storage": phrase("enclave.storage", "Storage")(),
    "dice": phrase("enclave.dice", "Resource dice")(),
    "threat": phrase("enclave.threat", "Threat")(),
    "reserve": phrase("enclave.reserve", "People in reserve")(),
}
FACILITIES = {
    "workshop": phrase("enclave.workshop", "Workshop")(),
    "medical_bay": phrase("enclave.medical_bay", "Medical bay")(),
}
# The effect that damages buildings, on a card or among a raid's losses.
DAMAGE = "damage"
CHANGE = phrase("enclave.change", "{score} {before} → {after}")
# `key` is never shown. By it a report follows the score through a change of name.
OWN_NAME = phrase("enclave.score", "{name}")
IS_DAMAGED = phrase("enclave.building.damaged", "{building} is damaged")

Working = tuple[Roll | Note, ...]


class Scores(Struct, frozen=True):
    population: int = 3
    food: int = 2
    madness: int = 1
    defence: int = 1
    fuel: int = 10
    storage: int = 2
    dice: int = 2
    threat: int = 0
    reserve: int = 0
    # Raids resisted since the threat last rose.
    held: int = 0
    # The values of the GM's own scores, by id. One that is out of play keeps its value here.
    own: dict[str, int] = {}
    version: int = 1

    @property
    def people(self) -> int:
        return self.population * PEOPLE_PER_POINT + self.reserve


class OwnScore(Struct, frozen=True):
    """A score that the GM has added. No rule reads it."""

    id: str
    name: str
    text: str = ""
    start: int = 0
    # 0 for none.
    maximum: int = 0
    # At each harvest.
    change: int = 0

    @property
    def label(self) -> Text:
        return OWN_NAME(name=Term(self.name), key=self.id)

    @property
    def field(self) -> Number:
        return Number(self.id, self.label, most=self.maximum or HIGHEST)

    def terms(self, change: int) -> tuple[Text, ...]:
        moves = _("{amount} a harvest", amount=signed(change))
        most = _("at most {most}", most=self.maximum)
        return (moves,) * bool(change) + (most,) * bool(self.maximum)

    def bounded(self, value: int) -> int:
        return max(0, min(value, self.maximum or HIGHEST))


def names(own: Iterable[OwnScore]) -> dict[str, Text]:
    return NAMES | {each.id: each.label for each in own}


HELP = {
    "population": _("At 0 the enclave falls."),
    "reserve": _("The wounded and the unfit. Ten of them make a point of population."),
}
SCORE_FIELDS: tuple[Field, ...] = tuple(
    Number(key, name, most=MOST_THREAT if key == "threat" else HIGHEST, help=HELP.get(key))
    for key, name in NAMES.items()
)


@lru_cache(maxsize=4096)
def shifted(key: str, before: int, amount: int) -> tuple[dict[str, int], tuple[Note, ...]]:
    """A forecast meets the same few changes again and again."""
    after = max(0, min(before + amount, MOST_THREAT if key == "threat" else HIGHEST))
    note = Note(CHANGE(score=NAMES[key], before=before, after=after))
    return {key: after}, (note,) if after != before else ()


class Building(Struct, frozen=True):
    """Defence, storage and facilities last while it works. Other effects come at each harvest."""

    id: str
    name: str
    effects: dict[str, int]
    condition: str = WORKING
    cost: int = 1
    plan: str = ""
    # The member who began it.
    builder: str = ""
    renovations: tuple[str, ...] = ()

    @property
    def term(self) -> Term:
        return Term(self.name)


class Settlement(Struct, frozen=True):
    scores: Scores = Scores()
    # In the order that upkeep pays them.
    buildings: tuple[Building, ...] = ()
    # Food at each harvest that needs no building, for a forecast that is given only a number.
    food_yield: int = 0
    # Those in play. An effect on any other does nothing.
    own: tuple[OwnScore, ...] = ()

    def value(self, score: OwnScore) -> int:
        return score.bounded(self.scores.own.get(score.id, score.start))

    @property
    def values(self) -> dict[str, int]:
        """Every score, without buildings."""
        built_in = {key: getattr(self.scores, key) for key in NAMES}
        return built_in | {each.id: self.value(each) for each in self.own}

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*SCORE_FIELDS, *(each.field for each in self.own))

    def with_values(self, values: Mapping[str, Any]) -> Self:
        own = {each.id: values[each.id] for each in self.own if each.id in values}
        rest = {key: value for key, value in values.items() if key in Scores.__struct_fields__}
        return replace(self, scores=replace(self.scores, **rest, own=self.scores.own | own))

    def per_harvest(self, score: OwnScore) -> int:
        return score.change + self.from_buildings(score.id)

    @property
    def fallen(self) -> bool:
        return not self.scores.population

    def from_buildings(self, score: str) -> int:
        total = 0
        for each in self.buildings:
            if score in each.effects and each.condition == WORKING:
                total += each.effects[score]
        return total

    @property
    def food_grown(self) -> int:
        return self.food_yield + self.from_buildings("food")

    @property
    def defence(self) -> int:
        return max(0, self.scores.defence + self.from_buildings("defence"))

    @property
    def storage(self) -> int:
        return max(0, self.scores.storage + self.from_buildings("storage"))

    @property
    def upkeep(self) -> int:
        return len([each for each in self.buildings if each.condition in KEPT])

    def building(self, uid: str) -> Building | None:
        for each in self.buildings:
            if each.id == uid:
                return each
        return None

    def with_building(self, building: Building, **changes: Any) -> Self:
        """In place of the one with its id, or else last."""
        changed, every = replace(building, **changes) if changes else building, [*self.buildings]
        for place, each in enumerate(every):
            if each.id == building.id:
                every[place] = changed
                break
        else:
            every.append(changed)
        return replace(self, buildings=tuple(every))

    def moved(self, key: str, amount: int) -> tuple[Self, tuple[Note, ...]]:
        """Moves a score, within its bounds, and notes it if it moved."""
        change, notes = shifted(key, getattr(self.scores, key), amount)
        return (replace(self, scores=replace(self.scores, **change)) if notes else self), notes

    def changed(self, **amounts: int) -> tuple[Self, tuple[Note, ...]]:
        """The same for several, the GM's own among them."""
        scores = self.scores
        notes: tuple[Note, ...] = ()
        for key, amount in amounts.items():
            if amount and key in NAMES:
                change, noted = shifted(key, getattr(scores, key), amount)
                if noted:
                    scores, notes = replace(scores, **change), notes + noted
        for each in self.own:
            if amount := amounts.get(each.id, 0):
                before = self.value(each)
                if (after := each.bounded(before + amount)) != before:
                    scores = replace(scores, own=scores.own | {each.id: after})
                    notes += (Note(CHANGE(score=each.label, before=before, after=after)),)
        return (replace(self, scores=scores) if notes else self), notes

    def struck(self, dice: Dice, uid: str = "") -> tuple[Self, Working]:
        """Damages this building if it is sound, and otherwise a random working one."""
        working: Working = ()
        hit = self.building(uid)
        if not hit or hit.condition not in KEPT:
            exposed = [each for each in self.buildings if each.condition == WORKING]
            if not exposed:
                return self, ()
            hit = exposed[0]
            if len(exposed) > 1:
                (die,) = dice.roll(1, len(exposed))
                hit, working = exposed[die.face - 1], (Roll((die,), die.face),)
        note = Note(IS_DAMAGED(building=hit.term))
        return self.with_building(hit, condition=DAMAGED), (*working, note)

    def affected(self, effects: dict[str, int], dice: Dice, uid: str = "") -> tuple[Self, Working]:
        if DAMAGE not in effects:
            return self.changed(**effects)
        enclave, notes = self.changed(**effects | {DAMAGE: 0})
        working: Working = notes
        for _hit in range(effects[DAMAGE]):
            enclave, more = enclave.struck(dice, uid)
            working += more
        return enclave, working


def described(effects: dict[str, int], own: Iterable[OwnScore]) -> tuple[Text, ...]:
    found = [
        _("{amount} {score}", amount=signed(effects[key]), score=name)
        for key, name in names(own).items()
        if effects.get(key)
    ]
    found += [name for key, name in FACILITIES.items() if effects.get(key)]
    if effects.get(DAMAGE):
        found.append(_("Buildings damaged: {count}", count=effects[DAMAGE]))
    return tuple(found)
