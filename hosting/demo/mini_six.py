"""Mini Six: a galleon, its three officers, and a smuggler to run down."""

from campaigns import characters
from combat import encounters, roster
from hosting.demo.table import Table
from rules.core.scene import ENEMY
from rules.engine.fields import Value
from ships import fleet, shipyard

SIX = "mini-six"
OFFICERS: dict[str, tuple[str, dict[str, Value]]] = {
    "Iria": ("pilot", {"might": "2D", "agility": "4D", "piloting": "2D", "navigation": "2D"}),
    "Okoro": ("commander", {"might": "2D", "agility": "2D+1", "wit": "4D", "charm": "3D+2"}),
    "Sable": ("gunner-1", {"agility": "3D+2", "charm": "2D+1", "gunnery": "2D"}),
}


def encounter(table: Table) -> None:
    ship = shipyard.buy(table.by(), "six-galleon", "Salt Widow", free=True)
    for name, (post, figures) in OFFICERS.items():
        characters.edit(table.by(), table.characters[name], {SIX: figures})
        fleet.assign(table.by(), ship, table.characters[name], post)
    uid = roster.prepare(table.by(), "The smuggler's run", SIX, [ship])
    roster.add_enemies(table.by(), uid, "six-galleon", "Smuggler")
    roster.add_enemies(table.by(), uid, "six-balloon", "Lookout")
    encounters.do(table.by(), uid, "chase", {"quarry": ENEMY})
