"""Erasing a campaign for good, in transactions so short that no other table notices."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import models
from django.db.models import Q

from campaigns.jobs import background, scheduler
from campaigns.lifecycle import RECOVERABLE
from campaigns.models import Campaign, Entry, Job

JOB = "erase-campaign"
# Between the last moment for recovery and the first for erasure, so that the two never meet.
GRACE = timedelta(minutes=10)
BATCH = 300


def batches(rows: models.QuerySet[Any]) -> Iterator[models.QuerySet[Any]]:
    """Until none is left, so each must be dealt with before the next is asked for."""
    while pks := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
        yield rows.model._base_manager.filter(pk__in=pks)
        scheduler.give_way()


def clear(rows: models.QuerySet[Any]) -> Iterator[dict[str, int]]:
    """Deletes what stands on the rows, and then them. It yields the counts as it goes."""
    links = [
        each.field
        for each in rows.model._meta.get_fields(include_hidden=True)
        if isinstance(each, models.ManyToOneRel) and each.on_delete is not models.SET_NULL
    ]
    for batch in batches(rows):
        for link in links:
            standing = link.model._base_manager.filter(**{f"{link.name}__in": batch})
            if link.model is rows.model:
                for each in batches(standing):
                    each.update(**{link.name: None})
            else:
                yield from clear(standing)
        yield batch.only("pk").delete()[1]


def erase(campaign: int, progress: Callable[[float], None] = lambda share: None) -> None:
    """It can be stopped anywhere and begun again."""
    entries, done = Entry.objects.filter(campaign=campaign).count(), 0
    for counts in clear(Campaign.objects.filter(pk=campaign)):
        done += counts.get(Entry._meta.label, 0)
        progress(done / max(1, entries))


def as_job(job: Job, report: background.Report) -> None:
    erase(int(job.key), report)


def due(now: datetime) -> Iterator[Callable[[], object]]:
    """One that has just failed is not tried again at once."""
    lately = Q(pk__in=background.pending()) | Q(touched__gt=now - background.PRESUMED_DEAD)
    doomed = Campaign.objects.filter(deleted__lt=now - RECOVERABLE - GRACE)
    for pk in doomed.values_list("pk", flat=True):
        if not Job.objects.filter(lately, kind=JOB, key=pk).exists():
            yield partial(background.start, JOB, key=pk)
