from campaigns.log.write import Operation, gm_operation
from rules.core.events import Note
from rules.core.text import Refusal, _, phrase

PAYS_IN = phrase("treasury.in", "The treasury gains {amount} credits")
PAYS_OUT = phrase("treasury.out", "The treasury pays {amount} credits")
REASON = phrase("treasury.reason", "{reason}")


@gm_operation
def adjust(op: Operation, amount: int, reason: str) -> None:
    if not amount:
        raise Refusal(_("Give an amount other than 0."), "amount")
    try:
        op.credit(amount, REASON(reason=reason))
    except Refusal as refusal:
        raise Refusal(refusal.reason, "amount") from None
    wording = PAYS_IN if amount > 0 else PAYS_OUT
    op.tell(wording(amount=abs(amount)), Note(REASON(reason=reason)))
