import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.columns import json_column
from accounts.models import User
from campaigns.models import Campaign, Member
from campaigns.models.base import UID_LENGTH
from rules.core.text import Text


class Notice(models.Model):
    class Kind(models.TextChoices):
        TURN = "turn", _("It is my turn, in a fight by post")
        DEADLINE = "deadline", _("A deadline is near")
        HARVEST = "harvest", _("A harvest opens, waits for me or is reported")
        PURCHASE = "purchase", _("A purchase needs my approval")
        MENTION = "mention", _("Someone mentions me or whispers to me")
        WEBHOOK = "webhook", _("Sending to Discord fails in a campaign that I run")
        SHOWN = "shown", _("The GM shows me something while I am away")
        SESSION = "session", _("A game session needs a date, gets one, is near or has its recap")

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    # What it is about, so that nobody is told the same thing twice.
    key = models.CharField(max_length=120)
    text = json_column(Text)
    address = models.CharField(max_length=200)
    deadline = models.DateTimeField(null=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "kind", "key"], name="told_once")]

    @classmethod
    def of(cls, user: User) -> models.QuerySet["Notice"]:
        return cls.objects.filter(
            member__user=user, member__removed=None, member__campaign__deleted=None
        )


class Watch(models.Model):
    """How far a campaign's log has been turned into notices and webhook messages."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="watch")
    revision = models.PositiveBigIntegerField()
    looked = models.DateTimeField()
    # When the next deadline comes near.
    again = models.DateTimeField(null=True)


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.TextField()
    language = models.CharField(max_length=10)
    # The first entry that it gets has the next number.
    since = models.PositiveBigIntegerField()
    # Its receiver has asked for a wait or has failed, or a sender is at work.
    resting_until = models.DateTimeField(null=True)
    # The failures in a row, and the last of them.
    attempts = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)
    # Why nothing more is sent.
    fault = models.CharField(max_length=200, blank=True)


class Sent(msgspec.Struct, frozen=True, omit_defaults=True):
    """One message in a channel."""

    # Of its words.
    digest: str = ""
    # Empty while it is not there.
    id: str = ""
    # Someone has deleted it there, or it cannot be reached. It is left alone.
    lost: bool = False


class Copy(models.Model):
    """The messages in a webhook's channel that stand for one post, or for some lines of the log."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="+")
    # It has one of these three: a post's uid, the entries' numbers, or, if it was already waiting
    # in a release that kept no copies, the words themselves.
    post = models.CharField(max_length=UID_LENGTH, blank=True)
    entries = json_column(list[int], default=list)
    text = models.TextField(blank=True)
    # The uids of the entries and rows on which its words depend.
    about = json_column(list[str], default=list)
    # Where it was sent.
    address = models.TextField(blank=True)
    sent = json_column(list[Sent], default=list)
    # The number of the last entry to alter it, or 0 if it is new. Empty once the channel agrees.
    behind = models.PositiveBigIntegerField(null=True, default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["webhook"], condition=models.Q(behind__isnull=False), name="copies_due"
            )
        ]

    @classmethod
    def due(cls) -> models.QuerySet["Copy"]:
        return cls.objects.filter(behind__isnull=False)

    @classmethod
    def unsent(cls, webhook: Webhook) -> models.QuerySet["Copy"]:
        return cls.due().filter(webhook=webhook, address="")


class Device(models.Model):
    """A browser's subscription to push."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    # What its messages are encrypted with.
    key = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    name = models.CharField(max_length=60)
    created = models.DateTimeField(default=timezone.now)


class Delivery(models.Model):
    """A notice's mail or push, in the outbox. It is deleted once sent."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    # Empty for mail.
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Empty once it has been given up.
    next_try = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    error = models.CharField(max_length=200, blank=True)
