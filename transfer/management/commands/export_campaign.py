from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns import words
from campaigns.management.base import SiteCommand, replacing
from campaigns.models import Campaign
from transfer.archive import writing


class Command(SiteCommand):
    help = "Writes a whole campaign, secrets included, as one archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file")

    def handle(self, *args: Any, slug: str, file: str, **options: Any) -> None:
        if not (campaign := Campaign.objects.filter(slug=slug).first()):
            raise CommandError(f"No campaign has the slug {slug}.")
        with replacing(file) as output:
            warning = writing.export(campaign, output, self.progress)
        if warning:
            self.stderr.write(f"Warning. {words.plain(warning)}")
