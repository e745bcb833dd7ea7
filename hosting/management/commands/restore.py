from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import connection

from campaigns.management.base import SiteCommand
from hosting import backups, nightly, replacement


class Command(SiteCommand):
    help = "Replaces the whole site, which must be stopped, with a backup from either database."
    # It may be past preparing.
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with open(file, "rb") as source:
            archive, manifest = backups.checked(source)
            if replacement.in_use():
                raise CommandError("Starhold is running on this database. Stop it, then restore.")
            keep_in = "" if self.back_up() else replacement.place_for_damaged()
            backups.restore(archive, manifest, keep_in, self.progress)
        if keep_in:
            self.stdout.write(f"The damaged database is kept as {keep_in}")
        self.stdout.write(f"Restored the backup of {manifest.taken:%Y-%m-%d %H:%M} UTC.")

    def back_up(self) -> bool:
        """It says whether the site as it was is safe, which a damaged one is not."""
        try:
            if connection.introspection.table_names():
                self.stdout.write(f"The site as it was is in {nightly.take('before-restore')}")
        except OSError:
            raise
        except Exception as error:
            self.stdout.write(f"The site as it was cannot be backed up: {error}")
            return False
        return True
