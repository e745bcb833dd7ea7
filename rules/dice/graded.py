"""A roll with bands of outcome: a miss, a partial, a hit or a critical."""

from functools import lru_cache

from msgspec import Struct

from rules.core.events import Roll
from rules.core.text import Text, phrase
from rules.dice.check import AT_LEAST, AT_MOST, Odds
from rules.dice.sources import Dice
from rules.dice.sums import Node, chances_of

MISS, PARTIAL, HIT, CRITICAL = range(4)
BANDS = (
    phrase("dice.band.miss", "miss")(),
    phrase("dice.band.partial", "partial")(),
    phrase("dice.band.hit", "full hit")(),
    phrase("dice.band.critical", "critical")(),
)
OR_IN_PART = phrase("dice.or_in_part", "{needed} (a partial at {partial})")


class Graded(Struct, frozen=True):
    node: Node
    hit: int
    partial: int | None = None
    critical: int | None = None
    # The total must be at most these figures, and not at least.
    low: bool = False

    def margin(self, total: int, mark: int) -> int:
        return mark - total if self.low else total - mark

    def band(self, total: int) -> int:
        """A critical counts even where it falls short of a hit, as a natural 20 may."""
        for band, mark in ((CRITICAL, self.critical), (HIT, self.hit), (PARTIAL, self.partial)):
            if mark is not None and self.margin(total, mark) >= 0:
                return band
        return MISS

    @property
    def needed(self) -> Text:
        needed = (AT_MOST if self.low else AT_LEAST)(target=self.hit)
        return needed if self.partial is None else OR_IN_PART(needed=needed, partial=self.partial)

    def roll(self, dice: Dice, by: str = "") -> Roll:
        total, rolled = self.node.evaluate(dice, by)
        band = self.band(total)
        return Roll(
            rolled, total, (), self.needed, band > MISS, band == CRITICAL, partial=band == PARTIAL
        )

    def odds(self) -> Odds:
        return outlook(self)[0]


@lru_cache(maxsize=4096)
def outlook(check: Graded) -> tuple[Odds, tuple[tuple[float, int], ...]]:
    """Its odds, and for each band the chance and the usual margin over a hit."""
    chances, estimate = chances_of(check.node)
    shares, margins = [0.0] * len(BANDS), [0.0] * len(BANDS)
    for total, chance in chances.items():
        shares[band := check.band(total)] += chance
        margins[band] += chance * check.margin(total, check.hit)
    # Rounding must make neither a certainty nor a lost cause look doubtful.
    chance = min(1.0, sum(shares[PARTIAL:])) if shares[MISS] > 0 else 1.0
    graded = check.partial is not None or check.critical is not None
    odds = Odds(chance, estimate, bands=tuple(shares[PARTIAL:]) if graded else ())
    pairs = zip(shares, margins, strict=True)
    return odds, tuple((share, round(sum_ / share) if share else 0) for share, sum_ in pairs)
