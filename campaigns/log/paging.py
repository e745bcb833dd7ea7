"""Reading the log a page at a time. The latest page is kept, and extended as entries come."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign, Change, Entry
from campaigns.state.versions import Version, committed

PAGE = 30
BATCH = PAGE + 5
# An entry keeps its line for this many readers.
MOST_READERS = 24
COLUMNS = ("uid", "number", "created", "reach", "topic", "undoable", "undone_by")
READY_MADE: dict[str, Any] = {
    "encoded": Cast("events", TextField()),
    "author": F("member__name"),
    "author_uid": F("member__uid"),
}
OF_THE_UNDONE: dict[str, Any] = {
    "undone_because": F("undone_by__reason"),
    "undoing": Cast("undone_by__events", TextField()),
}


@cache
def newest() -> QuerySet[Entry]:
    """Built once, which is a third of a small query's time."""
    return Entry.objects.only(*COLUMNS).annotate(**READY_MADE).order_by("-number")


def about(campaign: Campaign, uid: str) -> QuerySet[Entry]:
    """The entries that changed one row, or built on it."""
    # Not those that only mention it, as a sealed order does its target.
    changes = Change.objects.filter(row=uid, entry__campaign=campaign.pk).exclude(model="")
    # Were the campaign named out here, SQLite would read its whole log to have them in order.
    return Entry.objects.filter(pk__in=changes.values("entry"))


class Strand(NamedTuple):
    """The part of a log that a page follows. With neither of these, all of it."""

    topic: str = ""
    # An entry's events have one of these as a key or a value.
    marks: tuple[str, ...] = ()

    def among(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        if self.marks:
            holds = Q(*(Q(source__contains=f'"{each}"') for each in self.marks), _connector=Q.OR)
            entries = entries.alias(source=READY_MADE["encoded"]).filter(holds)
        return entries.filter(topic=self.topic) if self.topic else entries

    def has(self, entry: Entry) -> bool:
        marked = not self.marks or any(f'"{each}"' in entry.encoded for each in self.marks)
        return marked and self.topic in ("", entry.topic)


def readable(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    told = entries.exclude(reach=Entry.Reach.NOBODY)
    return told.only(*COLUMNS).annotate(**READY_MADE, **OF_THE_UNDONE).order_by("-number")


class Tail(NamedTuple):
    revision: int
    stamp: str
    entries: list[Entry]


TAILS = LRUCache[tuple[int, Strand], Tail](
    48 * 2**20, lambda tail: 500 + sum(3000 + 4 * len(each.encoded) for each in tail.entries)
)
LOCK = threading.Lock()


def keep(key: tuple[int, Strand], tail: Tail) -> None:
    if TAILS.getsizeof(tail) < TAILS.maxsize / 8:
        TAILS[key] = tail


def extended(tail: Tail, now: Version, strand: Strand) -> list[Entry] | None:
    """None after an undo, which changes entries that are in it already."""
    if not now.may_follow(tail.revision, tail.stamp):
        return None
    since = list(
        newest().filter(campaign=now.campaign, number__range=(tail.revision, now.revision))
    )
    new = [each for each in since if each.number > tail.revision]
    if not committed(tail.stamp, (each.uid for each in since)) or not all(e.undoable for e in new):
        return None
    told = [each for each in new if each.reach and strand.has(each)]
    return [*told, *tail.entries][:BATCH]


def append(entry: Entry, earlier: str, stamp: str) -> None:
    """The process that wrote an entry need not read it back. The stamps are before and after."""
    light = Entry(**{name: getattr(entry, name) for name in COLUMNS})
    light.__dict__.update({name: getattr(entry, name) for name in READY_MADE})
    for strand in {Strand(), Strand(entry.topic)}:
        with LOCK:
            if (tail := TAILS.get((entry.campaign_id, strand))) and tail.stamp == earlier:
                entries = [light, *tail.entries][:BATCH] if entry.reach else tail.entries
                keep((entry.campaign_id, strand), Tail(entry.number, stamp, entries))


def latest_on(campaign: Campaign, strand: Strand) -> list[Entry]:
    now, key = campaign.state.version, (campaign.pk, strand)
    with LOCK:
        tail = TAILS.get(key)
    if tail and (tail.revision, tail.stamp) == (now.revision, now.stamp):
        return tail.entries
    if (entries := extended(tail, now, strand) if tail else None) is None:
        so_far = Entry.of(campaign).filter(number__lte=now.revision)
        entries = list(readable(strand.among(so_far))[:BATCH])
    with LOCK:
        keep(key, Tail(now.revision, now.stamp, entries))
    return entries


class Pages:
    """Entries, latest first, fetched as readers need them and then shared between readers."""

    def __init__(self, entries: QuerySet[Entry], latest: list[Entry] | None = None) -> None:
        self.entries = entries
        latest = list(readable(entries)[:BATCH] if latest is None else latest)
        theirs = [each for each in latest if each.reach == Entry.Reach.PLAYERS]
        self.loaded = {True: latest, False: theirs}
        self.exhausted = {True, False} if len(latest) < BATCH else set()

    @classmethod
    def on(cls, campaign: Campaign, strand: Strand) -> "Pages":
        return cls(strand.among(Entry.of(campaign)), latest_on(campaign, strand))

    def walk(self, gm: bool) -> Iterator[Entry]:
        loaded = self.loaded[gm]
        yield from list(loaded)
        while gm not in self.exhausted:
            entries = self.entries if gm else self.entries.filter(reach=Entry.Reach.PLAYERS)
            if loaded:
                entries = entries.filter(number__lt=loaded[-1].number)
            batch = list(readable(entries)[:BATCH])
            loaded += batch
            if len(batch) < BATCH:
                self.exhausted.add(gm)
            yield from batch
