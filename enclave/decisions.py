"""Whom the enclave waits for."""

from collections.abc import Iterator

from campaigns.decisions import HARVEST, TURN, PendingDecision
from campaigns.models import Campaign
from enclave import raids, settlement, windows
from enclave.models import Harvest, Outing
from rules.core.text import _
from rules.enclave.works import BUILD

FOR_THE_GM = {
    Harvest.Wait.RAID: _("Begin or settle the raid"),
    Harvest.Wait.FAMINE: _("Rule on the famine"),
    Harvest.Wait.FALL: _("The enclave would fall: rule on it"),
}


def pending(campaign: Campaign, live_too: bool) -> Iterator[PendingDecision]:
    if not (enclave := settlement.find(campaign)):
        return
    address = enclave.get_absolute_url()
    for outing in Outing.all_in(campaign, stage=Outing.Stage.PLAYED):
        text = _("Play out {event} and enter its reward", event=outing.details.term)
        yield PendingDecision(None, TURN, outing.uid, text, address)
    if not (harvest := enclave.unfinished()):
        return
    key, deadline = f"{harvest.uid}:{harvest.step}", None if harvest.held else harvest.deadline
    text = _("Build, renovate or pass") if harvest.step == BUILD else _("Rebuild or pass")
    for member in windows.awaited(enclave, harvest) if harvest.waiting else ():
        yield PendingDecision(member.pk, HARVEST, key, text, address, deadline, live=harvest.held)
    if harvest.waiting in FOR_THE_GM and not raids.under_way(harvest):
        text = FOR_THE_GM[Harvest.Wait(harvest.waiting)]
        yield PendingDecision(None, HARVEST, f"{key}:{harvest.waiting}", text, address, deadline)
    elif harvest.held:
        yield PendingDecision(
            None, HARVEST, key, _("The harvest moves at your word"), address, live=True
        )
