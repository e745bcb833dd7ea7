"""What the enclave offers to the rest of the game."""

from msgspec.structs import replace

from campaigns.log.write import Operation
from campaigns.models import Campaign
from enclave.models import settlement_of
from enclave.settlement import enclave_of, find


def of(campaign: Campaign) -> dict[str, int]:
    if not (enclave := find(campaign)):
        return {}
    settlement = settlement_of(enclave)
    return {
        "food": settlement.scores.food,
        "fuel": settlement.scores.fuel,
        "defence": settlement.defence,
        "workshop": settlement.from_buildings("workshop"),
        "medical-bay": settlement.from_buildings("medical_bay"),
    }


def draw(op: Operation, before: dict[str, int], after: dict[str, int]) -> None:
    enclave = enclave_of(op.campaign)
    left = {key: getattr(enclave.state, key) + after[key] - before[key] for key in ("food", "fuel")}
    op.update(enclave, state=replace(enclave.state, **left))
