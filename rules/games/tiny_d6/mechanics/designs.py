"""Chassis and systems as catalogue designs, and enemies as sheets."""

from collections.abc import Iterable, Iterator

from msgspec import convert
from msgspec.structs import asdict

from rules.core.text import shipped
from rules.engine import content
from rules.engine.design import Design
from rules.games.tiny_d6.mechanics import library
from rules.games.tiny_d6.state import Blueprint, Gear, Sheet
from rules.games.tiny_d6.state.things import ARMOURS, STATED, Chassis, Enemy, Item, System, Trait

FIGURES = ("kind", "structure", "energy", "slots", "crew", "speed", "titan", "endurance", "shape")
FITTING = ("name", "slots", "energy", "damage", "group", "edge", "on", "effect")
ARMOUR = shipped("Armour")


def design_of(chassis: Chassis, systems: Iterable[System] = ()) -> Design:
    return Design(
        f"tiny-{chassis.id}",
        chassis.name,
        "tiny-d6",
        chassis.price,
        {key: getattr(chassis, key) for key in FIGURES},
        tuple({key: asdict(each)[key] for key in FITTING} for each in systems),
        chassis.text,
    )


def blueprint_of(design: Design) -> Blueprint:
    systems = [{**each, "fits": design.stats["kind"]} for each in design.weapons]
    figures = {**design.stats, "systems": systems, "price": design.price}
    # Copies of the house outrider that have no weapon for titans were stored as titans themselves.
    if design.slug == "tiny-outrider" and all(e.get("effect") != "hurts-titans" for e in systems):
        figures["titan"] = False
    return convert(figures, Blueprint)


def ready_made() -> Iterator[Design]:
    """Each house chassis, with the systems that it is sold with."""
    for row in content.read(library.PACKAGE, "chassis")["chassis"]:
        systems = [library.systems.house[key] for key in row["ready_made"]]
        yield design_of(library.chassis.house[row["id"]], systems)


def sheet_of(enemy: Enemy) -> Sheet:
    """An enemy is proficient with its weapon and trained for its armour."""
    nature = Trait(**{key: getattr(enemy, key) for key in Trait.__struct_fields__})
    weapon = Item(
        name=enemy.weapon or enemy.name,
        kind=enemy.group,
        hurts_titans=enemy.hurts_titans,
        **{key: getattr(enemy, key) for key in STATED},
    )
    traits, gear = [nature], {"1": Gear(weapon)}
    if enemy.armour:
        gear["2"] = Gear(Item(name=ARMOUR, kind=enemy.armour), worn=True)
        traits += [
            Trait(name=ARMOUR, effect=each) for each in ARMOURS[: ARMOURS.index(enemy.armour) + 1]
        ]
    return Sheet(
        made=True,
        hp=max(1, enemy.hp + enemy.effects.count("more-hp") - enemy.effects.count("less-hp")),
        base_hp=enemy.hp,
        traits={str(number): each for number, each in enumerate(traits, 1)},
        groups=(enemy.group,),
        gear=gear,
        rank="background",
        titan=enemy.titan,
    )
