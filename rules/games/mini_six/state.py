"""What is stored: a sheet, a hull, a fight and the house rules."""

from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import ENEMY, PARTY, Person, Scene, Vessel
from rules.games.mini_six.blueprint import Blueprint

# People and vehicles have the same damage levels.
CONDITIONS = ("sound", "wounded", "severely-wounded", "incapacitated", "mortally-wounded", "dead")
LEVELS = {condition: level for level, condition in enumerate(CONDITIONS)}
SOUND, WOUNDED, SEVERELY_WOUNDED, INCAPACITATED, STOPPED, DESTROYED = range(6)

POINT_BLANK, SHORT, MEDIUM, LONG, CLEAR = range(5)
PHASES = TURNS, CHASE = "turns", "chase"
STEADY, DODGING, FULL_DODGE = "steady", "dodging", "full-dodge"
COURSES = CLOSE, KEEP, FLEE = "close", "keep", "flee"
ESCAPED, CAUGHT = "escaped", "caught"


class Sheet(Struct, frozen=True):
    might: str = "3D"
    agility: str = "3D"
    wit: str = "3D"
    charm: str = "3D"
    # A skill is the dice that it adds to its attribute.
    piloting: str = "1D"
    driving: str = "1D"
    mecha: str = "1D"
    gunnery: str = "1D"
    navigation: str = "1D"
    repair: str = "1D"
    command: str = "1D"
    wounds: str = "sound"
    version: int = 1


class Job(Struct, frozen=True):
    """A repair under way. One whose roll failed takes its time and mends nothing."""

    part: str
    hours: int
    mends: bool


class Hull(Struct, frozen=True):
    condition: str = "sound"
    # Dice lost, by part.
    lost: dict[str, int] = {}
    destroyed: tuple[str, ...] = ()
    # Ammunition used, by weapon.
    spent: dict[str, int] = {}
    # Done one after another.
    jobs: tuple[Job, ...] = ()
    missing: int = 0
    passengers: int = 0
    cargo: int = 0
    # The GM's hand until the fight ends: dice on every roll aboard, and where a hit will land.
    modifier: int = 0
    next_hit: str = ""
    version: int = 1

    @property
    def level(self) -> int:
        return LEVELS[self.condition]

    @property
    def hours_left(self) -> int:
        return sum(job.hours for job in self.jobs)


class Knock(Struct, frozen=True):
    """A temporary effect: 1D off a part, to the end of a round."""

    part: str
    until: int


class Shot(Struct, frozen=True):
    """Guns that have fired, and the round in which they are loaded again."""

    weapon: str
    target: str
    guns: int
    ready: int


class Place(Struct, frozen=True):
    """One vehicle's place in a fight."""

    initiative: int = 0
    # The most characters that have been aboard, so that no stranger replaces one who falls.
    characters: int = 0
    # These two hold until the pilot's next turn.
    stance: str = DODGING
    actions: int = 1
    # Empty until someone chooses.
    course: str = ""
    left: str = ""
    knocks: tuple[Knock, ...] = ()
    shots: tuple[Shot, ...] = ()
    # This round: the posts that have finished, those owed a second attack, and the chase roll.
    done: tuple[str, ...] = ()
    again: tuple[str, ...] = ()
    chase: int | None = None


class Fight(Struct, frozen=True):
    round: int = 1
    phase: str = TURNS
    # The vehicles by initiative, and those whose turn is over.
    order: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    places: dict[str, Place] = {}
    # By `pair`. Any other pair is at the opening range.
    ranges: dict[str, int] = {}
    opening: int = MEDIUM
    # In a chase that the GM set: the side that runs, and whether being caught puts it out.
    quarry: str = ""
    decisive: bool = False
    # Those who will do nothing more in this phase.
    acted: tuple[str, ...] = ()
    version: int = 1


class Options(Struct, frozen=True):
    defence: str = "rolled"
    damage: str = "table"
    chase: str = "speed"
    unit: str = ""


Ship: TypeAlias = Vessel[Blueprint, Hull]
Crew: TypeAlias = Person[Sheet]
Battle: TypeAlias = Scene[Fight, Blueprint, Hull, Sheet, Options]
# In a fight or between fights.
Anywhere: TypeAlias = Scene[Any, Blueprint, Hull, Sheet, Options]
Result: TypeAlias = tuple[Battle, list[Event]]

NEWCOMER = Place()


def place_of(battle: Battle, ship: Ship) -> Place:
    return battle.fight.places.get(ship.id, NEWCOMER)


def with_fight(battle: Battle, **changes: Any) -> Battle:
    return replace(battle, fight=replace(battle.fight, **changes))


def with_place(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    place = replace(place_of(battle, ship), **changes)
    return with_fight(battle, places={**battle.fight.places, ship.id: place})


def with_hull(scene: Anywhere, ship: Ship, **changes: Any) -> Anywhere:
    return scene.with_hull(ship.id, replace(scene.ships[ship.id].hull, **changes))


def fighting(battle: Battle, ship: Ship) -> bool:
    return (
        LEVELS[ship.hull.condition] < STOPPED
        and not battle.fight.places.get(ship.id, NEWCOMER).left
    )


def lurking(ship: Ship) -> bool:
    """An enemy that the party has not noticed can be neither attacked nor chased."""
    return ship.hidden and ship.side == ENEMY


def rivals(battle: Battle, ship: Ship) -> list[Ship]:
    return [
        other
        for other in battle.ships.values()
        if other.side != ship.side and fighting(battle, other) and not lurking(other)
    ]


def pair(one: Ship, other: Ship) -> str:
    return f"{one.id}/{other.id}" if one.side == PARTY else f"{other.id}/{one.id}"


def range_between(battle: Battle, one: Ship, other: Ship) -> int:
    return battle.fight.ranges.get(pair(one, other), battle.fight.opening)


def dice_lost(ship: Ship, place: Place, part: str) -> int:
    lost = ship.hull.lost.get(part, 0)
    return lost + sum([each.part == part for each in place.knocks]) if place.knocks else lost
