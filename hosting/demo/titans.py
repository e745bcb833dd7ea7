"""Tiny D6: a hack, a half-built rover, a fight on foot, and mechas against a kaiju."""

from combat import encounters, roster
from combat.stage import Stage
from hosting.demo.table import GM, TINY, Table
from rules.engine.pages import HANGAR, TABLE
from ships import fleet, shipyard
from ships.play import actions


def between_fights(table: Table) -> None:
    table.reseed(1)
    iria = table.characters["Iria"]
    actions.do(table.by(), TINY, TABLE, "award", {"points": 7, "reason": "Bringing the grain home"})
    actions.do(table.by(), TINY, TABLE, "money", {"amount": 40})
    actions.do(table.by(), TINY, iria, "override", {"hp": 4, "radiation": 2})
    actions.do(table.by(), TINY, TABLE, "grant-rest")
    hack = {
        "name": "The harbour master's files",
        "text": "A terminal that somebody forgot to lock up.",
        "rewards": "Docking codes\nThe passenger list",
        "choose": True,
        "needed": 2,
    }
    actions.do(table.by(), TINY, TABLE, "hack", hack)
    actions.do(table.by(), TINY, TABLE, "reveal-1")
    rover = actions.do(table.by("iria"), TINY, HANGAR, "build-rover", {"name": "Dust Beetle"})
    actions.do(table.by("iria"), TINY, rover, "install-roof-gun")


def players_are_up(stage: Stage) -> bool:
    awaited = stage.rules.awaited(stage.scene)
    return stage.rules.progress(stage.scene).round > 1 and any(map(stage.player, awaited))


def defence(table: Table) -> None:
    table.reseed(2)
    pilots = {
        ("tiny-line-frame", "Lantern"): table.character(
            "iria", "Kestrel", "Sleeps in the cockpit.", {"first_trait": "reactor-child"}
        ),
        ("tiny-scout-frame", "Heron"): table.character(
            GM, "Old Marrow", "Taught Kestrel everything, twice.", {}
        ),
    }
    mechas = [shipyard.buy(table.by(), *each, free=True) for each in pilots]
    for mecha, pilot in zip(mechas, pilots.values(), strict=True):
        fleet.assign(table.by(), mecha, pilot, "helm")
    uid = roster.prepare(table.by(), "The thing at the docks", TINY, mechas)
    roster.add_enemies(table.by(), uid, "tiny-behemoth", "Dock-eater")
    encounters.do(table.by(), uid, "devastation", {})
    encounters.begin(table.by(), uid)
    table.fight_on(uid, players_are_up)


def skirmish(table: Table) -> None:
    table.reseed(2)
    axe = {"first_trait": "heavy-hands", "third_trait": "slippery", "weapon": "breaching-axe"}
    walkers = [
        table.character("okoro", "Brandt", "Opens doors, one way or another.", {"hp": 8, **axe}),
        table.character(
            "sable",
            "Juno",
            "Never sits with her back to a vent.",
            {"weapon": "rifle", "second_item": "stimulant"},
        ),
    ]
    uid = roster.prepare(table.by(), "Trouble on deck nine", TINY, characters=walkers)
    roster.add_enemies(table.by(), uid, roster.FOE + "scavenger", count=5)
    encounters.begin(table.by(), uid)
    table.fight_on(uid, players_are_up)
