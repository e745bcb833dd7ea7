"""A panel goes to a reader as pieces, and one that they had last time goes as its number."""

import re
from functools import lru_cache

# Rows of a list, such as the log's lines, and forms, such as the moves. The "<" is left out.
STARTS = re.compile(r"<(?=li |form |article )")


@lru_cache(maxsize=12)
def cut_up(html: str) -> tuple[list[str], dict[int, int]]:
    """Its pieces, and the place of each by its hash. Most of a table get the same panel."""
    pieces = STARTS.split(html)
    return pieces, {hash(piece): place for place, piece in enumerate(pieces)}


class Sent:
    """What one reader holds of one panel. static/js/live.js keeps the other copy."""

    def __init__(self) -> None:
        self.places: dict[int, int] = {}

    def update(self, html: str) -> list[str | int]:
        earlier = self.places
        pieces, self.places = cut_up(html)
        return [earlier.get(hash(piece), piece) for piece in pieces]
