"""What is stored: a sheet and a hull, and the scene that holds everything."""

from typing import Annotated, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.chart import Position
from rules.core.events import Note, Roll
from rules.core.scene import Person, Vessel
from rules.core.scene import Scene as SceneOf
from rules.core.text import _, phrase
from rules.engine import play
from rules.engine.actions import Actions
from rules.engine.fields import edited
from rules.games.starships_d20.state.design import (
    FUEL,
    SHIELDS,
    STRUCTURE,
    TANKS,
    USAGE_DICE,
    Blueprint,
)
from rules.games.starships_d20.state.fight import NEWCOMER, Bearing, Fight
from rules.games.starships_d20.state.options import Options

EMPTY = "empty"
# What a ship has lost. Without her computers she has no weapons either.
WEAPONS, SYSTEMS = "weapons", "systems"

AGILITY = phrase("d20.agility", "Agility")()
MIND = phrase("d20.mind", "Mind")()
INTUITION = phrase("d20.intuition", "Intuition")()
PRESENCE = phrase("d20.presence", "Presence")()
ADVANTAGE = phrase("d20.advantage", "advantage")()
DISADVANTAGE = phrase("d20.disadvantage", "disadvantage")()
NOTHING_LEFT = (EMPTY, phrase("d20.empty", "empty")())
EDGES = (
    ("", phrase("d20.no_edge", "no advantage")()),
    ("advantage", ADVANTAGE),
    ("disadvantage", DISADVANTAGE),
)
OFFLINE = {
    "": phrase("d20.offline.none", "none")(),
    WEAPONS: phrase("d20.offline.weapons", "Weapons offline")(),
    SYSTEMS: phrase("d20.offline.systems", "Matrix and weapons offline")(),
}


class Sheet(Struct, frozen=True, cache_hash=True):
    agility: Annotated[int, edited(AGILITY, most=20, help=_("For piloting."))] = 10
    mind: Annotated[int, edited(MIND, most=20, help=_("For working the matrix."))] = 10
    intuition: Annotated[int, edited(INTUITION, most=20, help=_("For gunnery."))] = 10
    presence: Annotated[int, edited(PRESENCE, most=20, help=_("For rallying the crew."))] = 10
    essence: Annotated[
        str, edited(phrase("d20.essence", "Essence")(), choices=(*USAGE_DICE, NOTHING_LEFT))
    ] = "d8"
    occupation: Annotated[str, edited(phrase("d20.occupation", "Occupation")())] = ""
    diplomat: Annotated[
        bool, edited(phrase("d20.diplomat", "Diplomat")(), help=_("A Diplomat can rally the crew."))
    ] = False
    version: int = 1


class Wreck(Struct, frozen=True):
    """A row of the destruction table. Cost and days are 0 for a ship past repair."""

    fate: str
    cost: int = 0
    days: int = 0


EVERY_CHECK = _("On every check aboard, until the fight ends.")


class Hull(Struct, frozen=True):
    structure: Annotated[int, edited(STRUCTURE)]
    shields: Annotated[int, edited(SHIELDS)]
    fuel: Annotated[str, edited(FUEL, choices=(*TANKS, NOTHING_LEFT))]
    shields_up: Annotated[bool, edited(phrase("d20.shields_up", "Shields raised")())] = False
    modifier: Annotated[
        int,
        edited(phrase("d20.gm_modifier", "GM's modifier")(), least=-20, most=20, help=EVERY_CHECK),
    ] = 0
    edge: Annotated[str, edited(phrase("d20.edge", "Checks aboard have")(), choices=EDGES)] = ""
    offline: Annotated[
        str, edited(phrase("d20.offline", "Lost systems")(), choices=tuple(OFFLINE.items()))
    ] = ""
    life_support: Annotated[
        int, edited(phrase("d20.life_support", "A wreck's Intervals of air")(), most=99)
    ] = 0
    hours_run: Annotated[
        int, edited(phrase("d20.hours_run", "Hours since a fuel check")(), most=3)
    ] = 0
    yard_hours: Annotated[
        int, edited(phrase("d20.yard_hours", "Hours left in the yard")(), most=999_999)
    ] = 0
    # The timed cloak or the planet-breaker needs an Interval.
    recharging: Annotated[
        bool, edited(phrase("d20.recharging", "Special ability recharging")())
    ] = False
    wreck: Wreck | None = None
    # What onlookers can tell. Only hits set these, so a hidden figure can change unseen.
    scarred: bool = False
    shields_spent: bool = False
    bombs_dropped: dict[str, int] = {}
    # The fuel-burning cloak is on.
    cloaked: bool = False
    position: Position = Position()
    # The GM has said what becomes of the crew, since she last went astray.
    crew_settled: bool = False
    # The repair is paid for, and is done when the hours run out.
    in_yard: bool = False
    version: int = 1


Ship: TypeAlias = Vessel[Blueprint, Hull]
Character: TypeAlias = Person[Sheet]
Scene: TypeAlias = SceneOf[Fight, Blueprint, Hull, Sheet, Options]
Working: TypeAlias = tuple[Roll | Note, ...]


def bearing(scene: Scene, ship: Ship) -> Bearing:
    return scene.fight.bearings.get(ship.id, NEWCOMER)


def fighting(scene: Scene, ship: Ship) -> bool:
    return ship.hull.structure > 0 and not scene.fight.bearings.get(ship.id, NEWCOMER).fled


def fleet(scene: Scene, side: str) -> list[Ship]:
    """A side's ships that are still fighting."""
    return [ship for ship in scene.ships.values() if ship.side == side and fighting(scene, ship)]


def surprised(scene: Scene, ship: Ship) -> bool:
    return bearing(scene, ship).surprised_in == scene.fight.round


class Play(play.Play[Fight, Blueprint, Hull, Sheet, Options]):
    # The last round in which anyone could act.
    active_in = 0

    def bearing(self, ship: Ship, **changes: Any) -> None:
        changed = replace(bearing(self.scene, ship), **changes)
        self.fight(bearings={**self.scene.fight.bearings, ship.id: changed})

    def aim(self, ship: Ship, target: Ship) -> None:
        if bearing(self.scene, ship).target != target.id:
            self.bearing(ship, target=target.id)

    def acted(self, actor: str, phase: str) -> None:
        before = self.scene.fight.acted
        self.fight(acted={**before, actor: (*before.get(actor, ()), phase)})


action = Actions()
