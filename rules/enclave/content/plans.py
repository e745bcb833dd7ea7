"""What can be built: house content."""

from rules.enclave.pieces import Plan
from rules.text import shipped

PLANS = (
    Plan(
        "greenhouse", shipped("Greenhouse"), shipped("Beans, lamps and patience."), {"food": 3}, 2
    ),
    Plan(
        "hydroponics",
        shipped("Hydroponics"),
        shipped("Roots in running water, deck upon deck."),
        {"food": 4},
        3,
    ),
    Plan(
        "protein-vats",
        shipped("Protein vats"),
        shipped("Nobody asks what it was before."),
        {"food": 7},
        5,
    ),
    Plan(
        "barricades",
        shipped("Barricades"),
        shipped("Hull plate welded across the obvious ways in."),
        {"defence": 2},
        2,
    ),
    Plan(
        "turrets",
        shipped("Turrets"),
        shipped("They swivel at everything, friends included."),
        {"defence": 3},
        4,
    ),
    Plan(
        "command",
        shipped("Command"),
        shipped("One room that knows what the others are doing."),
        {"defence": 1, "dice": 2},
        4,
    ),
    Plan("silo", shipped("Silo"), shipped("Dry, dark and locked."), {"storage": 3}, 2),
    Plan(
        "warehouse",
        shipped("Warehouse"),
        shipped("Shelves high enough to have their own weather."),
        {"storage": 6},
        4,
    ),
    Plan(
        "collectors",
        shipped("Collectors"),
        shipped("Foil sails that drink the nearest star."),
        {"fuel": 1},
        2,
    ),
    Plan(
        "refinery",
        shipped("Refinery"),
        shipped("Dirty ice goes in, and something flammable comes out."),
        {"fuel": 3},
        4,
    ),
    Plan(
        "scrapyard",
        shipped("Scrapyard"),
        shipped("Everything is a part of something else."),
        {"dice": 3},
        3,
    ),
    Plan(
        "foundry", shipped("Foundry"), shipped("The one warm place on the station."), {"dice": 5}, 6
    ),
    Plan(
        "workshop",
        shipped("Workshop"),
        shipped("A gantry tall enough for a mecha."),
        {"workshop": 1, "dice": 1},
        3,
    ),
    Plan(
        "medical-bay",
        shipped("Medical bay"),
        shipped("Four beds and a surgeon who sleeps in the fifth."),
        {"medical_bay": 1},
        3,
    ),
    Plan(
        "canteen",
        shipped("Canteen"),
        shipped("Quarrels shrink when they have to pass the salt."),
        {"madness": -1},
        2,
    ),
    Plan(
        "park",
        shipped("Park"),
        shipped("A real tree, and a queue to sit under it."),
        {"madness": -1, "food": 2},
        4,
    ),
)
