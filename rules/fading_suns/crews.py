"""Who works which posts: a character one, and the crew of an enemy ship all of them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.events import Event
from rules.fading_suns.blueprint import PILOT, guns, posts
from rules.fading_suns.goals import Skills
from rules.fading_suns.state import (
    MOST_ACTIONS,
    Battle,
    Character,
    Result,
    Ship,
    bearing,
    orders_of,
    with_fight,
    with_orders,
)
from rules.moves import Choice, Move
from rules.scene import ABOARD, PARTY
from rules.text import Name, _, phrase

CHANGE_POST = "change-post"
CHANGES_POST = phrase("suns.changes_post", "{actor} spends the round changing post: {post}")


class Crew(Struct, frozen=True):
    """An actor."""

    id: str
    name: str
    ship: Ship
    posts: tuple[str, ...]
    skills: Skills

    @property
    def named(self) -> Name:
        return Name(self.name, self.id)

    @property
    def is_person(self) -> bool:
        return self.id != self.ship.id


def of_person(battle: Battle, person: Character) -> Crew:
    held = () if person.post == ABOARD else (person.post,)
    return Crew(person.id, person.name, battle.ships[person.ship], held, person.sheet)


def of_ship(ship: Ship) -> Crew:
    return Crew(ship.id, ship.name, ship, tuple(guns(ship.blueprint)), ship.hull)


def crew_of(battle: Battle, actor: str) -> Crew:
    person = battle.people.get(actor)
    return of_person(battle, person) if person else of_ship(battle.ships[actor])


def everyone(battle: Battle) -> Iterator[Crew]:
    for person in battle.people.values():
        yield of_person(battle, person)
    for ship in battle.ships.values():
        if ship.side != PARTY:
            yield of_ship(ship)


def pilot_of(battle: Battle, ship: Ship) -> Crew | None:
    if ship.side != PARTY:
        return of_ship(ship)
    for person in battle.people.values():
        if person.ship == ship.id and person.post == PILOT:
            return of_person(battle, person)
    return None


def spent(battle: Battle, crew: Crew) -> int:
    return battle.fight.spent.get(crew.id, 0)


def has_declared(battle: Battle, crew: Crew) -> bool:
    return any(post in bearing(battle, crew.ship).orders for post in crew.posts)


def spend_action(battle: Battle, crew: Crew) -> Battle:
    """It is one of their three. Once those are declared, it takes a shot or else an evasion."""
    for post in crew.posts:
        orders = orders_of(battle, crew.ship, post)
        if orders.shots:
            return with_orders(battle, crew.ship, post, replace(orders, shots=orders.shots - 1))
        if orders.evasions:
            left = replace(orders, evasions=orders.evasions - 1)
            return with_orders(battle, crew.ship, post, left)
    used = min(MOST_ACTIONS, spent(battle, crew) + 1)
    return with_fight(battle, spent={**battle.fight.spent, crew.id: used})


def post_moves(battle: Battle, crew: Crew) -> list[Move]:
    if not crew.is_person or spent(battle, crew) or has_declared(battle, crew):
        return []
    taken = {each.post for each in battle.crew(crew.ship.id)} - {ABOARD}
    choices = tuple(
        Choice({"post": key}, post.label, detail=(_("Takes all three actions"),))
        for key, post in posts(crew.ship.blueprint).items()
        if key not in taken and key != battle.people[crew.id].post
    )
    label = _("Change post")
    return [Move(CHANGE_POST, label, label, choices, minor=True)] if choices else []


def change_post(battle: Battle, crew: Crew, post: str) -> Result:
    battle = battle.with_person(replace(battle.people[crew.id], post=post))
    text = CHANGES_POST(actor=crew.named, post=posts(crew.ship.blueprint)[post].label)
    return with_fight(battle, spent={**battle.fight.spent, crew.id: MOST_ACTIONS}), [Event(text)]
