import json
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.columns import json_column
from campaigns.founding import house_rules
from campaigns.models import Campaign, Entry, GameRow, Member
from campaigns.models.base import UID_LENGTH, Changed, Tracked
from rules.core.text import Name
from rules.dice.sources import Drawn
from rules.enclave import state
from rules.enclave.harvest import Losses
from rules.enclave.library import Library, library, own_scores
from rules.enclave.options import Options
from rules.enclave.pieces import Card, SideEvent
from rules.enclave.schedule import due_after
from rules.enclave.state import OwnScore, Scores
from rules.enclave.works import BUILD, REBUILD, Work
from rules.engine.fields import Value
from rules.forecasts.enclave import Outlook
from ships.models import Ship
from world.models import Article

# The unit of a schedule that follows the campaign's clock.
GAME_DAYS = "game-days"
# The steps at which players roll. The first takes in renovations.
WINDOWS = (BUILD, REBUILD)
SCHEDULE = {"every", "unit", "time_zone", "first_harvest", "next_harvest", "next_hour"}
BY_POSITION = attrgetter("position")


@lru_cache(maxsize=64)
def library_of(edits: str) -> Library:
    return library(json.loads(edits))


class DrawnCard(Card, frozen=True):
    number: str
    # How far it moved each score, and the uids of the buildings that it damaged.
    moved: dict[str, int]
    damaged: list[str]


class Story(msgspec.Struct, frozen=True):
    name: str
    text: str
    secret: bool
    told: bool


class Forecast(msgspec.Struct, frozen=True):
    figures: Outlook
    # The number of the last harvest that was over when it was shared.
    after: int
    players: int


