"""The GM's hand on the buildings, overdue upkeep, and hits on the ship that houses them."""

from collections.abc import Iterable
from typing import Any

from campaigns import access
from campaigns.log.news import RENAMES, News
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models.base import new_uid
from enclave import settlement, windows
from enclave.models import Building, settlement_of
from rules.core.events import Event
from rules.core.text import Refusal, Term, phrase
from rules.enclave import state, works
from rules.enclave.pieces import BUILDING_EFFECTS, with_own
from rules.engine import edits
from rules.engine.fields import Value

BUILT = phrase("enclave.building.added", "{enclave} gains a building: {building}")
CHANGED = phrase("enclave.building.changed", "{who} changes a building: {building}")
BECOMES = {
    state.WORKING: phrase("enclave.marked.working", "{who} marks {subject} as working"),
    state.UNPAID: phrase("enclave.marked.unpaid", "{who} marks {subject} as needing upkeep"),
    state.DAMAGED: phrase("enclave.marked.damaged", "{who} marks {subject} as damaged"),
}
COSTS = phrase("enclave.building.costs", "{who} sets the cost of {subject} to {cost}")
RAZED = phrase("enclave.building.removed", "{enclave} loses a building: {building}")
SHAKEN = phrase("enclave.shaken", "The hit shakes {enclave}")


@gm_operation
def add(op: Operation, plan: str, name: str = "") -> str:
    enclave = settlement.working_on(op)
    now, chosen = settlement_of(enclave), enclave.library.plans.get(plan)
    if not chosen:
        raise Refusal(works.GONE(), "plan")
    if len(now.buildings) >= works.MOST_BUILDINGS:
        raise Refusal(works.NO_ROOM(most=works.MOST_BUILDINGS))
    building = state.Building(
        new_uid(), name or chosen.name, chosen.effects, cost=chosen.cost, plan=plan
    )
    event = Event(BUILT(enclave=enclave.named, building=building.term))
    settlement.store(op, enclave, now.with_building(building), event)
    return building.id


@gm_operation
def change(op: Operation, /, uid: str, effects: dict[str, Value], **changed: Any) -> None:
    enclave, building = settlement.working_on(op), access.fetch(op, Building, uid)
    after = building.effects | {key: int(value) for key, value in effects.items()}
    notes = edits.notes(with_own(BUILDING_EFFECTS, enclave.own), building.effects, after)
    before, name = Term(building.name), Term(changed.get("name", building.name))
    news = News(op, building, changed | {"effects": after}, subject=name)
    news.say("name", RENAMES, before=before)
    news.say("condition", BECOMES)
    news.say("cost", COSTS, cost=building.cost)
    news.covered("effects")
    news.rest(CHANGED(who=op.who, building=name), notes)


@gm_operation
def remove(op: Operation, uid: str) -> None:
    enclave, building = settlement.working_on(op), access.fetch(op, Building, uid)
    op.archive(building)
    op.tell(RAZED(enclave=enclave.named, building=Term(building.name)))


@operation
def pay_upkeep(op: Operation, uid: str) -> None:
    enclave = settlement.working_on(op)
    access.fetch(op, Building, uid)
    windows.do(op, enclave, enclave.unfinished(), op.member, works.Work(works.PAY, building=uid))


def shake(op: Operation, harmed: Iterable[str]) -> None:
    """`harmed` names a ship once for each move that damaged it."""
    enclave = settlement.find(op.campaign)
    for uid in harmed:
        if enclave and enclave.ship and enclave.ship.uid == uid:
            after, working = settlement_of(enclave).struck(op.dice)
            if working:
                settlement.store(op, enclave, after, Event(SHAKEN(enclave=enclave.named), working))
