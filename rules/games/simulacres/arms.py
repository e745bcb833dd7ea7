"""What a weapon does, and the weapons that people carry."""

from msgspec import Struct

from rules.core.text import Text, _, shipped, signed
from rules.games.simulacres.effects import HUMAN


class Arm(Struct, frozen=True):
    name: str
    # The columns for life or shock points, and for breath.
    column: str
    stuns: str = ""
    scale: str = HUMAN
    # On the damage roll.
    bonus: int = 0
    # It passes through armour, and only a personal shield absorbs it.
    energy: bool = False
    melee: bool = False
    house: bool = False


ARMS = {
    "blaster": Arm(shipped("Blaster"), "H", energy=True, house=True),
    "laser-sabre": Arm(shipped("Laser sabre"), "J", energy=True, melee=True),
    "stunner": Arm(shipped("Stunner"), "A", "I", energy=True),
    "knife": Arm(shipped("Knife"), "D", melee=True, house=True),
    "rifle": Arm(shipped("Rifle"), "I", house=True),
    "bazooka": Arm(shipped("Bazooka"), "J", bonus=6, house=True),
}


def summary(arm: Arm) -> tuple[Text, ...]:
    parts = [_("[{column}] PV", column=arm.column)]
    if arm.stuns:
        parts.append(_("[{column}] PS", column=arm.stuns))
    if arm.bonus:
        parts.append(_("{amount} to the damage roll", amount=signed(arm.bonus)))
    if arm.energy:
        parts.append(_("energy"))
    if arm.house:
        parts.append(_("house figures"))
    return tuple(parts)
