"""A design's figures. Each dice code is edited as a code, and held here as its pips."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any

from msgspec import Struct

from rules.core.display import Shape
from rules.core.text import Param, Term, Text, _, phrase
from rules.engine import looks
from rules.engine.fields import DiceCode, edited
from rules.games.mini_six.state.parts import (
    COMMON_SYSTEMS,
    MANOEUVRABILITY,
    MIND,
    PARTS,
    SHIELDS,
    STRUCTURE,
)
from rules.games.mini_six.state.sheet import SKILLS

PILOT, COMMANDER = "pilot", "commander"
FIXED, TURRET, MELEE = "fixed", "turret", "melee"
MOST_PEOPLE, MOST_KILOS = 1_000_000, 10**12
PRICES = {
    "$": 500,
    "$$": 10_000,
    "$$$": 150_000,
    "$$$$": 2_000_000,
    "$$$$$": 50_000_000,
    "$$$$$$": 5_000_000_000,
}

SCALE = phrase("six.scale", "Scale")()
SPEED = phrase("six.speed", "Speed")()
CREW_SKILL = phrase("six.crew_skill", "Crew's skill")()
OWN_WITS = phrase("six.wits", "Own intelligence")()
OWN_SKILL = phrase("six.skills", "Own skill")()
PASSENGERS = phrase("six.passengers", "Passengers")()
CARGO = phrase("six.cargo", "Cargo in kg")()
CRUISE = _("Cruising speed")
ON_CRUISE = _("AU an hour for a spacecraft, or else km. 0 goes by its class and speed.")
ON_CLASS = _("It sets how it travels. A house rule adds dice for it in a chase.")
ON_ENDURANCE = _("0 goes by its class and cargo.")

MOUNTS = {FIXED: _("Fixed, for the pilot"), TURRET: _("With a gunner"), MELEE: _("Melee")}
GENRES = {"science-fiction": _("Science fiction"), "modern": _("Modern"), "fantasy": _("Fantasy")}
PRICE_CLASSES: dict[str, Param] = {"": _("None"), **{each: each for each in PRICES}}
HANDLED_WITH = {key: label for key, label in SKILLS.items() if key not in ("gunnery", "repair")}
DRIVES = {
    "spacecraft": _("Spacecraft"),
    "aircraft": _("Aircraft"),
    "motorised": _("Motorised"),
    "primitive": _("Primitive"),
}
SHAPES = {"ship": _("A ship"), "ground": _("A ground vehicle"), **looks.SHAPES}


def code(label: Text, default: str = "0D", least: str = "0D", help: Text | None = None) -> edited:
    return edited(label, DiceCode, default=default, least=least, help=help)


def built(label: Text, **options: Any) -> edited:
    """Only the dice codes can be overridden on one vehicle."""
    return edited(label, refit=False, **options)


def one_of(label: Text, choices: Mapping[str, Param], help: Text | None = None) -> edited:
    return built(label, choices=tuple(choices.items()), help=help)


class Weapon(Struct, frozen=True, kw_only=True):
    """One gun, or a battery of `count` alike."""

    # Its name as a part, the move that fires it, and the post that works it.
    key: str
    move: str
    post: str
    name: Annotated[str, edited(_("Name"), required=True)]
    damage: Annotated[int, code(_("Damage"), "3D", "1D")]
    mount: Annotated[str, one_of(_("Mount"), MOUNTS)] = FIXED
    scale: Annotated[int, code(SCALE, "", help=_("Empty for the vehicle's."))]
    count: Annotated[int, edited(_("How many"), least=1)] = 1
    ammunition: Annotated[int, edited(_("Ammunition"), help=_("0 for no limit."))] = 0
    share: Annotated[int, edited(_("Percent on one target"), least=1, most=100)] = 100
    overall: Annotated[bool, edited(_("That percent is for all targets together"))] = False
    every: Annotated[int, edited(_("Rounds between shots"), least=1, most=99)] = 1
    short: Annotated[str, edited(_("Short range"), help=_("Such as 3, 800 m or 1.5 km."))] = ""
    medium: Annotated[str, edited(_("Medium range"))] = ""
    long: Annotated[str, edited(_("Long range"))] = ""
    # Those three in metres, or none if they hold no figure.
    reach: tuple[float, ...] = ()


class Blueprint(Struct, frozen=True, dict=True):
    genre: Annotated[str, one_of(_("Genre"), GENRES)]
    price_class: Annotated[str, one_of(_("Price class"), PRICE_CLASSES)]
    skill: Annotated[str, one_of(_("Handled with"), HANDLED_WITH)]
    speciality: Annotated[str, built(_("Speciality"), help=_("Shown beside the skill."))]
    scale: Annotated[
        int, code(SCALE, "2D", help=_("A person is 0D, a car 2D and a mother ship 12D."))
    ]
    structure: Annotated[int, code(PARTS[STRUCTURE], "2D", "1D")]
    manoeuvrability: Annotated[int, code(PARTS[MANOEUVRABILITY], "1D")]
    speed: Annotated[int, code(SPEED, "2D")]
    shields: Annotated[int, code(PARTS[SHIELDS], help=_("Added to the structure roll."))]
    crew_skill: Annotated[
        int, code(CREW_SKILL, "4D", "2D", _("For any post that no character holds."))
    ]
    wits: Annotated[int, code(OWN_WITS, help=_("With any, it carries on without a pilot."))]
    skills: Annotated[int, code(OWN_SKILL, help=_("Added to its own intelligence."))]
    drive: Annotated[
        str,
        one_of(
            _("Class"),
            DRIVES,
            ON_CLASS,
        ),
    ]
    shape: Annotated[Shape, one_of(looks.LABEL, SHAPES)]
    crew: Annotated[int, built(_("Crew needed"), default=1, least=1, most=MOST_PEOPLE)]
    spare_crew: Annotated[int, built(_("Optional crew"), most=MOST_PEOPLE)]
    robots: Annotated[int, built(_("Robots"), most=MOST_PEOPLE)]
    passengers: Annotated[int, built(PASSENGERS, most=MOST_PEOPLE)]
    cargo: Annotated[int, built(CARGO, most=MOST_KILOS)]
    carries: Annotated[str, built(_("Also carries"), help=_("Such as a shuttle."))]
    weapons: tuple[Weapon, ...]
    price: int
    cruise: Annotated[int, built(CRUISE, most=99_999, help=ON_CRUISE)] = 0
    endurance: Annotated[int, built(_("Endurance in hours"), most=999_999, help=ON_ENDURANCE)] = 0
    # The greatest `reach` aboard.
    reach: tuple[float, ...] = ()
    # The metres in the abstract unit of its ranges, or 0 if they are real lengths.
    unit: float = 0

    @cached_property
    def posts(self) -> tuple[str, ...]:
        """The helm, and then each gunner's."""
        return PILOT, *[each.post for each in self.weapons if each.post != PILOT]

    @property
    def systems(self) -> list[str]:
        fitted = [SHIELDS] * bool(self.shields) + [MIND] * bool(self.wits)
        return [*COMMON_SYSTEMS, *fitted, *[weapon.key for weapon in self.weapons]]

    @property
    def parts(self) -> list[str]:
        return [MANOEUVRABILITY, *self.systems]

    def weapon(self, key: str) -> Weapon:
        return next(each for each in self.weapons if each.key == key)

    def part_name(self, part: str) -> Param:
        return PARTS.get(part) or Term(self.weapon(part).name)
