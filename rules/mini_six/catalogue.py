"""The fifteen designs, with their figures as printed. Mounts and classes are ours."""

from rules.design import Design
from rules.fields import Value, defaults
from rules.mini_six.blueprint import FIXED, MELEE, PRICES, TURRET
from rules.mini_six.fields import DESIGN, WEAPON
from rules.text import shipped

TONNE = 1000
CODES = ("scale", "structure", "manoeuvrability", "speed")
ROOM = ("crew", "passengers", "cargo")
SHAPES = {"driving": "ground", "navigation": "sail"}


def weapon(
    name: str, damage: str, mount: str, ranges: str = "//", **rest: Value
) -> dict[str, Value]:
    bands = dict(zip(("short", "medium", "long"), ranges.split("/"), strict=True))
    return defaults(WEAPON) | {"name": name, "damage": damage, "mount": mount, **bands, **rest}


def vehicle(
    slug: str,
    name: str,
    description: str,
    kind: str,
    codes: str,
    room: tuple[int, int, int],
    *weapons: dict[str, Value],
    **rest: Value,
) -> Design:
    genre, price_class, skill, drive = kind.split()
    stats = defaults(DESIGN) | {"genre": genre, "price_class": price_class, "skill": skill}
    stats |= {"drive": drive, "shape": SHAPES.get(skill, "ship"), **rest}
    stats.update(zip((*CODES, *ROOM), (*codes.split(), *room), strict=True))
    price = PRICES[price_class]
    return Design(f"six-{slug}", name, "mini-six", price, stats, weapons, description)


def broadside(name: str, damage: str, count: int) -> dict[str, Value]:
    return weapon(name, damage, TURRET, "10/30/50", count=count, share=50, every=3)


LIGHT_CANNON = shipped("Light cannon")

