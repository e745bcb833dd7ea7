"""A game of the GM's own, from the starter Long Haul: a hauler's crew, held up at the dock."""

from campaigns import extras
from combat import encounters, roster
from hosting.demo.table import Figures, Table, Users
from ships import shipyard

HAUL = "long-haul"
PREMISE = "Long Haul, a game that the GM can rewrite. You owe money on a ship, and it is due."
CREW: dict[str, tuple[str, Figures]] = {
    "Iria": ("pilot", {"reflexes": 10, "piloting": 2, "firearms": 1, "career": "Courier"}),
    "Okoro": ("engineer", {"physique": 9, "engineering": 2, "medicine": 1, "career": "Miner"}),
    "Sable": ("gunner", {"reflexes": 9, "gunnery": 2, "firearms": 2, "career": "Marine"}),
}


def play(users: Users, slug: str) -> None:
    table = Table(users, slug, HAUL, name="The Late Payment", description=PREMISE)
    ship = shipyard.buy(table.by(), f"{HAUL}--tramp_hauler", "Late Payment", free=True)
    table.crew(ship, CREW)
    extras.add(table.by(), name="Luck", sheets="character", start=2, most=5)
    extras.add(
        table.by(),
        name="Push your luck",
        sheets="character",
        kind="roll",
        formula="2d6 + Luck vs 8",
    )
    uid = roster.prepare(table.by(), "Collectors at the dock", HAUL, (), table.characters.values())
    roster.add_enemies(table.by(), uid, roster.FOE + "pirate", "Collector")
    roster.add_enemies(table.by(), uid, roster.FOE + "dock_thug", "Heavy", 2)
    encounters.begin(table.by(), uid)
    table.fight_on(uid, lambda stage: stage.scene.fight.round > 1)
