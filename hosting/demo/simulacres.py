"""SimulacreS: a pirate ship, with two fighters and a cruiser waiting for it."""

from combat import roster
from hosting.demo.table import Figures, Table, Users
from ships import shipyard

ID = "simulacres"
PREMISE = "SimulacreS. You are pirates, and a blockade lies between you and a safe port."
CREW: dict[str, tuple[str, Figures]] = {
    "Iria": ("pilot", {"piloting": 11, "piloting_talent": 2, "speed": 2, "weapon": "stunner"}),
    "Sable": ("gunner-1", {"gunnery": 11, "gunnery_talent": 2, "speed": 2, "breath": 5}),
    "Okoro": (
        "gunner-2",
        {"gunnery": 10, "gunnery_talent": 1, "force": 2, "weapon": "laser-sabre", "shield": 4},
    ),
}


def play(users: Users, slug: str) -> None:
    table = Table(users, slug, ID, name="The Black Comet", description=PREMISE, accent="indigo")
    ship = shipyard.buy(table.by(), "simulacres-pirate-ship", "Black Comet", free=True)
    table.crew(ship, CREW)
    uid = roster.prepare(table.by(), "Running the blockade", ID, [ship])
    roster.add_enemies(table.by(), uid, "simulacres-fighter", "Picket", 2)
    roster.add_enemies(table.by(), uid, "simulacres-heavy-cruiser", "Warden")
