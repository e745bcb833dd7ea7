"""Undo: a new entry that puts the earlier values back."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.apps import apps
from django.db.models import Sum
from django.shortcuts import get_object_or_404

from campaigns.log.changes import from_log, overlap, put
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign, Change, Entry, LedgerLine, Tracked, log
from rules.events import Event
from rules.text import Refusal, _, phrase

Kind = Change.Kind
UNDOES = phrase("log.undo", "{who} undoes: {what}")
REVERSED = phrase("ledger.undone", "Undone: {what}")


def stands_on(later: Change, earlier: Change) -> bool:
    if later.entry.number <= earlier.entry.number:
        return False
    if earlier.kind == Kind.CREATED:
        return True
    return later.kind == earlier.kind != Kind.USES and overlap(later.path, earlier.path)


def chain(entry: Entry) -> list[Entry]:
    """The entry and every later one that must go with it, latest first."""
    standing = Entry.of(entry.campaign).filter(
        number__gt=entry.number, undoable=True, undone_by=None
    )
    later: dict[str, list[Change]] = defaultdict(list)
    found, waiting = {entry.pk: entry}, [entry]
    while waiting:
        changes = list(Change.objects.filter(entry__in=waiting).select_related("entry"))
        rows = {change.row for change in changes} - later.keys()
        for each in Change.objects.filter(row__in=rows, entry__in=standing).select_related("entry"):
            later[each.row].append(each)
        waiting = []
        for change in changes:
            for each in later[change.row]:
                if each.entry_id not in found and stands_on(each, change):
                    found[each.entry_id] = each.entry
                    waiting.append(each.entry)
            later[change.row] = [each for each in later[change.row] if each.entry_id not in found]
        if not waiting and overdrawn(entry.campaign, found):
            # Credits that came in have been spent, so the latest spending goes too.
            spending = standing.filter(ledger__amount__lt=0).exclude(pk__in=found)
            waiting = list(spending.order_by("-number")[:1])
            found |= {each.pk: each for each in waiting}
    return sorted(found.values(), key=lambda each: -each.number)


def overdrawn(campaign: Campaign, entries: Collection[int]) -> bool:
    taken_back = LedgerLine.objects.filter(entry__in=entries).aggregate(sum=Sum("amount"))["sum"]
    return bool((taken_back or 0) > campaign.credits)


def check_undoable(entry: Entry) -> None:
    if entry.undone_by_id:
        raise Refusal(_("That has been undone already."))
    if not entry.undoable or not entry.story:
        raise Refusal(_("That cannot be undone."))
    if entry.schema < log.OLDEST_UNDOABLE:
        raise Refusal(_("That was done before an upgrade that undo cannot cross."))


@gm_operation
def undo(op: Operation, uid: str, along_with: Collection[str] = (), reason: str = "") -> None:
    """`along_with` holds the later entries that the GM has seen and agreed to undo too."""
    entry = get_object_or_404(Entry.of(op.campaign), uid=uid)
    check_undoable(entry)
    entries = chain(entry)
    for later in entries[:-1]:
        if later.uid not in along_with:
            what = later.story[0].text if later.story else _("a later change")
            raise Refusal(_("Something later stands on it: {what}", what=what))

    restore(op, entries)
    # Refunds first, so that the balance never dips below 0 on the way.
    for line in LedgerLine.objects.filter(entry__in=entries).order_by("amount"):
        op.credit(-line.amount, REVERSED(what=line.text))
    op.undone = entries
    op.entry.undoable, op.entry.topic, op.entry.reason = False, entry.topic, reason
    first = entry.story[0]
    text = UNDOES(who=op.who, what=first.text)
    op.events.insert(0, Event(text, audience=first.audience, about=first.subjects))


def restore(op: Operation, entries: list[Entry]) -> None:
    rows: dict[str, Tracked] = {}
    values: dict[str, dict[str, Any]] = defaultdict(dict)
    changes = Change.objects.filter(entry__in=entries).exclude(kind=Kind.USES)
    for change in changes.order_by("-entry__number", "-pk"):
        if change.row not in rows:
            rows[change.row] = apps.get_model(change.model).of(op.campaign).get(uid=change.row)
        row, restored = rows[change.row], values[change.row]
        if change.kind == Kind.CREATED:
            restored["archived"] = True
        elif change.kind == Kind.SET:
            name, *keys = change.path
            value = put(restored.get(name, getattr(row, name)), keys, change.before)
            restored[name] = from_log(op.campaign, row, name, value)
    # Rows leave before others return, so that no two ever hold one place.
    for uid in sorted(rows, key=lambda uid: not values[uid].get("archived")):
        op.update(rows[uid], **values[uid])
    for uid, row in rows.items():
        row.after_undo(op, set(values[uid]))
