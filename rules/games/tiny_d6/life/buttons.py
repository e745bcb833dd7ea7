"""Small helpers for describing a page's buttons."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.core.scene import PARTY
from rules.core.text import Param, Term, Text, _
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.engine.fields import Pick
from rules.games.tiny_d6 import health
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import Test
from rules.games.tiny_d6.state import Character, Table
from rules.games.tiny_d6.things import Thing
from rules.games.tiny_d6.vocabulary import described
from rules.legacy.deeds import Deed, Done, Row, Values


def deed(
    table: Table,
    key: str,
    label: Param,
    action: Callable[..., object],
    test: Test | None = None,
    **details: Any,
) -> Deed:
    """`action` takes a Play, and the form's values by name."""

    def run(values: Values, dice: Dice) -> Done:
        play = Play(table, dice)
        action(play, **values)
        # Gear, traits and radiation all bear on the maximum, whichever deed changed them.
        for uid, person in table.people.items():
            if play.sheet(uid) is not person.sheet:
                health.reconcile(play, uid)
        return Done(play.scene, play.events, tuple(play.launched))

    if test:
        details |= {"odds": test.odds(), "detail": (*test.explained, *details.get("detail", ()))}
    return Deed(key, label, run, **details)


def party(table: Table) -> list[Character]:
    return [each for each in table.people.values() if each.side == PARTY and not each.dead]


def at_hand(table: Table, viewer: Viewer) -> list[Character]:
    """Those whom the viewer plays, and who are on their feet."""
    return [each for each in party(table) if viewer.is_in(each.id) and each.sheet.hp]


def pick_person(key: str, label: Text, people: Iterable[Character]) -> Pick:
    return Pick(key, label, tuple((each.id, each.named) for each in people))


def summary(thing: Thing) -> Param:
    parts = described(thing)
    return _("{name} ({rules})", name=thing.term, rules=parts) if parts else thing.term


def pick_thing(key: str, label: Text, things: Iterable[Thing], initial: str | None = None) -> Pick:
    choices = tuple((each.id, summary(each)) for each in things)
    return Pick(key, label, choices, initial if initial in dict(choices) else None)


def row_of(thing: Thing, *deeds: Deed, **details: Any) -> Row:
    return Row(thing.term, described(thing), Term(thing.text), deeds=deeds, **details)
