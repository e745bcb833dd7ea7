"""What a ruleset hands the pages to draw. Secrets are already gone from it."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rules.core.text import Param, Text

Tone: TypeAlias = Literal["plain", "accent", "good", "warn", "bad"]
# "ship" and "ground" leave the kind of starship or vehicle to its size and guns.
Shape: TypeAlias = Literal[
    "ship", "fighter", "shuttle", "courier", "freighter", "warship", "capital", "station",
    "ground", "bike", "car", "rover", "truck", "tank", "speeder", "skimmer", "flyer", "balloon",
    "sail", "walker", "beast", "serpent",
]  # fmt: skip
# How a fight ended for the party.
Outcome: TypeAlias = Literal["", "won", "lost", "escaped", "drawn"]


class Gauge(Struct, frozen=True):
    label: Text
    value: int
    most: int
    tone: Tone = "good"


class Badge(Struct, frozen=True):
    text: Param
    tone: Tone = "plain"


class Figure(Struct, frozen=True):
    label: Param
    value: Param
    tone: Tone = "plain"
    # One of the few that a design's tile in the shipyard shows.
    headline: bool = False


class Card(Struct, frozen=True):
    """A ship or a design at a glance."""

    caption: Text
    gauges: tuple[Gauge, ...] = ()
    figures: tuple[Figure, ...] = ()
    badges: tuple[Badge, ...] = ()
    lines: tuple[Figure, ...] = ()
    notes: tuple[Text, ...] = ()


class Post(Struct, frozen=True):
    key: str
    label: Text


class Token(Struct, frozen=True):
    """A ship or a person on foot. Its health and conditions are read from its card."""

    id: str
    side: str
    # From 1 to 5.
    size: int = 1
    shielded: bool = False
    # Down, dying or wrecked.
    out: bool = False
    aims_at: str = ""


class Band(Struct, frozen=True):
    """One of the game's ranges, and those who stand in it."""

    label: Param
    tokens: tuple[Token, ...] = ()
    # What it does to a shot, in a few words.
    note: Param = ""
    # What `CombatRules.place` is given when the GM drops a token here. Empty if none can be.
    key: str = ""
    # Set if only that side's can be.
    side: str = ""
    # The move that takes the board's eye this way, and those of its inputs that say so.
    move: str = ""
    inputs: dict[str, str] = {}

    def takes(self, side: str) -> bool:
        return bool(self.key) and self.side in ("", side)


class Lane(Struct, frozen=True):
    """A row of stops with one marked, such as a chase."""

    label: Param
    stops: tuple[Param, ...]
    at: int
    note: Param = ""


class Slot(Struct, frozen=True):
    """One row of a timeline."""

    label: Param
    entries: tuple[Badge, ...]
    now: bool = False


class Board(Struct, frozen=True):
    """Bands from the party's end of the field to the enemy's, and any lanes and timeline."""

    bands: tuple[Band, ...] = ()
    lanes: tuple[Lane, ...] = ()
    timeline: tuple[Slot, ...] = ()

    @property
    def tokens(self) -> list[Token]:
        return [token for band in self.bands for token in band.tokens]


class Chart(Struct, frozen=True):
    """Places, and routes between their positions in that list, each with its length and label."""

    places: tuple[Figure, ...]
    routes: tuple[tuple[int, int, float, Param], ...]


class Outline(Struct, frozen=True):
    """What a silhouette is drawn from."""

    shape: Shape
    # From 1 to 5.
    size: int
    guns: int
    # Whether its designer chose the shape, which its name then cannot change.
    picked: bool = False


class Track(Struct, frozen=True):
    """A tug of war that runs from −`reach` to +`reach`."""

    label: Text
    value: int
    reach: int
    goal: Text


class Progress(Struct, frozen=True):
    """Where a fight stands. A move made for another round or phase is stale."""

    round: int
    phases: tuple[Text, ...]
    phase: int
    # Set once the fight has decided itself.
    result: Text | None = None
    outcome: Outcome = ""
    track: Track | None = None

    @property
    def moment(self) -> tuple[int, int]:
        return self.round, self.phase
