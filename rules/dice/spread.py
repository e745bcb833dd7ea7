"""Exact distributions of sums, as {total: chance}."""

from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from math import comb
from typing import TypeAlias

Spread: TypeAlias = dict[int, float]

# An exploding die is followed until what remains is below a float's precision.
NEGLIGIBLE = 1e-17


class TooLarge(Exception):
    pass


class Counter:
    """Counts within a budget of steps, so that no expression can hold up the table."""

    def __init__(self, steps: int = 1_000_000) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooLarge

    def combine(self, left: Spread, right: Spread, how: Callable[[int, int], int]) -> Spread:
        self.spend(2 * len(left) * len(right))
        spread: Spread = defaultdict(float)
        for a, p in left.items():
            for b, q in right.items():
                spread[how(a, b)] += p * q
        return spread

    def plain(self, count: int, sides: int) -> Spread:
        self.spend(count * count * sides // 2)
        chances = [1.0]
        for _die in range(count):
            sums = [0.0] * sides + list(accumulate(chances + [0.0] * (sides - 1)))
            chances = [(high - low) / sides for low, high in zip(sums, sums[sides:], strict=False)]
        return dict(enumerate(chances, start=count))

    def exploding(self, count: int, sides: int) -> Spread:
        one: Spread = {}
        base, chance = 0, 1 / sides
        while chance > NEGLIGIBLE:
            one |= dict.fromkeys(range(base + 1, base + sides), chance)
            base, chance = base + sides, chance / sides
        return self.repeated(count, one)

    def repeated(self, count: int, one: Spread) -> Spread:
        spread = one
        for _die in range(count - 1):
            combined = self.combine(spread, one, int.__add__)
            spread = {total: each for total, each in combined.items() if each > NEGLIGIBLE}
        return spread

    def kept(self, count: int, ways: dict[int, int], keep: int, highest: bool) -> Spread:
        """Deals the dice out to the faces, best face first, summing the first `keep` of them."""
        sides, ways_left = len(ways), sum(ways.values())
        shares = sides * keep * (sides * (keep * keep - 1) // 12 + keep)
        self.spend(shares * (8 + count // 20))
        spread: Spread = defaultdict(float)
        open_hands = {(0, 0): 1.0}
        for face in sorted(ways, reverse=highest):
            hit = ways[face] / ways_left
            ways_left -= ways[face]
            following: dict[tuple[int, int], float] = defaultdict(float)
            for (dealt, total), chance in open_hands.items():
                rest, unfilled = count - dealt, 0.0
                for shown in range(keep - dealt):
                    share = comb(rest, shown) * hit**shown * (1 - hit) ** (rest - shown)
                    following[dealt + shown, total + shown * face] += chance * share
                    unfilled += share
                spread[total + (keep - dealt) * face] += chance * (1 - unfilled)
            open_hands = following
        return spread


def chance_of_at_least(spread: Spread, target: int) -> float:
    if min(spread) >= target:
        return 1.0
    return min(1.0, max(0.0, sum(chance for total, chance in spread.items() if total >= target)))


def binomial(count: int, hit: float) -> Spread:
    return {n: comb(count, n) * hit**n * (1 - hit) ** (count - n) for n in range(count + 1)}
