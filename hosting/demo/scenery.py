"""The adventure's pictures, as WebP."""

from itertools import pairwise

from PIL import ImageDraw

from hosting.demo import sketches as draw
from hosting.demo.sketches import EMBER, ICE, RUST, Point, compose, sky


def cover() -> bytes:
    """Its left is empty, for a title."""
    sprites = [
        (draw.planet(620, RUST), (88, 88)),
        (draw.gate(290), (69, 47)),
        (draw.ship(230, 6), (53, 44)),
    ]
    return compose(sky(1600, 500, 1), sprites)


def wayfarer() -> bytes:
    return compose(
        sky(480, 240, 2), [(draw.planet(200, ICE), (92, 96)), (draw.ship(380), (50, 54))]
    )


def station() -> bytes:
    sprites = [(draw.planet(420, RUST), (88, 96)), (draw.wheel(340), (48, 54))]
    return compose(sky(900, 380, 3), sprites)


def jumpgate() -> bytes:
    sprites = [(draw.gate(350), (52, 50)), (draw.ship(120, 8), (22, 66))]
    return compose(sky(900, 380, 4, high=EMBER), sprites)


def crest() -> bytes:
    art = draw.Sprite(256)
    art.oval(0, 0, 150, 150, "#2a161d")
    art.ring(72, 72, 6, "#c23f55")
    art.shape(draw.PALE, -40, 22, -46, -28, -20, -4, 0, -44, 20, -4, 46, -28, 40, 22)
    art.line("#c23f55", 8, -40, 33, 40, 33)
    return draw.webp(art.done())


def sector(*stops: Point) -> bytes:
    """The map: a port, a belt, a gate and a station, with the way through them dotted."""
    pen = ImageDraw.Draw(ground := sky(1500, 1000, 5))
    for (x, y), (next_x, next_y) in pairwise(stops):
        for step in range(5, 21):
            dot = 15 * (x + (next_x - x) * step / 25), 10 * (y + (next_y - y) * step / 25)
            pen.circle(dot, 2.5, "#5c8fb8")
    sights = draw.planet(170, ICE), draw.rubble(620), draw.gate(200), draw.wheel(220)
    return compose(ground, zip(sights, stops, strict=True))
