"""Fading Suns: a patrol cutter, and a duel with two corsairs that is ready to begin."""

from combat import roster
from hosting.demo.table import Figures, Table, Users
from ships import shipyard

SUNS = "fading-suns"
PREMISE = "Fading Suns. Your cutter guards the pilgrims' road, and corsairs have found it."
CREW: dict[str, tuple[str, Figures]] = {
    "Iria": ("pilot", {"dexterity": 7, "piloting": 8, "gunnery": 3}),
    "Sable": ("gunner-1", {"dexterity": 6, "piloting": 2, "gunnery": 8}),
    "Okoro": ("gunner-2", {"dexterity": 5, "piloting": 4, "gunnery": 5}),
}


def play(users: Users, slug: str) -> None:
    table = Table(users, slug, SUNS, name="The Pilgrims' Road", description=PREMISE, accent="amber")
    ship = shipyard.buy(table.by(), "suns-patrol-cutter", "Last Vespers", free=True)
    table.crew(ship, CREW)
    uid = roster.prepare(table.by(), "Corsairs at evensong", SUNS, [ship])
    roster.add_enemies(table.by(), uid, "suns-fighter", "Corsair", 2)
