"""Which log entries could hold a word, as a query. It may let too many through, never too few.

An entry stores phrase keys and parameters, and is put into words only when someone reads it.
`Entry.folded` has its names, typed words and catalogue terms. The rest is found by what it is made
from.
"""

import re
from functools import cache

from django.db.models import Q
from django.utils.translation import get_language, gettext, ngettext

from campaigns import words
from rules.core import grammar
from rules.core.text import PHRASES, STOCK_NAMES, Phrase
from rules.files.folding import fold

# Past these, a piece is too common to be worth asking about.
MOST_KEYS = 150
MOST_NAMES = 20
MOST_PIECES = 6


def shape(text: str) -> str:
    """Any number or slot is 0, so that d6 is found in “a d{sides}”."""
    return re.sub(r"\{\w+\}|\d+", "0", fold(text))


def forms_of(phrase: Phrase) -> set[str]:
    if not phrase.plural:
        return {gettext(phrase.wording)}
    return {ngettext(phrase.wording, phrase.plural, count) for count in (1, 2, 10**6)}


@cache
def wordings(language: str, phrases: int) -> dict[str, str]:
    """What an entry's JSON may hold, and the words that it then shows."""
    shown = {key: " ".join(forms_of(phrase)) for key, phrase in PHRASES.items()}
    # Those that `campaigns.log.lines` and `campaigns.words` add.
    shown |= {
        "critical": gettext("critical"),
        "fumble": gettext("fumble"),
        "modifiers": gettext("a hidden modifier"),
        "id": gettext("something unseen"),
    }
    return {key: shape(wording) for key, wording in shown.items()}


@cache
def stock_names(language: str) -> dict[str, str]:
    return {fold(each): fold(words.name(each)) for each in STOCK_NAMES | words.stock_enemies()}


def holding(piece: str) -> Q | None:
    """For one run of letters and digits. None if almost any entry could show it."""
    language = get_language() or ""
    # A number can be a parameter, a face, a total or part of a wording.
    if piece.isdigit():
        keys = [key for key, phrase in PHRASES.items() if piece in phrase.wording]
    else:
        sought = shape(piece)
        keys = [key for key, shown in wordings(language, len(PHRASES)).items() if sought in shown]
    names = [
        stored
        for stored, shown in stock_names(language).items()
        if piece in shown and piece not in stored
    ]
    merged = any(piece in each for each in grammar.MERGES.get(language, {}).values())
    if merged or len(keys) > MOST_KEYS or len(names) > MOST_NAMES:
        return None
    # Not every database writes JSON alike, but all of them quote a key.
    patterns = [f'"({"|".join(map(re.escape, keys))})"'] * bool(keys) + [piece] * piece.isdigit()
    found = Q(*[("folded__contains", each) for each in (piece, *names)], _connector=Q.OR)
    return found | Q(encoded__regex="|".join(patterns)) if patterns else found


def could_hold(sought: list[str]) -> list[Q]:
    """For entries with the `encoded` of `paging.readable`. The words are folded."""
    pieces = sorted(set(re.findall(r"[^\W_]+", " ".join(sought))), key=lambda p: (-len(p), p))
    # The cheapest come first, and spare the database the rest.
    return sorted(filter(None, map(holding, pieces[:MOST_PIECES])), key=len)
