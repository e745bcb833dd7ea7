"""Undo: a new entry that puts the earlier values back."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.apps import apps
from django.shortcuts import get_object_or_404

from campaigns.log.chain import chain
from campaigns.log.changes import from_log, put, to_log
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Change, Entry, LedgerLine, Member, Tracked, log
from rules.core.events import Event
from rules.core.text import Refusal, _, phrase

Kind = Change.Kind
UNDOES = phrase("log.undo", "{who} undoes: {what}")
REVERSED = phrase("ledger.undone", "Undone: {what}")


def check_undoable(entry: Entry) -> None:
    if entry.undone_by_id:
        raise Refusal(_("That has been undone already."))
    if not entry.undoable or not entry.events:
        raise Refusal(_("That cannot be undone."))
    if entry.schema < log.OLDEST_UNDOABLE:
        raise Refusal(_("That was done before an upgrade that undo cannot cross."))
    gone = {each.uid: each for each in Member.of(entry.campaign).exclude(removed=None)}
    for before in entry.changes.values_list("before", flat=True) if gone else ():
        if before and (member := gone.get(str(before[0]))):
            raise Refusal(_("{member} is no longer in the campaign.", member=member.named))


@gm_operation
def undo(op: Operation, uid: str, along_with: Collection[str] = (), reason: str = "") -> None:
    """`along_with` holds the later entries that the GM has seen and agreed to undo too."""
    entry = get_object_or_404(Entry.of(op.campaign), uid=uid)
    check_undoable(entry)
    entries = chain(entry)
    for later in entries[:-1]:
        if later.uid not in along_with:
            what = later.events[0].text if later.events else _("a later change")
            raise Refusal(_("Something later stands on it: {what}", what=what))

    restore(op, entries)
    # Refunds first, so that the balance never dips below 0 on the way.
    for line in LedgerLine.objects.filter(entry__in=entries).order_by("amount"):
        op.book(-line.amount, REVERSED(what=line.label))
    op.undone = entries
    op.entry.undoable, op.entry.topic, op.entry.reason = False, entry.topic, reason
    first = entry.events[0]
    text = UNDOES(who=op.who, what=first.text)
    op.events.insert(0, Event(text, audience=first.audience, about=first.subjects))


def restore(op: Operation, entries: list[Entry]) -> None:
    rows: dict[str, Tracked] = {}
    values: dict[str, dict[str, Any]] = defaultdict(dict)
    changes = Change.objects.filter(entry__in=entries).exclude(kind=Kind.USES).defer("after")
    for change in changes.order_by("-entry__number", "-pk"):
        if change.row not in rows:
            rows[change.row] = apps.get_model(change.model).of(op.campaign).get(uid=change.row)
        row, restored = rows[change.row], values[change.row]
        if change.kind == Kind.CREATED:
            restored["archived"] = True
        elif change.kind == Kind.SET:
            name, *keys = change.path
            now = restored[name] if name in restored else to_log(getattr(row, name))
            restored[name] = put(now, keys, change.before)
    # Rows leave before others return, so that no two ever hold one place.
    for uid in sorted(rows, key=lambda uid: not values[uid].get("archived")):
        row, logged = rows[uid], values[uid].items()
        op.update(row, **{name: from_log(op.campaign, row, name, each) for name, each in logged})
    for uid, row in rows.items():
        for counter in row.turn_counters:
            op.advance(row, counter)
            op.touched.append(row)
        op.update(row, **row.after_undo(set(values[uid])))
