"""The shape of every JSON field in an archive. A ruleset's own state is checked once loaded."""

from typing import Any, Literal

from msgspec import Struct

from chronicle.models import InlineRoll
from rules.core.events import Event
from rules.core.text import Text
from rules.dice.sources import Drawn
from rules.enclave.harvest import Losses
from rules.enclave.pieces import Card, SideEvent
from rules.enclave.state import Scores
from rules.enclave.works import Work
from rules.engine.actions import Command
from rules.engine.design import Design
from rules.engine.fields import Value
from rules.forecasts.enclave import Outlook

State = dict[str, Any]


class Item(Struct):
    name: str
    quantity: int
    note: str


class DrawnCard(Card, frozen=True):
    number: str
    moved: dict[str, int]
    damaged: list[str]


class Story(Struct):
    name: str
    text: str
    secret: bool
    told: bool


class Forecast(Struct):
    figures: Outlook
    after: int
    players: int


class Halt(Struct):
    command: Command
    drawn: list[Drawn]
    victim: str
    why: str


class Enemy(Struct):
    name: str
    secret: bool
    figures_shown: bool
    notes: str
    inventory: dict[str, Item]
    counters: dict[str, int]
    state: State
    design: Design | None = None


class Place(Struct):
    kind: Literal["ship", "character"]
    uid: str
    values: Enemy | None


SHEET = {"inventory": dict[str, Item], "counters": dict[str, int]}
SHAPES: dict[str, dict[str, Any]] = {
    "campaigns.campaign": {
        "rulesets": list[str],
        "options": dict[str, dict[str, Value]],
        "worlds": dict[str, State],
    },
    "campaigns.character": SHEET | {"state": dict[str, State]},
    "campaigns.checkrequest": {"label": Text, "why": list[Text]},
    "campaigns.petition": {"terms": State, "label": Text, "details": list[Text]},
    "campaigns.entry": {"events": list[Event]},
    "campaigns.change": {"path": list[str], "before": list[Any], "after": list[Any]},
    "campaigns.ledgerline": {"label": Text},
    "ships.owndesign": {"details": Design},
    "ships.ship": SHEET | {"design": Design, "state": State, "renovations": list[Text]},
    "ships.order": {"design": Design},
    "enclave.enclave": {
        "state": Scores,
        "edits": dict[str, dict[str, dict[str, Value]]],
        "card": DrawnCard,
        "story": Story,
        "forecast": Forecast,
        "losses": Losses,
    },
    "enclave.building": {"effects": dict[str, int], "renovations": list[str]},
    "enclave.harvest": {
        "rolled": dict[str, list[str]],
        "finished": dict[str, str],
        "kept": list[Drawn],
        "before": dict[str, int],
        "after": dict[str, int],
    },
    "enclave.workorder": {"details": Work},
    "enclave.outing": {"details": SideEvent, "goers": list[str]},
    "combat.combat": {
        "state": State,
        "setup": State,
        "result": Text,
        "halt": Halt,
        "lineup": list[Place],
        "waiting_for": list[str],
        "missed": list[str],
    },
    "combat.intent": {"inputs": dict[str, str], "label": Text},
    "chronicle.part": {"cast": list[str]},
    "chronicle.post": {"rolls": list[InlineRoll], "whispered_to": list[str]},
    "combat.combatant": {"prepared": State},
    "combat.pendingroll": {"command": Command, "drawn": list[Drawn]},
}
