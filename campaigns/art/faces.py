"""A head and shoulders, in a square that runs from −90 to 90 each way."""

import random
from collections.abc import Iterator
from typing import NamedTuple

NIGHT, GLOW, ALARM, LAMP, METAL = "#0b0f19", "#7ad9ff", "#ff6a55", "#ffd58a", "#c9d5e8"
SHADE, LIGHT = "#00000026", "#ffffff1c"
SKINS = ("#f3cfb5", "#e3b08c", "#cf9a70", "#b57c52", "#925e3c", "#70472f")
HAIRS = ("#17141c", "#2b1c19", "#553520", "#b5502f", "#e0b765", "#d5d9e0", "#3aa6b9", "#b8558f")
# A ground, and the suits that stand out on it.
FRIENDLY = {
    "#1b5a78": ("#f0973f", "#e8edf6", "#f2c94c"),
    "#1f6657": ("#e6bd45", "#e8edf6", "#8fe0c0"),
    "#473a8f": ("#a595f5", "#5fd0b0", "#f2c94c"),
    "#27499a": ("#7fc4f5", "#f0973f", "#e8edf6"),
    "#3f6a35": ("#b5d97a", "#efe3c2", "#e6bd45"),
    "#44587a": ("#5fd0b0", "#f58fb0", "#7fc4f5"),
    "#12707f": ("#f58fb0", "#efe3c2", "#16304a"),
}
HOSTILE = {
    "#7a1f2b": ("#1d1a24", "#e0485a", "#8b8f9c"),
    "#8a3418": ("#26202a", "#e5683c", "#c9b9a0"),
    "#6b1c4a": ("#1d1a24", "#d9448f", "#8b8f9c"),
    "#5a1a1a": ("#d23f3f", "#e08a2c", "#6f7482"),
    "#5c2270": ("#1d1a24", "#e0485a", "#b04fd0"),
}
# What lies behind the head, and what lies over the brow.
CAP = "M-39 -10Q-46 -62 0 -62Q46 -62 39 -10"
PARTED = CAP + "Q34 -30 14 -40Q-6 -24 -33 -26Z"
SWEPT = CAP + "Q34 -38 0 -42Q-34 -38 -39 -10Z"
CUTS = {
    "shaved": ("", "M-36 -18Q-38 -55 0 -55Q38 -55 36 -18Q30 -40 0 -41Q-30 -40 -36 -18Z"),
    "short": ("", PARTED),
    "quiff": (
        "",
        "M-38 -10Q-48 -52 -22 -60Q4 -78 38 -68L33 -56Q45 -40 38 -10L30 -36Q0 -44 -30 -34Z",
    ),
    "spikes": (
        "",
        "M-38 -10L-48 -42L-36 -44L-36 -64L-20 -58L-10 -76L3 -62L20 -74L25 -57L43 -58L39 -42L47 -36"
        "L38 -10L29 -34L16 -28L8 -38L-6 -29L-14 -38L-30 -31Z",
    ),
    "crest": ("", "M-13 -38Q-20 -66 0 -82Q20 -66 13 -38L0 -33Z"),
    "bob": (
        "M-50 26Q-62 -64 0 -64Q62 -64 50 26Q0 42 -50 26Z",
        CAP + "L34 -27Q0 -32 -34 -27Z",
    ),
    "long": ("M-56 62Q-50 20 -50 -16Q-48 -64 0 -64Q48 -64 50 -16Q50 20 56 62Z", PARTED),
    "bun": ("M-12 -56Q-26 -84 0 -86Q26 -84 12 -56Z", SWEPT),
    "tail": ("M20 -56Q62 -72 62 -22Q60 14 70 32Q42 24 42 -12Z", PARTED),
    "curls": (
        "M-38 12Q-62 6 -56 -16Q-70 -36 -50 -50Q-48 -76 -22 -72Q0 -88 22 -72Q48 -76 50 -50"
        "Q70 -36 56 -16Q62 6 38 12Z",
        CAP + "Q36 -32 22 -33Q12 -42 0 -36Q-12 -42 -22 -33Q-36 -32 -39 -10Z",
    ),
}
# Nobody is given a beard or a hood by chance, since those say too much about a stranger.
GEAR = ("", "", "visor", "goggles", "headset", "cap", "patch", "lens", "helmet", "band", "paint")
MENACE = ("", "scar", "mask", "mask", "faceplate")
COLLARS = ("vee", "high", "armour", "strap")


class Look(NamedTuple):
    ground: str
    suit: str
    skin: str
    hair: str
    cut: str
    collar: str
    gear: tuple[str, ...] = ()
    hostile: bool = False


