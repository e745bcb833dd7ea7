"""A panel goes to a reader as pieces, and one that they had last time goes as its number."""

import re

# Rows of a list, such as the log's lines, and forms, such as the moves. The "<" is left out.
STARTS = re.compile(r"<(?=li |form |article )")


class Sent:
    """What one reader holds of one panel. static/js/live.js keeps the other copy."""

    def __init__(self) -> None:
        self.places: dict[int, int] = {}

    def update(self, html: str) -> list[str | int]:
        pieces, earlier = STARTS.split(html), self.places
        self.places = {hash(piece): place for place, piece in enumerate(pieces)}
        return [earlier.get(hash(piece), piece) for piece in pieces]
