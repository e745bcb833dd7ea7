"""What an actor may do, and what they chose."""

from typing import TypeAlias

from msgspec import Struct

from rules.dice import Odds
from rules.text import Param, Text

Inputs: TypeAlias = dict[str, str]


class Choice(Struct, frozen=True):
    """One complete way to make a move, such as a gun and a target."""

    inputs: Inputs = {}
    label: Param = ""
    # None when nothing is rolled that could fail.
    odds: Odds | None = None
    detail: tuple[Text, ...] = ()


class Control(Struct, frozen=True):
    """Sets one of the inputs, where a single list of every choice would be too long."""

    key: str
    label: Text
    options: tuple[tuple[str, Param], ...]
    slider: bool = False


class Move(Struct, frozen=True):
    key: str
    label: Text
    # The word on its button.
    verb: Text
    choices: tuple[Choice, ...] = ()
    barred: Text | None = None
    # Offered small, below the others.
    minor: bool = False
    # One for each input, or none.
    controls: tuple[Control, ...] = ()


class Command(Struct, frozen=True):
    actor: str
    move: str
    inputs: Inputs = {}
