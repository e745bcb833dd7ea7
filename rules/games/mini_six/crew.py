"""Who works each post: a character, the unnamed crew, the vehicle's own mind, or nobody."""

from functools import lru_cache

from msgspec import Struct

from rules.core.display import Post
from rules.core.scene import ABOARD
from rules.core.text import Name, Term, phrase
from rules.dice.codes import DIE, code_of, pips_of
from rules.games.mini_six.blueprint import COMMANDER, MIND, PILOT, Blueprint
from rules.games.mini_six.pools import Pool
from rules.games.mini_six.state import (
    INCAPACITATED,
    LEVELS,
    Battle,
    Crew,
    Place,
    Sheet,
    Ship,
    dice_lost,
    place_of,
)

CHARACTER, HANDS, AUTOPILOT, NOBODY = "character", "hands", "autopilot", "nobody"
BASES = {
    "piloting": "agility",
    "driving": "agility",
    "mecha": "agility",
    "gunnery": "agility",
    "navigation": "wit",
    "repair": "wit",
    "command": "charm",
}
AT_THE_HELM = Post(PILOT, phrase("six.post.pilot", "Pilot")())
IN_COMMAND = Post(COMMANDER, phrase("six.post.commander", "Commander")())
RIDING = Post(ABOARD, phrase("six.post.aboard", "Aboard")())
GUNNER = phrase("six.post.gunner", "Gunner: {weapon}")


class Seat(Struct, frozen=True):
    ship: Ship
    post: str
    worker: str
    # Who chooses its moves.
    actor: str
    person: Crew | None = None
    short_handed: bool = False

    @property
    def named(self) -> Name:
        return self.person.named if self.person and not self.ship.hidden else self.ship.named


def posts(blueprint: Blueprint) -> list[Post]:
    guns = [each for each in blueprint.weapons if each.post != PILOT]
    led = blueprint.crew > 2 and any(each.count > 1 for each in guns)
    gunners = [Post(each.post, GUNNER(weapon=Term(each.name))) for each in guns]
    return [AT_THE_HELM, *gunners, *[IN_COMMAND] * led, RIDING]


def standard(blueprint: Blueprint) -> dict[str, Sheet]:
    """Characters with the dice of the unnamed crew, at the posts that those would work."""
    untrained = code_of(max(0, blueprint.crew_skill - DIE))
    sheet = Sheet(untrained, untrained, untrained, untrained)
    worked = [each.key for each in posts(blueprint) if each not in (IN_COMMAND, RIDING)]
    return dict.fromkeys(worked[: blueprint.crew], sheet)


def able(person: Crew) -> bool:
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


def dice_of(seat: Seat, place: Place, key: str) -> Pool:
    if seat.person:
        return own_dice(seat.person.sheet, key)
    blueprint = seat.ship.blueprint
    if seat.worker == HANDS:
        # One die of a standard crew's is training.
        return ((blueprint.crew_skill - (0 if key in BASES else DIE), "crew"),)
    return ((mind_left(seat.ship, place) - (0 if key in BASES else blueprint.skills), MIND),)


def seats(battle: Battle, ship: Ship) -> list[Seat]:
    """The helm first. It is always there, even with nobody at it; an idle gun is not."""
    blueprint, place = ship.blueprint, place_of(battle, ship)
    hands = blueprint.crew - ship.hull.missing - place.characters
    fit = [each for each in battle.people.values() if each.ship == ship.id and able(each)]
    holders = {each.post: each for each in fit}
    chief = (holders.get(COMMANDER) or holders.get(PILOT) or fit[0]).id if fit else ship.id
    short = bool(ship.hull.missing) and len(fit) < blueprint.crew
    found = []
    for post in (PILOT, *[each.post for each in blueprint.weapons if each.post != PILOT]):
        if person := holders.get(post):
            found.append(Seat(ship, post, CHARACTER, person.id, person, short))
        elif hands > 0:
            hands -= 1
            found.append(Seat(ship, post, HANDS, chief, None, short))
        elif post == PILOT and mind_left(ship, place) >= DIE:
            found.append(Seat(ship, post, AUTOPILOT, ship.id))
        elif post == PILOT:
            found.append(Seat(ship, post, NOBODY, chief))
    return found


def helm(battle: Battle, ship: Ship) -> Seat:
    return seats(battle, ship)[0]


def commander(battle: Battle, gunner: Seat) -> Seat:
    """Who orders a salvo: the commander, or else whoever works the guns."""
    for person in battle.crew(gunner.ship.id):
        if person.post == COMMANDER and able(person):
            return Seat(gunner.ship, COMMANDER, CHARACTER, person.id, person, gunner.short_handed)
    return gunner


def vehicle_of(battle: Battle, actor: str) -> Ship:
    return battle.ships.get(actor) or battle.ships[battle.people[actor].ship]
