"""What has happened, gathered from the log: to one entry, or for the timeline.

Nothing is stored. A process reads through a campaign's log once, for the few lines that count, and
from then on only what is new.
"""

import re
import threading
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import msgspec
from cachetools import LRUCache
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.log import lines
from campaigns.models import Campaign, Change, Entry, Member
from campaigns.secrecy import secrets_of
from rules.core.events import Event
from rules.core.text import Mention, Name
from world import people
from world.models import Article, key_of

# The keys of the phrases that are on the timeline, and of those that only their subjects gather.
MILESTONES: list[str] = []
TRACES: list[str] = []
TIMELINE = "*"
BATCH = 40


class Happening(NamedTuple):
    hour: int
    html: str


@dataclass(frozen=True)
class Trail:
    # The last line that was read.
    revision: int = 0
    last: str = ""
    # The numbers of the lines that concern each subject.
    numbers: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # Each line that moved the clock, and where to.
    clock: tuple[tuple[int, int], ...] = ((0, 0),)

    def hour_of(self, number: int) -> int:
        return self.clock[bisect_right(self.clock, number, key=lambda pair: pair[0]) - 1][1]


TRAILS = LRUCache[int, Trail](
    16 * 2**20, lambda trail: 500 + sum(150 + 40 * len(each) for each in trail.numbers.values())
)
LOCK = threading.Lock()


def subjects(event: Event) -> set[str]:
    """Older lines name places and people without saying which, so those go by the name."""
    if event.text.key not in MILESTONES and event.text.key not in TRACES:
        return set()
    found = {TIMELINE} if event.text.key in MILESTONES else set()
    for part in event.text.walk():
        if isinstance(part, Mention):
            found.add(part.to)
        elif isinstance(part, Name):
            found.add(part.id or f"={key_of(part.name)}")
    return found


def dated(moves: QuerySet[Change]) -> tuple[tuple[int, int], ...]:
    """Read afresh each time, so that undoing a clock that was set back restores the dates."""
    standing = moves.filter(entry__undone_by=None).order_by("entry__number", "pk")
    hours = [(0, 0)]
    for number, (hour,) in standing.values_list("entry__number", "after"):
        # When it is put back, so are the lines from the days that never were.
        if hour < hours[-1][1]:
            hours = [(line, min(hour, then)) for line, then in hours]
        hours.append((number, hour))
    return tuple(hours)


def extended(trail: Trail, campaign: Campaign, revision: int) -> Trail:
    span = (trail.revision, revision)
    since = Entry.of(campaign).filter(number__gt=span[0], number__lte=span[1])
    keys = "|".join(map(re.escape, MILESTONES + TRACES))
    told = since.annotate(raw=Cast("events", TextField())).order_by("number")
    found = told.filter(raw__regex=f'"({keys})"')
    fresh: dict[str, list[int]] = {}
    for number, events in found.values_list("number", "raw").iterator(500):
        for each in set[str]().union(*map(subjects, msgspec.json.decode(events, type=list[Event]))):
            fresh.setdefault(each, []).append(number)
    moves = Change.objects.filter(row=campaign.uid, kind="set", path__0="clock")
    clock = trail.clock
    if moves.filter(entry__in=since).exists():
        clock = dated(moves.filter(entry__campaign=campaign, entry__number__lte=revision))
    return Trail(
        revision,
        campaign.state.version.stamp,
        trail.numbers | {key: (*trail.numbers.get(key, ()), *new) for key, new in fresh.items()},
        clock,
    )


def trail_of(campaign: Campaign) -> Trail:
    now = campaign.state.version
    with LOCK:
        trail = TRAILS.get(campaign.pk) or Trail()
    if trail.last == now.stamp:
        return trail
    # A stamp ends with its line's uid. After a rollback or a restore, that line is not there.
    same = Entry.of(campaign).filter(number=trail.revision, uid=trail.last.partition(":")[2])
    sound = trail.revision <= now.revision and same.exists()
    trail = extended(trail if sound else Trail(), campaign, now.revision)
    if TRAILS.getsizeof(trail) < TRAILS.maxsize / 2:
        with LOCK:
            TRAILS[campaign.pk] = trail
    return trail


def happenings(member: Member, about: Collection[str]) -> Iterator[Happening]:
    """Latest first, as far as the reader may know. The same words twice running count once."""
    campaign, said = member.campaign, ""
    trail, viewer = trail_of(campaign), secrets_of(campaign).viewer(member)
    waiting = iter(sorted({n for each in about for n in trail.numbers.get(each, ())}, reverse=True))
    while batch := list(islice(waiting, BATCH)):
        standing = Entry.of(campaign).filter(number__in=batch, undone_by=None).order_by("-number")
        for number, events in standing.values_list("number", "events"):
            for event in reversed(events):
                if viewer.witnesses(event) and not subjects(event).isdisjoint(about):
                    html = lines.shown_event(
                        msgspec.structs.replace(event, working=()), viewer
                    ).text
                    if html != said:
                        yield Happening(trail.hour_of(number), said := html)


def of(article: Article, member: Member) -> Iterator[Happening]:
    sheet, members = people.known_sheet(article, member), member.campaign.state.rows(Member)
    about = {article.uid, sheet.uid if sheet else ""}
    # A line names a member as it once named a resident, so the two cannot be told apart.
    namesake = any(key_of(each.name) == article.key for each in members)
    if article.kind in (Article.Kind.PERSON, Article.Kind.PLACE) and not namesake:
        about.add(f"={article.key}")
    return happenings(member, about)
