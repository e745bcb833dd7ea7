"""An enclave as it stands after harvests that were played elsewhere."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import asdict

from campaigns import access
from campaigns.log.write import Operation, gm_operation
from campaigns.models.base import new_uid
from enclave import residents, settlement
from enclave.models import Building, Enclave, Harvest, settlement_of
from rules.core.events import Note
from rules.core.text import Refusal, Term, _, counted, phrase
from rules.enclave import ledger, state, works
from rules.engine import edits
from rules.engine.fields import Field, Number, Value, checked
from ships.models import Ship

MOST_HARVESTS = 9999
ENTERED = counted(
    "enclave.entered",
    "{who} enters {enclave} as it stands after {count} harvest",
    "{who} enters {enclave} as it stands after {count} harvests",
)
STANDS = phrase("enclave.entered.building", "{building}: {condition}")
CONDITIONS = {
    state.WORKING: phrase("enclave.entered.working", "working")(),
    state.UNPAID: phrase("enclave.entered.unpaid", "needs upkeep")(),
    state.DAMAGED: phrase("enclave.entered.damaged", "damaged")(),
    state.UNFINISHED: phrase("enclave.entered.unfinished", "unfinished")(),
}
GONE = phrase("enclave.entered.gone", "gone")()
HELD = phrase("enclave.held", "Raids resisted since the threat rose")()
FIGURES: tuple[Field, ...] = (
    *(
        Number(each.key, each.label, least=1) if each.key == "population" else each
        for each in state.SCORE_FIELDS
    ),
    Number("held", HELD, most=2),
)


def figures_of(now: state.Settlement) -> tuple[tuple[Field, ...], dict[str, Any]]:
    """The fields to fill in, and what they hold."""
    return (*FIGURES, *(each.field for each in now.own)), asdict(now.scores) | now.values


def recorded(enclave: Enclave) -> int:
    latest = enclave.latest_harvest()
    return latest.number if latest else 0


def put_up(
    op: Operation, enclave: Enclave, standing: Mapping[str, str], new: Iterable[state.Building]
) -> list[Note]:
    """`standing` gives the condition of those that it has, by uid. One with none is gone."""
    notes = []
    for uid, condition in standing.items():
        if (row := Building.find(op.campaign, uid)) and condition != row.condition:
            op.update(row, **{"condition": condition} if condition else {"archived": True})
            said = CONDITIONS.get(condition, GONE)
            notes.append(Note(STANDS(building=Term(row.name), condition=said)))
    now = settlement_of(enclave)
    for each in new:
        now = now.with_building(each, id=new_uid())
        notes.append(Note(STANDS(building=each.term, condition=CONDITIONS[each.condition])))
    if len(now.buildings) > works.MOST_BUILDINGS:
        raise Refusal(works.NO_ROOM(most=works.MOST_BUILDINGS))
    settlement.store_buildings(op, enclave, now)
    return notes


def record(op: Operation, enclave: Enclave, number: int) -> None:
    """The last harvest stands for them all, so that periods, reports and undo count on from it."""
    totals = ledger.totals(settlement_of(enclave))
    values = {"number": number, "step": "", "before": totals, "after": totals}
    settlement.in_report(op, op.create(Harvest, enclave=enclave, **values))
    op.update(enclave, card=None, story=None)
    op.advance(enclave, "turn")


@gm_operation
def enter(
    op: Operation,
    harvests: int,
    scores: dict[str, Value],
    standing: Mapping[str, str],
    new: Iterable[state.Building] = (),
    people: Iterable[tuple[str, str]] = (),
    name: str = "",
    ship: str = "",
) -> None:
    """`people` are names with their posts. A campaign with no enclave gains one."""
    op.update(op.campaign, has_enclave=True)
    settlement.found_if_wanted(op)
    enclave = settlement.working_on(op)
    if enclave.unfinished():
        raise Refusal(_("The last harvest is not finished."))
    if harvests < (last := recorded(enclave)):
        raise Refusal(
            _("Harvest {number} is on record. To go back before it, undo it.", number=last),
            "harvests",
        )
    now = settlement_of(enclave)
    fields, before = figures_of(now)
    figures = checked(fields, scores)
    notes = edits.notes(fields, before, before | figures)
    housing = access.fetch(op, Ship, ship) if ship else None
    if housing != enclave.ship:
        notes.append(settlement.housed(housing))
    op.update(enclave, name=name or enclave.name, ship=housing)
    op.update(enclave, state=now.with_values(figures).scores)
    notes += put_up(op, enclave, standing, new)
    if harvests > last:
        record(op, enclave, harvests)
    op.tell(ENTERED(who=op.who, enclave=enclave.named, count=harvests), *notes)
    for person, post in people:
        try:
            residents.take_in(op, enclave, person, post=post)
        except Refusal as refusal:
            raise Refusal(refusal.reason, "people") from None
    if not op.touched:
        op.events.clear()
