"""House designs. The rules give only a few codes of a fighter and a light freighter."""

from rules.design import Design
from rules.fading_suns.blueprint import GUNNER, LESSER, PILOT, STARSHIP
from rules.fields import Value
from rules.text import shipped

CODES = ("speed", "manoeuvrability", "screens", "vitality")
ROOM = ("crew", "passengers", "cargo", "endurance")


def weapon(name: str, control: int, damage: int, post: str, count: int = 1) -> dict[str, Value]:
    return {"name": name, "fire_control": control, "damage": damage, "post": post, "count": count}


def design(
    slug: str,
    name: str,
    price: int,
    codes: tuple[int, ...],
    room: tuple[int, ...],
    description: str,
    *weapons: dict[str, Value],
    kind: str = STARSHIP,
) -> Design:
    stats: dict[str, Value] = dict(zip(CODES + ROOM, codes + room, strict=True))
    stats["kind"] = kind
    return Design(f"suns-{slug}", name, "fading-suns", price, stats, weapons, description)


LASER = shipped("Laser cannon")
LIGHT_LASER = shipped("Light laser")

CATALOGUE = (
    design(
        "fighter",
        shipped("Fighter"),
        14_000,
        (10, 3, 1, 10),
        (1, 0, 0, 2),
        shipped("Almost nothing outruns it. Its one pilot must choose between firing and dodging."),
        weapon(shipped("Heavy machine gun"), 2, 6, PILOT),
    ),
    design(
        "light-freighter",
        shipped("Light freighter"),
        20_000,
        (4, 1, 2, 16),
        (2, 6, 100, 60),
        shipped("Slow, patched and paid for. The turret is the best thing aboard."),
        weapon(LASER, 4, 6, GUNNER),
    ),
    design(
        "pilgrim-shuttle",
        shipped("Pilgrim shuttle"),
        8_000,
        (6, 2, 1, 9),
        (1, 24, 10, 14),
        shipped("Hard benches, a small shrine, and a gun that is mostly for morale."),
        weapon(LIGHT_LASER, 1, 3, PILOT),
    ),
    design(
        "patrol-cutter",
        shipped("Patrol cutter"),
        45_000,
        (7, 2, 3, 18),
        (3, 4, 20, 45),
        shipped("Two turrets to ask for the toll, and the speed to insist."),
        weapon(LASER, 3, 6, GUNNER, 2),
    ),
    design(
        "torpedo-boat",
        shipped("Torpedo boat"),
        30_000,
        (6, 1, 2, 13),
        (2, 0, 5, 7),
        shipped("Built around a tube that is hard to aim and harder to survive."),
        weapon(shipped("Torpedo tube"), 0, 10, PILOT),
        weapon(LIGHT_LASER, 2, 4, GUNNER),
    ),
    design(
        "noble-yacht",
        shipped("Noble's yacht"),
        38_000,
        (8, 3, 4, 12),
        (2, 8, 15, 90),
        shipped("Fine screens and finer carpets, for those who would rather be elsewhere."),
        weapon(LIGHT_LASER, 4, 4, GUNNER),
    ),
    design(
        "frigate",
        shipped("Frigate"),
        140_000,
        (5, 0, 5, 32),
        (12, 30, 400, 180),
        shipped("Older than the house that flies it. It does not dodge, and seldom needs to."),
        weapon(shipped("Heavy laser"), 2, 9, GUNNER, 2),
        weapon(LIGHT_LASER, 5, 4, GUNNER, 2),
    ),
    design(
        "armed-skimmer",
        shipped("Armed skimmer"),
        3_000,
        (3, 4, 2, 12),
        (2, 4, 1, 1),
        shipped(
            "A militia's ground craft, with plate for screens. A starship's guns tear it open."
        ),
        weapon(shipped("Autocannon"), 1, 5, GUNNER),
        kind=LESSER,
    ),
)