CATALOGUE = (
    vehicle(
        "balloon",
        shipped("Balloon"),
        shipped("It goes where the wind and a little sorcery agree to take it."),
        "fantasy $$$$ piloting primitive",
        "4D 2D 0D 1D",
        (4, 12, 2 * TONNE),
        speciality=shipped("air"),
    ),
    vehicle(
        "automaton",
        shipped("Automaton"),
        shipped("Slow, hot and very hard to dent. Its own intelligence is house content."),
        "fantasy $$$$ command primitive",
        "2D 5D 0D 1D",
        (1, 0, 0),
        weapon(shipped("Club"), "3D", MELEE),
        shape="walker",
        wits="1D",
        skills="1D",
    ),
    vehicle(
        "galleon",
        shipped("Galleon"),
        shipped(
            "One broadside, then a long wait while it reloads. "
            "The English reference puts it at scale +4D."
        ),
        "fantasy $$$ navigation primitive",
        "2D 4D 0D 2D",
        (70, 30, 15 * TONNE),
        broadside(shipped("Heavy cannon"), "4D", 16),
        broadside(LIGHT_CANNON, "2D+2", 8),
    ),
    vehicle(
        "small-ship",
        shipped("Small ship"),
        shipped(
            "A dozen hands and three guns a side. "
            "The English reference gives it structure 2D+2 and manoeuvrability 1D."
        ),
        "fantasy $$ navigation primitive",
        "4D 4D 0D 2D+2",
        (12, 8, 5 * TONNE),
        broadside(LIGHT_CANNON, "2D+2", 6),
    ),
    vehicle(
        "car",
        shipped("Car"),
        shipped("Room for the whole party, and nobody looks at it twice."),
        "modern $$ driving motorised",
        "2D 2D 1D 2D+1",
        (1, 4, 250),
    ),
    vehicle(
        "fighter-jet",
        shipped("Fighter jet"),
        shipped("Four missiles, and a gun for whatever they leave."),
        "modern $$$$$ piloting aircraft",
        "6D 2D 3D 3D",
        (1, 0, 0),
        weapon(shipped("Machine gun"), "2D", FIXED, "30/50/100"),
        weapon(shipped("Missiles"), "4D", FIXED, "1 km/3 km/8 km", ammunition=4),
        spare_crew=1,
    ),
    vehicle(
        "motorcycle",
        shipped("Motorcycle"),
        shipped("It fits through gaps that the pursuit does not."),
        "modern $ driving motorised",
        "2D 1D+2 2D 2D+2",
        (1, 1, 15),
    ),
    vehicle(
        "sports-car",
        shipped("Sports car"),
        shipped("Two seats, for those who mean to win the chase."),
        "modern $$ driving motorised",
        "2D 2D 2D 3D",
        (1, 1, 100),
    ),
    vehicle(
        "tank",
        shipped("Tank"),
        shipped(
            "Little of its own size can hurt it. The BFG's damage and range are house content. "
            "The English reference puts it at scale +4D."
        ),
        "modern $$$$ driving motorised",
        "2D 6D 1D 2D",
        (3, 1, 250),
        weapon(shipped("Cannon"), "6D", TURRET, "1 km/1.5 km/3 km"),
        weapon(shipped("BFG"), "5D", TURRET, "50 m/150 m/400 m", scale="0D"),
    ),
    vehicle(
        "air-cycle",
        shipped("Air cycle"),
        shipped("A saddle on an engine. Do not ram anything."),
        "science-fiction $ piloting aircraft",
        "2D 1D+2 2D 3D",
        (1, 1, 25),
    ),
    vehicle(
        "mother-ship",
        shipped("Mother ship"),
        shipped(
            "A city with guns. Its speed, and the six warheads of 100 megatons, "
            "follow the English reference."
        ),
        "science-fiction $$$$$$ command spacecraft",
        "12D 6D 0D 1D",
        (5000, 500, 100_000 * TONNE),
        weapon(
            shipped("Anti-aircraft gun"), "3D", TURRET, "1/3/5", count=100, share=50, scale="4D"
        ),
        weapon(shipped("Plasma cannon"), "4D+1", TURRET, "5/10/15", count=32, share=50),
        weapon(shipped("Nuclear warheads"), "8D", TURRET, "//15", ammunition=6, share=50),
        carries=shipped("30 fighters"),
    ),
    vehicle(
        "hover-car",
        shipped("Hover car"),
        shipped("The quickest way for four people to leave town."),
        "science-fiction $$ piloting motorised",
        "2D 2D 2D+2 3D+1",
        (1, 3, 200),
    ),
    vehicle(
        "mecha",
        shipped("Mecha"),
        shipped("It shoots on the way in, and punches when it gets there."),
        "science-fiction $$$$ mecha motorised",
        "4D 5D+1 1D 2D",
        (1, 0, 25),
        weapon(shipped("Arm gun"), "4D", FIXED, "300 m/800 m/1.5 km"),
        weapon(shipped("Fist"), "5D", MELEE),
        shape="walker",
    ),
    vehicle(
        "star-fighter",
        shipped("Star fighter"),
        shipped(
            "Hard to hit, with two torpedoes that settle most arguments. Its robot's dice are "
            "house content. The English reference puts it at scale +6D."
        ),
        "science-fiction $$$ piloting spacecraft",
        "4D 2D+1 3D+2 4D",
        (1, 0, 25),
        weapon(shipped("Twin guns"), "4D", FIXED, "1/3/5"),
        weapon(shipped("Torpedoes"), "8D", FIXED, "3/10/50", ammunition=2),
        robots=1,
        wits="1D",
        skills="1D",
    ),
    vehicle(
        "star-yacht",
        shipped("Star yacht"),
        shipped(
            "Eight cabins, a deep hold and one turret for awkward questions. "
            "The English reference puts it at scale +6D."
        ),
        "science-fiction $$$$ piloting spacecraft",
        "4D 3D+1 1D 3D",
        (2, 8, 50 * TONNE),
        weapon(shipped("Plasma turret"), "3D", TURRET, "1/2/4"),
        carries=shipped("1 shuttle"),
    ),
)
