"""Changing post, which takes the whole round."""

from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.engine.posts import CHANGE_POST, open_posts, take_post
from rules.games.fading_suns.mechanics import crews
from rules.games.fading_suns.mechanics.blueprint import posts
from rules.games.fading_suns.mechanics.crews import Crew
from rules.games.fading_suns.state import MOST_ACTIONS, Play, Scene, action

CHANGES_POST = phrase("suns.changes_post", "{actor} spends the round changing post: {post}")


def vacancies(scene: Scene, crew: Crew, viewer: Viewer) -> list[Choice]:
    if not crew.is_person or crews.spent(scene, crew) or crews.has_declared(scene, crew):
        return []
    every = posts(crew.ship.blueprint).values()
    return open_posts(scene, scene.people[crew.id], every, _("Takes all three actions"))


@action("change-post", CHANGE_POST, minor=True, choices=vacancies)
def change_post(play: Play, crew: Crew, post: str) -> None:
    take_post(play, crew.id, post)
    crews.spend(play, crew, MOST_ACTIONS)
    play.tell(CHANGES_POST(actor=crew.named, post=posts(crew.ship.blueprint)[post].label))
