"""The actions open to anyone: focus, evade, cover, hide, search, reload and tests."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.text import Param, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Choice
from rules.games.tiny_d6.mechanics import devastation, field, machines
from rules.games.tiny_d6.mechanics.field import TASK
from rules.games.tiny_d6.mechanics.rolls import Test, trying
from rules.games.tiny_d6.mechanics.seats import Seat, may_steer, rolling
from rules.games.tiny_d6.state import Play, Scene, action
from rules.games.tiny_d6.state.acts import ALL
from rules.games.tiny_d6.state.things import SHIP
from rules.games.tiny_d6.state.vocabulary import ACTIVITIES

PASSES = phrase("tiny.passes", "{who} ends their turn")
FOCUSES = phrase("tiny.focuses", "{who} focuses on {target}")
FOCUSES_ON_TASK = phrase("tiny.focuses_on_task", "{who} concentrates on the next test")
EVADES = phrase("tiny.evades", "{who} gets ready to evade")
TAKES_COVER = phrase("tiny.takes_cover", "{who} takes cover")
RELOADS = phrase("tiny.reloads", "{who} reloads")
HIDES = phrase("tiny.hides", "{who} slips out of sight")
NOT_HIDDEN = phrase("tiny.hides.fails", "{who} fails to hide")
FINDS = phrase("tiny.finds", "{who} finds those who were hiding")
FINDS_NOBODY = phrase("tiny.finds.fails", "{who} searches in vain")
SUCCEEDS = phrase("tiny.test.succeeds", "{who} succeeds at a test: {what}")
FAILS = phrase("tiny.test.fails", "{who} fails a test: {what}")
DEFENDS = phrase("tiny.defends", "{who} shores up the defences")
NOT_DEFENDED = phrase("tiny.defends.fails", "{who} cannot shore up the defences")
RAVAGES = phrase("tiny.ravages", "{who} strikes the place itself")
NOT_RAVAGED = phrase("tiny.ravages.fails", "{who} strikes at the place, to no effect")


def test_of(activity: str, scene: Scene, seat: Seat) -> Test:
    if seat.machine:
        return field.focused(scene, machines.operating(seat.machine, seat.person, activity))
    return field.focused(scene, trying(scene.people[seat.id].sheet, seat.id, activity))


@action("pass", _("End turn"), minor=True, cost=ALL, strains=False)
def end_turn(play: Play, seat: Seat) -> None:
    play.tell(PASSES(who=seat.named))


def jammed(scene: Scene, seat: Seat) -> object:
    return field.stance(scene, seat.owner).jammed


@action("reload", _("Reload"), draws="reload", applies=jammed)
def reload(play: Play, seat: Seat) -> None:
    play.stance(seat.owner, jammed=())
    play.tell(RELOADS(who=seat.named))


def may_evade(scene: Scene, seat: Seat) -> Text | None:
    evading = field.stance(scene, seat.body).evading
    return _("Already evading") if evading else may_steer(scene, seat)


EVASION = _("Until your next turn, a 5 or 6 cancels each hit")


@action("evade", _("Evade"), minor=True, detail=EVASION, barred=may_evade)
def evade(play: Play, seat: Seat) -> None:
    play.stance(seat.body, evading=True)
    play.tell(EVADES(who=seat.named))


def focuses(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    detail = (_("A 4 counts too, on your next roll against it"),)
    for each in (*field.targets(scene, seat.body), TASK):
        if each != field.stance(scene, seat.id).focus:
            label: Param = _("the next test") if each == TASK else scene.actor(each).named
            yield Choice({"target": each}, label, detail=detail)


@action("focus", _("Focus"), minor=True, choices=focuses)
def focus(play: Play, seat: Seat, target: str) -> None:
    play.stance(seat.id, focus=target)
    if target == TASK:
        play.tell(FOCUSES_ON_TASK(who=seat.named))
    else:
        play.tell(FOCUSES(who=seat.named, target=play.name(target)))


def exposed(scene: Scene, seat: Seat) -> bool:
    return seat.kind != SHIP and not field.stance(scene, seat.body).cover


COVER = _("Until you move, attacks from a distance have disadvantage")


@action("cover", _("Take cover"), minor=True, detail=COVER, applies=exposed)
def take_cover(play: Play, seat: Seat) -> None:
    play.stance(seat.body, cover=True)
    play.tell(TAKES_COVER(who=seat.named))


def watched(scene: Scene, seat: Seat) -> Text | None:
    gaps = [field.gap(scene, seat.body, each) for each in field.opponents(scene, seat.body)]
    return None if all(gaps) else _("An enemy is adjacent")


@action(
    "hide",
    _("Hide"),
    minor=True,
    detail=_("Nobody can attack you until they find you"),
    applies=lambda scene, seat: not field.stance(scene, seat.body).concealed,
    barred=watched,
    choices=rolling(partial(test_of, "stealth")),
)
def hide(play: Play, seat: Seat) -> None:
    if test_of("stealth", play.scene, seat).attempt(play, HIDES, NOT_HIDDEN, who=seat.named):
        play.stance(seat.body, concealed=True)
        # Those who were focused on them have lost their target.
        for each, stance in play.fight().stances.items():
            if stance.focus == seat.body:
                play.stance(each, focus="")


def tries(seat: Seat) -> int:
    return 2 if seat.person and seat.machine and seat.person.post == machines.COMMS else 1


def searches(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    if any(field.stance(scene, each).concealed for each in field.opponents(scene, seat.body)):
        test = test_of("noticing", scene, seat)
        twice = Odds(1 - (1 - test.odds().chance) ** 2)
        yield replace(test.choice(), odds=twice) if tries(seat) == 2 else test.choice()


@action("search", _("Search"), choices=searches)
def search(play: Play, seat: Seat) -> None:
    test = test_of("noticing", play.scene, seat)
    if any(test.attempt(play, FINDS, FINDS_NOBODY, who=seat.named) for _try in range(tries(seat))):
        for each in field.opponents(play.scene, seat.body):
            play.stance(each, concealed=False)


def tests(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    for key, label in ACTIVITIES.items():
        yield test_of(key, scene, seat).choice(label, activity=key)


@action("test", _("Test"), minor=True, choices=tests)
def try_it(play: Play, seat: Seat, activity: str) -> None:
    test = test_of(activity, play.scene, seat)
    test.attempt(play, SUCCEEDS, FAILS, who=seat.named, what=ACTIVITIES[activity])


def defends(scene: Scene, seat: Seat) -> bool:
    return field.side_of(scene, seat.id) == scene.fight.defender


def efforts(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    gain = _("+1 devastation, once a round") if defends(scene, seat) else _("−1 devastation")
    detail = gain if devastation.automatic(scene) else _("The GM moves the devastation")
    yield test_of("strength", scene, seat).choice("", detail)


def at_the_place(scene: Scene, seat: Seat, defending: bool = True) -> bool:
    there = bool(scene.fight.defender) and not field.stance(scene, seat.body).deck
    return there and defends(scene, seat) == defending


def shored_up(scene: Scene, seat: Seat) -> Text | None:
    done = scene.fight.defended_in == scene.fight.round
    return _("The defences have had their +1 this round") if done else None


@action("defend", _("Defend"), applies=at_the_place, barred=shored_up, choices=efforts)
def defend(play: Play, seat: Seat) -> None:
    if test_of("strength", play.scene, seat).attempt(play, DEFENDS, NOT_DEFENDED, who=seat.named):
        devastation.defended(play)


assails = partial(at_the_place, defending=False)


@action("ravage", _("Strike the place"), draws="attack", applies=assails, choices=efforts)
def ravage(play: Play, seat: Seat) -> None:
    play.stance(seat.body, concealed=False)
    if test_of("strength", play.scene, seat).attempt(play, RAVAGES, NOT_RAVAGED, who=seat.named):
        devastation.shift(play, -1)
