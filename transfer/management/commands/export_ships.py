import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.management.base import SiteCommand, replacing
from rules.files.formats import FORMATS
from rules.registry import RULESETS
from transfer import designs


class Command(SiteCommand):
    help = "Writes the catalogue, to standard output unless a file is named."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ruleset", choices=list(RULESETS))
        parser.add_argument("--format", choices=FORMATS, help="By default the file's, or json.")
        parser.add_argument("--output")

    def handle(self, *args: Any, ruleset: str | None, output: str | None, **options: Any) -> None:
        suffix = Path(output or "").suffix.lower().removeprefix(".")
        format = options["format"] or (suffix if suffix in FORMATS else "json")
        if format == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown on a terminal. Add --output FILE.")
        data = designs.exported(ruleset or "", format)
        if output:
            with replacing(output) as file:
                file.write(data)
        else:
            sys.stdout.buffer.write(data)
