"""The house content with one campaign's edits. An edit keeps only the values that it changed."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from rules.core.text import STOCK_NAMES, Text, _
from rules.enclave import pieces
from rules.enclave.pieces import Card, Piece, Plan, SideEvent
from rules.enclave.state import OwnScore
from rules.engine import content
from rules.engine.fields import Field, defaults
from rules.engine.packs import ContentPack
from rules.files.folding import fold

SUITS, RANKS = 4, 12
MOST_SCORES = 12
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
SCORES = Kind("scores", _("Scores of your own"), Piece, pieces.OWN_SCORE_FIELDS, ())
# Scores are copied first, since the rest name them.
KINDS = {each.key: each for each in (SCORES, BUILDINGS, OUTINGS, CARDS)}


def own_scores(edits: Edits, out_of_play_too: bool = False) -> tuple[OwnScore, ...]:
    return tuple(
        convert(values | {"id": key}, OwnScore)
        for key, values in SCORES.values(edits).items()
        if out_of_play_too or not values[HIDDEN]
    )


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


def next_key(kind: str, edited: Mapping[str, Any], salt: str) -> str:
    """A building may still name a score that was undone, so no later score takes its key."""
    key = f"{OWN}{1 + sum(key.startswith(OWN) for key in edited)}"
    return f"{key}-{salt}" if kind == SCORES.key else key


def packs(edits: Edits) -> list[ContentPack]:
    """An edited piece of the house's counts as the GM's own.

    A score's column goes by its name, which is all that another campaign knows it by.
    """
    found, scores = [], own_scores(edits)
    columns = {each.id: each.name for each in scores}
    for kind in KINDS.values():
        every, edited = kind.values(edits), edits.get(kind.key, {})
        own = [
            v for key, v in every.items() if edited.get(key, {}).keys() - {HIDDEN} and not v[HIDDEN]
        ]
        untouched = [v for key, v in every.items() if not edited.get(key, {}).keys() - {HIDDEN}]
        house = not untouched or not all(each[HIDDEN] for each in untouched)
        fields = pieces.with_own(kind.fields, scores)
        rows = [{columns.get(f.key, f.key): v.get(f.key, f.default) for f in fields} for v in own]
        fields = tuple(replace(each, key=columns.get(each.key, each.key)) for each in fields)
        found.append(ContentPack(kind.key, kind.title, fields, rows, house, bool(kind.house)))
    return found


def shelved(edits: Edits, key: str, rows: list[dict[str, Any]], house: bool, salt: str) -> Edits:
    kind, edited = KINDS[key], {k: dict(v) for k, v in edits.get(key, {}).items()}
    places = {fold(values["name"]): place for place, values in kind.values(edits).items()}
    ids = {each.name: each.id for each in own_scores(edits) if kind is not SCORES}
    for row in rows:
        place = places.get(fold(row["name"])) or next_key(key, edited, salt)
        values = {ids.get(column, column): value for column, value in row.items()}
        edited[place] = edited.get(place, {}) | values | {HIDDEN: False}
    if house != next(each.house for each in packs(edits) if each.key == key):
        for piece in kind.house:
            if not edited.get(piece.id, {}).keys() - {HIDDEN}:
                edited[piece.id] = {HIDDEN: True}
                if house:
                    del edited[piece.id]
    return {**edits, key: edited}


HOUSE = library({})
