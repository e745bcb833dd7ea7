import os
import time
from typing import Any

from django.core.management import BaseCommand

from campaigns.jobs import background

IDLE_SECONDS = 60


class Command(BaseCommand):
    help = "Runs waiting forecasts and imports at low priority. `serve` starts it when needed."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(10)
        parent, busy_at = os.getppid(), time.monotonic()
        while time.monotonic() - busy_at < IDLE_SECONDS and os.getppid() == parent:
            if background.work():
                busy_at = time.monotonic()
            time.sleep(0.2)
