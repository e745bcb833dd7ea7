from argparse import ArgumentParser
from typing import Any

from accounts.models import User
from campaigns.management.base import SiteCommand
from hosting import backups, nightly


class Command(SiteCommand):
    help = "Replaces the whole site with a backup from either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with open(file, "rb") as source:
            archive, manifest = backups.checked(source)
            if User.objects.exists():
                self.stdout.write(f"The site as it was is in {nightly.take('before-restore')}")
            backups.restore(archive, manifest, self.progress)
        self.stdout.write(f"Restored the backup of {manifest.taken:%Y-%m-%d %H:%M} UTC.")
