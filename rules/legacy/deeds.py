"""Pages that a ruleset describes: sections of rows, with the buttons that apply its rules."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.display import Badge, Card, Chart
from rules.core.events import GM, Event
from rules.core.scene import Scene
from rules.core.text import Param, Refusal, Text, _
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.engine.design import Design
from rules.engine.fields import Field, Pick, checked, defaults

Values: TypeAlias = dict[str, Any]

# The pages that are about no one character or ship. The library is the GM's alone.
TABLE, HANGAR, LIBRARY = PLACES = ("table", "hangar", "library")
# The key of the deed that sets a character's figures. A fight's page offers it too.
OVERRIDE = "override"


class Launch(Struct, frozen=True):
    """A ship that joins the party's fleet."""

    name: str
    design: Design
    hull: Any


class Done(Struct, frozen=True):
    scene: Scene[Any, Any, Any, Any, Any]
    events: list[Event]
    launched: tuple[Launch, ...] = ()
    # What the treasury gains or, below 0, pays, each with its line in the ledger.
    credits: tuple[tuple[int, Text], ...] = ()
    # How far it moves the campaign's clock.
    hours: int = 0


class Deed(Struct, frozen=True):
    """Anything done outside a fight's turns. What a page offers is the only test of legality."""

    # Unique on its page, and fit for an address.
    key: str
    label: Param
    run: Callable[[Values, Dice], Done]
    # The audience that may: the GM, a person's player, or by a ship's id the whole party.
    by: str = GM
    # With fields, it opens a form.
    fields: tuple[Field, ...] = ()
    # The present values of what it edits. Its form then sends only what was changed.
    shown: Values | None = None
    odds: Odds | None = None
    detail: tuple[Text, ...] = ()
    barred: Text | None = None
    # The obvious next step on its page, or else one that is seldom wanted.
    urgent: bool = False
    quiet: bool = False
    # What it would destroy. It is then confirmed first.
    warning: Text | None = None
    # It moves the campaign's clock, which is the GM's: a player asks for it.
    takes_time: bool = False

    @property
    def asks_first(self) -> bool:
        return bool(self.fields or self.warning)

    @property
    def figures(self) -> tuple[object, ...]:
        """What someone agrees to. A form that edits sends only its changes, so it has none."""
        if self.shown is not None:
            return ()
        choices = [each.choices for each in self.fields if isinstance(each, Pick)]
        return self.label, self.detail, self.odds, choices

    def admit(self, values: Values) -> Values:
        if self.barred:
            raise Refusal(self.barred)
        values = checked(self.fields, values)
        return values if self.shown is not None else defaults(self.fields) | values

    def do(self, values: Values, dice: Dice) -> Done:
        return self.run(self.admit(values), dice)


class Row(Struct, frozen=True):
    label: Param
    text: Param = ""
    aside: Param = ""
    badges: tuple[Badge, ...] = ()
    deeds: tuple[Deed, ...] = ()


class Section(Struct, frozen=True):
    title: Text
    card: Card | None = None
    rows: tuple[Row, ...] = ()
    deeds: tuple[Deed, ...] = ()
    # What it says while it has no rows.
    empty: Text | None = None
    chart: Chart | None = None
    wide: bool = False
    folded: bool = False


def deeds_in(sections: Iterable[Section]) -> Iterator[Deed]:
    for section in sections:
        yield from section.deeds
        for row in section.rows:
            yield from row.deeds


def with_deeds(
    sections: Iterable[Section], change: Callable[[tuple[Deed, ...]], Iterable[Deed]]
) -> list[Section]:
    return [
        replace(
            each,
            deeds=tuple(change(each.deeds)),
            rows=tuple(replace(row, deeds=tuple(change(row.deeds))) for row in each.rows),
        )
        for each in sections
    ]


def barring(sections: list[Section], reason: Text) -> list[Section]:
    """Bars and hides everything but the GM's own deeds, and gives the reason once."""
    if all(each.by == GM for each in deeds_in(sections)):
        return sections
    barred = with_deeds(
        sections,
        lambda deeds: (
            each if each.by == GM else replace(each, barred=reason, quiet=True) for each in deeds
        ),
    )
    return [Section(_("Buttons on hold"), empty=reason, wide=True), *map(without_bare_rows, barred)]


def without_bare_rows(section: Section) -> Section:
    """Rows that are only a name for their buttons go with those buttons."""
    if not section.rows or not all(
        not row.text and row.deeds and all(each.barred for each in row.deeds)
        for row in section.rows
    ):
        return section
    deeds = tuple(deeds_in([section]))
    return replace(section, rows=(), deeds=deeds, empty=deeds[-1].barred)


def open_to(sections: Iterable[Section], viewer: Viewer) -> list[Section]:
    """Without other people's deeds, or the sections that this leaves empty."""
    left = with_deeds(sections, lambda deeds: (each for each in deeds if viewer.is_in(each.by)))
    return [each for each in left if each.card or each.rows or each.deeds or each.empty]
