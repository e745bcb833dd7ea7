"""Everything that the rules read and change, in a fight or between fights (`fight` is then None).

The type parameters are a ruleset's own structs: F the fight, B a blueprint (a design's figures),
H a hull (one ship's changing state), S a character's sheet section, O the house rules.
"""

from collections.abc import Mapping
from typing import Any, Generic, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core.chart import StarChart
from rules.core.conditions import Conditions, Sways, sways_of
from rules.core.text import Name

F = TypeVar("F", bound=Any)
B = TypeVar("B", bound=Any)
H = TypeVar("H", bound=Any)
S = TypeVar("S", bound=Any)
O = TypeVar("O", bound=Any)  # noqa: E741
T = TypeVar("T")

PARTY = "party"
ENEMY = "enemy"
# The post of anyone on a ship who holds no other. Every ruleset has it, with room for all.
ABOARD = "aboard"


class Vessel(Struct, Generic[B, H], frozen=True):
    id: str
    name: str
    blueprint: B
    hull: H
    side: str = PARTY
    # The players do not know that it is there.
    hidden: bool = False
    # What her inventory weighs, in kilograms.
    load: int = 0
    # They bear on every roll that is made for her.
    conditions: Conditions = {}

    @property
    def sways(self) -> Sways:
        return sways_of(self.id, self.conditions)

    @property
    def named(self) -> Name:
        return Name(self.name, self.id)


class Person(Struct, Generic[S], frozen=True):
    id: str
    name: str
    sheet: S
    side: str = PARTY
    # Both are empty for someone on foot.
    ship: str = ""
    post: str = ""
    hidden: bool = False
    dead: bool = False
    # Between fights: their post on each ship that they crew.
    berths: dict[str, str] = {}
    conditions: Conditions = {}

    @property
    def sways(self) -> Sways:
        return sways_of(self.id, self.conditions)

    @property
    def named(self) -> Name:
        return Name(self.name, self.id)


class Setting(Struct, frozen=True):
    """What lies around any scene."""

    # The ruleset's own campaign-wide state, of its `world_type`.
    world: Any = None
    # The campaign's clock.
    hour: int = 0
    # The enclave's food, fuel, defence, workshop and medical-bay. Empty with no enclave.
    stores: dict[str, int] = {}
    # The treasury.
    credits: int = 0
    # Between fights, a number that no undo winds back, so an id made from it is never reused.
    serial: int = 0
    chart: StarChart = StarChart()
    # The id of the fight that it is, as a `Condition` names it. Someone may be in two at once.
    fight: str = ""


class Scene(Struct, Generic[F, B, H, S, O], frozen=True):
    fight: F
    ships: dict[str, Vessel[B, H]]
    people: dict[str, Person[S]]
    options: O
    setting: Setting = Setting()

    def crew(self, ship: str) -> list[Person[S]]:
        return [person for person in self.people.values() if person.ship == ship]

    def actor(self, actor: str) -> Person[S] | Vessel[B, H]:
        return self.people.get(actor) or self.ships[actor]

    def present(self, by_id: Mapping[str, T]) -> dict[str, T]:
        """Without those whom the GM has taken out. They come back, if at all, as newcomers."""
        return {uid: each for uid, each in by_id.items() if uid in self.ships or uid in self.people}

    def with_fight(self, fight: F) -> Self:
        return replace(self, fight=fight)

    def with_hull(self, ship: str, hull: H) -> Self:
        return replace(self, ships={**self.ships, ship: replace(self.ships[ship], hull=hull)})

    def with_person(self, person: Person[S]) -> Self:
        return replace(self, people={**self.people, person.id: person})


AnyScene: TypeAlias = Scene[Any, Any, Any, Any, Any]
