"""The house rules, the scene as a whole, and what is most often asked of it."""

from typing import Annotated, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.scene import Person, Vessel
from rules.core.scene import Scene as SceneOf
from rules.core.text import _, phrase
from rules.engine import play
from rules.engine.actions import Actions
from rules.engine.fields import edited
from rules.games.mini_six.state.blueprint import Blueprint
from rules.games.mini_six.state.fight import Fight, Place
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.sheet import Sheet

DEFENCE_RULE = phrase("six.option.defence", "A dodge is")()
DEFENCES = (
    ("rolled", phrase("six.option.defence.rolled", "rolled")()),
    ("static", phrase("six.option.defence.static", "static")()),
)
DAMAGE_RULE = phrase("six.option.damage", "Vehicles are damaged")()
DAMAGES = (
    ("margin", phrase("six.option.damage.margin", "by the table and the margin")()),
    ("table", phrase("six.option.damage.table", "by the table alone")()),
)
EXTRA_DAMAGE = phrase("six.option.extra_damage", "Extra dice of damage")()
CHASE_RULE = phrase("six.option.chase", "A chase roll adds")()
CHASES = (
    ("speed", phrase("six.option.chase.speed", "speed")()),
    ("class", phrase("six.option.chase.class", "speed and class")()),
)
ON_DEFENCE = _("A rolled dodge is an action. A static one is free: 3 for each die, plus the pips.")
ON_DAMAGE = _("The margin gives damage levels as for a character. Without it, fights drag.")
ON_EXTRA_DAMAGE = _("For every weapon. With 2, duels between well-armoured vehicles are brisk.")
ON_CHASE = _("Class adds 2D if motorised, 5D for an aircraft and 10D for a spacecraft.")
ON_UNIT = _("Your name for the unit of any range that has none, such as leagues.")


class Options(Struct, frozen=True):
    defence: Annotated[str, edited(DEFENCE_RULE, choices=DEFENCES, help=ON_DEFENCE)] = "rolled"
    damage: Annotated[str, edited(DAMAGE_RULE, choices=DAMAGES, help=ON_DAMAGE)] = "margin"
    extra_damage: Annotated[int, edited(EXTRA_DAMAGE, most=5, help=ON_EXTRA_DAMAGE)] = 0
    chase: Annotated[str, edited(CHASE_RULE, choices=CHASES, help=ON_CHASE)] = "speed"
    unit: Annotated[
        str, edited(phrase("six.option.unit", "Ranges are measured in")(), help=ON_UNIT)
    ] = ""


Ship: TypeAlias = Vessel[Blueprint, Hull]
Character: TypeAlias = Person[Sheet]
Scene: TypeAlias = SceneOf[Fight, Blueprint, Hull, Sheet, Options]

NEWCOMER = Place()


def place_of(scene: Scene, ship: Ship) -> Place:
    return scene.fight.places.get(ship.id, NEWCOMER)


def dice_lost(ship: Ship, place: Place, part: str) -> int:
    lost = ship.hull.lost.get(part, 0)
    return lost + sum([each.part == part for each in place.knocks]) if place.knocks else lost


class Play(play.Play[Fight, Blueprint, Hull, Sheet, Options]):
    def place(self, ship: Ship, **changes: Any) -> None:
        fight = self.scene.fight
        changed = replace(fight.places.get(ship.id, NEWCOMER), **changes)
        fight = replace(fight, places={**fight.places, ship.id: changed})
        self.scene = replace(self.scene, fight=fight)


action = Actions()
