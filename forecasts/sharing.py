import msgspec
from django.shortcuts import get_object_or_404

from campaigns.log.write import Operation, gm_operation
from campaigns.models import Job
from enclave import settlement
from enclave.models import Forecast
from forecasts.runs import ENCLAVE
from rules.core.text import Refusal, _, phrase
from rules.forecasts.enclave import Outlook

SHARES = phrase("forecast.shared", "{who} shares a forecast of {enclave}")
WITHDRAWS = phrase("forecast.withdrawn", "{who} takes the forecast down")


@gm_operation
def share(op: Operation, uid: str) -> None:
    enclave = settlement.working_on(op)
    job = get_object_or_404(Job.of(op.campaign), uid=uid, kind=ENCLAVE)
    if job.status != Job.Status.DONE or not job.request["public"]:
        raise Refusal(_("Only a finished forecast that uses no secret can be shared."))
    latest = next((each for each in enclave.harvests(2) if not each.step), None)
    figures = msgspec.convert(job.result["figures"], Outlook)
    forecast = Forecast(figures, latest.number if latest else 0, job.request["players"])
    op.update(enclave, forecast=forecast)
    op.tell(SHARES(who=op.who, enclave=enclave.named))


@gm_operation
def withdraw(op: Operation) -> None:
    op.update(settlement.working_on(op), forecast=None)
    if op.touched:
        op.tell(WITHDRAWS(who=op.who))
