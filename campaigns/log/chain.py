"""What an undo must take with it: the later entries that stand on the one undone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast

from campaigns.log.changes import Path, overlap
from campaigns.models import Campaign, Change, Entry, LedgerLine
from rules.core.text import Refusal, _

Kind = Change.Kind
# A rewind holds the database's write lock, which on SQLite is the whole site's.
MOST_ENTRIES = 1000


class Step(NamedTuple):
    """A change without its values, which are most of its weight."""

    entry: int
    number: int
    row: str
    kind: str
    path: Path

    def stands_on(self, earlier: "Step") -> bool:
        if self.number <= earlier.number:
            return False
        if earlier.kind == Kind.CREATED:
            return True
        return self.kind == earlier.kind != Kind.USES and overlap(self.path, earlier.path)


def steps(changes: QuerySet[Change]) -> Iterator[Step]:
    columns = changes.values_list("entry", "entry__number", "row", "kind", "path")
    return map(Step._make, columns.iterator())


def earliest(found: Iterable[Step]) -> dict[str, list[Step]]:
    """By row. Whatever stands on a later change to the same path stands on the first too."""
    first = {
        (each.row, each.kind, *each.path): each
        for each in sorted(found, key=lambda each: -each.number)
    }
    by_row = defaultdict(list)
    for each in first.values():
        by_row[each.row].append(each)
    return by_row


def ids_in(value: Any) -> set[str]:
    if isinstance(value, list):
        return {each for inner in value for each in ids_in(inner)}
    if not isinstance(value, dict):
        return set()
    own = {value["id"]} if isinstance(value.get("id"), str) else set()
    return own | ids_in(list(value.values()))


def mentioning(campaign: Campaign, entries: list[int], later: QuerySet[Entry]) -> Iterable[int]:
    """Places and the GM's own content are no rows: other state refers to them by their ids."""
    made = Change.objects.filter(entry__in=entries, row=campaign.uid, path__0="worlds")
    mentions = Q()
    for number, before, after in made.values_list("entry__number", "before", "after"):
        for each in ids_in(after) - ids_in(before):
            mentions |= Q(text__contains=f'"{each}"', entry__number__gt=number)
    if not mentions:
        return ()
    changes = Change.objects.filter(entry__in=later).alias(text=Cast("after", TextField()))
    return changes.filter(mentions).values_list("entry", flat=True)


def chain(entry: Entry) -> list[Entry]:
    """The entry and every later one that must go with it, latest first."""
    campaign = entry.campaign
    standing = Entry.of(campaign).filter(number__gt=entry.number, undoable=True, undone_by=None)
    # By row: its later changes that belong to no entry found so far.
    later: dict[str, list[Step]] = {}
    found, waiting = {entry.pk}, [entry.pk]

    def take(pk: int) -> None:
        if pk not in found:
            found.add(pk)
            waiting.append(pk)
        if len(found) > MOST_ENTRIES:
            reason = _(
                "More than {most} later entries stand on that. Rewind to a later one first.",
                most=MOST_ENTRIES - 1,
            )
            raise Refusal(reason)

    while waiting:
        taken, waiting = waiting, []
        for row, own in earliest(steps(Change.objects.filter(entry__in=taken))).items():
            on_row = Change.objects.filter(row=row, entry__in=standing)
            candidates, later[row] = later.get(row, steps(on_row)), []
            for each in candidates:
                if each.entry in found or any(map(each.stands_on, own)):
                    take(each.entry)
                else:
                    later[row].append(each)
        for pk in mentioning(campaign, taken, standing):
            take(pk)
        if not waiting and overdrawn(campaign, found):
            # Credits that came in have been spent, so the latest spending goes too.
            spending = standing.filter(ledger__amount__lt=0).exclude(pk__in=found)
            for pk in spending.order_by("-number").values_list("pk", flat=True)[:1]:
                take(pk)
    return list(Entry.objects.filter(pk__in=found).order_by("-number"))


def overdrawn(campaign: Campaign, entries: Collection[int]) -> bool:
    taken_back = LedgerLine.objects.filter(entry__in=entries).aggregate(sum=Sum("amount"))["sum"]
    return bool((taken_back or 0) > campaign.credits)
