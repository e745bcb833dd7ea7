"""The demo's faces, as WebP."""

from functools import cache

from hosting.demo.sketches import LAMP, NIGHT, Sprite, webp

FAIR, TAN, BROWN, DARK = "#e8bfa4", "#cf9d78", "#a06c48", "#70472f"
BLACK, GREY, RED = "#1c1820", "#d5d9e0", "#b5502f"
# The ground, the suit, the skin, the hair, and what marks them out.
LOOKS = {
    "Iria": ("#17455c", "#e08a3c", TAN, BLACK, "long goggles"),
    "Okoro": ("#2c5546", "#d9b441", DARK, BLACK, "beard"),
    "Sable": ("#3b3070", "#8e7be0", FAIR, RED, "bun visor"),
    "The Quiet Passenger": ("#161c2b", "#3a4a66", "#0b0f19", "#0b0f19", "hood"),
    "The Stowaway": ("#2b1c16", "#66503a", "#0b0f19", "#0b0f19", "hood"),
    "Captain Reyes": ("#4d1f28", "#c23f55", TAN, BLACK, "long patch"),
    "Harbour master Venn": ("#1d3f52", "#3f93b8", FAIR, GREY, "long cap"),
    "Mother Ansa": ("#54401f", "#5fb89a", BROWN, GREY, "bun"),
    "Pike": ("#27482c", "#7fae52", FAIR, RED, "cap"),
    "Envoy Tal": ("#43295a", "#d5d9e0", BROWN, BLACK, "bun"),
    "Kestrel": ("#5a2c20", "#e8edf6", BROWN, RED, "visor"),
    "Old Marrow": ("#33405a", "#a8473c", TAN, GREY, "beard patch"),
    "Brandt": ("#2c4655", "#d9a441", FAIR, RED, "beard goggles"),
    "Juno": ("#4a2a4e", "#5fb89a", DARK, BLACK, "long"),
}


@cache
def of(name: str) -> bytes:
    ground, suit, skin, hair, marks = LOOKS[name]
    art = Sprite(192)
    art.oval(0, 0, 150, 150, ground)
    if "long" in marks:
        art.oval(0, 0, 50, 62, hair)
    if "bun" in marks:
        art.oval(0, -68, 18, 16, hair)
    art.oval(0, 112, 80, 68, suit)
    art.oval(0, 44, 23, 17, NIGHT)
    art.oval(0, 34, 15, 21, skin)
    if "hood" in marks:
        art.oval(0, -6, 58, 72, suit)
    art.oval(0, -22, 42, 42, hair)
    art.oval(0, -4, 36, 42, skin)
    art.shape(hair, -38, -16, -32, -44, 0, -54, 32, -44, 38, -16, 26, -32, -6, -36)
    if "beard" in marks:
        art.shape(hair, -36, 0, -18, 14, 18, 14, 36, 0, 30, 30, 12, 44, -12, 44, -30, 30)
    for x in (-14, 14):
        art.oval(x, -6, 3.5, 4.5, LAMP if "hood" in marks else NIGHT)
    art.line(skin if {"beard", "hood"} & {*marks.split()} else "#6b3530", 2.5, -9, 20, 0, 23, 9, 20)
    if "visor" in marks:
        art.shape(NIGHT, -38, -16, 38, -16, 33, 4, -33, 4)
        art.line("#5cc8ff", 3, -27, -7, 27, -7)
    if "patch" in marks:
        art.line(NIGHT, 2.5, -26, -32, 37, 4)
        art.oval(14, -6, 10, 9, NIGHT)
    if "goggles" in marks:
        art.line(suit, 6, -40, -38, 40, -38)
        for x in (-15, 15):
            art.oval(x, -40, 13, 11, suit)
            art.oval(x, -40, 9, 7, "#bfe8ff")
    if "cap" in marks:
        art.shape(suit, -40, -32, -46, -58, 0, -70, 46, -58, 40, -32)
        art.line(NIGHT, 7, -42, -31, 42, -31)
        art.oval(0, -50, 5, 5, LAMP)
    return webp(art.done())
