"""The world around the crew: who needs the grain, who wants it stopped, and the way home."""

from typing import Any

from hosting.demo import portraits, scenery
from hosting.demo.table import Table
from rules.core.events import EVERYONE, GM
from world import articles, maps, ties
from world.models import Article

# The chart's places: where each is on the map, in hundredths, and what is known of it.
PLACES = {
    "Cold Harbour": (
        (16, 66),
        "An ice port, run by [[Harbour master Venn]]. Nobody else in [[The Drift]] had grain to "
        "sell.",
    ),
    "The Belt": (
        (39, 42),
        "Rubble as far as the sensors reach. Good for salvage, and for ambushes.",
    ),
    "The Jumpgate": (
        (62, 56),
        "The only way to [[Last Light]] before winter. [[Captain Reyes]] takes a toll here for "
        "the [[Ash Court]].\n\n%%It has not opened since its keeper ran. Reyes is bluffing.%%",
    ),
    "Last Light": (
        (85, 26),
        "Home: a wheel of old freighters, in the care of [[Mother Ansa]]. It fed itself until "
        "[[The blight]].",
    ),
}
ROUTES = (
    ("Cold Harbour", "The Belt", 12_000, "au"),
    ("The Belt", "The Jumpgate", 12_000, "au"),
    ("The Jumpgate", "Last Light", 2_400, "au"),
)
COURT = """What is left of the old admiralty. It holds [[The Jumpgate]], and takes a third of \
whatever passes through."""
REYES = """She collects the [[Ash Court]]'s toll at [[The Jumpgate]], in person and in armour. \
[[Iria]] once cut her out of a wreck, so the [[Wayfarer]] gets one warning more than other ships.

%%She would let every crate through in exchange for [[The Quiet Passenger]].%%"""
VENN = """Has kept [[Cold Harbour]] open through two wars, by never asking who won.

%%She sold the convoy's route to [[Captain Reyes]], and tonight she left the dock unlocked.%%"""
ANSA = """Chief of [[Last Light]]. She put the station's savings in [[Iria]]'s hand, and has been \
on half rations since."""
BLIGHT = "In one night, every tray of wheat on [[Last Light]] turned grey."
GRAIN = """[[The blight]] took the crop at [[Last Light]]. The [[Wayfarer]] carries twelve crates \
of clean seed, and the station needs ten of them. The toll at [[The Jumpgate]] is four.

The clock fills as the station's stores run down."""
CONVOY = """The last grain convoy was stopped in [[The Belt]] by ships that knew just where to \
wait. Somebody at [[Cold Harbour]] talked."""
LETTER = """> My dears,
>
> We have scrubbed the trays, and they are ready for seed. [[Pike]] says that the beans will last \
one more harvest. I tell the children two.
>
> Pay what you must, and come home.
>
> [[Mother Ansa|Ansa]]

The mail boat leaves tonight. Press **Edit**, and write your answer below."""
MESSAGE = """> REYES TO ALL PICKETS. HOLD THE [[Wayfarer|WAYFARER]] AT THE GATE.
> NEVER MIND THE GRAIN. **COUNT THE CREW.**
> THEY LEFT HOME AS THREE. THEY ARE FOUR.

Copied by [[Okoro]] from a channel of the [[Ash Court]]."""


def write(table: Table, kind: str, title: str, text: str, **values: Any) -> str:
    values = {"audience": EVERYONE} | values
    return articles.write(table.by(), "", text, kind=kind, title=title, **values)


def person(table: Table, name: str, text: str, **values: Any) -> str:
    return write(table, "person", name, text, picture=portraits.of(name), **values)


def people(table: Table) -> None:
    court = write(table, "faction", "Ash Court", COURT, standing_with=-1, picture=scenery.crest())
    person(table, "Mother Ansa", ANSA)
    person(table, "Pike", "Talks to the beans on [[Last Light]]. So far they have listened.")
    venn = person(table, "Harbour master Venn", VENN)
    reyes = person(table, "Captain Reyes", REYES, parent=court)
    for label, target, audience in (
        ("serves", court, EVERYONE),
        ("owes", table.characters["Iria"], EVERYONE),
        ("pays", venn, GM),
        ("hunts", table.characters["The Quiet Passenger"], GM),
    ):
        ties.tie(table.by(), reyes, label=label, target=target, audience=audience)


def quests(table: Table) -> None:
    write(table, "event", "The blight", BLIGHT, day=-40)
    goals = ["Find out who talked", "Get proof"]
    write(table, "quest", "Who sold the convoy?", CONVOY, objectives=goals)
    goals = ["Buy seed grain", "Get past the jumpgate", "Land ten crates at Last Light"]
    clock = {"segments": 6, "clock_shown": True}
    uid = write(table, "quest", "Bring the grain home", GRAIN, objectives=goals, **clock)
    articles.meet(table.by(), uid, goals[0], True)
    articles.tick(table.by(), uid, 2)
    picture = scenery.station()
    write(table, "handout", "A letter from home", LETTER, picture=picture, open_to_edit=True)


def drift(table: Table) -> None:
    def pin(spot: tuple[int, int], target: str) -> None:
        x, y = (each * maps.WHOLE // 100 for each in spot)
        maps.pin(table.by(), uid, x=x, y=y, target=target, audience=EVERYONE)

    text = "From [[Cold Harbour]] home to [[Last Light]], through a great deal of nothing."
    uid = write(table, "place", "The Drift", text)
    drawn = scenery.sector(*(spot for spot, _text in PLACES.values()))
    maps.change(table.by(), uid, maps.Drawing(drawn))
    for name, (spot, text) in PLACES.items():
        place = Article.standing(table.campaign).get(title=name).uid
        articles.write(table.by(), place, text, parent=uid)
        pin(spot, place)
    text = "What is left of the last convoy. Its log names [[Harbour master Venn]]."
    pin((44, 20), write(table, "place", "The wreck", text, parent=uid, audience=GM))


def build(table: Table) -> None:
    people(table)
    drift(table)
    quests(table)


def intercept(table: Table) -> None:
    picture = scenery.jumpgate()
    write(table, "handout", "The intercepted message", MESSAGE, picture=picture, audience=GM)
