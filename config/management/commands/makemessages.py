from typing import Any

from django.core.management.commands import makemessages

# The marks of rules/text.py, which cannot use Django's own.
KEYWORDS = [
    "--keyword=phrase:2",
    "--keyword=counted:2,3",
    "--keyword=shipped:1",
    "--keyword=passing:1",
    "--keyword=stock_name:1",
]


class Command(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, *KEYWORDS]
    # A guessed translation would only have to be found and thrown away.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> str | None:
        options["ignore_patterns"] += ["tests", "bench"]
        return super().handle(*args, **options | {"add_location": "file", "no_obsolete": True})
