from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from operator import itemgetter
from typing import Self
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.columns import json_column
from campaigns import words
from campaigns.models import Campaign, GameRow, Member, Tracked
from campaigns.models.base import UID_LENGTH, Changed
from campaigns.state.records import Record
from rules.core.text import Mention, Text, phrase
from rules.enclave.schedule import due_after

NUMBERED = phrase("session.numbered", "Session {number}")
TITLED = phrase("session.titled", "Session {number}: {title}")


def stamp(moment: datetime) -> int:
    return int(moment.timestamp())


def moment_of(timestamp: int) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


class GameSession(GameRow):
    """One evening at the table. Players know all of it but its draft; the plan is PlanItems."""

    class Status(models.TextChoices):
        PLANNED = "planned"
        OPEN = "open"
        CLOSED = "closed"

    number = models.PositiveIntegerField()
    title = models.CharField(max_length=120, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED)

    starts = models.DateTimeField(null=True)
    hours = models.PositiveSmallIntegerField(default=3)
    # It comes round every so many weeks, at the same hour in this zone. 0 if it does not.
    weeks = models.PositiveSmallIntegerField(default=0)
    zone = models.CharField(max_length=64, default="UTC")
    # The dates to choose from, as timestamps.
    offered = json_column(list[int], default=list)
    # {member's uid: {timestamp: whether they can come}}. It is kept out of the log.
    answers = json_column(dict[str, dict[str, bool]], default=dict)

    # When it was opened: the time, and the log's last entry.
    played = models.DateTimeField(null=True)
    after_entry = models.PositiveBigIntegerField(default=0)
    # Members' uids.
    attended = json_column(list[str], default=list)
    experience = models.PositiveIntegerField(default=0)
    draft = models.TextField(blank=True)
    recap = models.TextField(blank=True)

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.campaign.slug, self.uid])

    @classmethod
    def in_order(cls, campaign: Campaign) -> list[Self]:
        return sorted(cls.all_in(campaign), key=lambda each: each.number)

    @classmethod
    def latest_with(cls, campaign: Campaign, wanted: Callable[[Record], object]) -> Self | None:
        found = filter(wanted, campaign.state.records(cls, archived=False))
        latest = sorted(found, key=itemgetter("number"))[-1:]
        return next(iter(campaign.state.instances(cls, latest)), None)

    @classmethod
    def to_come(cls, campaign: Campaign) -> list[Self]:
        """The open one, if there is one, and then those that are planned."""
        planned = cls.all_in(campaign, status=cls.Status.PLANNED)
        return cls.under_way(campaign) + sorted(planned, key=lambda each: each.number)

    @classmethod
    def under_way(cls, campaign: Campaign) -> list[Self]:
        return cls.all_in(campaign, status=cls.Status.OPEN)

    @property
    def heading(self) -> Text:
        if self.title:
            return TITLED(number=self.number, title=self.title)
        return NUMBERED(number=self.number)

    @property
    def name(self) -> str:
        return self.title or words.plain(self.heading)

    @property
    def named(self) -> Mention:
        return Mention(self.heading, self.uid)

    @property
    def planned(self) -> bool:
        return self.status == self.Status.PLANNED

    @property
    def closed(self) -> bool:
        return self.status == self.Status.CLOSED

    @property
    def length(self) -> timedelta:
        return timedelta(hours=self.hours)

    def recurs_after(self, moment: datetime) -> datetime | None:
        if not (self.starts and self.weeks):
            return None
        return due_after(moment, self.starts, 7 * self.weeks, "days", ZoneInfo(self.zone))

    @property
    def due(self) -> datetime | None:
        """With a rhythm, a week that nobody played passes by."""
        if not self.planned:
            return self.played
        return self.recurs_after(timezone.now() - self.length) or self.starts

    @property
    def agreed(self) -> datetime | None:
        """Played a little early or late, it still counts as the nearest date of its rhythm."""
        half = timedelta(weeks=self.weeks) / 2
        return (self.played and self.recurs_after(self.played - half)) or self.starts

    @property
    def choices(self) -> list[int]:
        """The offered dates that are still ahead."""
        return [each for each in self.offered if self.planned and each > stamp(timezone.now())]

    def answer_of(self, member: Member, timestamp: int) -> bool | None:
        answer: bool | None = self.answers.get(member.uid, {}).get(str(timestamp))
        return answer

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        # Or an undo could leave two of them open, or with one number.
        if changed.keys() & {"status", "number", "archived"}:
            yield self.campaign, "sessions"
        # Or one could be open again with its recap out.
        if changed.keys() & {"status", "draft", "recap"}:
            yield self, "recap"


class Parcel(msgspec.Struct, frozen=True):
    credits: int = 0
    # Each one's name, and how many.
    items: tuple[tuple[str, int], ...] = ()
    # The uid of the character or ship that gets them.
    holder: str = ""


class PlanItem(GameRow):
    """A box on the GM's agenda. One that has a target, an obstacle or a parcel has a button."""

    session = models.ForeignKey(GameSession, models.RESTRICT, related_name="+")
    position = models.PositiveIntegerField()
    text = models.CharField(max_length=300, blank=True)
    # An encounter's or an entry's uid. Without one, a line goes by its links.
    target = models.CharField(max_length=UID_LENGTH, blank=True)
    # The name of something that a ruleset holds ready.
    obstacle = models.CharField(max_length=200, blank=True)
    parcel = json_column(Parcel, null=True)
    done = models.BooleanField(default=False)
    # Apart from `done`, so that unticking a parcel does not award it twice.
    pressed = models.BooleanField(default=False)

    @classmethod
    def in_(cls, session: GameSession) -> list[Self]:
        found = cls.all_in(session.campaign, session_id=session.pk)
        return sorted(found, key=lambda each: (each.position, each.pk))

    def visible_to(self, member: Member) -> bool:
        return member.is_gm and not self.session.archived
