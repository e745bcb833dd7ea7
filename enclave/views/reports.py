"""Each harvest's report."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import Visit, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.log import lines
from campaigns.panels import drawn_lines
from enclave.models import Enclave, Harvest, settlement_of
from enclave.settlement import enclave_of
from rules.enclave import ledger
from rules.enclave.state import NAMES, described

REPORT = "enclave/report.html"


def figures(look: Look[Enclave], harvest: Harvest) -> dict[str, Any]:
    ordered, before = list(harvest.report()), harvest.before
    after = harvest.after or ledger.totals(settlement_of(look.subject))
    standing = (event for entry in ordered if not entry.undone_by for event in entry.story)
    return {
        "enclave": look.subject,
        "harvest": harvest,
        "opening": ordered[0],
        "scores": [(name, before[key], after[key]) for key, name in NAMES.items()],
        "meanwhile": described(ledger.unexplained(before, after, standing)),
        "lines": drawn_lines(
            look.campaign, filter(None, (lines.line(e, look.viewer) for e in ordered))
        ),
    }


@member_view
def report(visit: Visit, uid: str) -> HttpResponse:
    """Its subject is the enclave, so that an open page outlives the undoing of its harvest."""
    enclave = enclave_of(visit.campaign)
    found = get_object_or_404(Harvest.of(visit.campaign), uid=uid)

    def account(look: Look[Enclave]) -> dict[str, Any]:
        return figures(look, Harvest.of(look.campaign).get(uid=uid))

    return live_page(visit, REPORT, [Panel(REPORT, account)], enclave, number=found.number)
