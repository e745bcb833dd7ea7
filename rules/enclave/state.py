"""An enclave's numbers."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.events import Note
from rules.fields import Field, Number
from rules.text import _, phrase

WORKING, UNFINISHED, UNPAID, DAMAGED = "working", "unfinished", "unpaid", "damaged"
PEOPLE_PER_POINT = 10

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
CHANGE = phrase("enclave.change", "{score} {before} → {after}")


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
    Number(key, name, help=_("At 0 the enclave falls.") if key == "population" else None)
    for key, name in NAMES.items()
)


class Building(Struct, frozen=True):
    """Food, fuel and dice are yields at each harvest. Defence and storage last while it works."""

    id: str
    name: str
    effects: dict[str, int]
    condition: str = WORKING


class Settlement(Struct, frozen=True):
    scores: Scores
    # In the order that upkeep pays them.
    buildings: tuple[Building, ...] = ()

    @property
    def fallen(self) -> bool:
        return not self.scores.population

    def from_buildings(self, score: str) -> int:
        return sum(b.effects.get(score, 0) for b in self.buildings if b.condition == WORKING)

    @property
    def defence(self) -> int:
        return max(0, self.scores.defence + self.from_buildings("defence"))

    @property
    def storage(self) -> int:
        return max(0, self.scores.storage + self.from_buildings("storage"))

    def changed(self, **amounts: int) -> tuple[Self, tuple[Note, ...]]:
        """Moves scores, never below 0, and notes each that moved."""
        before = {key: getattr(self.scores, key) for key in amounts}
        after = {key: max(0, before[key] + amount) for key, amount in amounts.items()}
        notes = tuple(
            Note(CHANGE(score=NAMES[key], before=before[key], after=after[key]))
            for key in amounts
            if before[key] != after[key]
        )
        return replace(self, scores=replace(self.scores, **after)), notes
