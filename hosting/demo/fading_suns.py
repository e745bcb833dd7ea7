"""Fading Suns: a patrol cutter for the crew, and an encounter that is ready to begin."""

from campaigns import characters
from combat import roster
from hosting.demo.table import Table
from ships import fleet, shipyard

SUNS = "fading-suns"
CREW = {
    "Iria": ("pilot", {"dexterity": 7, "piloting": 8, "gunnery": 3}),
    "Sable": ("gunner-1", {"dexterity": 6, "piloting": 2, "gunnery": 8}),
    "Okoro": ("gunner-2", {"dexterity": 5, "piloting": 4, "gunnery": 5}),
}


def encounter(table: Table) -> None:
    ship = shipyard.buy(table.by(), "suns-patrol-cutter", "Last Vespers", free=True)
    for name, (post, figures) in CREW.items():
        character = table.characters[name]
        characters.edit(table.by(), character, {SUNS: dict(figures)})
        fleet.assign(table.by(), ship, character, post)
    uid = roster.prepare(table.by(), "Toll at the jumpgate", SUNS, [ship])
    roster.add_enemies(table.by(), uid, "suns-fighter", "Corsair", 2)
