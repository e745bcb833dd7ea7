"""The Long Drift, under Tiny D6: a crew must bring seed grain home to a hungry station."""

from campaigns import belongings, conditions, pictures, talk, treasury
from combat import encounters, moves, roster, rulings
from combat.models import Combat, Ruling
from combat.stage import load
from hosting.demo import colony, lore, scenery, sessions, tale
from hosting.demo.table import GM, TINY, Figures, Table, Users
from rules.core.conditions import Condition
from rules.engine.pages import TABLE
from rules.engine.rulings import Effect
from ships import fleet, shipyard
from ships.play import actions

PREMISE = (
    "Last Light Station is running out of food. You have a hold full of seed grain, "
    "and Captain Reyes holds the only jumpgate home."
)
CREW: dict[str, tuple[str, Figures]] = {
    "Iria": (
        "helm",
        {"first_trait": "hotshot", "third_trait": "silver-tongue"},
    ),
    "Okoro": (
        "engineer",
        {
            "hp": 8,
            "first_trait": "wire-whisperer",
            "third_trait": "grease-hand",
            "weapon": "breaching-axe",
            "first_item": "intrusion-deck",
        },
    ),
    "Sable": (
        "tactical",
        {"third_trait": "light-armour-training", "weapon": "rifle", "second_item": "padded-suit"},
    ),
}
MINES: Figures = {
    "name": "The mines around the gate",
    "text": "Hundreds of them, asleep, and a gap about as wide as the Wayfarer.",
    "on": "piloting",
    "needed": 2,
    "harm": 1,
    "rewards": "A clear run at the gate, behind Reyes's back",
}


def play(users: Users, slug: str) -> None:
    settings = {"name": "The Long Drift", "description": PREMISE, "credits": 30_000}
    table = Table(users, slug, TINY, has_enclave=True, **settings)
    pictures.change_cover(table.by(), scenery.cover())
    ship = crew_a_ship(table)
    places = table.chart(lore.ROUTES, yards=("Cold Harbour", "Last Light"))
    actions.do(table.by(), TINY, ship, "put", {"where": places["Cold Harbour"]})
    lore.build(table)
    colony.tend(table)
    sessions.played(table)
    # Everything above is the story so far, and the rest is tonight's.
    prepare_the_gate(table, ship)
    tale.tell(table)
    thieves(table)


def crew_a_ship(table: Table) -> str:
    by = table.by
    ship = shipyard.buy(by(), "tiny-cutter", "Wayfarer")
    pictures.change(by(), ship, scenery.wayfarer())
    table.crew(ship, CREW)
    biography = "Hides among the crates. Kept the jumpgate for the Ash Court, and ran with its key."
    stowaway = table.character(GM, "The Quiet Passenger", biography, {}, secret=True)
    fleet.assign(by(), ship, stowaway, "aboard")
    treasury.adjust(by(), -9_000, "Twelve crates of seed grain")
    belongings.add_item(by(), ship, "Crate of seed grain", 12)
    actions.do(by(), TINY, TABLE, "award", {"points": 4, "reason": "Finding grain for sale"})
    return ship


def prepare_the_gate(table: Table, ship: str) -> None:
    """What the GM has ready for the next game session. The players know of none of it."""
    toll = roster.prepare(table.by(), "Toll at the jumpgate", TINY, [ship])
    roster.add_enemies(table.by(), toll, "tiny-skiff", "Tithe Collector")
    actions.do(table.by(), TINY, TABLE, "obstacle", MINES)
    lore.intercept(table)
    sessions.planned(table, ship, toll, str(MINES["name"]))


def thieves(table: Table) -> None:
    """Short, since the crew can be in only one fight at a time."""
    table.reseed(4)
    crew = [table.characters[name] for name in CREW]
    uid = roster.prepare(table.by(), "Thieves on the dock", TINY, characters=crew)
    roster.add_enemies(table.by(), uid, roster.FOE + "scavenger", "Thief", 3)
    encounters.begin(table.by(), uid)
    stage = load(Combat.objects.get(uid=uid))
    # Okoro's axe needs to be close, and the others have their guns.
    charge = stage.rules.default_move(stage.scene, table.characters["Okoro"])
    moves.play(table.by("okoro"), uid, stage.combat.turn, charge)
    talk.speak(table.by("okoro"), "Mind the crates. That's next year's bread.", topic=uid)
    thief = [each for each, row in stage.characters.items() if not row.party][-1]
    pinned = Effect((thief,), condition=Condition("Pinned", edge=-1, fight=uid), rounds=1)
    rulings.rule(table.by(), uid, Ruling(pinned), what="A stack of crates comes down.")
    conditions.add_edge(table.by("sable"), table.characters["Sable"], "advantage")
