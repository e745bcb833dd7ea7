"""Turns the rules' Text into the reader's language, masking names that they may not see."""

import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache, partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext
from django.utils.translation.trans_real import translation

from accounts.names import SortKey, alphabetical
from campaigns.prose import linking
from rules import glossary
from rules.core import grammar
from rules.core.events import Event
from rules.core.text import (
    PASSING,
    PHRASES,
    STOCK_NAMES,
    Mention,
    Moment,
    Name,
    Param,
    Term,
    Text,
    phrase_of,
)
from rules.core.viewer import ALL_SEEING, Viewer
from rules.defined.files import starters
from rules.files.folding import bare, fold
from rules.registry import RULESETS

logger = logging.getLogger(__name__)


def plain(value: Param, viewer: Viewer = ALL_SEEING) -> str:
    return worded(value, viewer, markup=False)


def html(value: Param, viewer: Viewer = ALL_SEEING) -> SafeString:
    return SafeString(worded(value, viewer, markup=True))


def number(value: int) -> str:
    # Looking the locale up is slow, and a small number reads the same in all of them.
    small = isinstance(value, int) and abs(value) < 1000
    return (str(value) if small else number_format(value, force_grouping=True)).replace("-", "−")


def when(moment: datetime | None) -> str:
    """In the reader's time zone and language."""
    # Translators: a date and time, in the letters of Django's date filter.
    return date_format(timezone.localtime(moment), gettext("D j M Y, H:i")) if moment else ""


def day(moment: datetime | None) -> str:
    """The date alone, with its year."""
    # Translators: a short date, in the letters of Django's date filter.
    return date_format(timezone.localtime(moment), gettext("j M Y")) if moment else ""


def with_zone(moment: datetime) -> str:
    return f"{when(moment)} {timezone.localtime(moment):%Z}"


@cache
def stock_enemies() -> frozenset[str]:
    worlds = [(each, each.world_type and each.world_type()) for each in RULESETS.values()]
    foes = (foe.name for rules, world in worlds for foe in rules.on_foot.foes(world))
    starting = (each.name for game in starters().values() for each in (*game.enemies, *game.ships))
    return frozenset(
        [*foes, *starting, *(each.name for rules, _world in worlds for each in rules.catalogue)]
    )


@cache
def stock_translations() -> dict[str, str]:
    """The first release stored a stock name in the language of whoever caused it."""
    return {
        each: english for english in sorted(STOCK_NAMES) for each in in_every_language([english])
    }


def name(stored: str) -> str:
    """A stock name in the reader's language, with the number or letter that tells it apart."""
    for stem in (stored, re.sub(r"( [0-9]+| [A-Z])?( #[0-9]+)?$", "", stored)):
        ours = stem in STOCK_NAMES or stem in stock_enemies()
        if english := stem if ours else stock_translations().get(stem):
            return gettext(english) + stored.removeprefix(stem)
    return stored


def in_order(stored: str) -> SortKey:
    """Where a name comes in a list, by what the reader sees of it."""
    return alphabetical(name(stored))


def worded(value: Param, viewer: Viewer, markup: bool) -> str:
    literal: Any = escape if markup else str
    if isinstance(value, Text):
        parts = {key: worded(part, viewer, markup) for key, part in value.params.items()}
        try:
            language, ours = get_language() or "", partial(opens_in_our_words, value)
            return grammar.fill(str(literal(wording(value))), parts, language, ours)
        except (KeyError, IndexError, ValueError):
            # A faulty translation must not take the page down with it.
            logger.exception("The wording of %s does not fit its parameters.", value.key)
            return " ".join([literal(value.key), *parts.values()])
    if isinstance(value, tuple):
        return " · ".join(worded(part, viewer, markup) for part in value)
    if isinstance(value, Name):
        if value.id and not viewer.sees(value.id):
            return str(literal(gettext("something unseen")))
        return f"<b>{escape(name(value.name))}</b>" if markup else name(value.name)
    if isinstance(value, Mention):
        label = name(value.name) if isinstance(value.name, str) else plain(value.name, viewer)
        return (
            f"<b>{linking.placeholder(linking.BY_UID + value.to, label)}</b>" if markup else label
        )
    if isinstance(value, Moment):
        return str(literal(with_zone(datetime.fromtimestamp(value.timestamp, UTC))))
    if isinstance(value, Term):
        return str(literal(gettext(value.words) if value.words else ""))
    return number(value) if isinstance(value, int) else str(literal(value))


def opens_in_our_words(text: Text, key: str) -> bool:
    part = text.params[key]
    return isinstance(part, Text) and not wording(part).startswith("{")


def wording(text: Text) -> str:
    if not text.key.startswith(PASSING) and text.key not in PHRASES:
        # A module declares its phrases when it is imported, and the addresses import them all.
        import_module(settings.ROOT_URLCONF)
    phrase = phrase_of(text)
    count = text.params.get("count")
    if phrase.plural and isinstance(count, int):
        return ngettext(phrase.wording, phrase.plural, count)
    return gettext(phrase.wording)


def in_every_language(shipped: Iterable[str]) -> list[str]:
    catalogues = [translation(code) for code, _name in settings.LANGUAGES]
    return sorted({each.gettext(words) for words in shipped if words for each in catalogues})


def by_any_name(stored: Iterable[str]) -> dict[str, str]:
    """Each name under its `bare` form in every language. One as stored beats a translation."""
    names = list(stored)
    abroad = {bare(other): each for each in names for other in in_every_language([each])}
    return {key: e for key, e in (abroad | {bare(each): each for each in names}).items() if key}


def searchable(events: Iterable[Event]) -> str:
    parts = [part for event in events for text in event.texts() for part in text.walk()]
    typed = [part.name if isinstance(part, Name | Mention) else part for part in parts]
    terms = in_every_language(part.words for part in parts if isinstance(part, Term))
    return fold(" ".join([*dict.fromkeys(each for each in typed if isinstance(each, str)), *terms]))


def explained(value: Param, viewer: Viewer = ALL_SEEING) -> SafeString:
    """A term of the glossary's can be tapped for its meaning."""
    if isinstance(value, tuple):
        return SafeString(" · ".join(explained(each, viewer) for each in value))
    if isinstance(value, Text) and value.key in glossary.explained():
        return format_html('<span data-term="{}">{}</span>', value.key, plain(value, viewer))
    return escape(plain(value, viewer))
