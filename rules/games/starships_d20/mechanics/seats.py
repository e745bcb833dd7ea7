"""Whoever acts: the guns that they work, and the phases in which they may."""

from functools import lru_cache

from msgspec import Struct

from rules.core.scene import ABOARD, ENEMY, Person
from rules.core.text import Text, _
from rules.games.starships_d20.mechanics import checks
from rules.games.starships_d20.mechanics.armament import NO_WEAPONS
from rules.games.starships_d20.mechanics.blueprint import guns, role
from rules.games.starships_d20.mechanics.values import CrewCheck
from rules.games.starships_d20.state import Character, Play, Scene, Sheet, Ship, bearing
from rules.games.starships_d20.state.design import GUNNER, MATRIX, PILOT, Blueprint, Weapon
from rules.games.starships_d20.state.fight import (
    ENEMIES,
    FLEEING,
    GUNNERS,
    NEWCOMER,
    OPERATORS,
    OTHERS,
    PILOTS,
    WHOLE_ROUND,
    Bearing,
)

OWN_PHASE = {PILOT: PILOTS, MATRIX: OPERATORS, GUNNER: GUNNERS, ABOARD: OTHERS}
FIRST_TURRET = f"{GUNNER}-1"
NOT_YET = {
    PILOTS: _("Not until the pilots' phase"),
    OPERATORS: _("Not until the matrix phase"),
    GUNNERS: _("Not until the gunners' phase"),
    OTHERS: _("Not until the others' phase"),
    ENEMIES: _("Not until the enemy's phase"),
}
ACTED = _("Already acted this round")
OFF_GUARD = _("The scan failed, so nobody aboard acts this round")
GUNS_SILENT = _("The ship is fleeing, so its guns are silent")
FIRED = _("This gun has fired this round")
NOBODY = Sheet()


class Seat(Struct, frozen=True):
    """One person on one ship, as they are before the move."""

    person: Character
    ship: Ship
    bearing: Bearing

    @property
    def whole_ship(self) -> bool:
        return self.person.id == self.ship.id

    def check(self, scene: Scene, work: str, against: Ship | None = None) -> CrewCheck:
        penalty = checks.superiority(scene, self.ship, against) if against else ()
        return checks.at_work(scene, self.ship, self.person, work, penalty)


def seat_of(scene: Scene, actor: str) -> Seat:
    """An enemy's whole crew acts as one person, under the ship's name."""
    person = scene.people.get(actor) or Person(actor, scene.ships[actor].name, NOBODY, ENEMY, actor)
    return Seat(person, scene.ships[person.ship], scene.fight.bearings.get(person.ship, NEWCOMER))


@lru_cache(maxsize=1024)
def guns_of(blueprint: Blueprint, post: str, turrets: bool) -> dict[str, Weapon]:
    mounted = guns(blueprint)
    if role(post) != PILOT:
        return {post: mounted[post]} if post in mounted else {}
    return {key: gun for key, gun in mounted.items() if turrets or gun.post == PILOT}


def guns_at(scene: Scene, seat: Seat) -> dict[str, Weapon]:
    """A gunner has a turret. A pilot has a cannon and, on a small ship with no gunner, a turret."""
    blueprint, post = seat.ship.blueprint, seat.person.post
    mounted = guns_of(blueprint, post, blueprint.size <= 2)
    if FIRST_TURRET in mounted and checks.holder(scene, seat.ship, GUNNER):
        return guns_of(blueprint, post, False)
    return mounted


def loaded(scene: Scene, seat: Seat) -> dict[str, Weapon]:
    """One of each kind that has not fired this round."""
    mounted, fired = guns_at(scene, seat), seat.bearing.fired
    if len(mounted) == 1 and not fired:
        return mounted
    first: dict[Weapon, str] = {}
    for key, gun in mounted.items():
        if key not in fired:
            first.setdefault(gun, key)
    return {key: gun for gun, key in first.items()}


def silenced(scene: Scene, ship: Ship) -> Text | None:
    if ship.hull.offline:
        return NO_WEAPONS
    return GUNS_SILENT if bearing(scene, ship).stance == FLEEING else None


def gun_barred(scene: Scene, seat: Seat) -> Text | None:
    return silenced(scene, seat.ship) or (None if loaded(scene, seat) else FIRED)


def spend_a_gun(play: Play, seat: Seat, gun: str = "") -> None:
    gun = gun or next(iter(loaded(play.scene, seat)))
    play.bearing(seat.ship, fired=(*seat.bearing.fired, gun))


def works_in(scene: Scene, seat: Seat, phase: str) -> bool:
    """A pilot also fires, and on a ship of size 1 or 2 works the matrix if nobody else does."""
    work = role(seat.person.post)
    if OWN_PHASE[work] == phase:
        return True
    if work == PILOT and phase == OPERATORS:
        return seat.ship.blueprint.size <= 2 and not checks.holder(scene, seat.ship, MATRIX)
    return work == PILOT and phase == GUNNERS and bool(guns_at(scene, seat))


def out_of_turn(scene: Scene, seat: Seat, phase: str) -> Text | None:
    fight = scene.fight
    if seat.bearing.surprised_in == fight.round:
        return OFF_GUARD
    done = fight.acted.get(seat.person.id, ())
    if phase in done or WHOLE_ROUND in done or (done and role(seat.person.post) != PILOT):
        return ACTED
    return None if phase == fight.phase else NOT_YET[phase]
