"""Who is aboard, against the crew that a ship needs and the passengers that she can take."""

from msgspec import Struct

from rules.core.scene import PARTY
from rules.games.fading_suns.mechanics.blueprint import crew_berths, guns
from rules.games.fading_suns.state import Scene, Ship

# On every goal aboard, for each third of the crew that is missing, or part of one.
SHORT_HANDED = -2


class Complement(Struct, frozen=True):
    """Characters take the crew's berths first, and any more of them travel as passengers."""

    crew: int
    # Those of the crew who are hired hands.
    hands: int
    missing: int
    passengers: int

    @property
    def penalty(self) -> int:
        return short_by(self.missing, self.crew + self.missing)


def short_by(missing: int, needed: int) -> int:
    return SHORT_HANDED * -(-3 * missing // needed)


def characters(scene: Scene, ship: Ship) -> int:
    """A secret one is not counted, since the figures would give them away."""
    if ship.side != PARTY:
        return len(guns(ship.blueprint))
    uid, aboard = ship.id, 0
    for each in scene.people.values():
        if each.ship == uid or (uid in each.berths and not each.hidden):
            aboard += not each.dead
    return aboard


def missing(scene: Scene, ship: Ship) -> int:
    vacant = min(ship.hull.vacancies, ship.blueprint.crew)
    return vacant and max(0, vacant - characters(scene, ship))


def of(scene: Scene, ship: Ship) -> Complement:
    needed, aboard, short = ship.blueprint.crew, characters(scene, ship), missing(scene, ship)
    crew = needed - short
    travelling = max(0, aboard - crew_berths(ship.blueprint))
    return Complement(crew, crew - min(aboard, needed), short, travelling + ship.hull.fares)


def penalty(scene: Scene, ship: Ship) -> int:
    return short_by(missing(scene, ship), ship.blueprint.crew)


def spare_berths(scene: Scene, ship: Ship) -> int:
    """For passengers. It is below 0 if she is overcrowded."""
    return ship.blueprint.passengers - of(scene, ship).passengers
