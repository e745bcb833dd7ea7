"""Cards, building plans and side events: their shapes, and the fields that edit them."""

from collections.abc import Iterable

from msgspec import Struct

from rules.core.text import Term, _, phrase
from rules.enclave.state import DAMAGE, FACILITIES, HIGHEST, NAMES, OwnScore
from rules.engine.fields import Field, Flag, Number, Pick, Words


class Piece(Struct, frozen=True):
    id: str
    name: str
    text: str
    effects: dict[str, int]

    @property
    def term(self) -> Term:
        return Term(self.name)

    @property
    def story(self) -> Term:
        return Term(self.text)


class Card(Piece, frozen=True):
    pass


class Plan(Piece, frozen=True):
    cost: int = 1


class SideEvent(Piece, frozen=True):
    """Its effects, item and machine are the reward for a success."""

    expedition: bool = False
    # The score that a failure makes 1 worse.
    setback: str = ""
    item: str = ""
    # A design's slug.
    machine: str = ""


def amounts(*keys: str) -> tuple[Field, ...]:
    return tuple(Number(key, NAMES[key], least=-99, most=99) for key in keys)


def with_own(fields: tuple[Field, ...], own: Iterable[OwnScore]) -> tuple[Field, ...]:
    """Where these can change the built-in scores, the GM's own follow."""
    at = max((place for place, each in enumerate(fields, 1) if each.key in NAMES), default=0)
    added = (Number(each.id, each.label, least=-99, most=99) for each in own)
    return (*fields[:at], *added, *fields[at:]) if at else fields


NAME = Words("name", _("Name"), required=True)
TEXT = Words("text", _("Description"), long=True)
DAMAGED = Number(DAMAGE, phrase("enclave.damage", "Buildings damaged")(), most=9)
CARD_EFFECTS = (*amounts(*NAMES), DAMAGED)
BUILDING_EFFECTS: tuple[Field, ...] = (
    *amounts("food", "fuel", "dice", "madness", "defence", "storage"),
    *(Flag(key, name) for key, name in FACILITIES.items()),
)
REWARDS = amounts("dice", "food", "fuel", "population", "reserve", "madness", "defence", "threat")
COST = Number("cost", phrase("enclave.cost", "Cost in resource dice")(), 2, least=1, most=20)
ITEM = Words("item", _("An item brought back"))
MACHINE = Words("machine", _("An incomplete machine brought back"))
SETBACKS = ("madness", "threat", "food", "fuel")

OWN_SCORE_FIELDS: tuple[Field, ...] = (
    NAME,
    Words("text", _("Note"), help=_("Everyone reads it under the score.")),
    Number(
        "start",
        _("Starts at"),
        most=HIGHEST,
        help=_("Once it is added, Edit on the enclave's page sets its value."),
    ),
    Number("maximum", _("Maximum"), most=HIGHEST, help=_("0 for none.")),
    Number(
        "change",
        _("Change at each harvest"),
        least=-99,
        most=99,
        help=_("Such as −1. Cards, buildings and side events can change it too."),
    ),
)
CARD_FIELDS: tuple[Field, ...] = (NAME, TEXT, *CARD_EFFECTS)
PLAN_FIELDS: tuple[Field, ...] = (NAME, TEXT, COST, *BUILDING_EFFECTS)
SIDE_EVENT_FIELDS: tuple[Field, ...] = (
    NAME,
    TEXT,
    Flag("expedition", _("An expedition"), help=_("Setting out costs 1 fuel.")),
    *REWARDS,
    ITEM,
    MACHINE,
    Pick(
        "setback",
        _("A failure worsens by 1"),
        (("", _("Nothing")), *((key, NAMES[key]) for key in SETBACKS)),
    ),
)
