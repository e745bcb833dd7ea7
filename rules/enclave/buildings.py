"""Buildings that a GM can start from: house content."""

from msgspec import Struct

from rules.enclave.state import NAMES
from rules.text import Text, _, shipped, signed

EFFECTS = ("food", "defence", "storage", "fuel", "dice")


class Plan(Struct, frozen=True):
    id: str
    name: str
    cost: int
    effects: dict[str, int]


PLANS = {
    plan.id: plan
    for plan in (
        Plan("greenhouse", shipped("Greenhouse"), 2, {"food": 2}),
        Plan("hydroponics", shipped("Hydroponics"), 3, {"food": 3}),
        Plan("protein-vats", shipped("Protein vats"), 5, {"food": 5}),
        Plan("barricades", shipped("Barricades"), 2, {"defence": 1}),
        Plan("turrets", shipped("Turrets"), 4, {"defence": 2}),
        Plan("command", shipped("Command"), 4, {"defence": 1, "dice": 1}),
        Plan("silo", shipped("Silo"), 2, {"storage": 2}),
        Plan("warehouse", shipped("Warehouse"), 4, {"storage": 4}),
        Plan("collectors", shipped("Collectors"), 2, {"fuel": 1}),
        Plan("refinery", shipped("Refinery"), 4, {"fuel": 2}),
        Plan("scrapyard", shipped("Scrapyard"), 3, {"dice": 2}),
        Plan("foundry", shipped("Foundry"), 5, {"dice": 3}),
    )
}


def described(effects: dict[str, int]) -> tuple[Text, ...]:
    return tuple(
        _("{amount} {score}", amount=signed(effects[key]), score=name)
        for key, name in NAMES.items()
        if effects.get(key)
    )
