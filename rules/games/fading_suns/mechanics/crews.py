"""Who works which posts: a character one, and the crew of an enemy ship all of them."""

from collections.abc import Iterator

from msgspec import Struct

from rules.core.scene import ABOARD, PARTY
from rules.core.text import Name
from rules.games.fading_suns.mechanics.blueprint import guns
from rules.games.fading_suns.mechanics.goals import Skills
from rules.games.fading_suns.state import (
    MOST_ACTIONS,
    PILOT,
    Character,
    Play,
    Scene,
    Ship,
    bearing,
    orders_of,
)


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


def of_person(scene: Scene, person: Character) -> Crew:
    held = () if person.post == ABOARD else (person.post,)
    return Crew(person.id, person.name, scene.ships[person.ship], held, person.sheet)


def of_ship(ship: Ship) -> Crew:
    return Crew(ship.id, ship.name, ship, tuple(guns(ship.blueprint)), ship.hull)


def crew_of(scene: Scene, actor: str) -> Crew:
    person = scene.people.get(actor)
    return of_person(scene, person) if person else of_ship(scene.ships[actor])


def everyone(scene: Scene) -> Iterator[Crew]:
    for person in scene.people.values():
        yield of_person(scene, person)
    for ship in scene.ships.values():
        if ship.side != PARTY:
            yield of_ship(ship)


def pilot_of(scene: Scene, ship: Ship) -> Crew | None:
    if ship.side != PARTY:
        return of_ship(ship)
    for person in scene.people.values():
        if person.ship == ship.id and person.post == PILOT:
            return of_person(scene, person)
    return None


def spent(scene: Scene, crew: Crew) -> int:
    return scene.fight.spent.get(crew.id, 0)


def has_declared(scene: Scene, crew: Crew) -> bool:
    return any(post in bearing(scene, crew.ship).orders for post in crew.posts)


def spend_action(play: Play, crew: Crew) -> None:
    """It is one of their three. Once those are declared, it takes a shot or else an evasion."""
    for post in crew.posts:
        orders = orders_of(play.scene, crew.ship, post)
        if orders.shots:
            return play.orders(crew.ship, post, shots=orders.shots - 1)
        if orders.evasions:
            return play.orders(crew.ship, post, evasions=orders.evasions - 1)
    return spend(play, crew, 1)


def spend(play: Play, crew: Crew, actions: int) -> None:
    used = min(MOST_ACTIONS, spent(play.scene, crew) + actions)
    play.fight(spent={**play.scene.fight.spent, crew.id: used})
