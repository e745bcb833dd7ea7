"""The usual dice arithmetic: 2d6+1, 4d6kh3, 1d6!, 1d6r1, d66."""

import operator
import random
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Die, Roll
from rules.dice.check import Odds, at_least
from rules.dice.sources import Dice
from rules.dice.spread import Counter, Spread, TooLarge, binomial, chance_of_at_least

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    # A game's formulas have these too.
    "/": operator.floordiv,
    "min": min,
    "max": max,
}
SAMPLED_DICE = 300_000
UNBOUNDED = 10**9
Rolled: TypeAlias = tuple[int, tuple[Die, ...]]


class Constant(Struct, frozen=True):
    value: int

    def evaluate(self, dice: Dice, by: str) -> Rolled:
        return self.value, ()

    def spread(self, counter: Counter) -> Spread:
        return {self.value: 1.0}

    def sample(self, generator: random.Random) -> int:
        return self.value


class Handful(Struct, frozen=True):
    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    highest: bool = True
    # A face that is rolled again, once.
    again: int | None = None

    def evaluate(self, dice: Dice, by: str) -> Rolled:
        rolled = latest = dice.roll(self.count, self.sides, by)
        if self.count == 1 and not (self.explodes or self.again):
            return rolled[0].face, rolled
        while self.explodes and (again := sum(die.face == self.sides for die in latest)):
            latest = dice.roll(again, self.sides, by)
            rolled += latest
        if self.again and (again := sum(die.face == self.again for die in rolled)):
            rolled = tuple(replace(die, dropped=die.face == self.again) for die in rolled)
            rolled += dice.roll(again, self.sides, by)
        if self.keep is not None:
            rolled = keeping(rolled, self.keep, self.highest)
        return sum([die.face for die in rolled if not die.dropped]), rolled

    def spread(self, counter: Counter) -> Spread:
        if self.explodes:
            return counter.exploding(self.count, self.sides)
        if self.keep is not None:
            return counter.kept(self.count, self.ways(), self.keep, self.highest)
        if self.again:
            one = {face: ways / self.sides**2 for face, ways in self.ways().items()}
            return counter.repeated(self.count, one)
        return counter.plain(self.count, self.sides)

    def ways(self) -> dict[int, int]:
        """In how many equally likely ways one die can end on each face."""
        faces = range(1, self.sides + 1)
        return {face: 1 + self.sides * (self.again not in (None, face)) for face in faces}

    def sample(self, generator: random.Random) -> int:
        """A total alone, which is several times quicker than a roll with its dice."""
        sides = range(1, self.sides + 1)
        faces = latest = generator.choices(sides, k=self.count)
        while self.explodes and (latest := generator.choices(sides, k=latest.count(self.sides))):
            faces = faces + latest
        if self.again:
            faces = [generator.choice(sides) if face == self.again else face for face in faces]
        return sum(sorted(faces, reverse=self.highest)[: self.keep] if self.keep else faces)


class TensAndUnits(Struct, frozen=True):
    """d66: two d6 read as the digits of one number."""

    count: int

    def evaluate(self, dice: Dice, by: str) -> Rolled:
        rolled = dice.roll(2 * self.count, 6, by)
        faces = [die.face for die in rolled]
        return 10 * sum(faces[::2]) + sum(faces[1::2]), rolled

    def spread(self, counter: Counter) -> Spread:
        digit = counter.plain(self.count, 6)
        return counter.combine(digit, digit, lambda tens, units: 10 * tens + units)

    def sample(self, generator: random.Random) -> int:
        digit = Handful(self.count, 6)
        return 10 * digit.sample(generator) + digit.sample(generator)


class Successes(Struct, frozen=True):
    """How many of the dice reach a face."""

    count: int
    sides: int
    face: int

    def total(self, faces: list[int]) -> int:
        return sum(each >= self.face for each in faces)

    def evaluate(self, dice: Dice, by: str) -> Rolled:
        rolled = dice.roll(self.count, self.sides, by)
        return self.total([die.face for die in rolled]), rolled

    def spread(self, counter: Counter) -> Spread:
        return binomial(self.count, 1 - min(max(self.face - 1, 0), self.sides) / self.sides)

    def sample(self, generator: random.Random) -> int:
        return self.total(generator.choices(range(1, self.sides + 1), k=self.count))


