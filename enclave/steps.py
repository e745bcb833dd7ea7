"""One step of a harvest, and whatever the next one must wait for."""

from django.utils import timezone
from msgspec.structs import replace

from campaigns.log.write import Operation
from enclave import cards, orders, raids, settlement, windows
from enclave.models import WINDOWS, Enclave, Harvest, settlement_of
from rules.core.text import phrase
from rules.enclave import harvest as rules
from rules.enclave import ledger
from rules.enclave.works import BUILD, PAY, REBUILD, RENOVATE

Wait = Harvest.Wait
OPENS = {
    BUILD: phrase("harvest.window.build", "The players may build and renovate"),
    REBUILD: phrase("harvest.window.rebuild", "The players may rebuild"),
}
CLOSES = {
    BUILD: phrase("harvest.closed.build", "Building is over"),
    RENOVATE: phrase("harvest.closed.renovate", "Renovating is over"),
    REBUILD: phrase("harvest.closed.rebuild", "Rebuilding is over"),
}
NO_CARD = phrase("harvest.no_card", "The deck is empty, so no card is drawn")
HUNGER = phrase("harvest.hunger", "Food will fall short. The GM decides what that costs.")
ENDS = phrase("harvest.ends", "Harvest {number} is over")
ORDERED = {BUILD: (PAY, BUILD), RENOVATE: (RENOVATE,), REBUILD: (REBUILD,)}


def carry_out(op: Operation, enclave: Enclave, harvest: Harvest) -> bool:
    """False if the step is not over: a raid has opened."""
    step, options = harvest.step, enclave.options
    if step == "event":
        cards.play(op, enclave, enclave.next_card)
        op.update(enclave, next_card="")
        if not op.events:
            op.tell(NO_CARD())
    elif step in ORDERED:
        orders.run(op, enclave, harvest, ORDERED[step])
        op.tell(CLOSES[step]())
    elif step == "resist" and harvest.raid:
        raids.conclude(op, enclave, harvest)
    elif step == "resist":
        after, event, raided = rules.resist(settlement_of(enclave), options, op.dice)
        settlement.store(op, enclave, after, event)
        return not (raided and raids.break_in(op, enclave, harvest))
    else:
        options = replace(options, famine=harvest.answer or options.famine)
        after, event = rules.AUTOMATIC[step](settlement_of(enclave), options, op.dice)
        settlement.store(op, enclave, after, event)
    return True


def wait_if_needed(op: Operation, enclave: Enclave, harvest: Harvest) -> None:
    step, patience = harvest.step, enclave.patience(harvest.step)
    if not (patience or harvest.held):
        return
    if step in WINDOWS and windows.awaited(enclave, harvest):
        op.update(harvest, waiting=Wait.ORDERS, deadline=timezone.now() + patience)
        op.tell(OPENS[step]())
    asks = step == "food" and enclave.options.famine == "gm"
    if asks and rules.shortfall(settlement_of(enclave)):
        op.update(harvest, waiting=Wait.FAMINE, deadline=timezone.now() + patience)
        op.tell(HUNGER())


def run(op: Operation, enclave: Enclave, harvest: Harvest) -> None:
    op.entry.topic = enclave.uid
    settlement.in_report(op, harvest)
    op.advance(enclave, "turn")
    if not carry_out(op, enclave, harvest) or not enclave.state.population:
        return
    following = rules.step_after(harvest.step)
    op.update(harvest, step=following, waiting="", deadline=None, answer="")
    if following:
        wait_if_needed(op, enclave, harvest)
    else:
        op.update(harvest, held=False, after=ledger.totals(settlement_of(enclave)))
        op.tell(ENDS(number=harvest.number))
