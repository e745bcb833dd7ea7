"""An enclave's numbers."""

from functools import lru_cache
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.events import Note, Roll
from rules.fields import Field, Number
from rules.text import Term, Text, _, phrase, signed

WORKING, UNFINISHED, UNPAID, DAMAGED = "working", "unfinished", "unpaid", "damaged"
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
    version: int = 1


SCORE_FIELDS: tuple[Field, ...] = tuple(
    Number(
        key,
        name,
        most=MOST_THREAT if key == "threat" else HIGHEST,
        help=_("At 0 the enclave falls.") if key == "population" else None,
    )
    for key, name in NAMES.items()
)


@lru_cache(maxsize=4096)
def shifted(key: str, before: int, amount: int) -> tuple[int, Note]:
    """A forecast meets the same few changes again and again."""
    after = max(0, min(before + amount, MOST_THREAT if key == "threat" else HIGHEST))
    return after, Note(CHANGE(score=NAMES[key], before=before, after=after))


class Building(Struct, frozen=True):
    """Food, fuel, dice and madness move at each harvest. The other effects last while it works."""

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

    @property
    def fallen(self) -> bool:
        return not self.scores.population

    def from_buildings(self, score: str) -> int:
        total = 0
        for each in self.buildings:
            if each.condition == WORKING:
                total += each.effects.get(score, 0)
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
        return sum(each.condition in (WORKING, UNPAID) for each in self.buildings)

    def building(self, uid: str) -> Building | None:
        return next((each for each in self.buildings if each.id == uid), None)

    def with_building(self, building: Building, **changes: Any) -> Self:
        changed = replace(building, **changes)
        if not self.building(building.id):
            return replace(self, buildings=(*self.buildings, changed))
        every = tuple(changed if each.id == building.id else each for each in self.buildings)
        return replace(self, buildings=every)

    def changed(self, **amounts: int) -> tuple[Self, tuple[Note, ...]]:
        """Moves scores, within their bounds, and notes each that moved."""
        moved, notes = {}, []
        for key, amount in amounts.items():
            if not amount:
                continue
            after, note = shifted(key, before := getattr(self.scores, key), amount)
            if after != before:
                moved[key] = after
                notes.append(note)
        if not moved:
            return self, ()
        return replace(self, scores=replace(self.scores, **moved)), tuple(notes)

    def struck(self, dice: Dice, uid: str = "") -> tuple[Self, Working]:
        """Damages this building if it is sound, and otherwise a random working one."""
        working: Working = ()
        hit = self.building(uid)
        if not hit or hit.condition not in (WORKING, UNPAID):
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
        enclave, notes = self.changed(**{k: v for k, v in effects.items() if k != DAMAGE})
        working: Working = notes
        for _hit in range(effects.get(DAMAGE, 0)):
            enclave, more = enclave.struck(dice, uid)
            working += more
        return enclave, working


def described(effects: dict[str, int]) -> tuple[Text, ...]:
    found = [
        _("{amount} {score}", amount=signed(effects[key]), score=name)
        for key, name in NAMES.items()
        if effects.get(key)
    ]
    found += [name for key, name in FACILITIES.items() if effects.get(key)]
    if effects.get(DAMAGE):
        found.append(_("Buildings damaged: {count}", count=effects[DAMAGE]))
    return tuple(found)
