"""What is wrong in a file, and where."""

from msgspec import Struct

from rules.core.text import Text

MOST_PER_ROW = 5
MOST_REMARKS = 200
LONGEST_QUOTE = 40


class Problem(Struct, frozen=True):
    place: Text
    cause: Text


class Report:
    """Problems refuse a row, and warnings do not."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.remarked: set[object] = set()

    def refuse(self, place: Text, cause: Text) -> None:
        self.problems.append(Problem(place, cause))

    def warn(self, place: Text, cause: Text) -> None:
        self.warnings.append(Problem(place, cause))

    def warn_once(self, topic: object, place: Text, cause: Text) -> None:
        """For what would be the same on every row."""
        if topic not in self.remarked and len(self.remarked) < MOST_REMARKS:
            self.remarked.add(topic)
            self.warn(place, cause)


def quoted(value: object) -> str:
    """Enough of what was typed to find it again, and safe to print or store."""
    text = str(value).strip()
    start = "".join([each if each.isprintable() else " " for each in text[:LONGEST_QUOTE]])
    return start + "…" * (len(text) > LONGEST_QUOTE)
