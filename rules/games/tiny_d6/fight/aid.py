"""Bringing the dying round, and using supplies under fire."""

from collections.abc import Iterator
from functools import partial

from rules.core.text import _
from rules.games.tiny_d6 import gear, health
from rules.games.tiny_d6.fight import field
from rules.games.tiny_d6.fight.offer import Offer, Way, offer, way
from rules.games.tiny_d6.state import Character, Table, in_order
from rules.games.tiny_d6.things import HEAVY_MELEE


def can_reach(table: Table, helper: Character, other: Character) -> bool:
    """In the same machine, or side by side on foot."""
    if other.side != helper.side or other.dead or (other.hidden and other is not helper):
        return False
    body, theirs = field.body_of(table, helper.id), field.body_of(table, other.id)
    if body != helper.id or theirs != other.id:
        return body == theirs
    own, there = field.stance(table, body), field.stance(table, theirs)
    return (own.deck, own.place) == (there.deck, there.place) and field.present(table, theirs)


def dying_near(table: Table, helper: Character) -> list[Character]:
    return [
        each
        for each in table.people.values()
        if not each.sheet.hp and health.dying(each) and can_reach(table, helper, each)
    ]


def uses(table: Table, person: Character) -> Iterator[Way]:
    near = [each for each in table.people.values() if can_reach(table, person, each)]
    for key, held in in_order(person.sheet.gear):
        if held.usable and held.item.effect in gear.REMEDIES:
            for each in filter(partial(gear.would_help, held.item), near):
                yield way(
                    partial(gear.use, uid=person.id, key=key, patient=each.id),
                    label=_("{item} on {who}", item=held.item.term, who=each.named),
                    item=key,
                    patient=each.id,
                )


def offers(table: Table, actor: str) -> list[Offer]:
    if not (person := table.people.get(actor)):
        return []
    test = field.focused(table, health.first_aid(person))
    helps = [
        way(
            partial(health.bring_round, test=test, patient=each.id),
            _("They come round with 1 hit point"),
            test=test,
            label=each.named,
            patient=each.id,
        )
        for each in dying_near(table, person)
    ]
    ways = list(uses(table, person))
    full = ways and field.stance(table, actor).heavy == HEAVY_MELEE
    barred = _("Both hands are on a heavy weapon this turn") if full else None
    return offer("help", _("Help"), helps) + offer("use", _("Use"), ways, barred, minor=True)
