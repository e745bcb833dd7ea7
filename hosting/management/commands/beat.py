from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Runs Celery's beat, which asks the workers for a sweep every few seconds."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Separate processes need REDIS_URL. Without it, use serve.")
        current_app.start(["--quiet", "beat"])
