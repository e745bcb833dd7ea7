"""Night skies. They are laid out in shares of their frame, so one fits a frame of any shape."""

import random
from typing import NamedTuple

NIGHT = "#080c15"


class Tints(NamedTuple):
    # The two clouds.
    low: str
    high: str
    # A planet's lit side, and where it turns to night.
    day: str
    dusk: str


# By a campaign's accent.
TINTS = {
    "blue": Tints("#0c4257", "#33246b", "#d98a55", "#5a2a3c"),
    "teal": Tints("#0a4a48", "#14356b", "#bfeef0", "#245a80"),
    "lime": Tints("#2f4a16", "#0d4046", "#d9d27a", "#35552f"),
    "amber": Tints("#5a3010", "#4d1c3c", "#f5c070", "#7a3524"),
    "pink": Tints("#561c4c", "#262a70", "#f5a8c8", "#5a2a6b"),
    "indigo": Tints("#1e2a70", "#42205e", "#a8bcf5", "#33357a"),
}


def cloud(name: str, colour: str, x: int, y: int) -> str:
    return (
        f'<radialGradient id="{name}" cx="{x}%" cy="{y}%" r="58%"><stop stop-color="{colour}"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>'
        f'<rect width="100%" height="100%" fill="url(#{name})"/>'
    )


def star(luck: random.Random) -> str:
    x, y, size = luck.uniform(0, 100), luck.uniform(0, 100), luck.choice((0.5, 0.6, 0.8, 1.1))
    return f'<circle cx="{x:.1f}%" cy="{y:.1f}%" r="{size}" opacity=".{luck.randint(2, 7)}"/>'


def globe(x: int, y: int, radius: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="url(#lit)"/>'


def system(luck: random.Random) -> str:
    """A banded planet with its moons, and perhaps a ring, in a box of 400 by 200."""
    radius, tilt = luck.randint(62, 96), luck.choice((-24, -14, 12, 20))
    bands = "".join(
        f'<path d="M-99 {y}Q0 {y + 22} 99 {y}" stroke-width="{luck.randint(3, 13)}" '
        f'stroke="{luck.choice(("#fff", NIGHT))}" opacity=".1"/>'
        for y in luck.sample(range(-radius, radius - 20, 9), 7)
    )
    # The far half of a ring lies behind the planet, and the near half before it.
    far, near = (
        f'<path d="M{-reach} 0A{reach} {reach // 5} 0 0 {side} {reach} 0" stroke="#e8edf6" '
        f'stroke-width="7" opacity=".3" transform="rotate({tilt})"/>'
        for reach in [radius * 8 // 5]
        for side in (1, 0)
    )
    if luck.random() < 0.5:
        far = near = ""
    moons = "".join(
        globe(luck.randint(left, left + 50), luck.randint(20, 80), luck.randint(4, 13))
        for left in (10, 85)
    )
    return (
        f'{moons}<g fill="none" transform="translate(255 {luck.randint(105, 135)})">{far}'
        f'<clipPath id="disc"><circle r="{radius}"/></clipPath>{globe(0, 0, radius)}'
        f'<g clip-path="url(#disc)" transform="rotate({tilt})">{bands}</g>{near}</g>'
    )


def sky(accent: str, luck: random.Random, share: int = 0, box: str = "", sight: str = "") -> str:
    """The sight stands at the lower right, within that share of the width."""
    tints = TINTS[accent]
    framed = (
        f'<radialGradient id="lit" cx="30%" cy="22%" r="75%"><stop stop-color="{tints.day}"/>'
        f'<stop offset=".5" stop-color="{tints.dusk}"/><stop offset="1" stop-color="{NIGHT}"/>'
        f'</radialGradient><svg x="{100 - share}%" width="{share}%" viewBox="0 0 {box}" '
        f'preserveAspectRatio="xMaxYMax" overflow="visible">{sight}</svg>'
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg">'
        f'<rect width="100%" height="100%" fill="{NIGHT}"/>'
        f"{cloud('low', tints.low, 14, 82)}{cloud('high', tints.high, 80, 18)}"
        f'<g fill="#fff">{"".join(star(luck) for _star in range(110))}</g>'
        f"{framed if sight else ''}</svg>"
    )


def stars(accent: str) -> str:
    """Words can be read anywhere on it."""
    return sky(accent, random.Random(1))


def backdrop(accent: str) -> str:
    """A dim planet rises in one corner, and leaves the rest for what stands before it."""
    planet = f'{globe(185, 190, 188)}<circle cx="185" cy="190" r="188" fill="{NIGHT}33"/>'
    return sky(accent, random.Random(1), 28, "280 150", planet)


def cover(accent: str, seed: str) -> str:
    luck = random.Random(seed)
    return sky(accent, luck, 72, "400 200", system(luck))
