import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.files import replacing
from campaigns.management.base import SiteCommand
from rules.files import exports
from rules.files.formats import FORMATS
from rules.registry import RULESETS
from transfer import designs

TOO_LARGE = (
    "Warning. This is more than one import takes. "
    "With --split and --output it is written as several files that each fit."
)


class Command(SiteCommand):
    help = "Writes the catalogue, to standard output unless a file is named."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ruleset", choices=list(RULESETS))
        parser.add_argument("--format", choices=FORMATS, help="By default the file's, or json.")
        parser.add_argument("--output")
        parser.add_argument(
            "--split", action="store_true", help="As numbered files that each fit an import."
        )

    def handle(self, *args: Any, ruleset: str | None, output: str | None, **options: Any) -> None:
        suffix = Path(output or "").suffix.lower().removeprefix(".")
        format = options["format"] or (suffix if suffix in FORMATS else "json")
        if format == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown on a terminal. Add --output FILE.")
        if options["split"] and not output:
            raise CommandError("--split needs --output FILE, after which it names the parts.")
        entries = designs.entries(ruleset or "")
        if options["split"]:
            self.write_parts(Path(output or ""), exports.parts(entries, format))
            return
        data = exports.write(entries, format)
        if not exports.importable(entries, data):
            self.stderr.write(TOO_LARGE)
        if output:
            with replacing(output) as file:
                file.write(data)
        else:
            sys.stdout.buffer.write(data)

    def write_parts(self, whole: Path, parts: list[bytes]) -> None:
        for number, data in enumerate(parts, 1):
            with replacing(name := str(whole.with_stem(f"{whole.stem}-{number}"))) as file:
                file.write(data)
            self.stdout.write(name)
