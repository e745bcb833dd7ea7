"""The chance of every total of a roll, for drawing before it is made."""

from collections import defaultdict
from itertools import product

from msgspec import Struct

from rules.dice.check import Check
from rules.dice.graded import Graded
from rules.dice.pools import DiceCode, Pool
from rules.dice.sources import FacesNeeded, ListedDice, SeededDice
from rules.dice.spread import Counter, Spread, TooLarge
from rules.dice.sums import Successes, Sum, chances_of

# A total less likely than this, at either end, is left off the chart.
TAIL = 1e-4


class Distribution(Struct, frozen=True):
    chances: Spread
    estimate: bool = False

    @property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.chances.items())

    def without_tails(self) -> Spread:
        floor = TAIL * max(self.chances.values())
        return {total: chance for total, chance in self.chances.items() if chance >= floor}


def sampled(check: Check, runs: int) -> Distribution:
    dice, chances = SeededDice(0), defaultdict[int, float](float)
    for _run in range(runs):
        chances[check.roll(dice).total] += 1 / runs
    return Distribution(dict(chances), estimate=True)


def enumerated(check: Check, counter: Counter) -> Spread:
    """Runs the roll on every way that its dice can fall."""
    chances, waiting = defaultdict[int, float](float), [(tuple[int, ...](), 1.0)]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[check.roll(ListedDice(faces)).total] += chance
        except FacesNeeded as needed:
            ways = needed.sides**needed.count
            counter.spend(100 * ways)
            more = product(range(1, needed.sides + 1), repeat=needed.count)
            waiting += [((*faces, *each), chance / ways) for each in more]
    return dict(chances)


def distribution(check: Check) -> Distribution:
    if isinstance(check, Pool):
        check = Sum(Successes(check.count, check.sides, check.target))
    if isinstance(check, DiceCode) and check.count > 0:
        check = check.as_sum()
    if isinstance(check, Sum | Graded):
        return Distribution(*chances_of(check.node))
    try:
        return Distribution(enumerated(check, Counter(1_500_000)))
    except TooLarge:
        return sampled(check, 5000)
