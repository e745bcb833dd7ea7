"""Tiny D6 at another scale: mechas against a kaiju, a hack and a half-built rover."""

from combat import encounters, roster
from combat.stage import Stage
from hosting.demo.table import GM, TINY, Figures, Table, Users
from rules.engine.pages import HANGAR, TABLE
from ships import fleet, shipyard
from ships.play import actions

PREMISE = "Tiny D6, with mechas. Something has climbed out of the sea, and it is eating the docks."
HACK: Figures = {
    "name": "The sea wall's controls",
    "text": "A terminal that somebody forgot to lock up.",
    "rewards": "The floodgates\nThe harbour guns",
    "choose": True,
    "needed": 2,
}


def play(users: Users, slug: str) -> None:
    table = Table(
        users, slug, TINY, name="Titans of the Sea Wall", description=PREMISE, accent="lime"
    )
    table.character("iria", "Kestrel", "Sleeps in the cockpit.", {"first_trait": "reactor-child"})
    table.character(GM, "Old Marrow", "Taught Kestrel everything, twice.", {})
    between_fights(table)
    defence(table)


def between_fights(table: Table) -> None:
    by = table.by
    hacker: Figures = {"first_trait": "wire-whisperer", "first_item": "intrusion-deck"}
    table.character("sable", "Juno", "Never sits with her back to the sea.", hacker)
    brandt = table.character(
        "okoro", "Brandt", "Builds with what is left.", {"first_item": "scrap"}
    )
    actions.do(by(), TINY, TABLE, "money", {"amount": 40})
    actions.do(by(), TINY, brandt, "override", {"hp": 4, "radiation": 2})
    actions.do(by(), TINY, TABLE, "award", {"points": 7, "reason": "Holding the wall"})
    actions.do(by(), TINY, TABLE, "grant-rest")
    actions.do(by(), TINY, TABLE, "hack", HACK)
    actions.do(by(), TINY, TABLE, "reveal-1")
    rover = actions.do(by("okoro"), TINY, HANGAR, "build-rover", {"name": "Dust Beetle"})
    actions.do(by("okoro"), TINY, rover, "install-roof-gun")


def players_are_up(stage: Stage) -> bool:
    awaited = stage.awaited
    return stage.rules.progress(stage.scene).round > 1 and any(map(stage.player, awaited))


def defence(table: Table) -> None:
    table.reseed(2)
    pilots = {
        ("tiny-line-frame", "Lantern"): table.characters["Kestrel"],
        ("tiny-scout-frame", "Heron"): table.characters["Old Marrow"],
    }
    mechas = [shipyard.buy(table.by(), *each, free=True) for each in pilots]
    for mecha, pilot in zip(mechas, pilots.values(), strict=True):
        fleet.assign(table.by(), mecha, pilot, "helm")
    uid = roster.prepare(table.by(), "The thing at the docks", TINY, mechas)
    roster.add_enemies(table.by(), uid, "tiny-behemoth", "Dock-eater")
    encounters.do(table.by(), uid, "devastation", {})
    encounters.begin(table.by(), uid)
    table.fight_on(uid, players_are_up)
