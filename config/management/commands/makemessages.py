import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

from rules.engine.content import WORDED

# The marks of rules/core/text.py, which cannot use Django's own.
KEYWORDS = [
    "--keyword=phrase:2",
    "--keyword=counted:2,3",
    "--keyword=shipped:1",
    "--keyword=passing:1",
    "--keyword=stock_name:1",
]


def worded(value: Any, keys: set[str], key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, each in value.items():
            # A sheet's values are keys, whatever they are called.
            yield from () if name == "sheet" else worded(each, keys, name)
    elif isinstance(value, list):
        for each in value:
            yield from worded(each, keys, key)
    elif key in keys and value and not value.startswith("@"):
        # A starter's ship may carry “2 × Laser”, and its choice may be “Heavy = 2”.
        yield re.sub("^[0-9]+ × | = -?[0-9]+$", "", value)


class BuildFile(makemessages.BuildFile):
    def preprocess(self) -> None:
        """Django hands xgettext a Python file in place of any other, so content gets one too."""
        if not self.path.endswith(".toml"):
            super().preprocess()
            return
        keys = WORDED | ({"group", "bands", "options"} if "starters" in self.path else set())
        found = worded(tomllib.loads(Path(self.path).read_text("utf-8")), keys)
        calls = (f"gettext({json.dumps(each, ensure_ascii=False)})\n" for each in found)
        Path(self.work_path).write_text("".join(calls), "utf-8")


class Command(makemessages.Command):
    build_file_class = BuildFile
    xgettext_options = [*makemessages.Command.xgettext_options, *KEYWORDS]
    # A guessed translation would only have to be found and thrown away.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> str | None:
        options["ignore_patterns"] += ["tests", "bench", "pyproject.toml", "lexicon.toml"]
        options["extensions"] = ["html", "txt", "py", "toml"]
        return super().handle(*args, **options | {"add_location": "file", "no_obsolete": True})
