"""The twelve ships, with their figures as printed even where the formulas give others."""

from rules.design import Design
from rules.fields import Value
from rules.starships_d20.blueprint import GUNNER, MATRIX, PILOT
from rules.text import shipped

FIGURES = (
    "level",
    "size",
    "piloting",
    "matrix",
    "gunnery",
    "structure",
    "shields",
    "armour",
    "fuel",
)


def weapon(name: str, damage: str, post: str, count: int = 1, shots: int = 0) -> dict[str, Value]:
    return {"name": name, "damage": damage, "post": post, "count": count, "shots": shots}


def ship(
    slug: str,
    name: str,
    price: int,
    figures: tuple[Value, ...],
    description: str,
    *weapons: dict[str, Value],
    pilots: int = 1,
    operators: int = 1,
    other_posts: str = "",
    ability: str = "",
) -> Design:
    stats = dict(zip(FIGURES, figures, strict=True))
    stats |= {"pilots": pilots, "operators": operators, "gunners": 0, "other_posts": other_posts}
    stats |= {"navigation_ai": False, "jump_range": 0, "ability": ability, "ability_text": ""}
    return Design(slug, name, "starships-d20", price, stats, weapons, description)


LASER = shipped("Laser cannon")
PLASMA = shipped("Plasma turret")

CATALOGUE = (
    ship(
        "tethys",
        "Tethys",
        7_000,
        (3, 1, 14, 10, 0, 6, 3, 0, "d6"),
        shipped("One seat, no guns, and a way of not being there when someone looks."),
        operators=0,
        ability="cloak",
    ),
    ship(
        "light-fighter",
        shipped("Light fighter"),
        6_000,
        (5, 1, 12, 8, 10, 10, 15, 1, "d6"),
        shipped("The first warship that most crews can afford. Raise the shields early."),
        weapon(LASER, "1d6", PILOT),
        operators=0,
    ),
    ship(
        "interceptor",
        shipped("Interceptor"),
        5_000,
        (7, 1, 10, 0, 13, 14, 21, 0, "d4"),
        shipped("It rarely misses and rarely sees trouble coming. Watch the tank."),
        weapon(shipped("Ion machine gun"), "1d4", PILOT),
        operators=0,
        ability="aiming-aid",
    ),
    ship(
        "orion",
        "Orión",
        2_400,
        (10, 1, 14, 10, 0, 20, 10, 0, "d6"),
        shipped("The cheapest way off the ground for two, provided that nobody shoots."),
        ability="fuel-cloak",
    ),
    ship(
        "eirene",
        "Eirene",
        10_000,
        (11, 2, 11, 12, 4, 22, 22, 2, "1"),
        shipped("Bring a surgeon and two orderlies, and plan where the next fuel comes from."),
        weapon(shipped("Line laser"), "1d6", PILOT),
        other_posts=shipped("2 orderlies, 1 surgeon"),
        ability="radar-immunity",
    ),
    ship(
        "explorer",
        shipped("Explorer"),
        14_000,
        (12, 2, 12, 16, 5, 24, 24, 0, "d10"),
        shipped("The best matrix in the yard, wrapped in no armour at all."),
        weapon(shipped("Particle rail"), "1d6", PILOT),
        ability="territorial-scan",
    ),
    ship(
        "transport",
        shipped("Transport"),
        20_000,
        (13, 2, 15, 12, 10, 26, 26, 1, "d8"),
        shipped("A post each for a crew of four, and she answers the helm like a racer."),
        weapon(PLASMA, "1d8", GUNNER, 2),
    ),
    ship(
        "corvette",
        shipped("Corvette"),
        35_000,
        (14, 2, 11, 11, 9, 28, 28, 2, "d8"),
        shipped("Three guns for three people. The pilot works the matrix too."),
        weapon(LASER, "1d6", PILOT),
        weapon(PLASMA, "1d8", GUNNER, 2),
        operators=0,
    ),
    ship(
        "helix",
        "Hélix",
        50_000,
        (16, 3, 13, 10, 10, 48, 48, 3, "d12"),
        shipped("Forty guests can dine in comfort while the pilot's gun settles the argument."),
        weapon(shipped("Pulse emitter"), "1d12", PILOT),
        weapon(shipped("Solid-energy turret"), "1d4", GUNNER, 4),
    ),
    ship(
        "freighter",
        shipped("Freighter"),
        75_000,
        (18, 3, 10, 12, 6, 54, 54, 3, "d10"),
        shipped("She wins fights by still being there when the raiders get bored."),
        weapon(shipped("Ion turret"), "1d6", GUNNER, 3),
    ),
    ship(
        "frigate",
        shipped("Frigate"),
        200_000,
        (22, 4, 9, 13, 11, 66, 88, 4, "d10"),
        shipped("Too big to dodge, so she answers with ten turrets instead."),
        weapon(LASER, "1d8", PILOT),
        weapon(shipped("Neutron bomb"), "2d10", MATRIX, shots=2),
        weapon(shipped("Radiant plasma turret"), "1d10", GUNNER, 10),
    ),
    ship(
        "dominio",
        "Dominio",
        1_000_000,
        (27, 5, 7, 15, 14, 108, 135, 7, "d20"),
        shipped("When this arrives, the sensible move is to be somewhere else."),
        weapon(LASER, "1d10", PILOT),
        weapon(shipped("Photon bomb"), "3d12", MATRIX, shots=4),
        weapon(shipped("Solid laser turret"), "2d6", GUNNER, 20),
        pilots=2,
        operators=4,
        ability="planet-breaker",
    ),
)
