"""The enclave's scores and buildings."""

from typing import Any

from django.db.models import Max
from django.http import Http404
from django.utils.translation import gettext

from campaigns import access
from campaigns.log.write import Operation, as_json, gm_operation, operation
from campaigns.models import Campaign
from enclave.models import Building, Enclave, settlement_of
from rules import edits
from rules.enclave.buildings import PLANS
from rules.enclave.state import SCORE_FIELDS, UNPAID, WORKING, Scores, Settlement
from rules.fields import Value
from rules.text import Refusal, Term, _, phrase

MOST_BUILDINGS = 37

OVERRIDES = phrase("enclave.overridden", "{who} changes {enclave}")
FALLS = phrase("enclave.falls", "{enclave} has fallen. No more harvests will come.")
BUILT = phrase("enclave.building.added", "{enclave} gains a building: {building}")
REBUILT = phrase("enclave.building.changed", "{who} changes a building: {building}")
RAZED = phrase("enclave.building.removed", "{enclave} loses a building: {building}")
PAID = phrase("enclave.building.paid", "{who} pays the upkeep of {building}")


def found_if_wanted(op: Operation) -> None:
    asked = op.campaign.has_enclave and any(isinstance(row, Campaign) for row in op.touched)
    if asked and not Enclave.standing(op.campaign).exists():
        op.create(Enclave, name=gettext("The enclave"), state=as_json(Scores()))


def enclave_of(campaign: Campaign) -> Enclave:
    if not (campaign.has_enclave and (enclave := Enclave.standing(campaign).first())):
        raise Http404
    return enclave


def working_on(op: Operation) -> Enclave:
    enclave = enclave_of(op.campaign)
    op.entry.topic = enclave.uid
    op.lean_on({"enclave": enclave})
    return enclave


def store(op: Operation, enclave: Enclave, settlement: Settlement) -> None:
    was_standing = bool(enclave.state["population"])
    op.update(enclave, state=as_json(settlement.scores))
    conditions = {building.id: building.condition for building in settlement.buildings}
    for row in enclave.buildings():
        if row.condition != conditions[row.uid]:
            op.update(row, condition=conditions[row.uid])
    if settlement.fallen and was_standing:
        op.in_order(enclave, "harvest")
        op.update(enclave, next_harvest=None)
        if harvest := enclave.unfinished():
            op.update(harvest, step="", scores=enclave.state)
        op.tell(FALLS(enclave=enclave.name))


@gm_operation
def override(op: Operation, /, scores: dict[str, Value], **changed: Any) -> None:
    enclave = working_on(op)
    after = enclave.state | scores
    notes = edits.notes(SCORE_FIELDS, enclave.state, after)
    if notes or changed:
        if not enclave.state["population"]:
            op.in_order(enclave, "harvest")
        op.update(enclave, **changed)
        op.tell(OVERRIDES(who=op.who, enclave=enclave.name), *notes)
        store(op, enclave, Settlement(Scores(**after), settlement_of(enclave).buildings))


@gm_operation
def add_building(op: Operation, plan: str, name: str = "") -> None:
    enclave, chosen = working_on(op), PLANS[plan]
    if enclave.buildings().count() >= MOST_BUILDINGS:
        raise Refusal(_("An enclave has room for {most} buildings.", most=MOST_BUILDINGS))
    last = enclave.buildings().aggregate(last=Max("position"))["last"] or 0
    name = name or chosen.name
    op.create(
        Building, enclave=enclave, plan=plan, name=name, effects=chosen.effects, position=last + 1
    )
    op.tell(BUILT(enclave=enclave.name, building=Term(name)))


@gm_operation
def change_building(op: Operation, /, uid: str, effects: dict[str, Value], **changed: Any) -> None:
    working_on(op)
    building = access.fetch(op, Building, uid)
    op.update(building, effects=building.effects | effects, **changed)
    if op.touched:
        op.tell(REBUILT(who=op.who, building=Term(building.name)))


@gm_operation
def remove_building(op: Operation, uid: str) -> None:
    enclave, building = working_on(op), access.fetch(op, Building, uid)
    op.archive(building)
    op.tell(RAZED(enclave=enclave.name, building=Term(building.name)))


@operation
def pay_upkeep(op: Operation, uid: str) -> None:
    enclave, building = working_on(op), access.fetch(op, Building, uid)
    if building.condition != UNPAID:
        raise Refusal(_("That building is not waiting for upkeep."))
    if not enclave.state["dice"]:
        raise Refusal(_("Upkeep takes a resource die, and there is none."))
    paid, notes = settlement_of(enclave).changed(dice=-1)
    op.update(enclave, state=as_json(paid.scores))
    op.update(building, condition=WORKING)
    op.tell(PAID(who=op.who, building=Term(building.name)), *notes)
