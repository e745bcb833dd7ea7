"""Parts of pages that are drawn once and then remembered: a move changes few of them."""

import secrets
from collections.abc import Callable, Hashable
from hashlib import blake2b
from html import escape
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

Locale = tuple[str | None, str]
# Nobody can type it, and it passes through an address or an escape unchanged.
MARK = f"slot{secrets.token_hex(8)}"


class Slot:
    """A value that a fragment only prints. It is filled in afterwards, so it is not in the key.

    A template may put it in an address, or ask whether it is empty. It cannot filter it, and
    can hand it to another fragment only as a slot.
    """

    def __init__(self, value: object) -> None:
        self.html = value if isinstance(value, SafeString) else escape(str(value))


def current_locale() -> Locale:
    return translation.get_language(), timezone.get_current_timezone_name()


@cached(LRUCache(24 * 2**20, lambda html: 500 + html.__sizeof__()), lambda key, _draw: key, Lock())
def kept(key: Hashable, draw: Callable[[], str]) -> str:
    return draw()


def fragment(template: str, **values: Any) -> SafeString:
    """The template sees these values alone, so the same ones can never draw anything else.

    They must be plain data. A row is refused, since it can reach more than it holds.
    """
    slots = {name: each.html for name, each in values.items() if isinstance(each, Slot)}
    values |= {name: f"{MARK}{name}{MARK}" if html else "" for name, html in slots.items()}
    # The values weigh several times their drawing, so only a digest of them is kept.
    key = template, blake2b(msgspec.json.encode(values), digest_size=16).digest(), current_locale()
    parts = kept(key, lambda: render_to_string(template, values)).split(MARK)
    parts[1::2] = [slots[name] for name in parts[1::2]]
    return SafeString("".join(parts))


def picked(row: object, names: str) -> dict[str, Any]:
    """Those of its attributes, as plain data for a fragment."""
    return {name: getattr(row, name) for name in names.split()}
