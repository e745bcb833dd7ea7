"""The actions open to anyone: focus, evade, cover, hide, search, reload and tests."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.core.text import Phrase, _, phrase
from rules.games.tiny_d6 import machines
from rules.games.tiny_d6.fight import devastation, field, suppression
from rules.games.tiny_d6.fight.field import TASK
from rules.games.tiny_d6.fight.offer import Offer, Way, offer, way
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import Test, trying
from rules.games.tiny_d6.state import Table
from rules.games.tiny_d6.things import SHIP
from rules.games.tiny_d6.vocabulary import ACTIVITIES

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


def test_of(table: Table, actor: str, activity: str) -> Test:
    machine, person = field.machine_of(table, actor), table.people.get(actor)
    test = (
        machines.operating(machine, person, activity)
        if machine
        else trying(table.people[actor].sheet, actor, activity)
    )
    return field.focused(table, test)


def attempt(play: Play, actor: str, test: Test, good: Phrase, bad: Phrase, **params: Any) -> bool:
    rolled = play.roll(test)
    play.tell((good if rolled.success else bad)(who=play.name(actor), **params), *rolled.working)
    return rolled.success


def adopt(play: Play, actor: str, whose: str, wording: Phrase, **changes: Any) -> None:
    play.stance(whose, **changes)
    target = changes.get("focus") in (*play.scene.people, *play.scene.ships)
    play.tell(
        wording(who=play.name(actor), **({"target": play.name(changes["focus"])} if target else {}))
    )


def reload(play: Play, actor: str) -> None:
    machine = field.machine_of(play.scene, actor)
    adopt(play, actor, machine.id if machine else actor, RELOADS, jammed=())


def hide(play: Play, actor: str, test: Test) -> None:
    if attempt(play, actor, test, HIDES, NOT_HIDDEN):
        body = field.body_of(play.scene, actor)
        play.stance(body, concealed=True)
        # Those who were focused on them have lost their target.
        for each, stance in play.fight().stances.items():
            if stance.focus == body:
                play.stance(each, focus="")


def search(play: Play, actor: str, test: Test, tries: int) -> None:
    if any(attempt(play, actor, test, FINDS, FINDS_NOBODY) for _try in range(tries)):
        for each in field.opponents(play.scene, field.body_of(play.scene, actor)):
            play.stance(each, concealed=False)


def try_it(play: Play, actor: str, test: Test, activity: str) -> None:
    attempt(play, actor, test, SUCCEEDS, FAILS, what=ACTIVITIES[activity])


def defend(play: Play, actor: str, test: Test) -> None:
    if attempt(play, actor, test, DEFENDS, NOT_DEFENDED):
        devastation.defended(play)


def ravage(play: Play, actor: str, test: Test) -> None:
    play.stance(field.body_of(play.scene, actor), concealed=False)
    if attempt(play, actor, test, RAVAGES, NOT_RAVAGED):
        devastation.shift(play, -1)


def evade(table: Table, actor: str) -> list[Offer]:
    body = field.body_of(table, actor)
    barred = field.may_work(table, actor, machines.HELM) if body in table.ships else None
    if field.stance(table, body).evading:
        barred = _("Already evading")
    run = partial(adopt, actor=actor, whose=body, wording=EVADES, evading=True)
    detail = _("Until your next turn, a 5 or 6 cancels each hit")
    return offer("evade", _("Evade"), [way(run, detail)], barred, minor=True)


def searching(table: Table, actor: str) -> Iterator[Way]:
    if any(
        field.stance(table, each).concealed
        for each in field.opponents(table, field.body_of(table, actor))
    ):
        person, machine, test = (
            table.people.get(actor),
            field.machine_of(table, actor),
            test_of(table, actor, "noticing"),
        )
        tries = 2 if person and machine and person.post == machines.COMMS else 1
        found = way(partial(search, actor=actor, test=test, tries=tries), test=test)
        yield found.twice() if tries == 2 else found


def for_the_place(table: Table, actor: str) -> list[Offer]:
    defender, body = table.fight.defender, field.body_of(table, actor)
    if not defender or field.stance(table, body).deck:
        return []
    test, counts = test_of(table, actor, "strength"), devastation.automatic(table)
    by_hand = _("The GM moves the devastation")
    if field.side_of(table, actor) != defender:
        detail = _("−1 devastation") if counts else by_hand
        ways = [way(partial(ravage, actor=actor, test=test), detail, test=test)]
        return offer("ravage", _("Strike the place"), ways)
    detail = _("+1 devastation, once a round") if counts else by_hand
    done = table.fight.defended_in == table.fight.round
    ways = [way(partial(defend, actor=actor, test=test), detail, test=test)]
    barred = _("The defences have had their +1 this round") if done else None
    return offer("defend", _("Defend"), ways, barred)


def offers(table: Table, actor: str) -> list[Offer]:
    body, own = field.body_of(table, actor), field.stance(table, actor)
    machine, place = field.machine_of(table, actor), field.stance(table, body)
    owner, taking = machine.id if machine else actor, partial(partial, adopt, actor=actor)
    found = [
        *for_the_place(table, actor),
        *offer("search", _("Search"), searching(table, actor)),
    ]
    if field.stance(table, owner).jammed:
        found += offer("reload", _("Reload"), [way(partial(reload, actor=actor))])
    found += evade(table, actor)

    detail = _("A 4 counts too, on your next roll against it")
    focuses = [
        way(
            taking(whose=actor, wording=FOCUSES, focus=each),
            detail,
            label=table.actor(each).named,
            target=each,
        )
        for each in field.targets(table, body)
        if each != own.focus
    ]
    if own.focus != TASK:
        focuses.append(
            way(
                taking(whose=actor, wording=FOCUSES_ON_TASK, focus=TASK),
                detail,
                label=_("the next test"),
                target=TASK,
            )
        )
    found += offer("focus", _("Focus"), focuses, minor=True)
    found += suppression.offers(table, actor)

    if not place.cover and not (machine and machine.blueprint.kind == SHIP):
        detail = _("Until you move, attacks from a distance have disadvantage")
        found += offer(
            "cover",
            _("Take cover"),
            [way(taking(whose=body, wording=TAKES_COVER, cover=True), detail)],
            minor=True,
        )
    if not place.concealed:
        watched = any(not field.gap(table, body, each) for each in field.opponents(table, body))
        test = test_of(table, actor, "stealth")
        ways = [
            way(
                partial(hide, actor=actor, test=test),
                _("Nobody can attack you until they find you"),
                test=test,
            )
        ]
        found += offer(
            "hide", _("Hide"), ways, _("An enemy is adjacent") if watched else None, minor=True
        )
    tests = [
        way(
            partial(try_it, actor=actor, test=test, activity=key),
            test=test,
            label=label,
            activity=key,
        )
        for key, label in ACTIVITIES.items()
        for test in [test_of(table, actor, key)]
    ]
    return found + offer("test", _("Test"), tests, minor=True)
