"""What happened, with its working. The log stores these shapes, so they only ever gain fields."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rules.core.text import Name, Text

# An audience is one of these, or the id of a character, ship or member: those who know its secrets.
# Several ids, with spaces between, mean those who know any of them.
EVERYONE = ""
GM = "gm"


class Die(Struct, frozen=True, omit_defaults=True):
    sides: int
    face: int
    typed: bool = False
    dropped: bool = False
    wild: bool = False


class Modifier(Struct, frozen=True, omit_defaults=True):
    value: int
    origin: Text
    audience: str = EVERYONE


class Roll(Struct, frozen=True, tag="roll", omit_defaults=True):
    dice: tuple[Die, ...]
    total: int
    modifiers: tuple[Modifier, ...] = ()
    needed: Text | None = None
    success: bool | None = None
    critical: bool = False
    fumble: bool = False
    # What the dice are for, when the event does not make that plain.
    label: Text | None = None
    audience: str = EVERYONE
    # It succeeded, but only in part.
    partial: bool = False

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


class Note(Struct, frozen=True, tag="note", omit_defaults=True):
    text: Text
    audience: str = EVERYONE


class Shot(Struct, frozen=True):
    """An attack, as anyone who watches would see it. Both are ids of ships or people on foot."""

    by: str
    at: str
    hit: bool


class Toll(Struct, frozen=True, omit_defaults=True):
    """What an event did to someone's health."""

    who: Name
    # Only `audience` learns this figure.
    change: int = 0
    audience: str = EVERYONE
    state: Literal["", "down", "dead"] = ""


class Beat(Struct, frozen=True, omit_defaults=True):
    """An event's place in a fight."""

    # For a move of the other side: its number among those that were logged together, from 1.
    enemy_move: int = 0
    tolls: tuple[Toll, ...] = ()
    ends_fight: bool = False


class Event(Struct, frozen=True, omit_defaults=True):
    text: Text
    working: tuple[Roll | Note, ...] = ()
    audience: str = EVERYONE
    # Whom it concerns, when that is not everyone named: a visible ship hit by an unseen one.
    about: tuple[str, ...] | None = None
    shot: Shot | None = None
    beat: Beat | None = None

    @property
    def subjects(self) -> tuple[str, ...]:
        """A reader who may not see one of these does not see the event at all."""
        if self.about is not None:
            return self.about
        return tuple(part.id for part in self.text.walk() if isinstance(part, Name) and part.id)

    def texts(self) -> Iterator[Text]:
        yield self.text
        for step in self.working:
            if isinstance(step, Note):
                yield step.text
                continue
            yield from filter(None, (step.label, step.needed))
            yield from (modifier.origin for modifier in step.modifiers)
