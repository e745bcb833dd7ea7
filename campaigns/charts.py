"""Geometry for charts in a box of 300 by 100. Whole numbers only, which no locale gives a comma."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from rules.dice import Odds

WIDTH, HEIGHT = 300, 100
MOST_BARS = 50


@dataclass(frozen=True)
class Bar:
    x: int
    width: int
    height: int
    low: int
    high: int
    odds: Odds

    @property
    def y(self) -> int:
        return HEIGHT - self.height


def histogram(shares: Mapping[int, float]) -> list[Bar]:
    """Neighbouring values share a bar when there are too many."""
    low, high = min(shares), max(shares)
    step = ceil((high - low + 1) / MOST_BARS)
    sums = [0.0] * ((high - low) // step + 1)
    for value, share in shares.items():
        sums[(value - low) // step] += share
    edges = [WIDTH * index // len(sums) for index in range(len(sums) + 1)]
    return [
        Bar(
            edges[index],
            edges[index + 1] - edges[index] - 1,
            ceil(HEIGHT * share / max(sums)),
            low + index * step,
            min(high, low + (index + 1) * step - 1),
            Odds(share),
        )
        for index, share in enumerate(sums)
    ]


@dataclass(frozen=True)
class Fan:
    outer: str
    inner: str
    median: str
    top: int
    # The median now and at the end, and the outer band's ends.
    now: int
    last: Sequence[int]


def fan(quantiles: Sequence[Sequence[int]]) -> Fan:
    """Five quantiles at each moment."""
    top = max(1, *(each[-1] for each in quantiles))

    def line(index: int) -> list[str]:
        return [
            f"{WIDTH * at // (len(quantiles) - 1)},{HEIGHT - HEIGHT * each[index] // top}"
            for at, each in enumerate(quantiles)
        ]

    outer, inner = (" ".join(line(low) + line(high)[::-1]) for low, high in ((0, 4), (1, 3)))
    return Fan(outer, inner, " ".join(line(2)), top, quantiles[0][2], quantiles[-1])
