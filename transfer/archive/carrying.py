"""A campaign's import and export as jobs. The archive waits in the data folder meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage

from accounts.models import User
from campaigns import lifecycle
from campaigns.files import replacing
from campaigns.jobs import background
from campaigns.jobs.background import Report
from campaigns.models import Campaign, Job
from rules.core.text import Refusal, _
from transfer.archive import importing, writing

IMPORT, EXPORT = "import-campaign", "export-campaign"
KEPT = timedelta(hours=2)
GONE = _("The archive is no longer on the server. Try again.")


def folder() -> Path:
    return Path(settings.DATA_DIR, "archives")


def file_of(job: Job) -> Path:
    return folder() / f"{job.uid}.zip"


def start_import(upload: "File[Any]", user: User) -> Job:
    job = Job(kind=IMPORT, user=user, request={"name": upload.name})
    FileSystemStorage(folder(), file_permissions_mode=0o600).save(file_of(job).name, upload)
    try:
        return background.enqueue(job)
    except Refusal:
        file_of(job).unlink()
        raise


def run_import(job: Job, report: Report) -> dict[str, str]:
    assert job.user
    try:
        with file_of(job).open("rb") as file:
            campaign = importing.import_campaign(file, job.user, report)
    except FileNotFoundError:
        raise Refusal(GONE) from None
    finally:
        file_of(job).unlink(missing_ok=True)
    return {"name": campaign.name, "slug": campaign.slug}


def start_export(campaign: Campaign, user: User) -> Job:
    earlier = Job.objects.filter(kind=EXPORT, user=user, key=campaign.pk)
    if under_way := (earlier & background.pending()).first():
        return under_way
    for each in earlier:
        discard(file_of(each))
    return background.start(EXPORT, user=user, key=campaign.pk)


def run_export(job: Job, report: Report) -> None:
    folder().mkdir(exist_ok=True)
    with replacing(file_of(job)) as file:
        writing.export(lifecycle.extant().get(pk=job.key), file, report.note)


def discard(path: Path) -> None:
    # Windows deletes no file that is open. A later sweep does.
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


def tidy(path: Path, now: datetime) -> None:
    with suppress(FileNotFoundError):
        old = path.stat().st_mtime < (now - KEPT).timestamp()
        if old and not background.pending().filter(uid=path.stem).exists():
            discard(path)


def due(now: datetime) -> Iterator[Callable[[], object]]:
    return (partial(tidy, path, now) for path in folder().glob("*"))
