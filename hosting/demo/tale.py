"""An open scene, which ends where the running fight begins."""

from chronicle import parts, posts
from hosting.demo.table import GM, Table

POSTS = (
    (
        GM,
        posts.NARRATOR,
        "The grain is loaded, and you need only a stamp to leave. [[Harbour master Venn|The "
        "harbour master]] reads your papers twice. She keeps looking at the clock.",
    ),
    ("iria", "Iria", "“Expecting someone?” I lean on the desk and read her screen. [[tiny 2]]"),
    ("okoro", "ooc", "She's stalling us. @sable, can you see the ship from there?"),
    ("sable", "Sable", "I wipe the frost off the window and look down at our berth."),
    (
        GM,
        posts.NARRATOR,
        "The dock lights are out. Three figures are at the [[Wayfarer]]'s hold, and **one of "
        "them has a crate**.",
    ),
)
WHISPER = "They did not force the dock's gate. Somebody gave them the code."


def tell(table: Table) -> None:
    table.reseed(4)
    by = table.by
    arc = parts.begin(by(), "arc", title="Grain for Last Light")
    chapter = parts.begin(by(), "chapter", title="Leaving Cold Harbour", parent=arc)
    scene = parts.begin(by(), "scene", title="The harbour master's office", parent=chapter)
    for who, voice, text in POSTS:
        posts.write(by(who), scene, text, table.characters.get(voice, voice))
    posts.write(by(), scene, WHISPER, posts.NARRATOR, [table.members["sable"].uid])
