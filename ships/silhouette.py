"""A ship's picture, drawn from its shape, size and guns in a centred box of 240 by 120."""

from dataclasses import dataclass

from rules.core.display import Outline

Point = tuple[int, int]
MOST_GUNS = 24

# The upper half of each hull, from the nose back. The lower half mirrors it.
HULLS: dict[int, tuple[Point, ...]] = {
    1: ((62, 0), (18, -9), (-4, -11), (-30, -40), (-42, -40), (-32, -11), (-44, -7)),
    2: ((80, 0), (52, -13), (4, -17), (-26, -44), (-50, -44), (-44, -18), (-64, -13)),
    3: ((96, 0), (76, -15), (34, -17), (24, -29), (-42, -29), (-58, -46), (-78, -46), (-84, -15)),
    4: (
        (106, -7),
        (84, -23),
        (42, -23),
        (32, -36),
        (-56, -36),
        (-66, -50),
        (-94, -50),
        (-100, -19),
    ),
    5: (
        (116, 0),
        (64, -24),
        (-14, -42),
        (-24, -50),
        (-92, -57),
        (-112, -42),
        (-104, -18),
        (-114, -14),
    ),
}
# Seen from the side, at full size.
BODIES = {
    "ground": "M-70 22v-26l22-6 14-22h44l20 22 38 8 6 24zM-60 26a14 14 0 1 0 28 0a14 14 0 1 0-28 0"
    "M30 26a14 14 0 1 0 28 0a14 14 0 1 0-28 0",
    "walker": "M-9-56h18v14h25l9 16v34h-13v-27h-8l-6 25 14 24v20l8 6h-24v-22l-14-20-14 20v22h-24"
    "l8-6v-20l14-24-6-25h-8v27h-13v-34l9-16h25z",
    "sail": "M-88 4h30l8 12h104l40-14-26 44h-138zM-32 10q10-26 0-52h30q10 26 0 52z"
    "M8 10q12-34 0-66h36q12 32 0 66zM54 10l2-44 34 32z",
    "beast": "M-108 26l52-20 12-26 10 6 8-20 10 10 10-18 8 14 26-16 16-10 30 8 8 12-22 2 16 10-28 2"
    "-10 16 22 12-4 8-24-10-12 20 8 24 12 6h-30l-10-24-16-2-2 20 10 6h-28l-2-24z",
}


@dataclass(frozen=True)
class Silhouette:
    path: str
    # As text, since a locale would write a fraction with a comma.
    scale: str
    guns: list[Point]


def mounts(count: int, front: int, back: int, spread: int) -> list[Point]:
    """An odd one sits at the front on the centre line, and the rest in pairs."""
    pairs = count // 2
    step = (front - back) // (pairs + 1)
    paired = [(front - step * (at + 1), side * spread) for at in range(pairs) for side in (-1, 1)]
    return [(front, 0)] * (count % 2) + paired


def draw(outline: Outline) -> Silhouette:
    guns = min(outline.guns, MOST_GUNS)
    if outline.shape != "ship":
        return Silhouette(
            BODIES[outline.shape], f"0.{55 + 8 * outline.size}", mounts(guns, 16, -24, 12)
        )
    upper = HULLS[outline.size]
    points = (*upper, *((x, -y) for x, y in reversed(upper)))
    path = "M" + "L".join(f"{x} {y}" for x, y in points) + "z"
    nose, tail = upper[0][0], upper[-1][0]
    return Silhouette(path, "1", mounts(guns, nose // 2, tail, 4 + 3 * outline.size))
