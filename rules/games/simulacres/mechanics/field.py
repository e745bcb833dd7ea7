"""Who is in the fight, and how they stand to each other."""

from rules.core.events import EVERYONE
from rules.core.scene import PARTY, Person
from rules.games.simulacres.mechanics import people
from rules.games.simulacres.state import HUMAN, Body, Edge, Scene, pair

CLOSE, FAR, FARTHEST = 2, 6, 8
NO_EDGE = Edge()


def bodies(scene: Scene) -> list[Body]:
    """The craft and the people on foot that are still fighting."""
    fled = scene.fight.fled
    found: list[Body] = [
        ship for ship in scene.ships.values() if ship.hull.shock and ship.id not in fled
    ]
    if scene.people:
        found += [each for each in scene.people.values() if not each.ship and people.able(each)]
    return found


def foes(scene: Scene, body: Body) -> list[Body]:
    """Nobody can fire at, or manoeuvre against, what is hidden."""
    return [each for each in bodies(scene) if each.side != body.side and not each.hidden]


def scale(body: Body) -> str:
    return HUMAN if isinstance(body, Person) else body.blueprint.scale


def damaged(body: Body) -> bool:
    """Anyone can see this much."""
    if isinstance(body, Person):
        return body.sheet.life_lost > 0
    return body.hull.shock < body.blueprint.shock


def audience(body: Body) -> str:
    """Those who know its figures."""
    return EVERYONE if isinstance(body, Person) and body.side == PARTY else body.id


def distance_key(one: Body, other: Body) -> str:
    return pair(one.id, other.id) if one.side == PARTY else pair(other.id, one.id)


def distance(scene: Scene, one: Body, other: Body) -> int:
    """The penalty to fire, as a positive number."""
    usual = 0 if isinstance(one, Person) and isinstance(other, Person) else CLOSE
    return scene.fight.distances.get(distance_key(one, other), usual)


def net(edges: dict[str, Edge], pilot: Body, foe: Body) -> int:
    edge = edges.get(pair(pilot.id, foe.id), NO_EDGE)
    return edge.won - edge.lost
