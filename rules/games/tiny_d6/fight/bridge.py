"""The crew's roles, and getting on and off a machine."""

from functools import partial

from msgspec.structs import replace

from rules.core.scene import ABOARD
from rules.core.text import Text, _, phrase
from rules.games.tiny_d6 import machines
from rules.games.tiny_d6.fight import field
from rules.games.tiny_d6.fight.offer import Offer, offer, way
from rules.games.tiny_d6.life import care
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Character, Machine, Table
from rules.games.tiny_d6.things import SHIP

ORDERS = phrase("tiny.orders", "{who} gives {other} one more action")
PATCHES = phrase("tiny.patches", "{who} patches {machine}")
RESTARTS = phrase("tiny.restarts", "{who} gets {system} working again")
BOOSTS = phrase("tiny.boosts", "{who} adds 1 damage to the next shot")
CHANGES_POST = phrase("tiny.changes_post", "{who} changes post: {post}")
GETS_OUT = phrase("tiny.gets_out", "{who} gets out of {machine}")
GETS_IN = phrase("tiny.gets_in", "{who} gets into {machine}")


def order(play: Play, captain: str, other: str) -> None:
    play.stance(other, extra=play.stance(other).extra + 1)
    play.tell(ORDERS(who=play.name(captain), other=play.name(other)))


def patch(play: Play, actor: str, ship: str, system: str = "") -> None:
    before = play.hull(ship)
    play.stance(ship, repaired=True)
    if system:
        play.hull(ship, disabled=tuple(key for key in before.disabled if key != system))
        play.tell(RESTARTS(who=play.name(actor), system=before.systems[system].term))
    else:
        notes = machines.changes(
            play, ship, before, play.hull(ship, structure=before.structure + 1)
        )
        play.tell(PATCHES(who=play.name(actor), machine=play.name(ship)), *notes)


def boost(play: Play, actor: str, ship: str) -> None:
    play.stance(ship, boost=1)
    play.tell(BOOSTS(who=play.name(actor)))


def change_post(play: Play, actor: str, post: str, label: Text) -> None:
    play.scene = play.scene.with_person(replace(play.scene.people[actor], post=post))
    play.tell(CHANGES_POST(who=play.name(actor), post=label))


def get_out(play: Play, actor: str) -> None:
    machine = play.scene.people[actor].ship
    place = play.stance(field.body_of(play.scene, actor)).place
    play.stance(actor, afoot=True, place=place, deck="", suppressing="", wielded=(), heavy="")
    play.tell(GETS_OUT(who=play.name(actor), machine=play.name(machine)))


def get_in(play: Play, actor: str) -> None:
    play.stance(
        actor,
        afoot=False,
        deck="",
        suppressing="",
        wielded=(),
        heavy="",
        cover=False,
        concealed=False,
    )
    play.tell(GETS_IN(who=play.name(actor), machine=play.name(play.scene.people[actor].ship)))


def roles(table: Table, person: Character, ship: Machine) -> list[Offer]:
    actor, hull, found = person.id, ship.hull, []
    shipmates = [each for each in field.crew_of(table, ship.id) if each.id != actor]
    if person.post == machines.CAPTAIN:
        ways = [
            way(
                partial(order, captain=actor, other=each.id),
                _("It takes two actions"),
                label=each.named,
                other=each.id,
            )
            for each in shipmates
            if each.sheet.hp
        ]
        found += offer("order", _("Give an order"), ways, cost=2)
    if not field.may_act_as(table, actor, machines.ENGINEER):
        ways = [
            way(
                partial(patch, actor=actor, ship=ship.id, system=key),
                label=hull.systems[key].term,
                system=key,
            )
            for key in hull.disabled
            if key in hull.systems
        ]
        if hull.structure < machines.full(ship)[0]:
            ways.append(way(partial(patch, actor=actor, ship=ship.id), label=_("1 vitality")))
        done = (
            _("The ship has been repaired this round")
            if field.stance(table, ship.id).repaired
            else None
        )
        found += offer("repair", _("Repair"), ways, done, otherwise=_("Nothing is broken"))
    if not field.may_act_as(table, actor, machines.TACTICAL):
        done = _("The next shot is boosted already") if field.stance(table, ship.id).boost else None
        found += offer(
            "boost",
            _("Boost"),
            [
                way(
                    partial(boost, actor=actor, ship=ship.id),
                    _("+1 damage on the ship's next shot"),
                )
            ],
            done,
        )
    if not field.may_act_as(table, actor, machines.DOCTOR) and machines.fitted(hull, "medical-bay"):
        test = field.focused(table, care.treatment(person))
        ways = [
            way(
                partial(care.treat, healer=actor, patient=each.id, bay=True, heals=2, test=test),
                _("+2 hit points"),
                test=test,
                label=each.named,
                patient=each.id,
            )
            for each in (person, *shipmates)
            if care.treatable(table, each)
        ]
        found += offer("treat", _("Treat"), ways, otherwise=_("Nobody aboard can be treated"))
    return found


def can_get_in(table: Table, person: Character) -> bool:
    if person.ship not in table.ships or not field.on_foot(table, person):
        return False
    body, deck = field.body_of(table, person.ship), field.stance(table, person.id).deck
    decks = (person.ship, field.stance(table, person.ship).grappled)
    beside = deck in decks if deck else not field.gap(table, person.id, body)
    return beside and field.present(table, body)


def seats(table: Table, actor: str) -> list[Offer]:
    person = table.people.get(actor)
    if not person or person.ship not in table.ships:
        return []
    machine = table.ships[person.ship]
    if field.on_foot(table, person):
        ways = [way(partial(get_in, actor=actor), label=machine.named)] * can_get_in(table, person)
        return offer("get-in", _("Get in"), ways, minor=True)
    crew = table.crew(machine.id)
    taken = {each.post for each in crew} - {ABOARD} | {person.post}
    if len(crew) == 1:
        # Giving a post up is of use only when someone else could take it.
        taken.add(ABOARD)
    ways = [
        way(partial(change_post, actor=actor, post=key, label=label), label=label, post=key)
        for key, label in machines.posts(machine.blueprint).items()
        if key not in taken
    ]
    found = offer("change-post", _("Change post"), ways, minor=True)
    if machine.blueprint.kind != SHIP:
        found += offer("get-out", _("Get out"), [way(partial(get_out, actor=actor))], minor=True)
    return found
