"""An action in the making, and what it leaves for the apps to save."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Conditions, Sway
from rules.core.events import EVERYONE, Event, Note, Roll, Shot
from rules.core.scene import PARTY, B, F, H, O, S, Scene
from rules.core.text import Name, Text
from rules.dice import Dice
from rules.engine.design import Design


class Launch(Struct, frozen=True):
    """A ship that joins the party's fleet."""

    name: str
    design: Design
    hull: Any


class Move(NamedTuple):
    """Whose it was, and the places of its events."""

    actor: str
    events: range


class ActionResult(Generic[F, B, H, S, O]):
    def __init__(self, scene: Scene[F, B, H, S, O]) -> None:
        self.scene = scene
        self.events: list[Event] = []
        # The scene as each event was told, by that event's place.
        self.trail: dict[int, Scene[F, B, H, S, O]] = {}
        self.moves: list[Move] = []
        self.launched: list[Launch] = []
        # What the treasury gains or, below 0, pays, each with its line in the ledger.
        self.credits: list[tuple[int, Text]] = []
        # How far the campaign's clock moves.
        self.hours = 0

    def then(self, later: "ActionResult[F, B, H, S, O]") -> Self:
        self.scene, self.hours = later.scene, self.hours + later.hours
        told = len(self.events)
        self.trail |= {told + place: scene for place, scene in later.trail.items()}
        self.moves += [
            Move(actor, range(told + span.start, told + span.stop)) for actor, span in later.moves
        ]
        self.events += later.events
        self.launched += later.launched
        self.credits += later.credits
        return self


class Play(ActionResult[F, B, H, S, O]):
    """Each change replaces the scene, so the one that it began with stays as it was."""

    def __init__(self, scene: Scene[F, B, H, S, O], dice: Dice) -> None:
        super().__init__(scene)
        self.dice = dice

    def tell(
        self,
        text: Text,
        *working: Roll | Note,
        about: str = "",
        audience: str = EVERYONE,
        shot: Shot | None = None,
    ) -> None:
        """Do the harm first: the log puts it beside the sentence that is told next."""
        self.trail[len(self.events)] = self.scene
        self.events.append(Event(text, working, audience, (about,) if about else None, shot))

    def credit(self, amount: int, label: Text) -> None:
        if amount:
            self.credits.append((amount, label))

    def name(self, uid: str) -> Name:
        return self.scene.actor(uid).named

    def audience(self, uid: str) -> str:
        """The party's figures are open to the table, and an enemy's are not."""
        return EVERYONE if self.scene.actor(uid).side == PARTY else uid

    def person(self, uid: str, **changes: Any) -> None:
        self.scene = self.scene.with_person(replace(self.scene.people[uid], **changes))

    def sheet(self, uid: str, **changes: Any) -> S:
        """This, `hull`, `fight` and `world` apply the changes, if any, and return the result."""
        if changes:
            self.person(uid, sheet=replace(self.scene.people[uid].sheet, **changes))
        return self.scene.people[uid].sheet

    def hull(self, uid: str, **changes: Any) -> H:
        if changes:
            self.set_hull(uid, replace(self.scene.ships[uid].hull, **changes))
        return self.scene.ships[uid].hull

    def set_hull(self, uid: str, hull: H) -> None:
        self.scene = self.scene.with_hull(uid, hull)

    def set_conditions(self, uid: str, conditions: Conditions) -> None:
        if uid in self.scene.people:
            self.person(uid, conditions=conditions)
        else:
            ship = replace(self.scene.ships[uid], conditions=conditions)
            self.scene = replace(self.scene, ships={**self.scene.ships, uid: ship})

    def lift(self, uid: str, key: str) -> None:
        held = self.scene.actor(uid).conditions
        self.set_conditions(uid, {each: held[each] for each in held if each != key})

    def use_up(self, sways: Iterable[Sway]) -> None:
        """They have just borne on a roll."""
        for each in sways:
            if each.condition.once:
                self.lift(each.owner, each.key)

    def fight(self, **changes: Any) -> F:
        if changes:
            self.scene = replace(self.scene, fight=replace(self.scene.fight, **changes))
        return self.scene.fight

    def world(self, **changes: Any) -> Any:
        setting = self.scene.setting
        world = replace(setting.world, **changes)
        self.scene = replace(self.scene, setting=replace(setting, world=world))
        return world

    def chart(self, **changes: Any) -> None:
        chart = replace(self.scene.setting.chart, **changes)
        self.scene = replace(self.scene, setting=replace(self.scene.setting, chart=chart))

    def take_from_stores(self, score: str) -> None:
        setting = self.scene.setting
        stores = {**setting.stores, score: setting.stores[score] - 1}
        self.scene = replace(self.scene, setting=replace(setting, stores=stores))


AnyResult = ActionResult[Any, Any, Any, Any, Any]
AnyPlay = Play[Any, Any, Any, Any, Any]
