"""What is stored: a sheet, a hull, a fight, the chart and the house rules."""

from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import Person, Scene, Vessel
from rules.games.starships_d20.blueprint import Blueprint

PHASES = PILOTS, OPERATORS, GUNNERS, OTHERS, ENEMIES = (
    "pilots",
    "matrix",
    "gunners",
    "others",
    "enemy",
)
DEFENSIVE, OFFENSIVE, FLEEING = "defensive", "offensive", "fleeing"
EMPTY = "empty"
# What a ship has lost. Without her computers she has no weapons either.
WEAPONS, SYSTEMS = "weapons", "systems"
# What a chase is for.
ESCAPE, PURSUIT = "escape", "pursuit"
# In `Fight.acted`: nothing more this round, whatever the phase.
WHOLE_ROUND = "round"


class Sheet(Struct, frozen=True, cache_hash=True):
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


class Position(Struct, frozen=True):
    """At a place, on the way from it to another, or astray. Empty until she is on the chart."""

    place: str = ""
    towards: str = ""
    # In AU.
    behind: int = 0
    ahead: int = 0
    # A row of the deviation table.
    astray: str = ""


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
    offline: str = ""
    # The Intervals that a wreck has left.
    life_support: int = 0
    bombs_dropped: dict[str, int] = {}
    # The timed cloak or the planet-breaker needs an Interval.
    recharging: bool = False
    # The fuel-burning cloak is on.
    cloaked: bool = False
    position: Position = Position()
    # Cruised since the last fuel check.
    hours_run: int = 0
    # The repair is paid for, and is done when the hours run out.
    in_yard: bool = False
    yard_hours: int = 0
    version: int = 1


class Portal(Struct, frozen=True):
    """A jump being forced. With no place, it is a short hop to anywhere clear."""

    operator: str
    opened_in: int
    place: str
    cycles: int
    on_course: bool
    ready: bool = False


class Chase(Struct, frozen=True):
    goal: str
    successes: int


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
    portal: Portal | None = None
    # Last round's manoeuvre was offensive, so she may ram.
    lined_up: bool = False
    # The damage of a chain explosion.
    burning: str = ""
    # The last round of the timed cloak.
    cloaked_until: int = 0
    # A territorial scan has found her.
    revealed: bool = False
    # The navigation AI's target, or HOLD. Otherwise it follows the crew's.
    orders: str = ""
    # Successes in the chase, and what bears on the next check.
    lead: int = 0
    helped: bool = False
    hindered: bool = False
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
    chase: Chase | None = None
    # The party's ships that have turned on the rest of it.
    rivals: tuple[str, ...] = ()
    # Rows that the GM has picked instead of rolling.
    fate: str = ""
    deviation: str = ""
    # The GM's standing order: enemies use bombs and the planet-breaker by default.
    weapons_free: bool = False
    # Nobody left in it can do anything.
    stalled: bool = False
    version: int = 1


class Place(Struct, frozen=True):
    id: str
    name: str
    yard: bool = True


class Route(Struct, frozen=True):
    ends: tuple[str, str]
    length: int
    unit: str


class World(Struct, frozen=True):
    places: tuple[Place, ...] = ()
    routes: tuple[Route, ...] = ()
    # How many places there have ever been, so that no id is used twice.
    named: int = 0
    version: int = 1


class Options(Struct, frozen=True):
    armour: str = "everything"
    critical: str = "normal"
    superior: str = "none"
    failed_jump: str = "deviate"
    jump_range: str = "matrix"
    beam: str = "all"
    lull: str = "at-once"
    # In thousandths of the list price.
    repair_price: int = 5
    repair_pace: int = 10
    fuel_price: int = 100
    bomb_price: int = 500


Ship: TypeAlias = Vessel[Blueprint, Hull]
Crew: TypeAlias = Person[Sheet]
Battle: TypeAlias = Scene[Fight, Blueprint, Hull, Sheet, Options]
# Any scene, in a fight or between fights.
Table: TypeAlias = Scene[Any, Blueprint, Hull, Sheet, Options]
Result: TypeAlias = tuple[Battle, list[Event]]

NEWCOMER = Bearing()
HOLD = "hold"


def bearing(battle: Battle, ship: Ship) -> Bearing:
    return battle.fight.bearings.get(ship.id, NEWCOMER)


def with_bearing(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    bearings = battle.fight.bearings.copy()
    bearings[ship.id] = replace(bearings.get(ship.id, NEWCOMER), **changes)
    return replace(battle, fight=replace(battle.fight, bearings=bearings))


def with_hull(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    return battle.with_hull(ship.id, replace(battle.ships[ship.id].hull, **changes))


def with_acted(battle: Battle, actor: str, phase: str) -> Battle:
    acted = battle.fight.acted.copy()
    acted[actor] = (*acted.get(actor, ()), phase)
    return replace(battle, fight=replace(battle.fight, acted=acted))


def fighting(battle: Battle, ship: Ship) -> bool:
    return ship.hull.structure > 0 and not battle.fight.bearings.get(ship.id, NEWCOMER).fled


def fleet(battle: Battle, side: str) -> list[Ship]:
    """A side's ships that are still fighting."""
    return [ship for ship in battle.ships.values() if ship.side == side and fighting(battle, ship)]


def surprised(battle: Battle, ship: Ship) -> bool:
    return bearing(battle, ship).surprised_in == battle.fight.round
