"""Filling in a wording. In French and Spanish, a small word bends to the one that follows it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache

# A word, how the next one starts, and what the first then becomes. French leaves h and y alone,
# since only a dictionary tells d’Hélène from de Hongrie.
BENDS = {
    "fr": {
        word: (re.compile("[aeiouœæ]"), f"{word[:-1]}’")
        for word in ("de", "que", "lorsque", "puisque")
    },
    "es": {"y": (re.compile("h?i(?![aeou])"), "e "), "o": (re.compile("h?o"), "u ")},
}
# Only an article of ours merges: a ship called Le Faucon keeps its name.
MERGES = {
    "fr": {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"},
    "es": {"de el": "del", "a el": "al"},
}
SLOT = re.compile(r"(?<![\w’-])(\w+) \{(\w+)\}")
TAG = re.compile(r"<[^>]*>")


@lru_cache(maxsize=4096)
def has_joint(wording: str, language: str) -> bool:
    words = {*BENDS.get(language, ()), *(each.split()[0] for each in MERGES.get(language, ()))}
    return any(found[1].lower() in words for found in SLOT.finditer(wording))


def sound(part: str) -> str:
    """How it starts, without markup, accents or capitals."""
    letters = unicodedata.normalize("NFD", TAG.sub("", part)[:3].lower())
    return "".join(each for each in letters if not unicodedata.combining(each))


def fill(wording: str, parts: Mapping[str, str], language: str, ours: Callable[[str], bool]) -> str:
    """`ours` says of a slot whether it starts with our own words, and not with someone's text."""
    if not has_joint(wording, language):
        return wording.format_map(parts)
    filled = dict(parts)

    def join(found: re.Match[str]) -> str:
        word, key = found[1].lower(), found[2]
        article, _, rest = parts[key].partition(" ")
        start, bent = BENDS[language].get(word, (None, ""))
        if (merged := MERGES[language].get(f"{word} {article}")) and ours(key):
            key, bent = f"{key}_bare", f"{merged} "
            filled[key] = rest
        elif not start or not start.match(sound(parts[key])):
            return found[0]
        return f"{bent.capitalize() if found[1].istitle() else bent}{{{key}}}"

    return SLOT.sub(join, wording).format_map(filled)
