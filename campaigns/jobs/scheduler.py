"""Scheduled work. Due times are rows; beat only asks for a sweep."""

import logging
import random
import time
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from campaigns import hooks
from campaigns.models import Heartbeat

logger = logging.getLogger(__name__)

SECONDS_EACH = 3
HEARTBEAT_EVERY = timedelta(seconds=10)
HEARTBEAT_LASTS = timedelta(seconds=60)


def sweep() -> None:
    now = timezone.now()
    if not Heartbeat.objects.filter(at__range=(now - HEARTBEAT_EVERY, now)).exists():
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})
    for due in hooks.DUE:
        # Shuffled, so that several workers share the work and no failing job is always first.
        # What is left when the time is up waits for the next sweep, behind the other kinds.
        waiting, until = list(due(now)), time.monotonic() + SECONDS_EACH
        for job in random.sample(waiting, len(waiting)):
            if time.monotonic() > until:
                break
            try:
                job()
            except Exception:
                logger.exception("A scheduled job failed. The next sweep tries it again.")


def scheduler_alive() -> bool:
    return Heartbeat.objects.filter(at__gt=timezone.now() - HEARTBEAT_LASTS).exists()


def give_way() -> None:
    """SQLite has no queue for its lock, so back-to-back transactions would starve other writers."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.02)
