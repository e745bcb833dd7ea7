"""What is stored: a sheet, a hull, a fight and the house rules."""

from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.events import Event
from rules.scene import Person, Scene, Vessel
from rules.starships_d20.blueprint import Blueprint

PHASES = PILOTS, OPERATORS, GUNNERS, OTHERS, ENEMIES = (
    "pilots",
    "matrix",
    "gunners",
    "others",
    "enemy",
)
DEFENSIVE, OFFENSIVE, FLEEING = "defensive", "offensive", "fleeing"
EMPTY = "empty"
# In `Fight.acted`: nothing more this round, whatever the phase.
WHOLE_ROUND = "round"


class Sheet(Struct, frozen=True):
    agility: int = 10
    mind: int = 10
    intuition: int = 10
    presence: int = 10
    essence: str = "d8"
    occupation: str = ""
    diplomat: bool = False
    version: int = 1


class Wreck(Struct, frozen=True):
    """A row of the destruction table. Cost and days are 0 for a ship past repair."""

    fate: str
    cost: int = 0
    days: int = 0


class Hull(Struct, frozen=True):
    structure: int
    shields: int
    fuel: str
    shields_up: bool = False
    wreck: Wreck | None = None
    # What onlookers can tell. Only hits set these, so a hidden figure can change unseen.
    scarred: bool = False
    shields_spent: bool = False
    # The GM's hand on every check aboard, until the fight ends.
    modifier: int = 0
    edge: str = ""
    version: int = 1


class Bearing(Struct, frozen=True):
    """One ship's place in a fight."""

    surprised_in: int = 0
    rallied_for: int = 0
    restored: bool = False
    # An enemy has had its first phase, and so raised its shields.
    alert: bool = False
    flight: int = 0
    fled: bool = False
    target: str = ""
    # The rest lasts one round.
    manoeuvred: bool = False
    stance: str = ""
    locked: bool = False
    fired: tuple[str, ...] = ()
    suppressed: dict[str, bool] = {}


class Fight(Struct, frozen=True):
    round: int = 1
    phase: str = PILOTS
    bearings: dict[str, Bearing] = {}
    # The phases in which each actor has acted this round.
    acted: dict[str, tuple[str, ...]] = {}
    version: int = 1


class Options(Struct, frozen=True):
    armour: str = "everything"
    critical: str = "normal"
    superior: str = "none"


Ship: TypeAlias = Vessel[Blueprint, Hull]
Crew: TypeAlias = Person[Sheet]
Battle: TypeAlias = Scene[Fight, Blueprint, Hull, Sheet, Options]
Result: TypeAlias = tuple[Battle, list[Event]]

NEWCOMER = Bearing()


def bearing(battle: Battle, ship: Ship) -> Bearing:
    return battle.fight.bearings.get(ship.id, NEWCOMER)


def with_bearing(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    bearings = {**battle.fight.bearings, ship.id: replace(bearing(battle, ship), **changes)}
    return battle.with_fight(replace(battle.fight, bearings=bearings))


def with_hull(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    return battle.with_hull(ship.id, replace(battle.ships[ship.id].hull, **changes))


def with_acted(battle: Battle, actor: str, phase: str) -> Battle:
    acted = {**battle.fight.acted, actor: (*battle.fight.acted.get(actor, ()), phase)}
    return battle.with_fight(replace(battle.fight, acted=acted))


def fighting(battle: Battle, ship: Ship) -> bool:
    return ship.hull.structure > 0 and not bearing(battle, ship).fled


def fleet(battle: Battle, side: str) -> list[Ship]:
    """A side's ships that are still fighting."""
    return [ship for ship in battle.ships.values() if ship.side == side and fighting(battle, ship)]


def surprised(battle: Battle, ship: Ship) -> bool:
    return bearing(battle, ship).surprised_in == battle.fight.round
