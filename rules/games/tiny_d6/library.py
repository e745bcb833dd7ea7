"""House content, with the GM's own after it."""

from typing import Any, TypeVar

from rules.games.tiny_d6 import house
from rules.games.tiny_d6.house import CHASSIS, SYSTEMS
from rules.games.tiny_d6.state import World, in_order
from rules.games.tiny_d6.things import GROUPS, Chassis, Enemy, Item, System, Thing, Trait

T = TypeVar("T", bound=Thing)


def enough(shelf: str, own: list[Any]) -> bool:
    """Whether the GM's own can stand alone: a new character picks three traits and a weapon."""
    if shelf == "items":
        return any(each.kind in GROUPS and not (each.xenotech or each.hurts_titans) for each in own)
    return len(own) >= (3 if shelf == "traits" else 1)


def joined(shipped: tuple[T, ...], world: World, shelf: str) -> dict[str, T]:
    own = [thing for _key, thing in in_order(getattr(world, shelf))]
    alone = shelf in world.house_hidden and enough(shelf, own)
    return {each.id: each for each in (own if alone else (*shipped, *own))}


def traits(world: World) -> dict[str, Trait]:
    return joined(house.TRAITS, world, "traits")


def mutations(world: World) -> dict[str, Trait]:
    return joined(house.MUTATIONS, world, "mutations")


def items(world: World) -> dict[str, Item]:
    return joined(house.ITEMS, world, "items")


def systems(world: World) -> dict[str, System]:
    return joined(SYSTEMS, world, "systems")


def chassis(world: World) -> dict[str, Chassis]:
    return joined(CHASSIS, world, "chassis")


def enemies(world: World) -> dict[str, Enemy]:
    return joined(house.ENEMIES, world, "enemies")
