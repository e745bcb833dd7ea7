"""The backups that the site takes by itself, in its data folder."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from accounts.models import Site
from campaigns.files import replacing
from campaigns.jobs import background
from campaigns.jobs.background import Report
from campaigns.models import Job
from hosting import backups

JOB = "backup"
HOUR_UTC = 3


def take(occasion: str, progress: backups.Progress = lambda share: None) -> Path:
    """Each occasion keeps its own latest few, so that restarts cannot push the nightly ones out."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S}.zip"
    with replacing(path) as file:
        backups.write(file, progress)
    surplus = sorted(folder.glob(f"{occasion}-*.zip"))[: -max(1, settings.BACKUPS_KEPT)]
    for old in [*surplus, *folder.glob(f".{occasion}-*")]:
        # Windows deletes no file that is open, as one that is being restored is.
        with suppress(PermissionError):
            old.unlink()
    return path


def as_job(job: Job, report: Report) -> None:
    take("nightly", report.note)
    Site.change(last_backup=timezone.now())


def start(site: Site, now: datetime) -> None:
    tonight = now.replace(hour=HOUR_UTC, minute=0, second=0, microsecond=0)
    following = tonight if tonight > now else tonight + timedelta(days=1)
    Site.objects.get_or_create(pk=1)
    claimed = Site.objects.filter(next_backup=site.next_backup).update(next_backup=following)
    if claimed and site.next_backup:
        background.start(JOB)


def due(now: datetime) -> Iterator[Callable[[], object]]:
    site = Site.current()
    if settings.BACKUPS_KEPT and (not site.next_backup or site.next_backup <= now):
        yield partial(start, site, now)
