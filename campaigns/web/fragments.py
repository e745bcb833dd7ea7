"""Parts of pages that are drawn once and then remembered: a move changes few of them."""

from collections.abc import Callable, Hashable
from hashlib import blake2b
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

Locale = tuple[str | None, str]


def current_locale() -> Locale:
    return translation.get_language(), timezone.get_current_timezone_name()


@cached(LRUCache(48 * 2**20, lambda html: 500 + html.__sizeof__()), lambda key, _draw: key, Lock())
def kept(key: Hashable, draw: Callable[[], str]) -> str:
    return draw()


def fragment(template: str, **values: Any) -> SafeString:
    """The template sees these values alone, so the same ones can never draw anything else.

    They must be plain data. A row is refused, since it can reach more than it holds.
    """
    # The values weigh several times their drawing, so only a digest of them is kept.
    key = template, blake2b(msgspec.json.encode(values), digest_size=16).digest(), current_locale()
    return SafeString(kept(key, lambda: render_to_string(template, values)))
