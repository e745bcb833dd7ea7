"""Text without what people leave out or vary when they type."""

import unicodedata
from functools import lru_cache

# Unicode gives these no decomposition.
SPELLED = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "þ": "th", "’": "'"}
)
LONGEST_WORD = 100


def fold(text: str) -> str:
    """Without case, accents or ligatures: Cañón is canon, and Cœur is coeur."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join([each for each in apart if not unicodedata.combining(each)]).translate(SPELLED)


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """As a header or a choice is looked up: folded, with no spaces or punctuation.

    The two signs stay because choices differ by them, as advantage and advantage+ do.
    """
    return "".join([each for each in fold(text[:LONGEST_WORD]) if each.isalnum() or each in "+$"])
