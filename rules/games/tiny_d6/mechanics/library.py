"""House content, with the GM's own after it."""

from collections.abc import Collection
from typing import Any, Generic, TypeVar

from rules.core.text import Text, _
from rules.engine import content
from rules.engine.fields import Field
from rules.games.tiny_d6.state import World, forms, in_order
from rules.games.tiny_d6.state.things import GROUPS, Chassis, Enemy, Item, System, Thing, Trait

T = TypeVar("T", bound=Thing)
PACKAGE = "rules.games.tiny_d6"


class Shelf(Generic[T]):
    """One kind of content. Called with a world, it gives all that is in play there, by id."""

    def __init__(
        self, key: str, shape: type[T], title: Text, new: Text, form: tuple[Field, ...]
    ) -> None:
        # `key` names its file of house content, and the attribute of World that holds the GM's.
        self.key, self.shape, self.title, self.new, self.form = key, shape, title, new, form
        self.house = {each.id: each for each in content.rows(PACKAGE, key, shape)}

    def own(self, world: World) -> dict[str, T]:
        return dict(in_order(getattr(world, self.key)))

    def enough(self, own: Collection[Any]) -> bool:
        """Whether the GM's own can stand alone: a new character picks three traits and a weapon."""
        if self.key == "items":
            return any(each.kind in GROUPS and is_common(each) for each in own)
        return len(own) >= (3 if self.key == "traits" else 1)

    def __call__(self, world: World) -> dict[str, T]:
        own = {each.id: each for each in self.own(world).values()}
        alone = self.key in world.house_hidden and self.enough(own.values())
        return own if alone else self.house | own


def is_common(item: Item) -> bool:
    return not item.xenotech and not item.hurts_titans


traits = Shelf("traits", Trait, _("Traits"), _("New trait"), forms.TRAIT)
mutations = Shelf("mutations", Trait, _("Mutations"), _("New mutation"), forms.TRAIT)
items = Shelf("items", Item, _("Items"), _("New item"), forms.ITEM)
chassis = Shelf("chassis", Chassis, _("Chassis"), _("New chassis"), forms.CHASSIS)
systems = Shelf("systems", System, _("Systems and evolutions"), _("New system"), forms.SYSTEM)
enemies = Shelf("enemies", Enemy, _("Enemies"), _("New enemy"), forms.ENEMY)
SHELVES: dict[str, Shelf[Any]] = {
    each.key: each for each in (traits, mutations, items, chassis, systems, enemies)
}
