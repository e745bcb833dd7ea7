"""The forms for the GM's own content. Which effects one offers depends on its kind."""

from rules.core.text import Text, _
from rules.engine.fields import Field, Pick, fields_of
from rules.games.tiny_d6.state import Blueprint, vocabulary
from rules.games.tiny_d6.state.things import Enemy, Item, System, Thing, Trait


def form_of(kind: type[Thing], effects: dict[str, Text]) -> tuple[Field, ...]:
    return (
        *fields_of(kind),
        Pick("edge", _("It gives"), tuple(vocabulary.EDGES.items())),
        Pick("on", _("On"), tuple(vocabulary.OCCASIONS.items())),
        Pick("effect", _("Effect"), tuple(effects.items())),
    )


TRAIT = form_of(Trait, vocabulary.PERSONAL_EFFECTS)
ITEM = form_of(Item, vocabulary.ITEM_EFFECTS)
SYSTEM = form_of(System, vocabulary.SYSTEM_EFFECTS)
ENEMY = form_of(Enemy, vocabulary.PERSONAL_EFFECTS)
CHASSIS = (*fields_of(Thing), *fields_of(Blueprint))
NAME = TRAIT[0]
