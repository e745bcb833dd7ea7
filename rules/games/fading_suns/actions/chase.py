"""The chase phase: a pilot rolls for the range."""

from collections.abc import Iterator

from rules.core.text import _
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Offer
from rules.games.fading_suns.mechanics import chase, ranges
from rules.games.fading_suns.mechanics.crews import Crew
from rules.games.fading_suns.mechanics.orders import course_towards
from rules.games.fading_suns.state import (
    CHASE,
    CLOSE,
    Play,
    Scene,
    action,
)


def chases(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Choice]:
    for rival in chase.owed(scene, crew):
        course = course_towards(scene, crew.ship, rival)
        prize = chase.stepped(ranges.between(scene, crew.ship, rival), course)
        label = (
            _("to close on {rival}", rival=rival.named)
            if course == CLOSE
            else _("to open from {rival}", rival=rival.named)
        )
        detail = (
            chase.goal_of(scene, crew).working,
            _("more victory points: {range}", range=ranges.RANGE_NAMES[prize]),
        )
        yield Choice({"rival": rival.id}, label, chase.odds(scene, crew, rival, viewer), detail)


def aimed(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Offer]:
    if ways := [*chases(scene, crew, viewer)]:
        yield roll_chase.offer(ways, aim="rival")


@action("chase", _("Chase"), verb=_("Roll"), phases=(CHASE,), offers=aimed)
def roll_chase(play: Play, crew: Crew, rival: str) -> None:
    chase.contest(play, crew.ship, play.scene.ships[rival], in_person=True)
