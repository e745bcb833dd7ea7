"""What SimulacreS stores: sheets, hulls, house rules and fights."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rules.core.events import Event
from rules.core.scene import Person, Scene, Vessel
from rules.games.simulacres.blueprint import Blueprint

ROBOT = "robot"
Step: TypeAlias = Literal["chase", "speed", "manoeuvres", "salvo"]


class Boost(Struct, frozen=True):
    bonus: int
    hours: int


class Sheet(Struct, frozen=True):
    nature: str = "living"
    # A value includes its talent, as the source gives them.
    piloting: int = 9
    piloting_talent: int = 0
    gunnery: int = 9
    gunnery_talent: int = 0
    combat: int = 9
    combat_talent: int = 0
    intelligence: int = 9
    speed: int = 1
    force: int = 0
    # In full: PV (a robot's PCH), PS and EP.
    life: int = 5
    breath: int = 4
    psyche: int = 4
    weapon: str = "blaster"
    armour: int = 0
    shield: int = 0
    # What is missing from each pool. The Force can take breath beyond its full figure.
    life_lost: int = 0
    breath_lost: int = 0
    psyche_lost: int = 0
    # By the talent that the Force has raised.
    boosts: dict[str, Boost] = {}
    # The GM's, on every test.
    modifier: int = 0
    version: int = 1


class Hull(Struct, frozen=True):
    shock: int
    # The points that are paid for and still to be mended, one an hour.
    mending: int = 0
    # The GM's, until the fight ends.
    piloting_modifier: int = 0
    gunnery_modifier: int = 0
    damage_modifier: int = 0
    version: int = 1


class Options(Struct, frozen=True):
    manoeuvres: str = "best"
    version: int = 1


class Edge(Struct, frozen=True):
    """What one kind of manoeuvre has won against one foe, and what fumbles have cost."""

    won: int = 0
    lost: int = 0


class Harm(Struct, frozen=True):
    points: int = 0
    breath: int = 0


class Shot(Struct, frozen=True):
    """Part of the salvo in hand. Its harm is None until it is rolled."""

    station: str
    shooter: str
    target: str
    first: bool = False
    harm: Harm | None = None


class Fight(Struct, frozen=True):
    # The pass. It is 0 until the fight begins.
    round: int = 0
    step: Step = "speed"
    rank: int = 0

    # These last for one pass, and are keyed by station.
    ready: tuple[str, ...] = ()
    bought: dict[str, int] = {}
    # The lowest rank at which it has acted.
    acted: dict[str, int] = {}
    # Speed points, by the person, or by the station for stock crew.
    spent: dict[str, int] = {}
    # These two are keyed by pair: the one who manoeuvred, then the foe.
    evasions: dict[str, Edge] = {}
    aims: dict[str, Edge] = {}
    shots: tuple[Shot, ...] = ()

    # The breath that stock crew have spent, by station.
    fatigue: dict[str, int] = {}
    # By pair, the party's first.
    distances: dict[str, int] = {}
    # How many guns bear, by pair, the shooter first. All do unless the GM says otherwise.
    arcs: dict[str, int] = {}
    # Whom each ship's unattended guns prefer.
    targets: dict[str, str] = {}
    # The side that runs if the fight opens with a chase, and the GM's modifier for the party.
    quarry: str = ""
    chase_modifier: int = 0
    fled: tuple[str, ...] = ()
    version: int = 1


Ship: TypeAlias = Vessel[Blueprint, Hull]
Character: TypeAlias = Person[Sheet]
# What can be shot at: a craft, or someone on foot.
Body: TypeAlias = Ship | Character
Battle: TypeAlias = Scene[Fight, Blueprint, Hull, Sheet, Options]
Result: TypeAlias = tuple[Battle, list[Event]]


def pair(one: str, other: str) -> str:
    return f"{one}:{other}"
