"""Running chores. A request, its progress and its cancellation are all rows."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

from celery import current_app
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from campaigns import registry
from campaigns.log.write import as_json
from campaigns.models import Chore
from rules.text import Refusal, _

logger = logging.getLogger(__name__)

Status = Chore.Status
PRESUMED_DEAD = timedelta(minutes=2)
KEPT = timedelta(days=7)
REPORT_SECONDS = 0.4


class Cancelled(Exception):
    pass


class Report:
    """What a chore calls as it goes. It raises Cancelled once the chore is no longer wanted."""

    def __init__(self, chore: Chore) -> None:
        self.rows = Chore.objects.filter(pk=chore.pk, status=Status.RUNNING)
        self.started, self.last = time.monotonic(), 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def __call__(self, share: float, early: Callable[[], Any] = lambda: None) -> None:
        if time.monotonic() - self.last >= REPORT_SECONDS:
            self.last = time.monotonic()
            self.save(percent=round(100 * share), result=as_json(early()))

    def save(self, **values: Any) -> None:
        if not self.rows.update(touched=timezone.now(), seconds=self.seconds, **values):
            raise Cancelled


def dispatch() -> None:
    try:
        current_app.send_task("campaigns.tasks.do_chores", retry=False, expires=60)
    except OperationalError as error:
        logger.warning("The broker is down. A later sweep starts the chore: %s", error)


def start(kind: str, **values: Any) -> Chore:
    chore = Chore.objects.create(kind=kind, **values)
    transaction.on_commit(dispatch)
    return chore


def cancel(chore: Chore) -> None:
    pending = Chore.objects.filter(pk=chore.pk, status__in=(Status.WAITING, Status.RUNNING))
    pending.update(status=Status.CANCELLED)


def run(chore: Chore) -> None:
    report = Report(chore)
    try:
        result, status = registry.CHORES[chore.kind](chore, report), Status.DONE
    except Cancelled:
        return
    except Refusal as refusal:
        result, status = refusal.reason, Status.FAILED
    except Exception:
        logger.exception("A chore failed.")
        result, status = _("Something went wrong on the server."), Status.FAILED
    report.rows.update(status=status, percent=100, result=as_json(result), seconds=report.seconds)


def work() -> bool:
    """Until none is waiting. It says whether there was any."""
    waiting, worked = Chore.objects.filter(status=Status.WAITING).order_by("pk"), False
    while chore := waiting.first():
        if waiting.filter(pk=chore.pk).update(status=Status.RUNNING, touched=timezone.now()):
            run(chore)
            worked = True
    return worked


def due(now: datetime) -> Iterator[Callable[[], object]]:
    dead = Chore.objects.filter(status=Status.RUNNING, touched__lt=now - PRESUMED_DEAD)
    if dead.exists():
        reason = as_json(_("The server stopped before this was finished. Try again."))
        yield lambda: dead.update(status=Status.FAILED, result=reason)
    if Chore.objects.filter(status=Status.WAITING).exists():
        yield dispatch
    if (old := Chore.objects.filter(created__lt=now - KEPT)).exists():
        yield old.delete


class Child:
    """The process that does an embedded site's chores, so that they never hold up its tables."""

    process: subprocess.Popen[bytes] | None = None

    def ensure(self) -> None:
        if not self.process or self.process.poll() is not None:
            found_at = {"PYTHONPATH": os.pathsep.join(sys.path)}
            command = [sys.executable, "-m", "django", "do_chores"]
            self.process = subprocess.Popen(
                command, env=os.environ | found_at, start_new_session=True
            )

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait()


CHILD = Child()
