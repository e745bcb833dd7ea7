"""Running jobs. A request, its progress and its cancellation are all rows."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from celery import current_app
from django.db import DatabaseError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts.models import User
from campaigns.models import Job
from rules.core.text import Refusal, _

logger = logging.getLogger(__name__)

Status = Job.Status
PRESUMED_DEAD = timedelta(minutes=2)
KEPT = timedelta(days=7)
REPORT_SECONDS, PULSE_SECONDS = 0.4, 2
MOST_PENDING = 10


class Cancelled(Exception):
    pass


class Report:
    """What a job calls as it goes. It raises Cancelled once the job is no longer wanted."""

    def __init__(self, job: Job) -> None:
        self.rows = Job.objects.filter(pk=job.pk, status=Status.RUNNING)
        self.started, self.last = time.monotonic(), 0.0
        self.percent, self.cancelled = 0, False

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def __call__(self, share: float, early: Callable[[], Any] = lambda: None) -> None:
        self.note(share)
        if time.monotonic() - self.last >= REPORT_SECONDS:
            self.last = time.monotonic()
            self.save(percent=self.percent, result=early())

    def note(self, share: float) -> None:
        """For a job that is reading a snapshot, and so must not write. The pulse saves it."""
        self.percent = round(100 * share)
        if self.cancelled:
            raise Cancelled

    def save(self, **values: Any) -> None:
        self.percent = values.get("percent", self.percent)
        if not self.rows.update(touched=timezone.now(), seconds=self.seconds, **values):
            self.cancelled = True
            raise Cancelled

    @contextmanager
    def pulse(self) -> Iterator[None]:
        """Shows from another connection that the job lives, however long one step takes."""
        over = threading.Event()

        def beat() -> None:
            while not over.wait(PULSE_SECONDS):
                with suppress(DatabaseError, Cancelled), closing(connection):
                    self.save(percent=self.percent)

        # No other connection would see a job that is not yet committed.
        if not connection.in_atomic_block:
            threading.Thread(target=beat, name="pulse", daemon=True).start()
        try:
            yield
        finally:
            over.set()


def dispatch() -> None:
    try:
        current_app.send_task("campaigns.tasks.do_jobs", retry=False, expires=60)
    except OperationalError as error:
        logger.warning("The broker is down. A later sweep starts the job: %s", error)


def pending() -> QuerySet[Job]:
    return Job.objects.filter(status__in=(Status.WAITING, Status.RUNNING))


def check_room(user: User | None) -> None:
    """Everyone's jobs wait in one line."""
    if user and pending().filter(user=user).count() >= MOST_PENDING:
        raise Refusal(
            _(
                "An account can have {most} forecasts, imports and exports under way."
                " Try again when one has finished.",
                most=MOST_PENDING,
            )
        )


@transaction.atomic
def enqueue(job: Job) -> Job:
    check_room(User.objects.select_for_update(no_key=True).filter(pk=job.user_id or 0).first())
    job.status, job.percent, job.touched = Status.WAITING, 0, timezone.now()
    job.save()
    transaction.on_commit(dispatch)
    return job


def start(kind: str, **values: Any) -> Job:
    return enqueue(Job(kind=kind, **values))


def cancel(job: Job) -> None:
    pending().filter(pk=job.pk).update(status=Status.CANCELLED)


def run(job: Job) -> None:
    report = Report(job)
    try:
        with report.pulse():
            result, status = KINDS[job.kind](job, report), Status.DONE
    except Cancelled:
        return
    except Refusal as refusal:
        result, status = refusal.reason, Status.FAILED
    except Exception:
        logger.exception("A job failed.")
        result, status = _("Something went wrong on the server."), Status.FAILED
    with suppress(Cancelled):
        report.save(status=status, percent=100, result=result)


def work() -> bool:
    """Until none is waiting, and nobody's twice running if others wait. Was there any?"""
    waiting, worked = Job.objects.filter(status=Status.WAITING).order_by("pk"), False
    others = waiting
    while job := others.first() or waiting.first():
        if waiting.filter(pk=job.pk).update(status=Status.RUNNING, touched=timezone.now()):
            run(job)
            others, worked = waiting.exclude(user=job.user_id), True
    return worked


def neglected() -> bool:
    """Whether one has been waiting while nothing worked on any."""
    lately = Q(touched__gt=timezone.now() - PRESUMED_DEAD)
    worked_on = Job.objects.filter(lately).exclude(status=Status.WAITING).filter(seconds__gt=0)
    return Job.objects.filter(~lately, status=Status.WAITING).exists() and not worked_on.exists()


def due(now: datetime) -> Iterator[Callable[[], object]]:
    dead = Job.objects.filter(status=Status.RUNNING, touched__lt=now - PRESUMED_DEAD)
    if dead.exists():
        reason = _("The server stopped before this was finished. Try again.")
        yield lambda: dead.update(status=Status.FAILED, result=reason)
    if Job.objects.filter(status=Status.WAITING).exists():
        yield dispatch
    if (old := Job.objects.filter(created__lt=now - KEPT)).exists():
        yield old.delete


class Child:
    """The process that does an embedded site's jobs, so that they never hold up its tables."""

    process: subprocess.Popen[bytes] | None = None
    # Out of the reach of Ctrl-C. On Unix it lowers its own priority.
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
            | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        }

    def ensure(self) -> None:
        if not self.process or self.process.poll() is not None:
            found_at = {"PYTHONPATH": os.pathsep.join(sys.path)}
            # Without -P, a config.py in the working folder would be taken for ours.
            command = [sys.executable, "-P", "-m", "config", "do_jobs"]
            self.process = subprocess.Popen(command, env=os.environ | found_at, **self.apart)

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait()


CHILD = Child()


# Each returns its result.
KINDS: dict[str, Callable[[Job, Report], Any]] = {}