class Best(Successes, frozen=True):
    """The highest die, and 1 more if several reach `face`, which is their top one."""

    def total(self, faces: list[int]) -> int:
        return max(faces) + (super().total(faces) > 1)

    def spread(self, counter: Counter) -> Spread:
        tops, count, sides = super().spread(counter), self.count, self.sides
        lower = {n: (n / sides) ** count - ((n - 1) / sides) ** count for n in range(1, sides)}
        return lower | {sides: tops[1], sides + 1: sum(tops[n] for n in range(2, count + 1))}


class Operation(Struct, frozen=True):
    sign: str
    left: "Node"
    right: "Node"

    def evaluate(self, dice: Dice, by: str) -> Rolled:
        left, left_dice = self.left.evaluate(dice, by)
        right, right_dice = self.right.evaluate(dice, by)
        return OPERATIONS[self.sign](left, right), left_dice + right_dice

    def spread(self, counter: Counter) -> Spread:
        left, right = self.left.spread(counter), self.right.spread(counter)
        return counter.combine(left, right, OPERATIONS[self.sign])

    def sample(self, generator: random.Random) -> int:
        return OPERATIONS[self.sign](self.left.sample(generator), self.right.sample(generator))


Node: TypeAlias = Constant | Handful | TensAndUnits | Successes | Operation


def keeping(dice: tuple[Die, ...], keep: int, highest: bool) -> tuple[Die, ...]:
    standing = [index for index, die in enumerate(dice) if not die.dropped]
    order = sorted(standing, key=lambda index: dice[index].face, reverse=highest)
    kept = set(order[:keep])
    return tuple(die if i in kept else replace(die, dropped=True) for i, die in enumerate(dice))


def effort(node: Node) -> int:
    """Roughly what one roll costs, in dice."""
    if isinstance(node, Operation):
        return effort(node.left) + effort(node.right)
    if isinstance(node, Constant):
        return 2
    if isinstance(node, TensAndUnits):
        return 2 * effort(Handful(node.count, 6))
    if isinstance(node, Successes):
        return 24 + node.count
    return 24 + node.count * (3 if node.explodes or node.keep or node.again else 1)


# The dice box asks twice running: for its chart, and for the chance of success.
@lru_cache(maxsize=4)
def chances_of(node: Node) -> tuple[Spread, bool]:
    """And whether they had to be sampled. Either way the work is bounded."""
    try:
        return node.spread(Counter()), False
    except TooLarge:
        generator, runs = random.Random(0), SAMPLED_DICE // effort(node)
        chances: Spread = defaultdict(float)
        for _run in range(runs):
            chances[node.sample(generator)] += 1 / runs
        return chances, True


def has_dice(node: Node) -> bool:
    if isinstance(node, Operation):
        return has_dice(node.left) or has_dice(node.right)
    return not isinstance(node, Constant)


def added(node: Node, sign: int = 1) -> tuple[int, ...]:
    """The plain numbers that a sum adds to its dice."""
    if isinstance(node, Operation) and node.sign in "+-":
        return added(node.left, sign) + added(node.right, -sign if node.sign == "-" else sign)
    return () if has_dice(node) else (sign * bounds(node)[0],)


def bounds(node: Node) -> tuple[int, int]:
    if isinstance(node, Constant):
        return node.value, node.value
    if isinstance(node, Handful):
        count = node.keep or node.count
        return count, UNBOUNDED if node.explodes else count * node.sides
    if isinstance(node, TensAndUnits):
        return 11 * node.count, 66 * node.count
    if isinstance(node, Successes):
        return 0, node.total([node.sides] * node.count)
    pairs = product(bounds(node.left), bounds(node.right))
    ends = [OPERATIONS[node.sign](a, b) for a, b in pairs]
    return min(ends), max(ends)


class Sum(Struct, frozen=True):
    node: Node
    target: int | None = None

    def roll(self, dice: Dice, by: str = "") -> Roll:
        total, rolled = self.node.evaluate(dice, by)
        if self.target is None:
            return Roll(rolled, total)
        return Roll(rolled, total, (), at_least(self.target), total >= self.target)

    def highest(self) -> int:
        return bounds(self.node)[1]

    def odds(self) -> Odds | None:
        if self.target is None:
            return None
        chances, estimate = chances_of(self.node)
        return Odds(chance_of_at_least(chances, self.target), estimate)
