"""Who works which posts: a character one, and the crew of an enemy ship all of them."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rules.core.conditions import Sways
from rules.core.scene import ABOARD, PARTY
from rules.core.text import Name
from rules.games.fading_suns.mechanics import complement
from rules.games.fading_suns.mechanics.blueprint import guns
from rules.games.fading_suns.state import (
    MOST_ACTIONS,
    NEWCOMER,
    PILOT,
    Bearing,
    Character,
    Hull,
    Play,
    Scene,
    Sheet,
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
    # A character's own, or those of a crew that the GM runs.
    skills: Sheet | Hull
    # On each of their goals, if the ship is short of crew.
    short_handed: int = 0

    @property
    def named(self) -> Name:
        return Name(self.name, self.id)

    @property
    def is_person(self) -> bool:
        return self.id != self.ship.id


def at_post(scene: Scene, person: Character, ship: Ship, post: str) -> Crew:
    held = () if post == ABOARD else (post,)
    return Crew(person.id, person.name, ship, held, person.sheet, complement.penalty(scene, ship))


def of_person(scene: Scene, person: Character) -> Crew:
    return at_post(scene, person, scene.ships[person.ship], person.post)


def of_ship(scene: Scene, ship: Ship) -> Crew:
    held = tuple(guns(ship.blueprint))
    return Crew(ship.id, ship.name, ship, held, ship.hull, complement.penalty(scene, ship))


def crew_of(scene: Scene, actor: str) -> Crew:
    person = scene.people.get(actor)
    return of_person(scene, person) if person else of_ship(scene, scene.ships[actor])


def everyone(scene: Scene) -> Iterator[Crew]:
    for person in scene.people.values():
        yield of_person(scene, person)
    for ship in scene.ships.values():
        if ship.side != PARTY:
            yield of_ship(scene, ship)


def holding(scene: Scene, wanted: Callable[[Bearing, str], object]) -> Iterator[Crew]:
    """Those who hold a wanted post on a ship that has vitality."""
    ships, bearings = scene.ships, scene.fight.bearings
    for person in scene.people.values():
        ship = ships[person.ship]
        if ship.hull.vitality and wanted(bearings.get(ship.id, NEWCOMER), person.post):
            yield at_post(scene, person, ship, person.post)
    for ship in ships.values():
        if ship.side != PARTY and ship.hull.vitality:
            own = bearings.get(ship.id, NEWCOMER)
            for post in guns(ship.blueprint):
                if wanted(own, post):
                    yield of_ship(scene, ship)
                    break


def pilot_of(scene: Scene, ship: Ship) -> Crew | None:
    if ship.side != PARTY:
        return of_ship(scene, ship)
    for person in scene.people.values():
        if person.ship == ship.id and person.post == PILOT:
            return of_person(scene, person)
    return None


def sways(scene: Scene, crew: Crew) -> Sways:
    """From the scene as it is now, since each roll of a volley may use one up."""
    aboard = scene.ships[crew.ship.id].sways
    return scene.people[crew.id].sways + aboard if crew.is_person else aboard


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
