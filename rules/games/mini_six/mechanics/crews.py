"""Who works each post: a character, the unnamed crew, the vehicle's own mind, or nobody."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Sways
from rules.core.text import Name
from rules.dice.codes import DIE, pips_of
from rules.games.mini_six.mechanics.pools import Pool
from rules.games.mini_six.state.blueprint import COMMANDER, PILOT, Weapon
from rules.games.mini_six.state.fight import Place
from rules.games.mini_six.state.levels import INCAPACITATED, LEVELS
from rules.games.mini_six.state.parts import MIND
from rules.games.mini_six.state.scene import Character, Scene, Ship, dice_lost, place_of
from rules.games.mini_six.state.sheet import BASES, Sheet

CHARACTER, HANDS, AUTOPILOT, NOBODY = "character", "hands", "autopilot", "nobody"


class Seat(Struct, frozen=True):
    ship: Ship
    place: Place
    post: str
    worker: str
    # Who chooses its moves.
    actor: str
    person: Character | None = None
    short_handed: bool = False

    @property
    def named(self) -> Name:
        return self.person.named if self.person and not self.ship.hidden else self.ship.named

    @property
    def weapons(self) -> list[Weapon]:
        return [each for each in self.ship.blueprint.weapons if each.post == self.post]

    @property
    def sways(self) -> Sways:
        if self.person:
            return self.person.sways + self.ship.sways
        return self.ship.sways if self.ship.conditions and self.worker != NOBODY else ()

    def lost(self, part: str) -> int:
        return dice_lost(self.ship, self.place, part)


class Crew(Struct, frozen=True):
    """An actor, with the seats whose moves they choose."""

    id: str
    ship: Ship
    seats: list[Seat]

    @property
    def has_the_helm(self) -> bool:
        return bool(self.seats) and self.seats[0].post == PILOT


def able(person: Character) -> bool:
    return not person.dead and LEVELS[person.sheet.wounds] < INCAPACITATED


@lru_cache(maxsize=1024)
def own_dice(sheet: Sheet, key: str) -> Pool:
    """An attribute, or a skill on top of its attribute."""
    pips = pips_of(getattr(sheet, key))
    if key in BASES:
        pips += pips_of(getattr(sheet, BASES[key]))
    return (pips, key), (-DIE * min(LEVELS[sheet.wounds], INCAPACITATED), "wounds")


def mind_left(ship: Ship, place: Place) -> int:
    """The pips with which a smart vehicle works itself."""
    if not ship.blueprint.wits or MIND in ship.hull.destroyed:
        return 0
    return ship.blueprint.wits + ship.blueprint.skills - DIE * dice_lost(ship, place, MIND)


def dice_of(seat: Seat, key: str) -> Pool:
    if seat.person:
        return own_dice(seat.person.sheet, key)
    blueprint = seat.ship.blueprint
    if seat.worker == HANDS:
        # One die of a standard crew's is training.
        return ((blueprint.crew_skill - (0 if key in BASES else DIE), "crew"),)
    return ((mind_left(seat.ship, seat.place) - (0 if key in BASES else blueprint.skills), MIND),)


def seats(scene: Scene, ship: Ship) -> list[Seat]:
    """The helm first. It is always there, even with nobody at it; an idle gun is not."""
    blueprint, place = ship.blueprint, place_of(scene, ship)
    hands = blueprint.crew - ship.hull.missing - place.characters
    fit, holders = [], {}
    for each in scene.people.values():
        if each.ship == ship.id and able(each):
            fit.append(each)
            holders[each.post] = each
    chief = (holders.get(COMMANDER) or holders.get(PILOT) or fit[0]).id if fit else ship.id
    short = bool(ship.hull.missing) and len(fit) < blueprint.crew
    found = []
    for post in blueprint.posts:
        if person := holders.get(post):
            found.append(Seat(ship, place, post, CHARACTER, person.id, person, short))
        elif hands > 0:
            hands -= 1
            found.append(Seat(ship, place, post, HANDS, chief, None, short))
        elif post == PILOT and mind_left(ship, place) >= DIE:
            found.append(Seat(ship, place, post, AUTOPILOT, ship.id))
        elif post == PILOT:
            found.append(Seat(ship, place, post, NOBODY, chief))
    return found


def helm(scene: Scene, ship: Ship) -> Seat:
    return seats(scene, ship)[0]


def commander(scene: Scene, gunner: Seat) -> Seat:
    """Who orders a salvo: the commander, or else whoever works the guns."""
    for person in scene.crew(gunner.ship.id):
        if person.post == COMMANDER and able(person):
            return replace(gunner, post=COMMANDER, worker=CHARACTER, actor=person.id, person=person)
    return gunner


def crew_of(scene: Scene, actor: str) -> Crew:
    ship = scene.ships.get(actor) or scene.ships[scene.people[actor].ship]
    return Crew(actor, ship, [seat for seat in seats(scene, ship) if seat.actor == actor])
