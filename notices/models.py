from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.columns import json_column
from accounts.models import User
from campaigns.models import Campaign, Member
from rules.core.text import Text


class Notice(models.Model):
    class Kind(models.TextChoices):
        TURN = "turn", _("It is my turn, in a fight by post")
        DEADLINE = "deadline", _("A deadline is near")
        HARVEST = "harvest", _("A harvest opens, waits for me or is reported")
        PURCHASE = "purchase", _("A purchase needs my approval")
        MENTION = "mention", _("Someone mentions me or whispers to me")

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
    address = models.CharField(max_length=300)
    language = models.CharField(max_length=10)
    # The first entry that it gets has the next number.
    since = models.PositiveBigIntegerField()
    # Its receiver has asked for a wait.
    resting_until = models.DateTimeField(null=True)
    # Why nothing more is sent.
    fault = models.CharField(max_length=200, blank=True)


class Delivery(models.Model):
    """The outbox: a notice's mail, or a webhook's message. It is deleted once sent."""

    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="+")
    content = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Empty once it has been given up.
    next_try = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    error = models.CharField(max_length=200, blank=True)
