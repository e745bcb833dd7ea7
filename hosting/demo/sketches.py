"""What the demo's pictures are drawn with, so that none is shipped."""

import io
import math
import random
from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFilter, ImageOps

NIGHT, STEEL, PALE, GLOW, LAMP = "#080c15", "#3a4a66", "#c9d5e8", "#5cc8ff", "#ffd58a"
TEAL, VIOLET, EMBER = "#0c4257", "#33246b", "#55202e"
# A planet's night side, dusk and day side.
RUST, ICE = (NIGHT, "#6b2f45", "#f0a468"), (NIGHT, "#2f5f8f", "#d8f0ff")
Point = tuple[float, float]


def webp(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "WEBP", quality=85, method=0)
    return file.getvalue()


class Sprite:
    """A square that runs from −100 to 100 each way, whatever its size in pixels."""

    def __init__(self, side: int) -> None:
        # At twice the size, since Pillow draws no smooth edge.
        self.image, self.scale = Image.new("RGBA", (2 * side, 2 * side)), side / 100
        self.pen = ImageDraw.Draw(self.image)

    def at(self, *figures: float) -> list[float]:
        return [(each + 100) * self.scale for each in figures]

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        self.pen.ellipse(self.at(x - across, y - down, x + across, y + down), colour)

    def ring(self, across: float, down: float, width: float, colour: str) -> None:
        box = self.at(-across, -down, across, down)
        self.pen.ellipse(box, outline=colour, width=round(width * self.scale))

    def shape(self, colour: str, *corners: float) -> None:
        self.pen.polygon(self.at(*corners), colour)

    def line(self, colour: str, width: float, *points: float) -> None:
        self.pen.line(self.at(*points), colour, round(width * self.scale), "curve")

    def done(self, turned: float = 0) -> Image.Image:
        return self.image.reduce(2).rotate(turned, Image.Resampling.BICUBIC)


def around(across: float, down: float, count: int) -> list[Point]:
    angles = (math.tau * (each + 0.5) / count for each in range(count))
    return [(across * math.cos(each), down * math.sin(each)) for each in angles]


def sky(width: int, height: int, seed: int, low: str = TEAL, high: str = VIOLET) -> Image.Image:
    pen = ImageDraw.Draw(clouds := Image.new("RGB", (150, 100), NIGHT))
    pen.ellipse((-20, 50, 65, 125), low)
    pen.ellipse((85, -15, 160, 50), high)
    blurred = clouds.filter(ImageFilter.GaussianBlur(16))
    pen = ImageDraw.Draw(image := blurred.resize((width, height), Image.Resampling.BILINEAR))
    luck = random.Random(seed)
    for _star in range(width * height // 3500):
        star = luck.randrange(width), luck.randrange(height)
        pen.circle(star, luck.choice((0.5, 0.5, 1, 1, 1.6)), (luck.randrange(90, 240),) * 3)
    return image


def compose(ground: Image.Image, sprites: Iterable[tuple[Image.Image, Point]]) -> bytes:
    """Each is centred on its point, in hundredths of the ground's width and height."""
    for sprite, (x, y) in sprites:
        left, top = x * ground.width / 100, y * ground.height / 100
        corner = round(left - sprite.width / 2), round(top - sprite.height / 2)
        ground.paste(sprite, corner, sprite)
    return webp(ground)


def planet(side: int, colours: tuple[str, str, str]) -> Image.Image:
    # Part of a round gradient, so that the light falls from the upper left.
    light = ImageOps.invert(Image.radial_gradient("L")).crop((78, 84, 256, 256))
    night, dusk, day = colours
    lit = light.resize((side, side), Image.Resampling.BILINEAR)
    globe = ImageOps.colorize(lit, night, day, dusk, blackpoint=70, midpoint=160)
    ImageDraw.Draw(disc := Image.new("L", (2 * side, 2 * side))).circle((side, side), side - 1, 255)
    globe.putalpha(disc.reduce(2))
    return globe


def ship(side: int, turned: float = 0) -> Image.Image:
    art = Sprite(side)
    for y in (-7, 9):
        art.shape("#5cc8ff55", -58, y - 6, -98, y, -58, y + 6)
        art.shape("#d8f0ff", -58, y - 3, -78, y, -58, y + 3)
    art.shape("#a8473c", -50, -12, -60, -38, -44, -38, -16, -14)
    art.shape(STEEL, -60, -12, -60, 15, -44, 20, 44, 16, 92, 4, 0, -12)
    art.shape(PALE, -54, -15, 22, -18, 54, -10, 92, 4, -54, 4)
    art.shape("#12263c", 28, -14, 51, -8, 63, -3, 30, -4)
    art.line("#d9694f", 3, -54, -1, 20, -1)
    art.line(STEEL, 5, -8, -19, 4, -19)
    art.line(PALE, 1.5, 0, -21, 20, -24)
    for x in range(-38, 20, 15):
        art.shape("#d9a441", x, 11, x + 12, 11, x + 12, 25, x, 25)
    return art.done(turned)


def gate(side: int) -> Image.Image:
    art = Sprite(side)
    for step in range(24):
        size = 1 - step / 25
        art.oval(0, 0, 50 * size, 80 * size, f"#7ad4ff{30 + step * step // 3:02x}")
    art.ring(58, 88, 10, STEEL)
    art.ring(50, 80, 1.6, GLOW)
    for x, y in around(54, 84, 8):
        art.line("#7e90b0", 7, x * 0.93, y * 0.93, x * 1.14, y * 1.14)
        art.oval(x * 1.05, y * 1.05, 1.6, 1.6, LAMP)
    return art.done(-14)


def wheel(side: int) -> Image.Image:
    art = Sprite(side)
    art.line(STEEL, 7, 0, 0, 0, 62)
    for x, y in around(82, 30, 6):
        art.line(STEEL, 2.5, 0, 0, x, y)
    art.ring(92, 39, 13, "#7e90b0")
    for x, y in around(85.5, 32.5, 30):
        art.oval(x, y, 1.5, 1.2, LAMP)
    art.oval(0, 0, 15, 9, "#7e90b0")
    art.shape(PALE, -8, 0, -5, -52, 5, -52, 8, 0)
    art.line(PALE, 1.2, 0, -52, 0, -74)
    art.oval(0, -76, 7, 7, "#ffd58a44")
    art.oval(0, -76, 3, 3, LAMP)
    return art.done(12)


def rubble(side: int) -> Image.Image:
    art, luck = Sprite(side), random.Random(2)
    for _rock in range(110):
        x, y, size = luck.gauss(0, 9), luck.uniform(-92, 92), luck.uniform(0.5, 1.7) ** 2
        corners = [
            figure
            for across, down in around(size, size, 6)
            for figure in (x + y * y / 400 + across * luck.uniform(0.6, 1.3), y + down)
        ]
        art.shape(luck.choice(("#9a8c7a", "#6d6458", "#4a4650")), *corners)
    return art.done(10)
