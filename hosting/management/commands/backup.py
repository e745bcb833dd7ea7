from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from accounts.models import Site
from campaigns.files import replacing
from campaigns.management.base import SiteCommand
from hosting import backups


class Command(SiteCommand):
    help = "Writes the whole site, uploads included, to one file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with replacing(file) as output:
            backups.write(output, self.progress)
        Site.change(last_backup=timezone.now())
