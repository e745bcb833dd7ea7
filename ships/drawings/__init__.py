"""The drawings in this folder, as SVG files. Each faces right, in a centred box of 240 by 120.

A drawing has a `shape`, the `words` that call for it in a design's name, and its `parts` from back
to front. A part is a paint, and then `ring CENTRE RADIUS`, `box CORNER CORNER` or an absolute path
without its first M. The first drawing of each shape is its plain one.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from math import hypot
from pathlib import Path

import msgspec

from rules.core.display import Shape

INK = "#0a1019"
# In the light, and in the shade that the lower half of a mirrored drawing lies in.
FILLS = {
    "hull": ("#dbe4f0", "#aebbce"),
    "plate": ("#8e9db5", "#71809a"),
    "dark": ("#4a5872", "#3b475e"),
    "glass": ("#1f5d86", "#184a6d"),
}
STROKES = {
    "line": 'stroke-opacity=".45"',
    "bar": 'stroke="#8e9db5" stroke-width="3.4"',
    "lights": 'stroke="#27405f" stroke-width="3" stroke-dasharray="1 6"',
}


class Drawing(msgspec.Struct, frozen=True):
    shape: Shape
    words: str
    parts: str
    mirrored: bool = False


@cache
def every() -> dict[str, Drawing]:
    found = {}
    for file in ("space", "surface", "giants"):
        text = Path(__file__).with_name(f"{file}.toml").read_text(encoding="utf-8")
        for name, values in tomllib.loads(text).items():
            found[name] = msgspec.convert({"mirrored": file == "space"} | values, Drawing)
    return found


def numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"-?\d+", text)]


def element(form: str, paint: str, closed: bool = True) -> str:
    at = numbers(form)
    if form.startswith("ring"):
        return f'<circle cx="{at[0]}" cy="{at[1]}" r="{at[2]}" {paint}/>'
    if form.startswith("box"):
        size = f'width="{at[2] - at[0]}" height="{at[3] - at[1]}"'
        return f'<rect x="{at[0]}" y="{at[1]}" {size} rx="3" {paint}/>'
    return f'<path d="M{form}{"z" * closed}" {paint}/>'


def mixed(one: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def painted(drawing: Drawing, colour: str, tint: float, shade: bool) -> Iterator[str]:
    for part in drawing.parts.splitlines():
        paint, form = part.split(" ", 1)
        at = numbers(form)
        # Left open where it meets its mirror image, so that no seam is inked.
        closed = not (drawing.mirrored and at[1] == at[-1] == 0)
        if paint in STROKES:
            yield element(form, f'fill="none" {STROKES[paint]}', closed=False)
        elif paint == "glow":
            yield element(form, 'fill="#ffd98a" stroke="#ff9d47" stroke-opacity=".5"')
        elif paint == "wheel":
            x, y, radius = at
            yield element(f"ring {form}", 'fill="#222b3b" stroke="#71809a"')
            yield element(f"ring {x},{y} {radius * 3 // 5}", 'fill="#8e9db5"')
            yield element(f"ring {x},{y} {radius // 4}", f'fill="{colour}"')
        else:
            fill = colour if paint == "trim" else mixed(FILLS[paint][shade], colour, tint)
            yield element(form, f'fill="{fill}"', closed)


def reach(drawing: Drawing) -> int:
    """The radius of a circle that holds it, but for its flames."""
    far = 0.0
    for part in drawing.parts.splitlines():
        # A curve stays well short of the points that steer it.
        at = numbers(re.sub(r"Q\S+|C\S+ \S+", "", part))
        if len(at) % 2:
            far = max(far, hypot(at[0], at[1]) + at[2])
        elif not part.startswith("glow"):
            far = max(far, *map(hypot, at[::2], at[1::2]))
    return round(far) + 4


def svg(drawing: Drawing, colour: str, square: bool) -> str:
    """A square one is for a token, where the whole hull takes on its side's colour."""
    tint = 0.3 if square else 0
    body = "".join(painted(drawing, colour, tint, shade=False))
    if drawing.mirrored:
        lower = "".join(painted(drawing, colour, tint, shade=True))
        body += f'<g transform="scale(1 -1)">{lower}</g>'
    x, y = (reach(drawing),) * 2 if square else (120, 60)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-x} {-y} {2 * x} {2 * y}" '
        f'stroke="{INK}" stroke-linejoin="round" stroke-linecap="round">{body}</svg>'
    )
