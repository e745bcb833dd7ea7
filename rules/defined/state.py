"""What is stored for a defined game. No shape depends on the definition, which can change at any
time: a value stays under its field's key whatever becomes of that field."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules.core import scene
from rules.core.chart import Position
from rules.core.text import Term, Text, phrase
from rules.engine.fields import Value
from rules.engine.travel.endurance import HoursOut

AS_NAMED = phrase("own.name", "{name}")
TURNS = "turns"
# Before anyone's place in the order.
NOBODY_YET = -(10**12)

# How far each gauge is from its start, so that a new maximum heals nobody and hurts nobody.
Marks: TypeAlias = dict[str, int]


def label(name: str) -> Text:
    """The starters' words are translated."""
    return AS_NAMED(name=Term(name))


class Gear(Struct, frozen=True):
    """It follows the item of that key, and has a copy in case the game loses it."""

    key: str
    name: str
    values: dict[str, Value] = {}
    marks: Marks = {}


class Sheet(Struct, frozen=True):
    values: dict[str, Value] = {}
    marks: Marks = {}
    # By number, which goes into addresses.
    gear: dict[Annotated[str, Meta(pattern=r"^[0-9]{1,9}\Z")], Gear] = {}
    # Made from one of the game's enemies.
    foe: bool = False
    # Their figures in the game that this one goes with. They are read afresh each time.
    lent: dict[str, int] = {}
    version: int = 1


class Blueprint(Struct, frozen=True):
    values: dict[str, Value]
    weapons: tuple[dict[str, Value], ...]
    price: int


class Hull(Struct, frozen=True):
    marks: Marks = {}
    # By each weapon's place in the blueprint.
    weapon_marks: dict[str, Marks] = {}
    mending: int = 0
    position: Position = Position()
    hours_out: HoursOut = 0


class Options(Struct, frozen=True):
    pass


class Fight(Struct, frozen=True):
    round: int = 0
    phase: str = TURNS
    # Each ship's or walker's place in the order, lowest first, and the place whose turn it is.
    ranks: dict[str, int] = {}
    turn: int = NOBODY_YET
    # This round: each actor's actions, and what ships have used, as “ship/weapon” or “ship/helm”.
    spent: dict[str, int] = {}
    used: tuple[str, ...] = ()
    # From 0, under two rivals' ids in order. A pair that is absent is where fights begin.
    ranges: dict[str, int] = {}


Scene: TypeAlias = scene.Scene[Fight, Blueprint, Hull, Sheet, Options]
Vessel: TypeAlias = scene.Vessel[Blueprint, Hull]
Person: TypeAlias = scene.Person[Sheet]
