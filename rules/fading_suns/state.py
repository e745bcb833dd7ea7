"""What is stored: a sheet, a hull, a fight and the house rules."""

from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.events import Event
from rules.fading_suns.blueprint import Blueprint
from rules.scene import Person, Scene, Vessel

PHASES = ORDERS, CHASE, FIRE = ("orders", "chase", "fire")
CLOSE, OPEN = "close", "open"
# Each step of range costs one damage die. Two ships that are APART have ended their combat.
SHORT, MEDIUM, LONG, APART = range(4)
MOST_ACTIONS = 3


class Sheet(Struct, frozen=True):
    dexterity: int = 6
    piloting: int = 5
    gunnery: int = 5
    version: int = 1


STANDARD = Sheet()


class Hull(Struct, frozen=True):
    vitality: int
    # Points that the yard has been paid for and has yet to mend.
    mending: int = 0
    # The crew of a ship that the GM runs.
    dexterity: int = STANDARD.dexterity
    piloting: int = STANDARD.piloting
    gunnery: int = STANDARD.gunnery
    # The GM's changes to the codes of every gun.
    fire_control: int = 0
    damage: int = 0
    # The GM's hand on every goal aboard, until the fight ends.
    modifier: int = 0
    version: int = 1


class Orders(Struct, frozen=True):
    """What one post declared. Shots and evasions count down; `actions` fixes the penalty."""

    actions: int = 0
    shots: int = 0
    evasions: int = 0
    # The rest is the pilot's. With `only`, every other rival gets the opposite course.
    course: str = ""
    only: str = ""
    # The GM moved on, so this round's chases roll by themselves.
    unattended: bool = False


class Bearing(Struct, frozen=True):
    """One ship's place in a fight. What concerns a pair is kept on the party's ship."""

    ranges: dict[str, int] = {}
    fled: bool = False
    # What onlookers can tell. Only hits set these, so a hidden figure can change unseen.
    scarred: bool = False
    crippled: bool = False
    # The rest lasts one round.
    orders: dict[str, Orders] = {}
    chases: tuple[str, ...] = ()
    wounds: int = 0


class Fight(Struct, frozen=True):
    round: int = 1
    phase: str = ORDERS
    # The range at which a pair starts.
    opening: int = MEDIUM
    bearings: dict[str, Bearing] = {}
    # The actions that each person has spent this round on anything but shots and evasions.
    spent: dict[str, int] = {}
    version: int = 1


class Options(Struct, frozen=True):
    repairs: str = "anyone"


Ship: TypeAlias = Vessel[Blueprint, Hull]
Character: TypeAlias = Person[Sheet]
Battle: TypeAlias = Scene[Fight, Blueprint, Hull, Sheet, Options]
# A scene between fights.
Port: TypeAlias = Scene[Any, Blueprint, Hull, Sheet, Options]
Result: TypeAlias = tuple[Battle, list[Event]]

NEWCOMER = Bearing()
NO_ORDERS = Orders()


def bearing(battle: Battle, ship: Ship) -> Bearing:
    return battle.fight.bearings.get(ship.id, NEWCOMER)


def orders_of(battle: Battle, ship: Ship, post: str) -> Orders:
    return bearing(battle, ship).orders.get(post, NO_ORDERS)


def with_fight(battle: Battle, **changes: Any) -> Battle:
    return battle.with_fight(replace(battle.fight, **changes))


def with_bearing(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    changed = replace(bearing(battle, ship), **changes)
    return with_fight(battle, bearings={**battle.fight.bearings, ship.id: changed})


def with_orders(battle: Battle, ship: Ship, post: str, orders: Orders) -> Battle:
    return with_bearing(battle, ship, orders={**bearing(battle, ship).orders, post: orders})
