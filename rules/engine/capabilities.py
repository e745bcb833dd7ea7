"""What only some games have. A game subclasses those that it needs; these stand for having none."""

from typing import Any, Generic

from msgspec import Struct

from rules.core.scene import S
from rules.core.text import Term, Text
from rules.engine.design import Design
from rules.engine.fields import Field, Values
from rules.engine.packs import ContentPack


class Foe(Struct, Generic[S], frozen=True):
    """An enemy on foot that a GM can add to a fight."""

    id: str
    name: str
    summary: tuple[Text, ...]
    sheet: S


class OnFoot(Generic[S]):
    """People who fight in person."""

    allowed = False
    # The id of the foe who raids an enclave. Empty if the game cannot fight a raid.
    raider = ""

    def foes(self, world: Any) -> list[Foe[S]]:
        return []

    def harm(self, sheet: S) -> float:
        """From 0 to 1, where they are down."""
        return 0

    def defending(self, fight: Any, defence: int) -> Any:
        """A fight that has not begun, made into the party's defence of their enclave."""
        return fight


class Careers(Generic[S]):
    """Characters who are made step by step, and gather experience and belongings."""

    def starting_fields(self, world: Any) -> tuple[Field, ...] | None:
        """What the form for a new character asks, if not the sheet's own fields."""
        return None

    def new_sheet(self, values: Values, world: Any) -> S | None:
        return None

    def award(self, sheet: S, experience: int) -> S | None:
        return None

    def with_item(self, sheet: S, name: str, world: Any) -> S | None:
        """None if the game has no item of that name."""
        return None

    def bequeath(self, leaver: S, heir: S) -> tuple[S, S]:
        """Both sheets, after one character has handed their belongings on."""
        return leaver, heir


class Adoption(Struct):
    """A sheet from another campaign, and the world with the content that it needs."""

    sheet: Any
    world: Any
    # The names of what joins the library, and stored phrases that say what cannot come.
    brought: list[Term] = []
    left: list[Text] = []


class Library:
    """Content that a GM can add to, which is kept in the game's world."""

    def packs(self, world: Any) -> list[ContentPack]:
        return []

    def stocked(self, world: Any, pack: str, rows: list[Values], house: bool) -> Any:
        """The world with these rows, each in place of the GM's own of that name if there is one.

        `house` is whether the house content of that kind stays in play.
        """
        return world

    def adopted(self, sheet: Any, world: Any) -> Adoption:
        return Adoption(sheet, world)

    def designs(self, world: Any) -> list[Design]:
        """The GM's own, which can be enemies as the catalogue's can."""
        return []
