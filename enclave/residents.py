"""The people with names. None of them dies without the GM's word."""

from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns import access
from campaigns.log.write import Operation, gm_operation, operation
from enclave import settlement
from enclave.models import Building, Enclave, Resident
from rules.core.events import GM
from rules.core.text import Refusal, _, phrase
from rules.enclave.state import DAMAGED

MOST_RESIDENTS = 300
ARRIVES = phrase("resident.added", "{name} is now known in {enclave}")
CHANGED = phrase("resident.changed", "{who} changes what is known of {name}")
DIES = phrase("resident.dies", "{name} has died")
REMOVED = phrase("resident.removed", "{who} takes {name} off the list of residents")
NOBODY_DIED = phrase("resident.nobody_died", "Nobody named was among those lost")
NOBODY_NEW = phrase("resident.nobody_new", "The newcomers stay in the background")


def checked(op: Operation, values: dict[str, Any]) -> dict[str, Any]:
    if not op.member.is_gm and (values.get("rank") == Resident.Rank.CAST or "alive" in values):
        raise PermissionDenied
    if "building" in values:
        uid = values["building"]
        return values | {"building": access.fetch(op, Building, uid) if uid else None}
    return values


@operation
def add(op: Operation, /, **values: Any) -> str:
    enclave = settlement.working_on(op)
    if Resident.standing(op.campaign).count() >= MOST_RESIDENTS:
        raise Refusal(_("An enclave names at most {most} residents.", most=MOST_RESIDENTS))
    resident = op.create(Resident, enclave=enclave, **checked(op, values))
    if op.member.is_gm:
        op.update(enclave, grown=False)
    op.tell(ARRIVES(name=resident.named, enclave=enclave.named))
    return resident.uid


@operation
def change(op: Operation, /, uid: str, **changed: Any) -> None:
    enclave, resident = settlement.working_on(op), access.editable(op, Resident, uid)
    dies = resident.alive and changed.get("alive") is False
    op.update(resident, **checked(op, changed))
    if dies:
        op.update(enclave, bereaved=False)
        op.tell(DIES(name=resident.named))
    elif op.touched:
        op.tell(CHANGED(who=op.who, name=resident.named))


@gm_operation
def remove(op: Operation, uid: str) -> None:
    settlement.working_on(op)
    op.archive(resident := access.fetch(op, Resident, uid))
    op.tell(REMOVED(who=op.who, name=resident.named))


@gm_operation
def dismiss(op: Operation, death: bool) -> None:
    """The GM turns down the offer of a death, or of a newcomer."""
    op.update(settlement.working_on(op), **{"bereaved" if death else "grown": False})
    if op.touched:
        op.tell(NOBODY_DIED() if death else NOBODY_NEW(), audience=GM)


def at_risk(enclave: Enclave, residents: list[Resident]) -> Resident | None:
    """Someone from a damaged building if there is one, and the cast last."""
    living = [each for each in residents if each.alive]
    struck = [each for each in living if each.building and each.building.condition == DAMAGED]
    exposed = struck or [each for each in living if each.rank != Resident.Rank.CAST] or living
    return exposed[enclave.state.population % len(exposed)] if exposed else None
