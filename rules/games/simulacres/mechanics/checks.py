"""A test and its margin, with the exact chances of what follows from it."""

from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from rules.core.events import Roll
from rules.dice import Dice, Odds
from rules.dice.spread import Counter, Spread
from rules.dice.under import UNDER, UnderTest
from rules.games.simulacres.mechanics.effects import effect, scaled

TWO_DICE = Counter().plain(2, 6)
FUMBLE = 12


class Check(Struct, frozen=True):
    value: int
    talent: int = 0
    # An automatic gun has no criticals of either kind.
    automatic: bool = False

    def roll(self, dice: Dice, by: str = "") -> Roll:
        test = UnderTest(self.value, self.talent)
        if not self.automatic:
            return test.roll(dice, by)
        rolled = dice.roll(2, 6, by)
        pair = rolled[0].face + rolled[1].face
        success = test.succeeds(pair)
        margin = max(self.value - pair, 0) if success else 0
        return Roll(rolled, margin, needed=UNDER(target=self.value), success=success)

    def odds(self) -> Odds:
        return UnderTest(self.value, self.talent).odds()


@lru_cache(maxsize=1024)
def margins(check: Check) -> Spread:
    """The chance of succeeding by each margin. What is missing from 1 is failure."""
    talent = max(check.talent, 0)
    critical = Counter().plain(1 + talent, 6)
    found: Spread = defaultdict(float)
    for pair, chance in TWO_DICE.items():
        if UnderTest(check.value).succeeds(pair):
            extras = critical if pair <= 2 + talent and not check.automatic else {0: 1.0}
            for extra, share in extras.items():
                found[max(check.value - pair, 0) + extra] += chance * share
    return dict(found)


@lru_cache(maxsize=4096)
def effects(check: Check, column: str, added: int, steps: int = 0) -> Spread:
    """What a success reads on a column, with `added` on the roll and `steps` scales up."""
    found: Spread = defaultdict(float)
    for margin, chance in margins(check).items():
        for pair, share in TWO_DICE.items():
            found[scaled(effect(column, pair + margin + added), steps)] += chance * share
    return dict(found)


def usual(spread: Spread) -> int:
    """The mean effect of a success, to the nearest point."""
    return round(sum(amount * chance for amount, chance in spread.items()) / sum(spread.values()))


@lru_cache(maxsize=1024)
def outdoes(own: Check, other: Check) -> float:
    """The chance of succeeding while the other fails or has the smaller margin."""
    theirs = margins(other)
    return sum(
        chance * (1 - sum(share for rival, share in theirs.items() if rival >= margin))
        for margin, chance in margins(own).items()
    )
