"""The house content with one campaign's edits. An edit keeps only the values that it changed."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from rules.core.text import STOCK_NAMES, Text, _
from rules.enclave import pieces
from rules.enclave.pieces import Card, Piece, Plan, SideEvent
from rules.engine import content
from rules.engine.fields import Field, defaults
from rules.engine.packs import ContentPack
from rules.files.folding import fold

SUITS, RANKS = 4, 12
HIDDEN = "hidden"
OWN = "own-"
DECK = content.rows("rules.enclave", "cards", Card)
PLANS = content.rows("rules.enclave", "plans", Plan)
SIDE_EVENTS = content.rows("rules.enclave", "side_events", SideEvent)
STOCK_NAMES.update(each.item for each in SIDE_EVENTS if each.item)
# {kind: {id: {field: value}}}
Edits = Mapping[str, Mapping[str, Mapping[str, Any]]]


class Kind(Struct, frozen=True):
    key: str
    title: Text
    shape: type[Piece]
    fields: tuple[Field, ...]
    house: tuple[Piece, ...]

    def values(self, edits: Edits) -> dict[str, dict[str, Any]]:
        """Every piece as the values of its fields, the GM's own last."""
        blank = defaults(self.fields) | {HIDDEN: False}
        found = {
            each.id: blank | {k: v for k, v in (asdict(each) | each.effects).items() if k in blank}
            for each in self.house
        }
        edited = edits.get(self.key, {})
        for key in sorted(edited, key=lambda key: (len(key), key)):
            found[key] = found.get(key, blank) | dict(edited[key])
        return found

    def piece(self, key: str, values: Mapping[str, Any]) -> Any:
        own = {name: values[name] for name in self.shape.__struct_fields__ if name in values}
        effects = {k: int(v) for k, v in values.items() if v and k not in own and k != HIDDEN}
        return self.shape(id=key, effects=effects, **own)

    def in_play(self, edits: Edits) -> dict[str, Any]:
        every = self.values(edits).items()
        return {key: self.piece(key, values) for key, values in every if not values[HIDDEN]}


CARDS = Kind("cards", _("Event cards"), Card, pieces.CARD_FIELDS, DECK)
BUILDINGS = Kind("buildings", _("Buildings"), Plan, pieces.PLAN_FIELDS, PLANS)
OUTINGS = Kind("side-events", _("Side events"), SideEvent, pieces.SIDE_EVENT_FIELDS, SIDE_EVENTS)
KINDS = {each.key: each for each in (BUILDINGS, OUTINGS, CARDS)}


class Library(Struct, frozen=True):
    # A card for every roll of the d4 and the d12, or none at all.
    deck: tuple[Card, ...]
    plans: dict[str, Plan]
    side_events: dict[str, SideEvent]


def library(edits: Edits) -> Library:
    """The GM's own cards push out the first of the house's, and a short deck repeats."""
    cards = list(CARDS.in_play(edits).values())[-SUITS * RANKS :]
    deck = tuple(islice(cycle(cards), SUITS * RANKS))
    return Library(deck, BUILDINGS.in_play(edits), OUTINGS.in_play(edits))


def card_number(position: int) -> str:
    return f"{position // RANKS + 1}–{position % RANKS + 1}"


def next_key(edited: Mapping[str, Any]) -> str:
    return f"{OWN}{1 + sum(key.startswith(OWN) for key in edited)}"


def packs(edits: Edits) -> list[ContentPack]:
    """An edited piece of the house's counts as the GM's own."""
    found = []
    for kind in KINDS.values():
        every, edited = kind.values(edits), edits.get(kind.key, {})
        own = [
            v for key, v in every.items() if edited.get(key, {}).keys() - {HIDDEN} and not v[HIDDEN]
        ]
        untouched = [v for key, v in every.items() if not edited.get(key, {}).keys() - {HIDDEN}]
        house = not untouched or not all(each[HIDDEN] for each in untouched)
        found.append(ContentPack(kind.key, kind.title, kind.fields, own, house))
    return found


def shelved(edits: Edits, key: str, rows: list[dict[str, Any]], house: bool) -> Edits:
    kind, edited = KINDS[key], {k: dict(v) for k, v in edits.get(key, {}).items()}
    places = {fold(values["name"]): place for place, values in kind.values(edits).items()}
    for row in rows:
        place = places.get(fold(row["name"])) or next_key(edited)
        edited[place] = edited.get(place, {}) | row | {HIDDEN: False}
    if house != next(each.house for each in packs(edits) if each.key == key):
        for piece in kind.house:
            if not edited.get(piece.id, {}).keys() - {HIDDEN}:
                edited[piece.id] = {HIDDEN: True}
                if house:
                    del edited[piece.id]
    return {**edits, key: edited}


HOUSE = library({})
