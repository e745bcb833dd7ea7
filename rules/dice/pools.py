"""Rolls that count successes (Tiny D6) or carry a wild die (Mini Six)."""

from functools import lru_cache

from msgspec import Struct

from rules.core.events import Die, Roll
from rules.core.text import Text, phrase
from rules.dice.check import AT_LEAST, Odds
from rules.dice.sources import Dice
from rules.dice.sums import Constant, Handful, Node, Operation, Sum

ANY_OF = phrase("dice.any_of", "needed a die at {target}+")


@lru_cache(maxsize=64)
def any_of(target: int) -> Text:
    return ANY_OF(target=target)


class Pool(Struct, frozen=True):
    count: int
    sides: int = 6
    target: int = 5

    def roll(self, dice: Dice, by: str = "") -> Roll:
        rolled = dice.roll(self.count, self.sides, by)
        successes, ones = 0, 0
        for die in rolled:
            successes += die.face >= self.target
            ones += die.face == 1
        fumble = not successes and ones == len(rolled)
        return Roll(rolled, successes, (), any_of(self.target), successes > 0, False, fumble)

    def odds(self) -> Odds:
        misses = min(max(self.target - 1, 0), self.sides)
        return Odds(1 - (misses / self.sides) ** self.count)


class DiceCode(Struct, frozen=True):
    """4D+2. The last die is wild: a 6 is added and rolled again. Below 1D nothing is rolled."""

    count: int
    pips: int = 0
    target: int | None = None

    def as_sum(self) -> Sum:
        node: Node = Operation("+", Handful(1, 6, explodes=True), Constant(self.pips))
        if self.count > 1:
            node = Operation("+", Handful(self.count - 1, 6), node)
        return Sum(node, self.target)

    def roll(self, dice: Dice, by: str = "") -> Roll:
        if self.count < 1:
            return Roll((), 0, success=None if self.target is None else False)
        rolled = dice.roll(self.count - 1, 6, by) if self.count > 1 else ()
        total, face = sum([die.face for die in rolled]) + self.pips, 6
        while face == 6:
            (die,) = dice.roll(1, 6, by)
            rolled += (Die(6, face := die.face, die.typed, wild=True),)
            total += face
        if self.target is None:
            return Roll(rolled, total)
        return Roll(
            rolled, total, needed=AT_LEAST(target=self.target), success=total >= self.target
        )

    def odds(self) -> Odds | None:
        if self.count < 1:
            return None if self.target is None else Odds(0.0)
        return self.as_sum().odds()
