"""Parts of pages that are drawn once and then remembered: a move changes few of them."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from campaigns.memory import remembered

Locale = tuple[str | None, str]


def current_locale() -> Locale:
    return translation.get_language(), timezone.get_current_timezone_name()


@dataclass(frozen=True)
class Context:
    values: dict[str, Any] = field(compare=False)
    encoded: bytes

    def __sizeof__(self) -> int:
        """Its values weigh several times their JSON."""
        return 2 * len(self.encoded)


@remembered(megabytes=32, growth=2)
def rendered(template: str, context: Context, locale: Locale) -> SafeString:
    return render_to_string(template, context.values)


def fragment(template: str, **values: Any) -> SafeString:
    """The template sees these values alone, so the same ones can never draw anything else.

    They must be plain data. A row is refused, since it can reach more than it holds.
    """
    return rendered(template, Context(values, msgspec.json.encode(values)), current_locale())
