"""Ending one's turn, and changing post, which takes the round."""

from collections.abc import Iterator

from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.engine.posts import CHANGE_POST, open_posts, take_post
from rules.games.mini_six.mechanics import initiative
from rules.games.mini_six.mechanics.blueprint import posts
from rules.games.mini_six.mechanics.crews import Crew, able
from rules.games.mini_six.state.fight import TURNS
from rules.games.mini_six.state.scene import Play, Scene, action

WAITS = phrase("six.ends_turn", "{actor} does nothing more this round")
TAKES = phrase("six.takes_post", "{actor} changes post: {post}")


def resting(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Choice]:
    if initiative.has_the_turn(scene, crew.id):
        yield Choice(detail=(_("A pilot who has not attacked still dodges"),))


@action("end-turn", _("End turn"), phases=(TURNS,), minor=True, choices=resting)
def end_turn(play: Play, crew: Crew) -> None:
    initiative.end_turn(play, crew.id)
    play.tell(WAITS(actor=play.name(crew.id)))


def vacancies(scene: Scene, crew: Crew, viewer: Viewer) -> list[Choice]:
    if not (person := scene.people.get(crew.id)) or initiative.has_acted(scene, crew.id):
        return []
    return open_posts(scene, person, posts(crew.ship.blueprint), _("It takes the round"), able)


@action("take-post", CHANGE_POST, phases=(TURNS,), minor=True, choices=vacancies)
def change_post(play: Play, crew: Crew, post: str) -> None:
    take_post(play, crew.id, post)
    initiative.end_turn(play, crew.id)
    label = next(each.label for each in posts(crew.ship.blueprint) if each.key == post)
    play.tell(TAKES(actor=play.name(crew.id), post=label))
