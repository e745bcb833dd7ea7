"""What a game tells the file readers: its words, and how its books print a design."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeAlias

from msgspec import Struct, convert
from msgspec.structs import replace

from rules.core.text import Refusal, Text, _
from rules.engine import content
from rules.engine.fields import Value
from rules.files.limits import LONGEST_LINE
from rules.files.problems import MOST_PER_ROW, Problem, quoted

# Values as a file gave them, under their fields' keys.
Cells: TypeAlias = dict[str, object]
# The lines of a pasted text that are not blank, each with its number.
Lines: TypeAlias = Sequence[tuple[int, str]]


class Draft(Struct):
    """The checked values of one design, before the defaults fill its gaps."""

    values: dict[str, Value]
    weapons: list[dict[str, Value]]
    # The keys of the cells that it came from, compound ones included.
    cells: frozenset[str]
    warnings: list[Text] = []


class Block(Struct):
    """A pasted stat block."""

    line: int
    cells: Cells = {}
    # The line and the label that gave each cell.
    origins: dict[str, tuple[int, str]] = {}
    problems: list[Problem] = []
    warnings: list[Problem] = []

    def state(self, key: str, value: object, line: int, label: str) -> None:
        if key in self.cells:
            cause = _("This is given twice. Check the first line of each block.")
            self.problems.append(Problem(labelled(line, label), cause))
        else:
            self.cells[key], self.origins[key] = value, (line, label)

    def warn(self, place: Text, cause: Text) -> None:
        if len(self.warnings) < MOST_PER_ROW:
            self.warnings.append(Problem(place, cause))

    def at(self, key: str) -> Text:
        return labelled(*self.origins[key]) if key in self.origins else line_at(self.line)

    def require(self, labels: Mapping[str, str]) -> None:
        if missing := [label for key, label in labels.items() if self.cells.get(key, "") == ""]:
            cause = _("This block does not give: {labels}.", labels=", ".join(missing))
            self.problems.append(Problem(line_at(self.line), cause))


def longer(name: object, word: str) -> str:
    if len(text := f"{name} {word}") > 2 * LONGEST_LINE:
        raise Refusal(_("“{name}” is too long for a weapon's name.", name=quoted(text)))
    return text


def line_at(line: int) -> Text:
    return _("Line {line}", line=line)


def labelled(line: int, label: str) -> Text:
    return _("Line {line}, {label}", line=line, label=label)


class Lexicon(Struct, frozen=True, kw_only=True):
    """Words are listed with commas between. A field's key and English label need no listing."""

    # Other names for the ruleset itself.
    names: str = ""
    headers: dict[str, str] = {}
    weapon_headers: dict[str, str] = {}
    # For the tables of content that a GM brings in.
    piece_headers: dict[str, str] = {}
    # By a choice's key, whichever field offers it.
    choices: dict[str, str] = {}
    # For a number's key, the words that may follow it and what each multiplies it by.
    units: dict[str, dict[str, int]] = {}
    # Cells that can hold several values, such as “2 pilots, 4 operators”.
    compounds: dict[str, Callable[[str], Cells]] = {}
    # Weapon figures written together with slashes between, such as a range of 1/2/4.
    series: dict[str, tuple[str, ...]] = {}
    # The figures that a weapon cannot go without, and those written even at their default.
    weapon_needs: tuple[str, ...] = ()
    weapon_shows: tuple[str, ...] = ()
    # Where a file that is silent means something other than the designer's default.
    weapon_defaults: dict[str, Value] = {}
    # Reads weapons as the game's books print them. None leaves the text to the usual reader.
    printed_weapons: Callable[[str], list[Cells] | None] | None = None
    # Fills the gaps for which the rules know better than a field's default.
    complete: Callable[[Draft], None] | None = None
    blocks: Callable[[Lines], Iterator[Block]] | None = None


def words_of(package: str, **code: Any) -> Lexicon:
    """The game's `content/lexicon.toml`, with the functions that its `reading` module adds."""
    return replace(convert(content.read(package, "lexicon"), Lexicon), **code)


@cache
def lexicon_of(package: str) -> Lexicon:
    reading = f"{package}.reading"
    return import_module(reading).LEXICON if find_spec(reading) else words_of(package)