class Shape(NamedTuple):
    colour: str
    # An SVG path, of M, L, Q and Z alone.
    path: str
    # If it has one it is a line, and otherwise it is filled.
    width: float = 0


class Oval(NamedTuple):
    colour: str
    x: float
    y: float
    across: float
    down: float


Strokes = Iterator[Shape | Oval]


def look_of(seed: str, hostile: bool) -> Look:
    """On either side they are the same person, in other colours."""
    luck = random.Random(seed)
    own = [luck.choice(each) for each in (SKINS, HAIRS, [*CUTS], COLLARS, GEAR, MENACE)]
    skin, hair, cut, collar, gear, menace = own
    ground, suits = luck.choice([*(HOSTILE if hostile else FRIENDLY).items()])
    worn = (gear, menace) if hostile else (gear,)
    return Look(ground, luck.choice(suits), skin, hair, cut, collar, worn, hostile)


def body(look: Look) -> Strokes:
    yield Shape(look.suit, "M-84 101Q-82 60 -40 53L-16 44L16 44L40 53Q82 60 84 101Z")
    yield Shape(SHADE, "M16 44L40 53Q82 60 84 101L50 101Q52 66 16 44Z")
    yield Shape(look.skin, "M-15 20L15 20L17 48L0 66L-17 48Z")
    yield Shape(SHADE, "M-15 20L15 20L16 42Q0 52 -16 42Z")
    if look.collar == "vee":
        yield Shape(NIGHT, "M-17 42L0 66L17 42L32 52L14 78L0 68L-14 78L-32 52Z")
    else:
        yield Shape(NIGHT, "M-22 42Q0 56 22 42L27 58Q0 78 -27 58Z")
    if look.collar == "armour":
        for x in (-1, 1):
            plate = f"M{36 * x} 50Q{86 * x} 46 {92 * x} 88L{50 * x} 82Z"
            yield from (Shape(look.suit, plate), Shape("#00000055", plate))
    if look.collar == "strap":
        yield Shape("#00000077", "M-52 57L-38 52L24 101L2 101Z")
    yield Shape(ALARM if look.hostile else GLOW, "M28 76L40 76", 5)


def head(look: Look) -> Strokes:
    for x in (-37, 37):
        yield Oval(look.skin, x, -2, 6, 9)
    yield Shape(look.skin, "M-36 -14Q-36 -53 0 -53Q36 -53 36 -14Q36 36 0 40Q-36 36 -36 -14Z")
    yield Shape("#00000018", "M20 -48Q36 -38 36 -14Q36 36 0 40Q32 18 20 -48Z")
    if "beard" in look.gear:
        yield Shape(look.hair, "M-36 -4Q-28 16 0 12Q28 16 36 -4Q40 44 0 50Q-40 44 -36 -4Z")
        yield Oval(look.skin, 0, 23, 12, 6)
    for x in (-1, 1):
        yield Oval(NIGHT, 15 * x, -5, 4.2, 4 if look.hostile else 5.2)
        yield Oval("#ffffff", 15 * x - 1.3, -6.6, 1.3, 1.3)
        brow = (8, -12, 16, -16, 24, -19) if look.hostile else (9, -17, 16, -20, 23, -16)
        turned = (each * x if place % 2 == 0 else each for place, each in enumerate(brow))
        yield Shape("#1c1418cc", "M{} {}Q{} {} {} {}".format(*turned), 3.2)
    yield Shape("#00000038", "M-4 10Q0 13 4 10", 2.4)
    mouth = "M-9 24Q0 20 9 23" if look.hostile else "M-10 21Q1 28 11 20"
    yield Shape("#4d2020", mouth, 2.8)


