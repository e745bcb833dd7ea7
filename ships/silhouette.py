"""Which drawing stands for a design that has no picture, and the address of its file."""

import hashlib
import re
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

from django.urls import reverse

from rules.core.display import Outline, Shape
from rules.files.folding import fold
from ships import drawings

PARTY, ENEMY = "#5cc8ff", "#ff7b72"
LIVERIES = ("#4db8f0", "#f2a33c", "#4fcf9a", "#ee6f66", "#a98cf5", "#e8cd4f")
# A name chooses only among drawings of its own element: a starship called Dragon is no beast.
ELEMENTS: tuple[tuple[Shape, ...], ...] = (
    ("fighter", "shuttle", "courier", "freighter", "warship", "capital", "station"),
    ("bike", "car", "rover", "truck", "tank", "speeder", "skimmer", "flyer", "balloon"),
    ("sail",),
    ("walker",),
    ("beast", "serpent"),
)


class File(NamedTuple):
    drawing: str
    colour: str
    square: bool

    @property
    def svg(self) -> str:
        return drawings.svg(drawings.every()[self.drawing], self.colour, self.square)


def shape_of(outline: Outline) -> Shape:
    """Where a game can say only "ship" or "ground", size and guns decide."""
    size, guns = outline.size, outline.guns
    if outline.shape == "ground":
        return "tank" if size > 2 and guns > 1 else "rover"
    if outline.shape != "ship":
        return outline.shape
    if size == 1:
        return "fighter" if guns else "shuttle"
    if guns < size - 1 or guns < 2:
        return "courier" if size == 2 else "freighter"
    return "warship" if size < 4 else "capital"


def of_shapes(*shapes: Shape) -> list[str]:
    return [name for name, each in drawings.every().items() if each.shape in shapes]


@lru_cache(maxsize=1024)
def chosen(outline: Outline, name: str) -> str:
    """The drawing that the name calls for, or else one of those that fit the figures."""
    shape, said = shape_of(outline), set(re.findall(r"\w+", fold(name)))

    def fit(key: str) -> tuple[int, bool, bool]:
        """A "sports car" is a sports car before it is a car."""
        drawing = drawings.every()[key]
        terms = [set(each.split("+")) for each in drawing.words.split()]
        met = max((len(each) for each in terms if each <= said), default=0)
        return met, drawing.shape == shape, key != of_shapes(drawing.shape)[0]

    fitting, element = of_shapes(shape), next(each for each in ELEMENTS if shape in each)
    best = max(fitting if outline.picked else of_shapes(*element), key=fit)
    return best if fit(best)[0] else fitting[crc32(name.encode()) % len(fitting)]


@cache
def digest(file: File) -> str:
    """It names no design, and changes whenever the drawing does."""
    return hashlib.sha256(file.svg.encode()).hexdigest()[:12]


@cache
def files() -> dict[str, File]:
    looks = [(PARTY, True), (ENEMY, True), *((each, False) for each in LIVERIES)]
    every = (File(name, *look) for name in drawings.every() for look in looks)
    return {digest(each): each for each in every}


@cache
def address(file: File) -> str:
    return reverse("silhouette", args=[digest(file)])


def wide(outline: Outline, name: str) -> str:
    livery = LIVERIES[crc32(name.encode()) // 7 % len(LIVERIES)]
    return address(File(chosen(outline, name), livery, square=False))


def token(outline: Outline, name: str, party: bool, known: bool) -> str:
    """One that is not known is the plain one of its shape, which the shipyard cannot identify."""
    drawing = chosen(outline, name)
    if not known:
        drawing = of_shapes(drawings.every()[drawing].shape)[0]
    return address(File(drawing, PARTY if party else ENEMY, square=True))
