"""Edits to the values that a ruleset describes."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.events import EVERYONE, Note
from rules.core.text import Param, phrase
from rules.engine.fields import Field, Flag, Pick

CHANGED = phrase("edit.changed", "{what}: {before} → {after}")
YES = phrase("edit.yes", "yes")()
NO = phrase("edit.no", "no")()


def shown(field: Field, value: Any) -> Param:
    if isinstance(field, Pick):
        return dict(field.choices).get(value, value)
    if isinstance(field, Flag):
        return YES if value else NO
    return value if isinstance(value, int) else str(value) or "—"


def notes(
    fields: Iterable[Field],
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    audience: str = EVERYONE,
) -> list[Note]:
    found = []
    for field in fields:
        old, new = before.get(field.key, field.default), after.get(field.key, field.default)
        if old != new:
            text = CHANGED(what=field.label, before=shown(field, old), after=shown(field, new))
            found.append(Note(text, audience))
    return found
