import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaigns.management.base import between
from hosting import server


class Command(BaseCommand):
    help = "Serves the site from several processes. `worker` and `beat` run beside it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=between(1, 64), default=min(4, os.cpu_count() or 1))

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Separate processes need REDIS_URL. Without it, use serve.")
        if not hasattr(os, "fork"):
            raise CommandError("Windows cannot share a port between processes. There, use serve.")
        with server.listen(host, port) as listener:
            server.supervise(listener, workers)
