"""The forms for the GM's own content. Which effects one offers depends on its kind."""

from msgspec.structs import replace

from rules.core.text import Param, Text, _
from rules.engine.fields import Field, Pick, fields_of
from rules.games.tiny_d6.state import Blueprint, World, activities, vocabulary
from rules.games.tiny_d6.state.things import ON, Enemy, Item, System, Thing, Trait

EDGES, OCCASIONS = tuple(vocabulary.EDGES.items()), tuple(vocabulary.OCCASIONS.items())


def form_of(kind: type[Thing], effects: dict[str, Text]) -> tuple[Field, ...]:
    choices = tuple(effects.items())
    edges = [Pick("edge", _("It gives"), EDGES), Pick("on", _("On"), OCCASIONS)]
    others = [Pick("effect", _("Effect"), choices)]
    if issubclass(kind, Trait):
        edges += [
            Pick("edge2", _("Second edge"), EDGES),
            Pick("on2", _("Second edge on"), OCCASIONS, "any"),
            Pick("edge3", _("Third edge"), EDGES),
            Pick("on3", _("Third edge on"), OCCASIONS, "any"),
        ]
        others += [
            Pick("effect2", _("Second effect"), choices),
            Pick("effect3", _("Third effect"), choices),
        ]
    return (*fields_of(kind), *edges, *others)


TRAIT = form_of(Trait, vocabulary.PERSONAL_EFFECTS)
ITEM = form_of(Item, vocabulary.ITEM_EFFECTS)
SYSTEM = form_of(System, vocabulary.SYSTEM_EFFECTS)
ENEMY = form_of(Enemy, vocabulary.PERSONAL_EFFECTS)
CHASSIS = (*fields_of(Thing), *fields_of(Blueprint))
NAME = TRAIT[0]


def occasions(world: World) -> dict[str, Param]:
    """With tests that are off the list, which the rules may roll and the library may name."""
    shelves = (world.traits, world.mutations, world.items, world.systems, world.enemies)
    named = {on for shelf in shelves for thing in shelf.values() for on in thing.occasions}
    own = activities.by_name(world.tests, {*named, *world.tests} - vocabulary.OCCASIONS.keys())
    keys = (*vocabulary.ACTIVITIES, *own, *vocabulary.OCCASIONS)
    return {key: activities.name_of(world.tests, key) for key in keys}


def in_play(form: tuple[Field, ...], world: World) -> tuple[Field, ...]:
    """With the campaign's tests in place of the house ones."""
    choices = tuple(occasions(world).items())
    return tuple(replace(each, choices=choices) if each.key in ON else each for each in form)
