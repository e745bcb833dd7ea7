"""A design's figures, with the fields that edit them."""

from typing import Annotated

from msgspec import Struct

from rules.core.text import _, phrase
from rules.engine.fields import DiceAmount, edited
from rules.engine.looks import DRAWN_AS, Look

PILOT, MATRIX, GUNNER = "pilot", "matrix", "gunner"
CLOAK, FUEL_CLOAK, AIMING_AID = "cloak", "fuel-cloak", "aiming-aid"
RADAR_IMMUNITY, TERRITORIAL_SCAN = "radar-immunity", "territorial-scan"
PLANET_BREAKER = "planet-breaker"

PILOTING = phrase("d20.piloting", "Piloting")()
MATRIX_VALUE = phrase("d20.matrix", "Matrix")()
GUNNERY = phrase("d20.gunnery", "Gunnery")()
STRUCTURE = phrase("d20.structure", "Structure")()
SHIELDS = phrase("d20.shields", "Shields")()
ARMOUR = phrase("d20.armour", "Armour")()
FUEL = phrase("d20.fuel", "Fuel")()
JUMP_RANGE = phrase("d20.jump_range", "Jump range")()
NAVIGATION_AI = phrase("d20.navigation_ai", "Navigation AI")()

USAGE_DICE = tuple((die, die) for die in ("d4", "d6", "d8", "d10", "d12", "d20"))
TANKS = (*USAGE_DICE, ("1", "1"))
WEAPON_POSTS = ((PILOT, _("Pilot")), (GUNNER, _("Gunners")), (MATRIX, _("Matrix")))
ABILITIES = {
    "": _("None"),
    CLOAK: _("Timed cloak"),
    FUEL_CLOAK: _("Fuel-burning cloak"),
    AIMING_AID: _("Aiming aid"),
    RADAR_IMMUNITY: _("Radar immunity"),
    TERRITORIAL_SCAN: _("Territorial scan"),
    PLANET_BREAKER: _("Planet-breaking laser"),
}
ABILITY_RULES = {
    CLOAK: _("The pilot hides her for 1d6 rounds. It recharges in an Interval."),
    FUEL_CLOAK: _("The operator hides her, for a fuel check each round or Interval."),
    AIMING_AID: _("Her guns always count as locked on."),
    RADAR_IMMUNITY: _("Basic radar never finds her. Once in a fight she can be fired at."),
    TERRITORIAL_SCAN: _("A Matrix check finds ships that are cloaked or immune to radar."),
    PLANET_BREAKER: _(
        "The whole crew's round and a fuel check deal 20d20. It cools in an Interval."
    ),
}


class Weapon(Struct, frozen=True, cache_hash=True):
    name: Annotated[str, edited(_("Name"), required=True)]
    damage: Annotated[str, edited(_("Damage"), DiceAmount)] = "1d6"
    post: Annotated[str, edited(_("Fired by"), choices=WEAPON_POSTS)] = PILOT
    count: Annotated[int, edited(_("How many"), least=1, most=50)] = 1
    # A weapon with none never runs out.
    shots: Annotated[int, edited(_("Bombs carried"), most=99)] = 0

    @property
    def stock(self) -> int:
        return self.shots * self.count


class Blueprint(Struct, frozen=True, cache_hash=True):
    level: Annotated[int, edited(phrase("d20.level", "Level")(), least=1, most=99)] = 1
    size: Annotated[int, edited(_("Size"), least=1, most=5)] = 1
    piloting: Annotated[int, edited(PILOTING, most=20)] = 10
    matrix: Annotated[int, edited(MATRIX_VALUE, most=20)] = 10
    gunnery: Annotated[int, edited(GUNNERY, most=20)] = 10
    structure: Annotated[int, edited(phrase("d20.full_structure", "Full structure")(), least=1)] = 2
    shields: Annotated[int, edited(phrase("d20.full_shields", "Full shields")())] = 1
    armour: Annotated[int, edited(ARMOUR, most=99)] = 0
    fuel: Annotated[str, edited(FUEL, choices=TANKS)] = "d4"
    pilots: Annotated[int, edited(_("Pilots"), least=1, most=10)] = 1
    operators: Annotated[int, edited(_("Matrix operators"), most=10)] = 0
    gunners: Annotated[
        int, edited(_("Gunners"), most=99, help=_("0 gives each turret a post."))
    ] = 0
    other_posts: Annotated[
        str, edited(_("Other posts"), help=_("Such as a surgeon. They count as aboard."))
    ] = ""
    jump_range: Annotated[
        int,
        edited(
            JUMP_RANGE,
            most=999,
            usual_at_zero=True,
            help=_("In sector cycles. 0 leaves it to the house rule."),
        ),
    ] = 0
    navigation_ai: Annotated[
        bool, edited(NAVIGATION_AI, help=_("It fires every gun that has nobody at it."))
    ] = False
    ability: Annotated[str, edited(_("Special ability"), choices=tuple(ABILITIES.items()))] = ""
    ability_text: Annotated[
        str, edited(_("Other abilities"), long=True, help=_("The GM applies these."))
    ] = ""
    weapons: tuple[Weapon, ...] = ()
    price: int = 0
    shape: Annotated[Look, DRAWN_AS] = ""


# The figures that a GM may override on one ship, with the likeliest first.
REFIT = (
    "structure",
    "shields",
    "armour",
    "piloting",
    "matrix",
    "gunnery",
    "level",
    "jump_range",
    "navigation_ai",
)
