"""The web server, a Celery worker and beat in one process."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat, worker
from celery.app import app_or_default
from celery.worker import state
from django.conf import settings
from django.db import connections

from campaigns.jobs import background
from hosting import server
from notices import outbox


@contextmanager
def scheduler() -> Iterator[None]:
    celery: Any = app_or_default()
    # Here the outbox has a thread of its own, and jobs a process.
    for name in ("deliver", "jobs"):
        celery.conf.beat_schedule.pop(name, None)
    controller = worker.WorkController(
        app=celery,
        hostname=f"starhold@{socket.gethostname()}",
        pool_cls="solo",
        concurrency=1,
        queues=["game", "forecasts"],
        # The event loop that Redis would otherwise get belongs in a main thread.
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    working = threading.Thread(target=controller.start, name="worker", daemon=True)
    clock: Any = beat.EmbeddedService(
        celery, max_interval=1, thread=True, scheduler_cls=beat.Scheduler
    )
    working.start()
    clock.start()
    try:
        yield
    finally:
        # Not clock.stop(), which waits for ever if beat has died.
        clock.service.stop()
        state.should_stop = 0  # type: ignore[assignment]
        clock.join(timeout=5)
        working.join(timeout=10)


def serve(listener: socket.socket) -> None:
    settings.EMBEDDED = True
    with scheduler(), outbox.on_a_thread():
        server.run(listener)
    background.CHILD.stop()
    connections.close_all()