class Enclave(GameRow):
    turn_counters = ("turn",)

    name = models.CharField(max_length=80)
    state = json_column(Scores)
    ship = models.ForeignKey(Ship, models.RESTRICT, null=True, related_name="+")
    # The GM's edits to the cards, buildings and side events, and their own scores.
    edits = json_column(dict[str, dict[str, dict[str, Value]]], default=dict)
    # Resource dice that players must leave for upkeep.
    reserved = models.PositiveIntegerField(default=0)

    # The latest card, with what it did so that it can be drawn again.
    card = json_column(DrawnCard, null=True)
    # The id of a card that the GM has picked for the next harvest. It is secret.
    next_card = models.CharField(max_length=40, blank=True)
    # The story event that closes the period.
    story = json_column(Story, null=True)
    # The figures of a forecast that the GM has shared.
    forecast = json_column(Forecast, null=True)
    # The uid of an encounter that raids copy. With none they use the default raiders.
    roster = models.CharField(max_length=UID_LENGTH, blank=True)
    losses = json_column(Losses, default=dict)
    # The GM has yet to say whether someone named has died, or to name a newcomer.
    bereaved = models.BooleanField(default=False)
    grown = models.BooleanField(default=False)

    # Harvests fall `every` so many `unit`s from the first. With no next one, the GM runs them.
    every = models.PositiveIntegerField(default=20)
    unit = models.CharField(max_length=10, default="days")
    time_zone = models.CharField(max_length=64, default="UTC")
    first_harvest = models.DateTimeField(null=True)
    next_harvest = models.DateTimeField(null=True, db_index=True)
    # In place of those two when the unit is GAME_DAYS.
    next_hour = models.PositiveBigIntegerField(null=True)
    # How far that is from its place in the schedule, which later harvests keep to.
    postponed_hours = models.PositiveBigIntegerField(default=0)
    # How long a harvest waits, at most. 0 is not at all.
    build_minutes = models.PositiveIntegerField(default=48 * 60)
    rebuild_minutes = models.PositiveIntegerField(default=24 * 60)
    gm_minutes = models.PositiveIntegerField(default=48 * 60)
    paused = models.BooleanField(default=False)
    # Goes up with each step and each undo. Job keys and the GM's buttons carry it.
    turn = models.PositiveBigIntegerField(default=0)

    class Meta(GameRow.Meta):
        constraints = [
            *GameRow.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(archived=False), name="one_enclave"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("enclave", args=[self.campaign.slug])

    @property
    def named(self) -> Name:
        return Name(self.name)

    @property
    def story_told(self) -> bool:
        return bool(self.story and self.story.told)

    @property
    def options(self) -> Options:
        found: Options = house_rules(self.campaign, "enclave", Options)
        return found

    @property
    def library(self) -> Library:
        return library_of(json.dumps(self.edits))

    @property
    def own(self) -> tuple[OwnScore, ...]:
        return own_scores(self.edits)

    @property
    def due(self) -> bool:
        if self.next_hour is not None:
            return self.next_hour <= self.campaign.clock
        return bool(self.next_harvest and self.next_harvest <= timezone.now())

    def buildings(self) -> "list[Building]":
        return sorted(Building.all_in(self.campaign, enclave_id=self.pk), key=BY_POSITION)

    def harvests(self, most: int | None = None) -> "list[Harvest]":
        """The latest first."""
        state = self.campaign.state
        found = state.records(Harvest, archived=False, enclave_id=self.pk)
        return state.instances(Harvest, sorted(found, key=lambda each: -each["number"])[:most])

    def latest_harvest(self) -> "Harvest | None":
        return next(iter(self.harvests(1)), None)

    def orders(self) -> "list[WorkOrder]":
        rows = WorkOrder.all_in(self.campaign, enclave_id=self.pk)
        return sorted((each for each in rows if not each.member.removed), key=BY_POSITION)

    def unfinished(self) -> "Harvest | None":
        latest = self.latest_harvest()
        return latest if latest and latest.step else None

    def patience(self, step: str) -> timedelta:
        minutes = {BUILD: self.build_minutes, REBUILD: self.rebuild_minutes}
        return timedelta(minutes=minutes.get(step, self.gm_minutes))

    def harvest_after(self, moment: datetime) -> datetime | None:
        if not self.first_harvest:
            return None
        return due_after(
            moment, self.first_harvest, self.every, self.unit, ZoneInfo(self.time_zone)
        )

    def hour_after(self, hour: int) -> int:
        """The same on the campaign's clock."""
        period, planned = 24 * self.every, (self.next_hour or 0) - self.postponed_hours
        return hour + period - (hour - planned) % period

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        counts = [each for each in changed.get("state", ()) if each.path[1:] == ["population"]]
        falls_or_rises = any([0] in (each.before, each.after) for each in counts)
        if falls_or_rises or changed.keys() & SCHEDULE:
            yield self, "harvest"
        if "next_hour" in changed:
            yield self.campaign, "clock"
        if "edits" in changed:
            yield self, "library"
        if "story" in changed and self.story_told:
            yield self, "outings"

    def depends_on(self, changed: Changed) -> Iterable[Tracked]:
        of_the_period = changed.keys() & {"card", "next_card", "story", "forecast"}
        return self.harvests(1) if of_the_period else ()

    def after_undo(self, restored: set[str]) -> dict[str, Any]:
        return {"paused": True} if restored & {"next_harvest", "next_hour"} and self.due else {}


class InEnclave(GameRow):
    enclave = models.ForeignKey(Enclave, models.RESTRICT, related_name="+")

    class Meta(GameRow.Meta):
        abstract = True

    def depends_on(self, changed: Changed) -> Iterable[Tracked]:
        """What happens in a period is undone with the harvest that began it."""
        return self.enclave.harvests(1)


class Building(InEnclave):
    # The id of the plan that it began as.
    plan = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    effects = json_column(dict[str, int])
    cost = models.PositiveIntegerField()
    condition = models.CharField(max_length=12, default=state.WORKING)
    # The uid of the member who began it.
    builder = models.CharField(max_length=UID_LENGTH, blank=True)
    # Each in its player's words, which may be none.
    renovations = json_column(list[str], default=list)
    # Upkeep is paid in this order.
    position = models.PositiveIntegerField()

    def depends_on(self, changed: Changed) -> Iterable[Tracked]:
        return super().depends_on(changed) if "condition" in changed else ()

    @property
    def standing_as(self) -> state.Building:
        figures = self.name, self.effects, self.condition, self.cost, self.plan, self.builder
        return state.Building(self.uid, *figures, tuple(self.renovations))


def settlement_of(enclave: Enclave) -> state.Settlement:
    buildings = tuple(row.standing_as for row in enclave.buildings())
    return state.Settlement(enclave.state, buildings, own=enclave.own)


class Harvest(GameRow):
    class Wait(models.TextChoices):
        ORDERS = "orders"
        RAID = "raid"
        FAMINE = "famine"
        # The step would end the enclave, and nobody was there to see it.
        FALL = "fall"

    enclave = models.ForeignKey(Enclave, models.RESTRICT, related_name="+")
    number = models.PositiveIntegerField()
    # Empty unless a real date opened it.
    due = models.DateTimeField(null=True)
    # The step that runs next. Empty once the harvest is over.
    step = models.CharField(max_length=20, db_index=True)
    # It moves only by the GM's hand: they are stepping through, have paused, or undid a step.
    held = models.BooleanField(default=False)
    waiting = models.CharField(max_length=10, choices=Wait, blank=True)
    # When it stops waiting. A raid that has begun has none.
    deadline = models.DateTimeField(null=True)
    # {member's uid: the kinds of roll that they have made}
    rolled = json_column(dict[str, list[str]], default=dict)
    # {member's uid: the latest window that they are done with}
    finished = json_column(dict[str, str], default=dict)
    # The uid of its raid's combat.
    raid = models.CharField(max_length=UID_LENGTH, blank=True)
    # What the step was waiting to learn: how the raid went, or what the famine costs.
    answer = models.CharField(max_length=20, blank=True)
    # The dice of a step that was held back for the GM.
    kept = json_column(list[Drawn], default=list)
    # The scores that it found and left, with buildings counted in.
    before = json_column(dict[str, int])
    after = json_column(dict[str, int], null=True)

    def get_absolute_url(self) -> str:
        return reverse("harvest_report", args=[self.campaign.slug, self.uid])

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        # A pause or an extension is no step of it.
        if changed.keys() - {"held", "deadline"}:
            yield self.enclave, "harvest"
        # It closes the time for side events, and opens it again.
        if "step" in changed:
            yield self.enclave, "outings"

    def report(self) -> models.QuerySet[Entry]:
        entries = Entry.of(self.campaign).filter(changes__row=self.uid, changes__path=["report"])
        return entries.select_related("member", "undone_by").order_by("number")

    @property
    def ready(self) -> bool:
        overdue = self.deadline is not None and self.deadline <= timezone.now()
        return bool(self.step) and not self.held and (overdue or not self.waiting)

    def after_undo(self, restored: set[str]) -> dict[str, Any]:
        reopened = restored & {"step", "waiting", "deadline"}
        return {"held": True} if self.step and not self.archived and reopened else {}


class WorkOrder(InEnclave):
    """A roll, or a pass, left in advance. It is archived once run, withdrawn or vetoed."""

    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    window = models.CharField(max_length=10)
    details = json_column(Work)
    position = models.PositiveIntegerField()

    def editable_by(self, member: Member) -> bool:
        return member.is_gm or self.member_id == member.pk


class Resident(GameRow):
    """A person's place in the enclave. Their name, story and fate are their entry's."""

    class Rank(models.TextChoices):
        BACKGROUND = "background", _("Background")
        EXTRA = "extra", _("Extra")
        CAST = "cast", _("Cast")

    enclave = models.ForeignKey(Enclave, models.RESTRICT, related_name="+")
    person = models.ForeignKey(Article, models.RESTRICT, related_name="+")
    rank = models.CharField(max_length=10, choices=Rank, default=Rank.EXTRA)
    post = models.CharField(max_length=80, blank=True)
    building = models.ForeignKey(Building, models.RESTRICT, null=True, related_name="+")

    @classmethod
    def listed(cls, campaign: Campaign) -> models.QuerySet["Resident"]:
        every = cls.standing(campaign).filter(person__archived=False)
        return every.select_related("person", "building").defer("person__body")

    @property
    def name(self) -> str:
        return self.person.title

    @property
    def alive(self) -> bool:
        return self.person.status != Article.Status.DEAD

    def visible_to(self, member: Member) -> bool:
        return not self.person.archived and self.person.visible_to(member)

    def editable_by(self, member: Member) -> bool:
        return member.is_gm or self.rank != self.Rank.CAST


class Outing(InEnclave):
    """A side event or expedition that someone has chosen."""

    class Stage(models.TextChoices):
        GATHERING = "gathering"
        # The table plays it out, and the GM enters the reward.
        PLAYED = "played"
        WON = "won"
        FAILED = "failed"

    # The number of the harvest before it.
    period = models.PositiveIntegerField()
    # A copy of the side event.
    details = json_column(SideEvent)
    # The characters' uids. The first carries any item home.
    goers = json_column(list[str])
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.GATHERING)

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        yield self.enclave, "outings"
