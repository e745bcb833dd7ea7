"""Compiles translations and puts the site's files inside the wheel, so it needs no gettext."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        for source in root.glob("locale/*/LC_MESSAGES/*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                write_mo(mo, read_po(po), use_fuzzy=False)
        if version != "editable":
            for folder in ("templates", "static", "locale", "docs"):
                build_data["force_include"][str(root / folder)] = f"config/{folder}"
