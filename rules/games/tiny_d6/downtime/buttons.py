"""Small helpers for describing a page's buttons."""

from collections.abc import Iterable
from typing import Any

from rules.core.scene import PARTY
from rules.core.text import Param, Term, Text, _
from rules.core.viewer import Viewer
from rules.engine.actions import Offer
from rules.engine.fields import Pick
from rules.engine.pages import Row
from rules.games.tiny_d6.state import Character, Scene, World
from rules.games.tiny_d6.state.things import Thing, described


def party(scene: Scene) -> list[Character]:
    return [each for each in scene.people.values() if each.side == PARTY and not each.dead]


def at_hand(scene: Scene, viewer: Viewer) -> list[Character]:
    """Those whom the viewer plays, and who are on their feet."""
    return [each for each in party(scene) if viewer.is_in(each.id) and each.sheet.hp]


def pick_person(key: str, label: Text, people: Iterable[Character]) -> Pick:
    return Pick(key, label, tuple((each.id, each.named) for each in people))


def summary(world: World, thing: Thing) -> Param:
    parts = described(thing, world.tests)
    return _("{name} ({rules})", name=thing.term, rules=parts) if parts else thing.term


def pick_thing(
    world: World, key: str, label: Text, things: Iterable[Thing], initial: str | None = None
) -> Pick:
    choices = tuple((each.id, summary(world, each)) for each in things)
    return Pick(key, label, choices, initial if initial in dict(choices) else None)


def row_of(world: World, thing: Thing, *offers: Offer, **details: Any) -> Row:
    return Row(
        thing.term, described(thing, world.tests), Term(thing.text), offers=offers, **details
    )