def gear(name: str, look: Look) -> Strokes:
    lit = ALARM if look.hostile else GLOW
    match name:
        case "visor":
            yield Shape(NIGHT, "M-40 -18L40 -18L36 2Q20 8 0 1Q-20 8 -36 2Z")
            yield Shape(lit, "M-28 -8L28 -8", 4.5)
        case "goggles":
            yield Shape(NIGHT, "M-39 -32Q0 -46 39 -32", 8)
            for x in (-16, 16):
                yield from (Oval(METAL, x, -40, 14, 12), Oval(NIGHT, x, -40, 11, 9))
                yield Oval(lit, x, -40, 8, 6.5)
        case "headset":
            yield Shape(METAL, "M-41 -12Q-46 -62 0 -62Q46 -62 41 -12", 4)
            yield Shape(NIGHT, "M-41 4Q-38 26 -18 26", 3)
            yield from (Oval(NIGHT, x, -3, 9, 15) for x in (-41, 41))
            yield from (Oval(lit, -42, -3, 3, 7), Oval(lit, 42, -3, 3, 7), Oval(lit, -18, 26, 4, 4))
        case "cap":
            yield Shape(look.suit, "M-40 -30L-50 -56Q0 -84 50 -56L40 -30Z")
            yield Shape(NIGHT, "M-41 -38L41 -38L44 -27Q0 -16 -44 -27Z")
            yield Shape(LAMP, "M0 -62L8 -52L0 -42L-8 -52Z")
        case "patch":
            yield from (Shape(NIGHT, "M-24 -32L36 4", 3), Oval(NIGHT, 15, -5, 11, 10))
        case "lens":
            yield Shape(METAL, "M15 -5L39 -10", 5)
            yield from (Oval(METAL, 15, -5, 12, 12), Oval(NIGHT, 15, -5, 9, 9))
            yield Oval(lit, 15, -5, 5, 5)
        case "helmet":
            shell = "M-48 22Q-62 -68 0 -68Q62 -68 48 22L33 32Q40 -4 31 -26L-31 -26Q-40 -4 -33 32Z"
            yield from (Shape(look.suit, shell), Shape(SHADE, "M-8 -68L8 -68L6 -26L-6 -26Z"))
            yield Shape(NIGHT, "M-33 -28L33 -28", 7)
            yield from (Oval(lit, x, 0, 3, 8) for x in (-44, 44))
        case "band":
            yield Shape(look.suit, "M-38 -34Q0 -46 38 -34L38 -23Q0 -34 -38 -23Z")
        case "paint":
            yield Shape(lit, "M-28 6L-15 8M-26 13L-16 14M28 6L15 8M26 13L16 14", 3)
        case "scar":
            yield Shape("#8a2f2f", "M-22 -24L-19 -14M-15 3L-11 14", 3)
        case "mask":
            yield Shape("#23262f", "M-37 2L-12 9L0 3L12 9L37 2Q34 40 0 45Q-34 40 -37 2Z")
            yield Shape("#7b8294", "M-8 20L-8 32M0 18L0 35M8 20L8 32", 3)
            yield from (Oval("#7b8294", x, 26, 8, 9) for x in (-27, 27))
        case "faceplate":
            yield Shape("#3b404e", "M-43 4Q-52 -66 0 -66Q52 -66 43 4L26 38L0 48L-26 38Z")
            yield Shape(LIGHT, "M-43 4Q-52 -66 0 -66L0 48L-26 38Z")
            yield Shape(NIGHT, "M-38 -22L0 -13L38 -22L33 2L8 8L6 36L-6 36L-8 8L-33 2Z")
            yield Shape(lit, "M-28 -10L-10 -4M28 -10L10 -4", 5)
        case "hood":
            yield Shape(look.suit, "M-54 52Q-70 -50 0 -78Q70 -50 54 52L0 70Z")
            yield Shape(NIGHT, "M-36 14Q-42 -36 0 -50Q42 -36 36 14Q24 42 0 50Q-24 42 -36 14Z")
            yield from (Oval(LAMP, x, -4, 5, 3.5) for x in (-14, 14))


def strokes(look: Look) -> Strokes:
    """From the back to the front."""
    whole = {"hood", "faceplate"} & {*look.gear}
    bare = whole or "helmet" in look.gear or ("cap" in look.gear and look.cut in ("crest", "bun"))
    behind, fringe = ("", "") if bare else CUTS[look.cut]
    yield from (Oval(look.ground, 0, 0, 150, 150), Oval(LIGHT, 0, -4, 78, 78))
    if behind:
        yield from (Shape(look.hair, behind), Shape(SHADE, behind))
    yield from body(look)
    if not whole:
        yield from head(look)
    if fringe:
        yield Shape(look.hair, fringe)
    for name in whole or look.gear:
        yield from gear(name, look)


def element(stroke: Shape | Oval) -> str:
    if isinstance(stroke, Oval):
        return '<ellipse fill="{}" cx="{:g}" cy="{:g}" rx="{:g}" ry="{:g}"/>'.format(*stroke)
    if stroke.width:
        return '<path fill="none" stroke="{}" d="{}" stroke-width="{:g}"/>'.format(*stroke)
    return f'<path fill="{stroke.colour}" d="{stroke.path}"/>'


def svg(look: Look) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-90 -90 180 180" width="180" '
        f'height="180" stroke-linecap="round">{"".join(map(element, strokes(look)))}</svg>'
    )
