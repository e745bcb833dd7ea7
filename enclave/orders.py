"""Rolls left in advance. They run in the GM's order when their window closes."""

from collections.abc import Collection, Iterable

from campaigns import access
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Member
from enclave import labour, settlement, windows
from enclave.models import WINDOWS, Enclave, Harvest, WorkOrder, settlement_of
from rules.core.events import Note
from rules.core.text import Refusal, Text, _, phrase
from rules.enclave.works import GONE, PASS, Work, Worker

MOST_EACH = 10
PASSING = phrase("orders.pass", "Pass")
LEAVES = phrase("orders.left", "{who} leaves an order. {work}")
WITHDRAWS = phrase("orders.withdrawn", "{who} withdraws an order. {work}")
VETOES = phrase("orders.vetoed", "{who} vetoes an order from {member}. {work}")
MOVES_UP = phrase("orders.moved", "{who} moves up an order from {member}. {work}")
SKIPPED = phrase("orders.skipped", "An order from {member} is skipped. {work}")
LAPSED = phrase("orders.lapsed", "Work that can no longer be done")
RESERVES = phrase("orders.reserved", "Resource dice reserved for upkeep: {dice}")


def orderer(member: Member, waiting: Iterable[WorkOrder]) -> Worker:
    """An order that they leave now comes after their others."""
    own = [each.details.kind for each in waiting if each.member_id == member.pk]
    return Worker(member.uid, member.named, own)


def label(enclave: Enclave, order: WorkOrder) -> Text:
    if order.details.kind == PASS:
        return PASSING()
    worker = labour.worker(order.member, None)
    try:
        return labour.job(order.details, enclave, settlement_of(enclave), worker).label
    except Refusal:
        return LAPSED()


@operation
def leave(op: Operation, window: str, work: Work) -> None:
    enclave = settlement.working_on(op)
    if window not in WINDOWS or (work.kind != PASS and windows.window_of(work) != window):
        raise Refusal(GONE())
    own = [each for each in enclave.orders() if each.member == op.member]
    if len(own) >= MOST_EACH:
        raise Refusal(_("You have {most} orders waiting already.", most=MOST_EACH))
    if work.kind != PASS:
        labour.job(work, enclave, settlement_of(enclave), labour.worker(op.member, None))
    for order in own:
        if order.window == window and order.details.kind == PASS:
            op.archive(order)
    last = max((each.position for each in enclave.orders()), default=0)
    values = {"member": op.member, "window": window, "details": work}
    order = op.create(WorkOrder, enclave=enclave, position=last + 1, **values)
    op.tell(LEAVES(who=op.who, work=label(enclave, order)))
    windows.close_if_answered(op, enclave)


@operation
def cancel(op: Operation, uid: str) -> None:
    enclave, order = settlement.working_on(op), access.editable(op, WorkOrder, uid)
    op.archive(order)
    wording = WITHDRAWS if order.member == op.member else VETOES
    op.tell(wording(who=op.who, member=order.member.named, work=label(enclave, order)))


@gm_operation
def move_up(op: Operation, uid: str) -> None:
    enclave, order = settlement.working_on(op), access.fetch(op, WorkOrder, uid)
    queue = [each for each in enclave.orders() if each.window == order.window]
    for ahead in [each for each in queue if each.position < order.position][-1:]:
        own, theirs = order.position, ahead.position
        op.update(order, position=theirs)
        op.update(ahead, position=own)
        op.tell(MOVES_UP(who=op.who, member=order.member.named, work=label(enclave, order)))


@gm_operation
def reserve(op: Operation, dice: int) -> None:
    op.update(settlement.working_on(op), reserved=dice)
    if op.touched:
        op.tell(RESERVES(dice=dice))


def run(op: Operation, enclave: Enclave, harvest: Harvest, kinds: Collection[str]) -> None:
    for order in enclave.orders():
        if order.details.kind == PASS and order.window == harvest.step:
            op.archive(order)
        elif order.details.kind in kinds:
            op.archive(order)
            try:
                windows.do(op, enclave, harvest, order.member, order.details)
            except Refusal as refusal:
                skipped = SKIPPED(member=order.member.named, work=label(enclave, order))
                op.tell(skipped, Note(refusal.reason))
