"""Mini Six: a galleon, its three officers, and a smuggler to run down."""

from combat import encounters, roster
from hosting.demo.table import Figures, Table, Users
from rules.core.scene import ENEMY
from ships import shipyard

SIX = "mini-six"
PREMISE = "Mini Six. You command a flying galleon, and a smuggler has a head start."
OFFICERS: dict[str, tuple[str, Figures]] = {
    "Iria": ("pilot", {"might": "2D", "agility": "4D", "piloting": "2D", "navigation": "2D"}),
    "Okoro": ("commander", {"might": "2D", "agility": "2D+1", "wit": "4D", "charm": "3D+2"}),
    "Sable": ("gunner-1", {"agility": "3D+2", "charm": "2D+1", "gunnery": "2D"}),
}


def play(users: Users, slug: str) -> None:
    table = Table(users, slug, SIX, name="The Salt Widow", description=PREMISE, accent="pink")
    ship = shipyard.buy(table.by(), "six-galleon", "Salt Widow", free=True)
    table.crew(ship, OFFICERS)
    uid = roster.prepare(table.by(), "The smuggler's run", SIX, [ship])
    roster.add_enemies(table.by(), uid, "six-galleon", "Smuggler")
    roster.add_enemies(table.by(), uid, "six-balloon", "Lookout")
    encounters.do(table.by(), uid, "chase", {"quarry": ENEMY})
