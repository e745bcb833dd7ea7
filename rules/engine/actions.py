"""Whatever someone can do, in a fight or between fights.

An `Action` is declared once. An `Offer` is plain data that says how it stands just now, and what
is offered is the only test of what is legal.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any, TypeAlias

from msgspec import Struct

from rules.core.events import GM
from rules.core.text import Param, Refusal, Text, _
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.fields import Field, Pick, Values, checked, defaults

Inputs: TypeAlias = dict[str, Any]

# The codes of the engine's refusals.
BARRED, NOT_OFFERED, NO_SUCH_CHOICE = "barred", "not-offered", "no-such-choice"


class Choice(Struct, frozen=True):
    """One complete way to take an action, such as a gun and a target. A move's inputs are text."""

    inputs: Inputs = {}
    label: Param = ""
    # None when nothing is rolled that could fail.
    odds: Odds | None = None
    detail: tuple[Text, ...] = ()


ONE_WAY = (Choice(),)


class Control(Struct, frozen=True):
    """Sets one of the inputs, where a single list of every choice would be too long."""

    key: str
    label: Text
    options: tuple[tuple[str, Param], ...]
    slider: bool = False


class Command(Struct, frozen=True):
    """What someone chose in a fight."""

    actor: str
    # An offer's key.
    move: str
    inputs: Inputs = {}


class Offer(Struct, frozen=True):
    # Unique on its page, and fit for an address.
    key: str
    # The key of its Action.
    action: str
    label: Param
    # The word on its button, where that is not the label.
    verb: Param = ""
    choices: tuple[Choice, ...] = ()
    barred: Text | None = None
    # Seldom wanted, and so offered small; or else the obvious next step on its page.
    minor: bool = False
    urgent: bool = False
    # One for each input, or none.
    controls: tuple[Control, ...] = ()
    # The input that a tap on a token sets.
    aim: str = "target"

    # The rest is for a button, which has one choice. Whom or what it acts on:
    subject: str = ""
    # The audience that may press it: GM, EVERYONE, or the id of a character or a ship.
    by: str = GM
    # Asked for in a form.
    fields: tuple[Field, ...] = ()
    # The form opens on these, and sends only what is changed.
    initial: Values | None = None
    # What it would destroy. It is then confirmed first.
    warning: Text | None = None
    # It moves the campaign's clock, which is the GM's: a player asks for it.
    takes_time: bool = False

    @property
    def odds(self) -> Odds | None:
        return self.choices[0].odds if self.choices else None

    @property
    def detail(self) -> tuple[Text, ...]:
        return self.choices[0].detail if self.choices else ()

    @property
    def asks_first(self) -> bool:
        return bool(self.fields or self.warning)

    @property
    def figures(self) -> tuple[object, ...]:
        """What someone agrees to. A form that edits sends only its changes, so it has none."""
        if self.initial is not None:
            return ()
        choices = [each.choices for each in self.fields if isinstance(each, Pick)]
        return self.label, self.detail, self.odds, choices

    def admit(self, values: Values, chosen: Inputs | None = None) -> Values:
        """The form's values, made whole, or a refusal. `chosen` must be one of its choices."""
        if self.barred:
            raise Refusal(self.barred, code=BARRED)
        if chosen is not None and all(each.inputs != chosen for each in self.choices):
            raise Refusal(_("That choice is no longer open. Pick another."), code=NO_SUCH_CHOICE)
        values = checked(self.fields, values)
        return values if self.initial is not None else defaults(self.fields) | values


@dataclass(frozen=True, eq=False)
class Action:
    """`resolve` takes the Play, whoever acts, and the inputs by name.

    In a fight whoever acts is the game's own seat, and the three tests below take the scene and
    that seat. Between fights it is the button's subject, and the page says what they would.
    """

    key: str
    resolve: Callable[..., object]
    label: Param = ""
    verb: Param = ""
    # Empty for every phase.
    phases: tuple[object, ...] = ()
    minor: bool = False
    # If not, it is left off the list, where a barred action would be explained.
    applies: Callable[[Any, Any], object] | None = None
    barred: Callable[[Any, Any], Text | None] | None = None
    # It takes the viewer too, and uses only what they may know.
    choices: Callable[[Any, Any, Viewer], Iterable[Choice]] | None = None
    # In place of those three, where its label or its controls depend on the scene.
    offers: Callable[[Any, Any, Viewer], Iterable[Offer]] | None = None

    @cached_property
    def numbers(self) -> frozenset[str]:
        parameters = signature(self.resolve).parameters.values()
        return frozenset(each.name for each in parameters if each.annotation is int)

    def __call__(self, play: Any, actor: Any, /, **inputs: Any) -> None:
        """An input arrives as text, and is made the number that `resolve` says it is."""
        for name in self.numbers and self.numbers & inputs.keys():
            inputs[name] = int(inputs[name])
        self.resolve(play, actor, **inputs)

    def offer(
        self, choices: Iterable[Choice] = ONE_WAY, barred: Text | None = None, **terms: Any
    ) -> Offer:
        """As a move. `terms` replace what the action declares."""
        label = terms.get("label", self.label)
        own: Values = {
            "key": self.key,
            "label": label,
            "verb": self.verb or label,
            "minor": self.minor,
        }
        ways = () if barred else tuple(choices)
        return Offer(action=self.key, choices=ways, barred=barred, **own | terms)

    def offered(
        self, scene: Any, seat: Any, viewer: Viewer, unless: Text | None = None
    ) -> list[Offer]:
        """`unless` is a reason that bars it first. With no choice and no reason, it is left out."""
        if self.applies and not self.applies(scene, seat):
            return []
        if self.offers:
            return [*self.offers(scene, seat, viewer)]
        if barred := unless or (self.barred and self.barred(scene, seat)):
            return [self.offer(barred=barred)]
        offer = self.offer(self.choices(scene, seat, viewer) if self.choices else ONE_WAY)
        return [offer] if offer.choices else []

    def button(
        self,
        subject: str = "",
        label: Param = "",
        *,
        inputs: Inputs | None = None,
        odds: Odds | None = None,
        detail: tuple[Text, ...] = (),
        **terms: Any,
    ) -> Offer:
        """`inputs` are settled by the button, and are data: ids and figures, never the scene."""
        choice = Choice(inputs or {}, "", odds, detail)
        own: Values = {"key": self.key, "minor": self.minor}
        label = label or self.label
        return Offer(
            action=self.key, label=label, choices=(choice,), subject=subject, **own | terms
        )


class Actions(dict[str, Action]):
    """A game's actions by key. Calling it gives a decorator that declares one."""

    def __init__(self, kind: type[Action] = Action) -> None:
        self.kind = kind

    def __call__(
        self, key: str, label: Param = "", **terms: Any
    ) -> Callable[[Callable[..., object]], Action]:
        def declare(resolve: Callable[..., object]) -> Action:
            if key in self:
                raise ValueError(f"The action {key} is declared twice.")
            self[key] = self.kind(key, resolve, label, **terms)
            return self[key]

        return declare

    def __missing__(self, key: str) -> Action:
        if key not in SHARED:
            raise KeyError(key)
        return SHARED[key]


# Those that every game has.
SHARED = Actions()
