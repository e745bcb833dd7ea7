"""The ruleset interface. The apps know a game only through these two classes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, TypeAlias

from msgspec import Struct

from rules.design import Design
from rules.dice import Dice
from rules.display import Board, Card, Figure, Post, Progress
from rules.events import Event
from rules.fields import Field
from rules.moves import Command, Move
from rules.scene import B, F, H, O, S, Scene, Vessel
from rules.text import Refusal, Text, _
from rules.viewer import ALL_SEEING, Viewer

Outcome: TypeAlias = tuple[Scene[F, B, H, S, O], list[Event]]


class CombatRules(ABC, Generic[F, B, H, S, O]):
    """A fight. An actor is the id of a person, or of a ship that acts as one."""

    # Built with no arguments, it is a fight that has not begun.
    fight_type: type[F]

    @abstractmethod
    def settle(self, scene: Scene[F, B, H, S, O], dice: Dice) -> Outcome[F, B, H, S, O]:
        """Runs whatever needs no decision, until someone is awaited or the fight is decided.

        It opens the fight, takes in newcomers and skips empty phases. A settled scene stays as is.
        """

    @abstractmethod
    def progress(self, scene: Scene[F, B, H, S, O]) -> Progress: ...

    @abstractmethod
    def actors(self, scene: Scene[F, B, H, S, O]) -> list[str]:
        """Everyone still in the fight, whether or not it is their turn."""

    @abstractmethod
    def awaited(self, scene: Scene[F, B, H, S, O]) -> list[str]:
        """Those whom the fight waits for. They may act in any order."""

    @abstractmethod
    def has_acted(self, scene: Scene[F, B, H, S, O], actor: str) -> bool: ...

    @abstractmethod
    def moves(self, scene: Scene[F, B, H, S, O], actor: str, viewer: Viewer) -> list[Move]:
        """The actor's moves, legal or barred, built only from what the viewer may know."""

    @abstractmethod
    def default_move(self, scene: Scene[F, B, H, S, O], actor: str) -> Command:
        """A sensible legal move for an awaited actor."""

    @abstractmethod
    def resolve(
        self, scene: Scene[F, B, H, S, O], command: Command, dice: Dice
    ) -> Outcome[F, B, H, S, O]:
        """Carries out a move that `play` found legal."""

    @abstractmethod
    def spend_action(self, scene: Scene[F, B, H, S, O], actor: str) -> Scene[F, B, H, S, O]:
        """The actor did something that the rules do not cover, or lost their turn."""

    @abstractmethod
    def finish(self, scene: Scene[F, B, H, S, O], dice: Dice) -> Outcome[F, B, H, S, O]:
        """What follows any fight, for the ships and people in this scene."""

    @abstractmethod
    def board(self, scene: Scene[F, B, H, S, O], viewer: Viewer) -> Board: ...

    @abstractmethod
    def card(self, scene: Scene[F, B, H, S, O], ship: str, viewer: Viewer) -> Card: ...

    def play(
        self,
        scene: Scene[F, B, H, S, O],
        command: Command,
        dice: Dice,
        viewer: Viewer = ALL_SEEING,
    ) -> Outcome[F, B, H, S, O]:
        """Makes a move or refuses it. What `moves` offers is the only test of what is legal."""
        self.offered(scene, command, viewer)
        scene, events = self.resolve(scene, command, dice)
        scene, following = self.settle(scene, dice)
        return scene, events + following

    def offered(self, scene: Scene[F, B, H, S, O], command: Command, viewer: Viewer) -> Move:
        if command.actor not in self.actors(scene):
            raise Refusal(_("They are no longer in this fight."))
        for move in self.moves(scene, command.actor, viewer):
            if move.key != command.move:
                continue
            if move.barred:
                raise Refusal(move.barred)
            if all(choice.inputs != command.inputs for choice in move.choices):
                raise Refusal(_("That choice is no longer open. Pick another."))
            return move
        raise Refusal(_("That move is not open to them now."))


class SheetCheck(Struct, frozen=True):
    """A roll that a sheet offers, as a dice box expression."""

    key: str
    label: Text
    expression: str


class Ruleset(ABC, Generic[F, B, H, S, O]):
    id: str
    name: str
    summary: Text

    # Each field's key is an attribute of the matching struct.
    options_type: type[O]
    option_fields: tuple[Field, ...]
    sheet_type: type[S]
    sheet_fields: tuple[Field, ...]
    hull_type: type[H]
    hull_fields: tuple[Field, ...]
    design_fields: tuple[Field, ...]
    weapon_fields: tuple[Field, ...]
    # The design figures that a GM may override on one ship.
    refit_fields: tuple[Field, ...]

    catalogue: tuple[Design, ...]
    combat: CombatRules[F, B, H, S, O]

    @abstractmethod
    def sheet_checks(self, sheet: S, modifier: int = 0, edge: int = 0) -> list[SheetCheck]:
        """`edge` is 1 for advantage and −1 for disadvantage."""

    @abstractmethod
    def blueprint(self, design: Design) -> B: ...

    @abstractmethod
    def design_card(self, blueprint: B) -> Card: ...

    @abstractmethod
    def design_warnings(self, blueprint: B) -> Iterable[Text]:
        """Where a design departs from the rules' formulas. These never refuse it."""

    @abstractmethod
    def commission(self, blueprint: B) -> H:
        """A new ship's state."""

    @abstractmethod
    def posts(self, blueprint: B) -> list[Post]:
        """Each seats one person, but for the last, which is ABOARD."""

    @abstractmethod
    def at_post(self, blueprint: B, post: str, sheet: S) -> Figure | None:
        """The value that someone works with at a post."""

    @abstractmethod
    def ship_card(self, ship: Vessel[B, H], viewer: Viewer) -> Card: ...

    @abstractmethod
    def overridden(self, ship: Vessel[B, H]) -> H:
        """The hull made consistent after the GM set numbers by hand, or a refusal."""

    @abstractmethod
    def unfit(self, ship: Vessel[B, H]) -> Text | None:
        """Why the ship cannot enter a fight."""


AnyRuleset: TypeAlias = Ruleset[Any, Any, Any, Any, Any]
AnyScene: TypeAlias = Scene[Any, Any, Any, Any, Any]
