"""The ruleset interface. The apps know a game only through these two classes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, TypeAlias

from rules.core.display import Board, Card, Figure, Outline, Post, Progress
from rules.core.events import Event
from rules.core.scene import B, F, H, O, Person, S, Scene, Vessel
from rules.core.text import Refusal, Text, _
from rules.core.viewer import ALL_SEEING, Viewer
from rules.dice import Dice
from rules.engine.capabilities import Foe
from rules.engine.design import Design
from rules.engine.fields import Field
from rules.engine.packs import ContentPack
from rules.engine.ruleset import SheetCheck
from rules.legacy.deeds import Deed, Section, Values
from rules.legacy.moves import Command, Move

Told: TypeAlias = tuple[Scene[F, B, H, S, O], list[Event]]
# With the first of those awaited, who is nobody once the fight is decided.
Turn: TypeAlias = tuple[Scene[F, B, H, S, O], list[Event], str]


class CombatRules(ABC, Generic[F, B, H, S, O]):
    """A fight. An actor is the id of a person, or of a ship that acts as one."""

    # Built with no arguments, it is a fight that has not begun.
    fight_type: type[F]
    # What `default_move` does, in a sentence or two, for a forecast's page.
    tactics: Text = _("Everyone makes the ruleset's default move.")

    @abstractmethod
    def settle(self, scene: Scene[F, B, H, S, O], dice: Dice) -> Told[F, B, H, S, O]:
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
    ) -> Told[F, B, H, S, O]:
        """Carries out a move that `play` found legal."""

    @abstractmethod
    def spend_action(self, scene: Scene[F, B, H, S, O], actor: str) -> Scene[F, B, H, S, O]:
        """The actor did something that the rules do not cover."""

    @abstractmethod
    def finish(self, scene: Scene[F, B, H, S, O], dice: Dice) -> Told[F, B, H, S, O]:
        """What follows any fight, for the ships and people in this scene."""

    @abstractmethod
    def board(self, scene: Scene[F, B, H, S, O], viewer: Viewer) -> Board: ...

    @abstractmethod
    def card(self, scene: Scene[F, B, H, S, O], uid: str, viewer: Viewer) -> Card:
        """A ship's, or that of a person for whom `on_foot` holds."""

    def has_sides(self, scene: Scene[F, B, H, S, O]) -> bool:
        """Whether anyone has someone to fight, so that it can begin."""
        return len({scene.actor(uid).side for uid in (*scene.ships, *scene.people)}) > 1

    def next_turn(self, scene: Scene[F, B, H, S, O], dice: Dice) -> Turn[F, B, H, S, O]:
        """`settle` and `awaited` in one, for forecasts: settling has often found the actor."""
        scene, events = self.settle(scene, dice)
        return scene, events, next(iter(self.awaited(scene)), "")

    def deadlocked(self, scene: Scene[F, B, H, S, O]) -> bool:
        """Default moves can harm neither side, and no chase or track would decide it.

        A forecast then calls it a draw, whoever runs. It may read every hidden figure.
        """
        return False

    def unsealed(self, scene: Scene[F, B, H, S, O]) -> Scene[F, B, H, S, O]:
        """As it would be had the party not yet given the orders that even the GM may not see."""
        return scene

    def got_away(self, scene: Scene[F, B, H, S, O], ship: str) -> bool:
        """Asked of an enemy ship that is not `lost`, once the fight is over."""
        return ship not in self.actors(scene)

    def past_repair(self, ship: Vessel[B, H]) -> bool:
        """Not only `lost` to this fight, but gone for good."""
        return False

    def skip(self, scene: Scene[F, B, H, S, O], actor: str) -> Scene[F, B, H, S, O]:
        """An awaited actor loses whatever is left of their turn."""
        return self.spend_action(scene, actor)

    def on_foot(self, scene: Scene[F, B, H, S, O], person: str) -> bool:
        return not scene.people[person].ship

    def status(self, scene: Scene[F, B, H, S, O], actor: str) -> Text | None:
        """A few words beside an actor's moves, such as how many actions they have left."""
        return None

    def deeds(self, scene: Scene[F, B, H, S, O]) -> list[Deed]:
        """What the GM can set in this fight, before it begins or while it runs."""
        return []

    def defending(self, fight: F, defence: int) -> F:
        """A fight that has not begun, made into the party's defence of their enclave."""
        return fight

    def play(
        self,
        scene: Scene[F, B, H, S, O],
        command: Command,
        dice: Dice,
        viewer: Viewer = ALL_SEEING,
    ) -> Told[F, B, H, S, O]:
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

    # Built with no arguments, it is a new campaign's. None if the ruleset keeps nothing.
    world_type: type[Any] | None = None
    # Whether people fight on foot, and whether a check can take a numeric modifier.
    fights_on_foot = False
    takes_modifiers = True
    # The id of the foe who raids an enclave. Empty if it cannot fight a raid.
    raider = ""
    # Whether its scenes are told of the enclave's stores.
    uses_stores = False

    catalogue: tuple[Design, ...]
    # The key and label of each way in which the designer can work figures out.
    derivations: tuple[tuple[str, Text], ...] = ()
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

    def derived(self, how: str, stats: Values, dice: Dice) -> Values:
        """The figures that follow from the others, by one of `derivations`."""
        return {}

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

    @abstractmethod
    def outline(self, blueprint: B) -> Outline: ...

    @abstractmethod
    def harm(self, ship: Vessel[B, H]) -> float:
        """How much of it is gone, from 0 to 1."""

    @abstractmethod
    def lost(self, ship: Vessel[B, H]) -> bool:
        """Destroyed, which unattended play never does to the party without the GM's word."""

    def hurt(self, sheet: S) -> float:
        """The same for someone on foot, who at 1 is down."""
        return 0

    def standard_crew(self, blueprint: B) -> dict[str, S]:
        """By post, for a forecast that is given only designs."""
        return {post.key: self.sheet_type() for post in self.posts(blueprint)[:-1]}

    def laid_up(self, ship: Vessel[B, H]) -> Text | None:
        """Why it can be neither sold nor sent into a fight, such as being in the yard."""
        return None

    def repair_bill(self, ship: Vessel[B, H], options: O) -> int:
        """In credits."""
        return 0

    def award(self, sheet: S, experience: int) -> S | None:
        """None if the ruleset keeps no experience."""
        return None

    def starting_fields(self, world: Any) -> tuple[Field, ...]:
        """What the form for a new character asks."""
        return self.sheet_fields

    def new_sheet(self, values: Values, world: Any) -> S:
        return self.sheet_type(**values)

    def captured(self, ship: Vessel[B, H]) -> H:
        """An enemy's state once the party has taken it."""
        return ship.hull

    def derelict(self, blueprint: B) -> H:
        """The state of a machine that an expedition brings back incomplete."""
        return self.commission(blueprint)

    def with_item(self, sheet: S, name: str, world: Any) -> S | None:
        """None if the ruleset has no item of that name."""
        return None

    def sections(
        self, scene: Scene[Any, B, H, S, O], subject: str, viewer: Viewer
    ) -> list[Section]:
        """Life between fights, for the page of a person, a ship or one of PLACES.

        The scene holds only those whom the viewer may see.
        """
        return []

    def sheet_card(self, person: Person[S]) -> Card | None:
        """What the whole party knows of a character, beyond the sheet's fields."""
        return None

    def pass_time(self, scene: Scene[Any, B, H, S, O], hours: int) -> Told[Any, B, H, S, O]:
        """It rolls no dice, so the GM's preview is exactly what will happen."""
        return scene, []

    def shelves(self, world: Any) -> list[ContentPack]:
        """The kinds of content that a GM can add to."""
        return []

    def shelved(self, world: Any, shelf: str, rows: list[Values], house: bool) -> Any:
        """The world with these rows, each in place of the GM's own of that name if there is one.

        `house` is whether the house content of that kind stays in play.
        """
        return world

    def foes(self, world: Any) -> list[Foe[S]]:
        return []

    def own_designs(self, world: Any) -> list[Design]:
        """The GM's own, which can be enemies as the catalogue's can."""
        return []

    def bequeath(self, leaver: S, heir: S) -> tuple[S, S]:
        """Both sheets, after one character has handed their belongings on."""
        return leaver, heir


AnyRuleset: TypeAlias = Ruleset[Any, Any, Any, Any, Any]
AnyScene: TypeAlias = Scene[Any, Any, Any, Any, Any]
