"""Arcs, chapters and scenes, and the GM's notes."""

from typing import Any

from campaigns import access
from campaigns.log.write import Operation, gm_operation
from chronicle.models import Note, Part
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, _, phrase

MOST_PARTS = 2000
MOST_NOTES = 1000
WITHIN = {Part.Kind.ARC: (), Part.Kind.CHAPTER: ("arc",), Part.Kind.SCENE: ("arc", "chapter")}
BEGINS = phrase("chronicle.begins", "{title} begins")
CHANGED = phrase("chronicle.changed", "{who} changes {title}")
CLOSES = phrase("chronicle.closes", "{title} is over")
REMOVES = phrase("chronicle.removed", "{who} removes {title}")
NOTED = phrase("chronicle.noted", "{who} writes a note: {title}")
REVEALS = phrase("chronicle.revealed", "{who} reveals {title}")


def audience(part: Part) -> str:
    return " ".join(sorted(part.players)) or GM if part.private else EVERYONE


def placed(op: Operation, kind: str, values: dict[str, Any]) -> dict[str, Any]:
    if "parent" not in values:
        return values
    parent = access.fetch(op, Part, values["parent"]) if values["parent"] else None
    if parent and parent.kind not in WITHIN[Part.Kind(kind)]:
        raise Refusal(_("It cannot be part of that."), "parent")
    return values | {"parent": parent}


@gm_operation
def begin(op: Operation, /, kind: str, **values: Any) -> str:
    if Part.standing(op.campaign).count() >= MOST_PARTS:
        raise Refusal(_("A chronicle has at most {most} parts.", most=MOST_PARTS))
    part = op.create(Part, kind=kind, **placed(op, kind, values))
    op.entry.topic = part.uid
    op.tell(BEGINS(title=part.title), audience=audience(part))
    return part.uid


@gm_operation
def change(op: Operation, /, uid: str, **changed: Any) -> None:
    part = access.fetch(op, Part, uid)
    op.entry.topic = uid
    op.update(part, **placed(op, part.kind, changed))
    if op.touched:
        wording = CLOSES if changed.get("closed") else CHANGED
        op.tell(wording(who=op.who, title=part.title), audience=audience(part))


@gm_operation
def remove(op: Operation, uid: str) -> None:
    part = access.fetch(op, Part, uid)
    for child in Part.standing(op.campaign).filter(parent=part):
        op.update(child, parent=part.parent)
    op.archive(part)
    op.tell(REMOVES(who=op.who, title=part.title), audience=GM)


@gm_operation
def write_note(op: Operation, /, uid: str, **values: Any) -> str:
    """With no uid it is a new one."""
    was_secret = True
    if uid:
        note = access.fetch(op, Note, uid)
        was_secret = note.secret
        op.update(note, **values)
    elif Note.standing(op.campaign).count() >= MOST_NOTES:
        raise Refusal(_("A campaign has at most {most} notes.", most=MOST_NOTES))
    else:
        note = op.create(Note, **values)
    if was_secret and not note.secret:
        op.tell(REVEALS(who=op.who, title=note.title))
    elif op.touched:
        op.tell(NOTED(who=op.who, title=note.title), audience=GM)
    return note.uid


@gm_operation
def remove_note(op: Operation, uid: str) -> None:
    op.archive(note := access.fetch(op, Note, uid))
    op.tell(REMOVES(who=op.who, title=note.title), audience=GM)
