"""A design's figures. Every dice code is held as its pips."""

from typing import Any

from msgspec import Struct, convert

from rules.core.display import Shape
from rules.dice.codes import pips_of
from rules.engine.design import Design

PILOT, COMMANDER = "pilot", "commander"
FIXED, TURRET, MELEE = "fixed", "turret", "melee"
CODES = (
    "scale",
    "structure",
    "manoeuvrability",
    "speed",
    "shields",
    "crew_skill",
    "wits",
    "skills",
)
PRICES = {
    "$": 500,
    "$$": 10_000,
    "$$$": 150_000,
    "$$$$": 2_000_000,
    "$$$$$": 50_000_000,
    "$$$$$$": 5_000_000_000,
}

# What a hit can land on. Each weapon is a system too.
MANOEUVRABILITY, SYSTEM, STRUCTURE = "manoeuvrability", "system", "structure"
PROPULSION, STEERING, SENSORS, COMMS, ARMOUR = COMMON_SYSTEMS = (
    "propulsion",
    "steering",
    "sensors",
    "comms",
    "armour",
)
SHIELDS, MIND = "shields", "mind"


class Weapon(Struct, frozen=True):
    """One gun, or a battery of `count` alike."""

    # Its name as a part, the move that fires it, and the post that works it.
    key: str
    move: str
    post: str
    name: str
    damage: int
    scale: int
    mount: str = FIXED
    count: int = 1
    # 0 is without limit.
    ammunition: int = 0
    # The percentage of its guns that can bear on one target.
    share: int = 100
    # Each gun fires once in this many rounds.
    every: int = 1
    short: str = ""
    medium: str = ""
    long: str = ""


class Blueprint(Struct, frozen=True):
    price: int
    scale: int
    structure: int
    manoeuvrability: int
    speed: int
    shields: int
    crew_skill: int
    wits: int
    skills: int
    weapons: tuple[Weapon, ...]
    genre: str
    price_class: str
    skill: str
    speciality: str
    drive: str
    shape: Shape
    crew: int
    spare_crew: int
    robots: int
    passengers: int
    cargo: int
    carries: str


def blueprint_of(design: Design) -> Blueprint:
    stats: dict[str, Any] = design.stats | {key: pips_of(str(design.stats[key])) for key in CODES}
    weapons = [
        weapon
        | {
            "key": f"weapon-{number}",
            "move": f"fire-{number}",
            "post": f"gunner-{number}"
            if weapon["mount"] == TURRET and stats["crew"] > 1
            else PILOT,
            "damage": pips_of(str(weapon["damage"])),
            "scale": pips_of(str(weapon["scale"] or design.stats["scale"])),
        }
        for number, weapon in enumerate(design.weapons, 1)
    ]
    return convert(stats | {"weapons": weapons, "price": design.price}, Blueprint)


def systems(blueprint: Blueprint) -> list[str]:
    fitted = [SHIELDS] * bool(blueprint.shields) + [MIND] * bool(blueprint.wits)
    return [*COMMON_SYSTEMS, *fitted, *[weapon.key for weapon in blueprint.weapons]]


def parts(blueprint: Blueprint) -> list[str]:
    return [MANOEUVRABILITY, *systems(blueprint)]
