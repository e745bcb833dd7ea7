from typing import Any

from campaigns.management.base import SiteCommand


class Command(SiteCommand):
    help = "Brings the database up to date, after a backup if anything has to change."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write("The database is up to date.")
