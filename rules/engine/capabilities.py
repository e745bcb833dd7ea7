"""What only some games have. A game subclasses those that it needs; these stand for having none."""

from typing import Any, Generic, TypeAlias

from msgspec import Struct

from rules.core.display import Figure
from rules.core.scene import S
from rules.core.text import Term, Text
from rules.engine.design import Design
from rules.engine.fields import Field, Values
from rules.engine.packs import ContentPack

# A game's struct, as JSON.
State: TypeAlias = dict[str, Any]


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


class NameList(Struct, frozen=True):
    """Some of what a veteran has, which the GM lists by name."""

    key: str
    label: Text
    known: tuple[str, ...]
    # The content pack that a new name joins. With none, any name will do as it is.
    pack: str = ""


class Careers(Generic[S]):
    """Characters who are made step by step, and gather experience and belongings."""

    def starting_fields(self, world: Any) -> tuple[Field, ...] | None:
        """What the form for a new character asks, if not the sheet's own fields."""
        return None

    def new_sheet(self, values: Values, world: Any) -> S | None:
        return None

    def marks(self, sheet: S, world: Any) -> tuple[Figure, ...]:
        """What sets them apart and is not on their card, for the head of their page."""
        return ()

    def veteran_fields(self) -> tuple[Field, ...] | None:
        """What describes someone who has been played elsewhere, if not the sheet's own fields."""
        return None

    def veteran_lists(self, world: Any) -> tuple[NameList, ...]:
        return ()

    def veteran(self, sheet: S, values: Values, world: Any) -> S | None:
        """`sheet` is blank but for their belongings. `values` has the names under each list's key.

        It rolls nothing, and leaves nothing to be rolled.
        """
        return None

    def award(self, sheet: S, experience: int) -> S | None:
        return None

    def bequeath(self, leaver: S, heir: S) -> tuple[S, S]:
        """Both sheets, after one character has handed their belongings on."""
        return leaver, heir


class Adoption(Struct):
    """A sheet from another campaign, and the world with the content that it needs."""

    sheet: Any
    world: Any
    # The figures of the pieces of kit that they own and do not have to hand.
    stored: dict[str, State]
    # The names of what joins the library, and stored phrases that say what cannot come.
    brought: list[Term] = []
    left: list[Text] = []


class Piece(Struct, frozen=True):
    """One thing that a game has figures for."""

    name: str
    figures: State


class Kit(Generic[S]):
    """Belongings that the rules know. A person has them to hand, each under a key."""

    # The content pack that holds them.
    pack = ""

    def pieces(self, world: Any) -> list[Piece]:
        """Every kind that is in play, as new."""
        return []

    def described(self, figures: State, world: Any) -> tuple[Text, ...]:
        return ()

    def carried(self, sheet: S) -> dict[str, Piece]:
        return {}

    def taking(self, sheet: S, figures: State, count: int, must_fit: bool) -> S | None:
        """None if they have no room. Without `must_fit` they may end up overloaded."""
        return None

    def giving_up(self, sheet: S, keys: list[str]) -> S:
        return sheet

    def stored(self, figures: State) -> State:
        """As it is once nobody has it to hand."""
        return figures


class Library:
    """Content that a GM can add to, which is kept in the game's world."""

    def packs(self, world: Any) -> list[ContentPack]:
        return []

    def stocked(self, world: Any, pack: str, rows: list[Values], house: bool) -> Any:
        """The world with these rows, each in place of the GM's own of that name if there is one.

        `house` is whether the house content of that kind stays in play.
        """
        return world

    def adopted(self, sheet: Any, world: Any, stored: dict[str, State]) -> Adoption:
        return Adoption(sheet, world, stored)

    def designs(self, world: Any) -> list[Design]:
        """The GM's own, which can be enemies as the catalogue's can."""
        return []
