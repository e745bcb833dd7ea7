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


class Move(Struct, frozen=True):
    key: str
    label: Text
    # The word on its button.
    verb: Text
    choices: tuple[Choice, ...] = ()
    barred: Text | None = None
    # Passing and changing posts: offered small, and never a reason to wait for someone.
    minor: bool = False


class Command(Struct, frozen=True):
    actor: str
    move: str
    inputs: Inputs = {}
