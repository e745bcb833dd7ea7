from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.columns import json_column
from campaigns.models.base import Identified
from campaigns.models.campaign import Campaign


class Job(Identified):
    """Long work that is no part of the game, such as a forecast or an import."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    kind = models.CharField(max_length=30)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # Two jobs with one key have the same result.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    request = json_column(dict[str, Any], default=dict)
    upload = models.BinaryField(default=bytes)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    # Early figures while it runs. For one that has failed, the Text that says why.
    result: Any = json_column(object, null=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)
    # When its worker last showed a sign of life.
    touched = models.DateTimeField(default=timezone.now)
    seconds = models.FloatField(default=0)

    @property
    def pending(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.RUNNING)
