from collections import Counter
from collections.abc import Callable
from math import sqrt
from typing import Any

Z_95 = 1.96
# Called after each run with the share done, and a way to get the figures so far.
Progress = Callable[[float, Callable[[], Any]], None]


def margin(share: float, runs: int) -> float:
    """Half the width of Wilson's 95% interval, which stays honest near 0 and 1."""
    spread = share * (1 - share) / runs + Z_95**2 / (4 * runs**2)
    return Z_95 * sqrt(spread) / (1 + Z_95**2 / runs)


def quantile(counts: Counter[int], share: float) -> int:
    left = share * counts.total()
    for value in sorted(counts):
        if (left := left - counts[value]) <= 0:
            return value
    return 0
