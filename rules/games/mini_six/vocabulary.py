"""The game's names for things, which the log stores too."""

from rules.core.text import Param, Term, phrase
from rules.dice.codes import code_of
from rules.games.mini_six.blueprint import Blueprint
from rules.games.mini_six.state import CONDITIONS

ATTRIBUTES = {
    "might": phrase("six.might", "Might")(),
    "agility": phrase("six.agility", "Agility")(),
    "wit": phrase("six.wit", "Wit")(),
    "charm": phrase("six.charm", "Charm")(),
}
SKILLS = {
    "piloting": phrase("six.piloting", "Piloting")(),
    "driving": phrase("six.driving", "Driving")(),
    "mecha": phrase("six.mecha", "Mecha")(),
    "gunnery": phrase("six.gunnery", "Gunnery")(),
    "navigation": phrase("six.navigation", "Navigation")(),
    "repair": phrase("six.repair", "Repair")(),
    "command": phrase("six.command", "Command")(),
}
PARTS = {
    "manoeuvrability": phrase("six.part.manoeuvrability", "Manoeuvrability")(),
    "structure": phrase("six.part.structure", "Structure")(),
    "propulsion": phrase("six.part.propulsion", "Propulsion")(),
    "steering": phrase("six.part.steering", "Steering")(),
    "sensors": phrase("six.part.sensors", "Sensors")(),
    "comms": phrase("six.part.comms", "Comms")(),
    "armour": phrase("six.part.armour", "Armour")(),
    "shields": phrase("six.part.shields", "Shields")(),
    "mind": phrase("six.part.mind", "Autopilot")(),
}
SPEED = phrase("six.speed", "Speed")()
LEVEL_NAMES = (
    phrase("six.level.sound", "Sound")(),
    phrase("six.level.wounded", "Wounded −1D")(),
    phrase("six.level.severely_wounded", "Severely wounded −2D")(),
    phrase("six.level.incapacitated", "Incapacitated −3D")(),
    phrase("six.level.stopped", "Stopped")(),
    phrase("six.level.destroyed", "Destroyed")(),
)
WOUNDS = dict(zip(CONDITIONS, LEVEL_NAMES[:3], strict=False)) | {
    "incapacitated": phrase("six.wounds.incapacitated", "Incapacitated")(),
    "mortally-wounded": phrase("six.wounds.mortally_wounded", "Mortally wounded")(),
}
RANGES = (
    phrase("six.range.point_blank", "Point blank")(),
    phrase("six.range.short", "Short")(),
    phrase("six.range.medium", "Medium")(),
    phrase("six.range.long", "Long")(),
    phrase("six.range.clear", "Clear")(),
)

# Where the dice of a pool come from.
ORIGINS = {
    **ATTRIBUTES,
    **SKILLS,
    **PARTS,
    "speed": SPEED,
    "crew": phrase("six.origin.crew", "Crew")(),
    "weapon": phrase("six.origin.weapon", "Weapon")(),
    "salvo": phrase("six.origin.salvo", "Salvo")(),
    "class": phrase("six.origin.class", "Class")(),
    "smaller": phrase("six.origin.smaller", "Smaller scale")(),
    "larger": phrase("six.origin.larger", "Larger scale")(),
    "actions": phrase("six.origin.actions", "Extra actions")(),
    "damage": phrase("six.origin.damage", "Damage taken")(),
    "wounds": phrase("six.origin.wounds", "Wounds")(),
    "short-handed": phrase("six.origin.short_handed", "Short-handed")(),
    "floor": phrase("six.origin.floor", "Never below 1D")(),
    "gm": phrase("six.origin.gm", "From the GM")(),
}


def part_name(blueprint: Blueprint, part: str) -> Param:
    return PARTS.get(part) or next(Term(w.name) for w in blueprint.weapons if w.key == part)


def bonus(pips: int) -> str:
    return code_of(pips) if pips < 0 else f"+{code_of(pips)}"
