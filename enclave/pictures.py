"""Geometry for the enclave's SVG. Whole numbers only, which no locale writes with a comma."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

HEX_WIDTH, HEX_HEIGHT = 120, 104
HEXAGON = "0,-66 57,-33 57,33 0,66 -57,33 -57,-33"
SIDES = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def spiral() -> Iterator[tuple[int, int]]:
    """The centres of a honeycomb, from the middle outwards."""
    yield 0, 0
    for ring in count(1):
        q, r = 0, -ring
        for dq, dr in SIDES:
            for _cell in range(ring):
                yield q * HEX_WIDTH + r * HEX_WIDTH // 2, r * HEX_HEIGHT
                q, r = q + dq, r + dr


def honeycomb(cells: int) -> tuple[list[tuple[int, int]], str]:
    """Their centres, and a viewBox that is never narrower than one full ring."""
    centres = list(islice(spiral(), max(cells, 1)))
    xs, ys = zip(*centres, (-HEX_WIDTH, 0), (HEX_WIDTH, 0), strict=True)
    left, top = min(xs) - 62, min(ys) - 70
    return centres[:cells], f"{left} {top} {max(xs) + 62 - left} {max(ys) + 70 - top}"


def sparkline(values: Sequence[int]) -> str:
    """Points in a box of 100 by 30."""
    if len(values) < 2:
        return ""
    low, span = min(values), max(values) - min(values)
    return " ".join(
        f"{2 + 96 * index // (len(values) - 1)},{27 - 24 * (value - low) // span if span else 15}"
        for index, value in enumerate(values)
    )
