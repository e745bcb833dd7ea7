"""What a ruleset hands the pages to draw. Secrets are already gone from it."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rules.text import Param, Text

Tone: TypeAlias = Literal["plain", "accent", "good", "warn", "bad"]


class Gauge(Struct, frozen=True):
    label: Text
    value: int
    most: int
    tone: Tone = "good"


class Badge(Struct, frozen=True):
    text: Text
    tone: Tone = "plain"


class Figure(Struct, frozen=True):
    label: Param
    value: Param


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
    id: str
    name: str
    side: str
    ring: int
    # From 1 to 5.
    size: int = 1
    shielded: bool = False
    out: bool = False
    aims_at: str = ""


class Board(Struct, frozen=True):
    """Rings from the centre outwards, with the combatants on them."""

    rings: tuple[Text, ...]
    tokens: tuple[Token, ...]


class Progress(Struct, frozen=True):
    """Where a fight stands. A move made for another round or phase is stale."""

    round: int
    phases: tuple[Text, ...]
    phase: int
    # Set once the fight has decided itself.
    result: Text | None = None
