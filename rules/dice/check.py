from functools import lru_cache
from typing import Protocol

from msgspec import Struct

from rules.core.events import Roll
from rules.core.text import Text, phrase
from rules.dice.sources import Dice

AT_LEAST = phrase("dice.at_least", "needed {target}+")
AT_MOST = phrase("dice.at_most", "needed {target} or less")


@lru_cache(maxsize=256)
def at_least(target: int) -> Text:
    return AT_LEAST(target=target)


class Odds(Struct, frozen=True):
    chance: float
    # Too large a roll to count, so it was sampled.
    estimate: bool = False
    # A figure that the viewer may not see is left out.
    partial: bool = False
    # Where success has degrees, the chance of each: a partial, a hit and a critical.
    bands: tuple[float, ...] = ()


class Check(Protocol):
    """One object gives both the chance on the button and the roll, so they cannot disagree."""

    def roll(self, dice: Dice, by: str = "") -> Roll: ...

    def odds(self) -> Odds | None:
        """None when there is nothing to beat."""


class InTurn(Struct, frozen=True):
    """Several checks as one, to tell whether some typed faces fit them all."""

    checks: list[Check]

    def roll(self, dice: Dice, by: str = "") -> Roll:
        return Roll(tuple(die for each in self.checks for die in each.roll(dice, by).dice), 0)

    def odds(self) -> None:
        return None
