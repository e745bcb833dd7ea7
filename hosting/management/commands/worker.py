import os
import socket
from argparse import ArgumentParser
from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management import BaseCommand, CommandError

QUEUES = ("game", "outbox", "forecasts")


class Command(BaseCommand):
    help = "Runs a Celery worker for one queue. Start more of them for more work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Separate processes need REDIS_URL. Without it, use serve.")
        if queue == "outbox" and hasattr(os, "nice"):
            # It follows every move, and nobody waits for it as they do for the move.
            os.nice(10)
        # One task at a time and no children: a worker that is killed leaves nothing behind.
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        name = f"--hostname={queue}-{os.getpid()}@{socket.gethostname()}"
        current_app.start(["--quiet", "worker", "--pool=solo", f"--queues={queue}", name, *quiet])
