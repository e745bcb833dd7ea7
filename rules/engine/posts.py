"""Changing post in a fight. A game says when one may, and what it costs."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.core.display import Post
from rules.core.scene import ABOARD, AnyScene, Person
from rules.core.text import Text, _
from rules.engine.actions import Choice
from rules.engine.play import AnyPlay

CHANGE_POST = _("Change post")


def open_posts(
    scene: AnyScene,
    person: Person[Any],
    posts: Iterable[Post],
    cost: Text,
    able: Callable[[Person[Any]], object] | None = None,
) -> list[Choice]:
    """Someone who is not `able` keeps nobody from their post."""
    held = {each.post for each in filter(able, scene.crew(person.ship))} - {ABOARD} | {person.post}
    return [Choice({"post": p.key}, p.label, detail=(cost,)) for p in posts if p.key not in held]


def take_post(play: AnyPlay, uid: str, post: str) -> None:
    """Whoever was there is moved aside."""
    for other in play.scene.crew(play.scene.people[uid].ship):
        if other.post == post != ABOARD:
            play.person(other.id, post=ABOARD)
    play.person(uid, post=post)
