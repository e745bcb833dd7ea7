"""A game, as the apps know it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct, convert

from rules.core.conditions import Sways
from rules.core.display import Card, Figure, Outline, Post
from rules.core.scene import PARTY, B, F, H, O, Person, S, Scene, Vessel
from rules.core.text import Refusal, Text, _
from rules.core.viewer import Viewer
from rules.dice import Dice, ListedDice
from rules.engine import content, edits
from rules.engine.actions import Offer
from rules.engine.capabilities import Careers, Kit, Library, OnFoot, State
from rules.engine.combat import CombatRules
from rules.engine.design import Design
from rules.engine.fields import BAD_INPUT, Field, Values, fields_of
from rules.engine.pages import CHART, Section
from rules.engine.play import ActionResult
from rules.engine.travel import charting
from rules.engine.travel.voyages import Travel


class SheetCheck(Struct, frozen=True):
    """A roll that a sheet offers, as a dice box expression."""

    key: str
    label: Text
    expression: str
    # Why it has these dice.
    why: tuple[Text, ...] = ()
    # Those that bear on it.
    sways: Sways = ()
    # Where the GM gives the number, the total must be at most that.
    low: bool = False


def at_most(full: int, value: int, key: str) -> None:
    if value > full:
        raise Refusal(_("That is more than the full figure, {full}.", full=full), key, BAD_INPUT)


class Ruleset(ABC, Generic[F, B, H, S, O]):
    id: str
    name: str
    summary: Text

    # Their attributes that are marked `edited` are the game's forms.
    options_type: type[O]
    sheet_type: type[S]
    hull_type: type[H]
    blueprint_type: type[B]
    weapon_type: type[Struct]
    # Built with no arguments, it is a new campaign's. None if the game keeps nothing.
    world_type: type[Any] | None = None
    # Attributes of hull and blueprint that run down from full. At 0 in the first, she is lost.
    gauges: tuple[str, ...] = ()

    combat: CombatRules[F, B, H, S, O]
    travel: Travel
    on_foot: OnFoot[S] = OnFoot()
    careers: Careers[S] = Careers()
    kit: Kit[S] = Kit()
    library = Library()

    # Whoever plays that game plays this one too.
    goes_with: "AnyRuleset | None" = None
    # Whether a check can take a numeric modifier, and whether scenes hold the enclave's stores.
    takes_modifiers = True
    uses_stores = False
    # The key and label of each way in which the designer can work figures out.
    derivations: tuple[tuple[str, Text], ...] = ()

    def __init__(self) -> None:
        self.option_fields = fields_of(self.options_type)
        self.sheet_fields = fields_of(self.sheet_type)
        self.hull_fields = fields_of(self.hull_type)
        self.design_fields = fields_of(self.blueprint_type)
        self.refit_fields = fields_of(self.blueprint_type, refit_only=True)
        self.weapon_fields = fields_of(self.weapon_type)
        self.package = type(self).__module__.rpartition(".")[0]

    @cached_property
    def catalogue(self) -> tuple[Design, ...]:
        return content.rows(self.package, "designs", Design, ruleset=self.id)

    # Characters.

    def section(self, state: Mapping[str, State]) -> S:
        """From what a character stores for all the games."""
        sheet: S = convert(state.get(self.id, {}), self.sheet_type)
        return sheet

    def is_blank(self, sheet: S) -> bool:
        return bool(sheet == self.sheet_type())

    @abstractmethod
    def sheet_checks(self, sheet: S, sways: Sways = ()) -> list[SheetCheck]: ...

    def checks_in(self, world: Any, sheet: S, sways: Sways = ()) -> list[SheetCheck]:
        """In one campaign, for a game whose GM can change the list."""
        return self.sheet_checks(sheet, sways)

    def readied(self, sheet: S, check: SheetCheck, world: Any) -> tuple[SheetCheck, S]:
        """A check with whatever they have readied for it, and the sheet once that is spent.

        It may be one that the GM asked for earlier, which has a label but no key.
        """
        return check, sheet

    def sheet_card(self, person: Person[S]) -> Card | None:
        """What the whole party knows of a character, beyond the sheet's fields."""
        return None

    def full_card(self, person: Person[S]) -> Card:
        """Its `sheet_card`, or else the sheet's fields."""
        figures = tuple(
            Figure(field.label, edits.shown(field, value))
            for field in self.sheet_fields
            if (value := getattr(person.sheet, field.key)) not in ("", False) or type(value) is int
        )
        return self.sheet_card(person) or Card(self.summary, figures=figures)

    def starting_fields(self, world: Any) -> tuple[Field, ...]:
        return self.careers.starting_fields(world) or self.sheet_fields

    def new_sheet(self, values: Values, world: Any) -> S:
        sheet: S = self.careers.new_sheet(values, world) or self.sheet_type(**values)
        return sheet

    # Designs.

    def as_read(self, design: Design) -> Design:
        """For a form: with figures that its fields take, should they have changed since."""
        return design

    def blueprint(self, design: Design) -> B:
        figures = {**design.stats, "weapons": design.weapons, "price": design.price}
        blueprint: B = convert(figures, self.blueprint_type)
        return blueprint

    @abstractmethod
    def design_card(self, blueprint: B) -> Card: ...

    @abstractmethod
    def design_warnings(self, blueprint: B) -> Iterable[Text]:
        """Where a design departs from the rules' formulas. These never refuse it."""

    @abstractmethod
    def outline(self, blueprint: B) -> Outline: ...

    def scale(self, blueprint: B) -> object:
        """Designs of one scale are meant to fight each other. `bin/bench balance` pairs them."""
        return None

    @abstractmethod
    def posts(self, blueprint: B) -> list[Post]:
        """Each seats one person, but for the last, which is ABOARD."""

    @abstractmethod
    def at_post(self, blueprint: B, post: str, sheet: S) -> Figure | None:
        """The value that someone works with at a post."""

    def derived(self, how: str, stats: Values, dice: Dice) -> Values:
        """The figures that follow from the others, by one of `derivations`."""
        return {}

    def standard_crew(self, blueprint: B) -> dict[str, S]:
        """By post, for a forecast that is given only designs."""
        return {post.key: self.sheet_type() for post in self.posts(blueprint)[:-1]}

    # Ships.

    def commission(self, blueprint: B) -> H:
        """A new ship's state."""
        hull: H = self.hull_type(**{key: getattr(blueprint, key) for key in self.gauges})
        return hull

    def derelict(self, blueprint: B) -> H:
        """The state of a machine that an expedition brings back incomplete."""
        return self.commission(blueprint)

    def captured(self, ship: Vessel[B, H]) -> H:
        """An enemy's state once the party has taken it."""
        return ship.hull

    def overridden(self, ship: Vessel[B, H]) -> H:
        """The hull made consistent after the GM set numbers by hand, or a refusal."""
        for key in self.gauges:
            at_most(getattr(ship.blueprint, key), getattr(ship.hull, key), key)
        return ship.hull

    def part_fields(self, ship: Vessel[B, H], world: Any) -> tuple[Field, ...]:
        """What entering a used ship asks beyond `hull_fields`, such as each gun's shots left."""
        return ()

    def with_parts(self, ship: Vessel[B, H], values: Values, world: Any) -> H:
        """Her hull with those answers, or a refusal."""
        return ship.hull

    @abstractmethod
    def ship_card(self, ship: Vessel[B, H], viewer: Viewer) -> Card: ...

    def harm(self, ship: Vessel[B, H]) -> float:
        """How much of her is gone, from 0 to 1."""
        left: float = getattr(ship.hull, self.gauges[0]) / getattr(ship.blueprint, self.gauges[0])
        return 1 - left

    def lost(self, ship: Vessel[B, H]) -> bool:
        """Unattended play never does this to the party without the GM's word."""
        return not getattr(ship.hull, self.gauges[0])

    def past_repair(self, ship: Vessel[B, H]) -> bool:
        """Not only lost to a fight, but gone for good."""
        return False

    @abstractmethod
    def unfit(self, ship: Vessel[B, H]) -> Text | None:
        """Why she cannot enter a fight."""

    def laid_up(self, ship: Vessel[B, H]) -> Text | None:
        """Why she can be neither sold nor sent into a fight, such as being in the yard."""
        return None

    def room(self, ship: Vessel[B, H]) -> int | None:
        """How many characters she can take aboard, if the game sets a limit."""
        return None

    def hold(self, blueprint: B) -> int | None:
        """The kilograms that her inventory may weigh, if the game sets a limit."""
        return None

    def repair_bill(self, ship: Vessel[B, H], options: O) -> int:
        return 0

    # Between fights, where a scene has no `fight`.

    def sections(self, scene: Scene[F, B, H, S, O], subject: str, viewer: Viewer) -> list[Section]:
        """For the page of a person, a ship or one of PLACES, from those whom the viewer sees."""
        return []

    def question(self, ship: Vessel[B, H]) -> Text | None:
        """What the GM has yet to settle with a button on her page. They are told of it."""
        return None

    def time_passes(self, play: Any, hours: int) -> None:
        """It rolls no dice, so the GM's preview is exactly what will happen."""

    def new_scene(self, play: Any) -> None:
        """A scene of the story begins, for those whom `play` holds."""

    def new_session(self, play: Any) -> None:
        """A game session begins."""

    # What the apps call.

    def afloat(self, scene: Scene[F, B, H, S, O]) -> dict[str, charting.Sighting]:
        """The party's ships that can be on the chart."""
        ours = (each for each in scene.ships.values() if each.side == PARTY)
        return {e.id: self.travel.sighting(scene, e) for e in ours if not self.past_repair(e)}

    def page(
        self,
        scene: Scene[F, B, H, S, O],
        subject: str,
        viewer: Viewer,
        fleet: list[charting.Sighting] | None = None,
    ) -> list[Section]:
        """Its `sections`, and travel. The chart shows `fleet`, which may be of several games."""
        if subject == CHART:
            return charting.sections(scene.setting.chart, fleet or [], viewer)
        found, ship = self.sections(scene, subject, viewer), scene.ships.get(subject)
        if ship and ship.side == PARTY and not self.past_repair(ship):
            return found + self.travel.sections(scene, ship, viewer)
        return found

    def act(
        self, scene: Scene[F, B, H, S, O], offer: Offer, values: Values, dice: Dice
    ) -> ActionResult[F, B, H, S, O]:
        self.combat.press(play := self.combat.play_type(scene, dice), offer, values)
        return play

    def begin(
        self, unit: Literal["scene", "session"], scene: Scene[F, B, H, S, O], dice: Dice
    ) -> ActionResult[F, B, H, S, O]:
        play = self.combat.play_type(scene, dice)
        (self.new_scene if unit == "scene" else self.new_session)(play)
        return play

    def pass_time(self, scene: Scene[F, B, H, S, O], hours: int) -> ActionResult[F, B, H, S, O]:
        self.time_passes(play := self.combat.play_type(scene, ListedDice(())), hours)
        return play


AnyRuleset: TypeAlias = Ruleset[Any, Any, Any, Any, Any]
