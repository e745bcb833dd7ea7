"""The scores with the buildings counted in, and the notes that account for each change."""

from collections.abc import Iterable

from rules.core.events import Event, Note
from rules.core.text import Text, phrase
from rules.enclave.state import CHANGE, NAMES, Settlement

WITH_BUILDINGS = phrase("enclave.change.buildings", "{score} with buildings {before} → {after}")
KEYS = {name.key: key for key, name in NAMES.items()}


def totals(settlement: Settlement) -> dict[str, int]:
    return settlement.values | {"defence": settlement.defence, "storage": settlement.storage}


def by_buildings(before: Settlement, after: Settlement) -> list[Note]:
    """What a building that starts, stops or is bettered does to the totals."""
    notes = []
    for key in ("defence", "storage"):
        total = getattr(after, key)
        without = getattr(before, key) + getattr(after.scores, key) - getattr(before.scores, key)
        if total != without:
            notes.append(Note(WITH_BUILDINGS(score=NAMES[key], before=without, after=total)))
    return notes


def unexplained(
    before: dict[str, int], after: dict[str, int], events: Iterable[Event]
) -> dict[str, int]:
    """How far each total has moved beyond what these events note."""
    left = {key: after[key] - before[key] for key in after}
    for text in (text for event in events for text in event.texts()):
        if text.key in (CHANGE.key, WITH_BUILDINGS.key):
            score, old, new = (text.params[each] for each in ("score", "before", "after"))
            assert isinstance(old, int)
            assert isinstance(new, int)
            assert isinstance(score, Text)
            key = KEYS.get(score.key) or str(score.params["key"])
            if key in left:
                left[key] -= new - old
    return left
