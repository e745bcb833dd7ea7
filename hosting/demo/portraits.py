"""The demo's faces: chosen instead of left to chance, and uploaded as WebP."""

import re
from functools import cache

from PIL import Image, ImageDraw

from campaigns.art.faces import HAIRS, SKINS, Look, Oval, strokes
from hosting.demo.sketches import Point, webp

FAIR, _, TAN, _, BROWN, DARK = SKINS
BLACK, _, _, RED, _, GREY = HAIRS[:6]
LOOKS = {
    "Iria": Look("#1b5a78", "#f0973f", TAN, BLACK, "long", "vee", ("goggles",)),
    "Okoro": Look("#1f6657", "#e6bd45", DARK, BLACK, "shaved", "strap", ("beard",)),
    "Sable": Look("#473a8f", "#a595f5", FAIR, RED, "bun", "armour", ("visor",)),
    "The Quiet Passenger": Look("#1c2438", "#4a5d80", TAN, BLACK, "short", "high", ("hood",)),
    "The Stowaway": Look("#38251c", "#7a6046", TAN, BLACK, "short", "strap", ("hood",)),
    "Captain Reyes": Look("#7a1f2b", "#e0485a", TAN, BLACK, "long", "armour", ("patch",), True),
    "Harbour master Venn": Look("#27499a", "#7fc4f5", FAIR, GREY, "bob", "vee", ("cap",)),
    "Mother Ansa": Look("#6b5226", "#5fd0b0", BROWN, GREY, "bun", "high"),
    "Pike": Look("#3f6a35", "#b5d97a", FAIR, RED, "spikes", "strap"),
    "Envoy Tal": Look("#5c3a80", "#e8edf6", BROWN, BLACK, "tail", "high", ("paint",)),
    "Kestrel": Look("#12707f", "#e8edf6", BROWN, RED, "crest", "armour", ("headset",)),
    "Old Marrow": Look("#44587a", "#c2574a", TAN, GREY, "short", "vee", ("beard", "patch")),
    "Brandt": Look("#1b5a78", "#f2c94c", FAIR, RED, "quiff", "strap", ("beard", "goggles")),
    "Juno": Look("#5a3060", "#5fd0b0", DARK, BLACK, "curls", "high"),
}
# Drawn at twice the size, since Pillow has no smooth edge.
SCALE, HALF = 3, 90


def at(x: float, y: float) -> Point:
    return (x + HALF) * SCALE, (y + HALF) * SCALE


def outlines(path: str) -> list[list[Point]]:
    """Pillow has no curves either."""
    found: list[list[Point]] = []
    for command, figures in re.findall(r"([MLQ])([^A-Z]+)", path):
        numbers = [float(each) for each in figures.split()]
        end = at(*numbers[-2:])
        if command == "M":
            found.append([])
        elif command == "Q":
            start, pull, stop = (complex(*each) for each in (found[-1][-1], at(*numbers[:2]), end))
            for t in (step / 12 for step in range(1, 12)):
                point = (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * stop
                found[-1].append((point.real, point.imag))
        found[-1].append(end)
    return found


@cache
def of(name: str) -> bytes:
    image = Image.new("RGB", (2 * HALF * SCALE,) * 2)
    pen = ImageDraw.Draw(image, "RGBA")
    for stroke in strokes(LOOKS[name]):
        if isinstance(stroke, Oval):
            colour, x, y, across, down = stroke
            pen.ellipse([at(x - across, y - down), at(x + across, y + down)], colour)
            continue
        for points in outlines(stroke.path):
            if stroke.width:
                pen.line(points, stroke.colour, round(stroke.width * SCALE), "curve")
            else:
                pen.polygon(points, stroke.colour)
    return webp(image.reduce(2))
