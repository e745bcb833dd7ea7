from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns import lifecycle
from campaigns.files import replacing
from campaigns.management.base import SiteCommand
from transfer.archive import writing


class Command(SiteCommand):
    help = "Writes a whole campaign, secrets included, as one archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file")

    def handle(self, *args: Any, slug: str, file: str, **options: Any) -> None:
        if not (campaign := lifecycle.extant().filter(slug=slug).first()):
            raise CommandError(f"No campaign has the slug {slug}.")
        with replacing(file) as output:
            writing.export(campaign, output, self.progress)
