"""The actions open to anyone: focus, evade, reload and tests."""

from collections.abc import Iterator

from rules.core.text import Param, Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Offer
from rules.games.tiny_d6.mechanics import field
from rules.games.tiny_d6.mechanics.field import TASK
from rules.games.tiny_d6.mechanics.machines import HELM, TACTICAL
from rules.games.tiny_d6.mechanics.seats import Seat, may_steer, test_of
from rules.games.tiny_d6.state import Play, Scene, action, activities
from rules.games.tiny_d6.state.acts import ALL

PASSES = phrase("tiny.passes", "{who} ends their turn")
FOCUSES = phrase("tiny.focuses", "{who} focuses on {target}")
FOCUSES_ON_TASK = phrase("tiny.focuses_on_task", "{who} concentrates on the next test")
EVADES = phrase("tiny.evades", "{who} gets ready to evade")
KEEPS_STILL = phrase("tiny.keeps_still", "{machine} keeps still")
RELOADS = phrase("tiny.reloads", "{who} reloads")
SUCCEEDS = phrase("tiny.test.succeeds", "{who} succeeds at a test: {what}")
FAILS = phrase("tiny.test.fails", "{who} fails a test: {what}")


def lies_in_agony(scene: Scene, seat: Seat) -> bool:
    """Theirs is a unit in agony, and they have done nothing this turn."""
    stricken = seat.machine and field.in_agony(scene, seat.machine)
    return bool(stricken) and not field.stance(scene, seat.id).spent


def endings(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Offer]:
    yield end_turn.offer(label=_("Keep still")) if lies_in_agony(scene, seat) else end_turn.offer()


@action("pass", _("End turn"), minor=True, cost=ALL, strains=False, offers=endings)
def end_turn(play: Play, seat: Seat) -> None:
    if lies_in_agony(play.scene, seat):
        play.tell(KEEPS_STILL(machine=play.name(seat.owner)))
    else:
        play.tell(PASSES(who=seat.named))


def jammed(scene: Scene, seat: Seat) -> object:
    return field.stance(scene, seat.owner).jammed


@action("reload", _("Reload"), draws="reload", takes_a_hand=True, applies=jammed)
def reload(play: Play, seat: Seat) -> None:
    play.stance(seat.owner, jammed=())
    play.tell(RELOADS(who=seat.named))


def may_evade(scene: Scene, seat: Seat) -> Text | None:
    evading = field.stance(scene, seat.body).evading
    return _("Already evading") if evading else may_steer(scene, seat)


EVASION = _("Until your next turn, a 5 or 6 cancels each hit")


@action("evade", _("Evade"), minor=True, post=HELM, detail=EVASION, barred=may_evade)
def evade(play: Play, seat: Seat) -> None:
    play.stance(seat.body, evading=True)
    play.tell(EVADES(who=seat.named))


def focuses(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    detail = (_("A 4 counts too, on your next roll against it"),)
    for each in (*field.targets(scene, seat.body), TASK):
        if each != field.stance(scene, seat.id).focus:
            label: Param = _("the next test") if each == TASK else scene.actor(each).named
            yield Choice({"target": each}, label, detail=detail)


@action("focus", _("Focus"), minor=True, post=TACTICAL, choices=focuses)
def focus(play: Play, seat: Seat, target: str) -> None:
    play.stance(seat.id, focus=target)
    if target == TASK:
        play.tell(FOCUSES_ON_TASK(who=seat.named))
    else:
        play.tell(FOCUSES(who=seat.named, target=play.name(target)))


def tests(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    for key, label in activities.listed(scene.setting.world.tests).items():
        yield test_of(key, scene, seat).choice(label, activity=key)


@action("test", _("Test"), minor=True, choices=tests)
def try_it(play: Play, seat: Seat, activity: str) -> None:
    test = test_of(activity, play.scene, seat)
    what = activities.label_of(play.scene.setting.world.tests, activity)
    test.attempt(play, SUCCEEDS, FAILS, who=seat.named, what=what)
