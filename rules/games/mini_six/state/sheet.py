"""A character's attributes, skills and wounds."""

from typing import Annotated

from msgspec import Struct

from rules.core.text import _, phrase
from rules.engine.fields import DiceCode, edited
from rules.games.mini_six.state.levels import WOUNDS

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
# The attribute that each skill adds its dice to.
BASES = dict.fromkeys(("piloting", "driving", "mecha", "gunnery"), "agility")
BASES |= {"navigation": "wit", "repair": "wit", "command": "charm"}
OUT_OF_IT = _("Someone who is incapacitated cannot work a post.")


def attribute(key: str) -> edited:
    return edited(ATTRIBUTES[key], DiceCode, least="1D")


def skill(key: str) -> edited:
    added = _("Added to {attribute}.", attribute=ATTRIBUTES[BASES[key]])
    return edited(SKILLS[key], DiceCode, help=added)


class Sheet(Struct, frozen=True):
    might: Annotated[str, attribute("might")] = "3D"
    agility: Annotated[str, attribute("agility")] = "3D"
    wit: Annotated[str, attribute("wit")] = "3D"
    charm: Annotated[str, attribute("charm")] = "3D"
    piloting: Annotated[str, skill("piloting")] = "1D"
    driving: Annotated[str, skill("driving")] = "1D"
    mecha: Annotated[str, skill("mecha")] = "1D"
    gunnery: Annotated[str, skill("gunnery")] = "1D"
    navigation: Annotated[str, skill("navigation")] = "1D"
    repair: Annotated[str, skill("repair")] = "1D"
    command: Annotated[str, skill("command")] = "1D"
    wounds: Annotated[
        str, edited(phrase("six.wounds", "Wounds")(), choices=tuple(WOUNDS.items()), help=OUT_OF_IT)
    ] = "sound"
    version: int = 1
