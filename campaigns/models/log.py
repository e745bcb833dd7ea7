from typing import Any

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.columns import json_column
from campaigns.models.base import UID_LENGTH, Identified
from campaigns.models.campaign import Campaign, Member
from rules.core.events import Event
from rules.core.text import Text

# The shape of rows that new entries describe. A migration that changes stored shapes raises this,
# and either rewrites the old changes or raises OLDEST_UNDOABLE, where undo then stops.
SCHEMA = 2
OLDEST_UNDOABLE = 1


class Entry(Identified):
    """One trip through the write path."""

    class Reach(models.IntegerChoices):
        NOBODY = 0
        GM = 1
        # Some player may see some of it. Each event's audience has the last word.
        PLAYERS = 2

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    number = models.PositiveBigIntegerField()
    # Empty for the scheduler.
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    key = models.CharField(max_length=100)
    result = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(default=timezone.now)
    schema = models.PositiveSmallIntegerField()
    events = json_column(list[Event])
    # The names and typed words in its events, without case or accents, for search.
    folded = models.TextField(blank=True)
    reach = models.PositiveSmallIntegerField(choices=Reach)
    # The combat or enclave whose page shows it.
    topic = models.CharField(max_length=UID_LENGTH, blank=True)
    undoable = models.BooleanField()
    undone_by = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    # The GM's, on an undo.
    reason = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="entry_key"),
            models.UniqueConstraint(fields=["campaign", "uid"], name="entry_uid"),
        ]
        indexes = [
            models.Index(fields=["campaign", "topic", "number"], name="entry_topic"),
            models.Index(fields=["campaign", "created"], name="entry_created"),
        ]

    @cached_property
    def drawn(self) -> dict[int, list[Any]]:
        """Its passages, by reader. The latest entries are kept from one redraw to the next."""
        return {}

    # A page of the log gets these five from its query, and loads no events or other rows.
    @cached_property
    def encoded(self) -> str:
        return msgspec.json.encode(self.events, enc_hook=str.__str__).decode()

    @cached_property
    def author(self) -> str | None:
        return self.member.name if self.member else None

    @cached_property
    def author_uid(self) -> str | None:
        return self.member.uid if self.member else None

    @cached_property
    def undone_because(self) -> str | None:
        return self.undone_by.reason if self.undone_by else None

    @cached_property
    def undoing(self) -> str | None:
        """The events of the entry that undid it."""
        return self.undone_by.encoded if self.undone_by else None


class Change(models.Model):
    """What an entry did to one row, or how it depends on it. Players never receive these."""

    class Kind(models.TextChoices):
        CREATED = "created"
        SET = "set"
        # It needs the row to exist.
        USES = "uses"
        # Entries with the same row and path are undone last first.
        IN_ORDER = "in-order"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=10, choices=Kind)
    # Empty where a uid inside JSON is all that names the row.
    model = models.CharField(max_length=60)
    row = models.CharField(max_length=UID_LENGTH)
    # A field's name, then keys inside its JSON.
    path = json_column(list[str], default=list)
    # [value], or [] where the key was absent.
    before = json_column(list[Any], default=list)
    after = json_column(list[Any], default=list)

    class Meta:
        indexes = [models.Index(fields=["row", "entry"], name="change_row")]


class LedgerLine(models.Model):
    """Never changed: an undo adds the opposite line."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="ledger")
    amount = models.BigIntegerField()
    balance = models.PositiveBigIntegerField()
    label = json_column(Text)
