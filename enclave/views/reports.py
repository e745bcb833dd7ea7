"""Each harvest's report."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import MemberRequest, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.log import lines
from campaigns.log.story import drawn_lines
from campaigns.web.responses import page_number
from enclave.models import Enclave, Harvest, settlement_of
from enclave.settlement import enclave_of
from rules.core.text import Text
from rules.enclave import ledger
from rules.enclave.library import own_scores
from rules.enclave.state import OwnScore, described, names

REPORT, REPORTS = "enclave/report.html", "enclave/reports.html"
PAGE = 25


def kept(enclave: Enclave) -> tuple[OwnScore, ...]:
    """A report still shows a score that has since gone out of play."""
    return own_scores(enclave.edits, out_of_play_too=True)


def span(
    harvest: Harvest, after: dict[str, int], own: tuple[OwnScore, ...]
) -> tuple[dict[str, int], dict[str, int]]:
    """What it found and left. A score that was added while it ran counts from its start."""
    before = {each.id: each.start for each in own} | harvest.before
    return before, {key: after[key] for key in names(own) if key in after}


def figures(panel: PanelContext[Enclave], harvest: Harvest) -> dict[str, Any]:
    ordered, own = list(harvest.report()), kept(panel.subject)
    before, after = span(harvest, harvest.after or ledger.totals(settlement_of(panel.subject)), own)
    standing = (event for entry in ordered if not entry.undone_by for event in entry.events)
    return {
        "enclave": panel.subject,
        "harvest": harvest,
        "opening": ordered[0],
        "scores": [(names(own)[key], before[key], after[key]) for key in after],
        "meanwhile": described(ledger.unexplained(before, after, standing), own),
        "lines": drawn_lines(
            panel.campaign, filter(None, (lines.line(e, panel.viewer) for e in ordered))
        ),
    }


@member_view
def report(request: MemberRequest, uid: str) -> HttpResponse:
    """Its subject is the enclave, so that an open page outlives the undoing of its harvest."""
    enclave = enclave_of(request.campaign)
    found = get_object_or_404(Harvest.of(request.campaign), uid=uid)

    def account(panel: PanelContext[Enclave]) -> dict[str, Any]:
        return figures(panel, Harvest.of(panel.campaign).get(uid=uid))

    return live_page(request, REPORT, [Panel(REPORT, account)], enclave, number=found.number)


def outcome(harvest: Harvest, own: tuple[OwnScore, ...]) -> tuple[Text, ...]:
    before, after = span(harvest, harvest.after or harvest.before, own)
    return described({key: after[key] - before[key] for key in after}, own)


@member_view
def listing(request: MemberRequest) -> HttpResponse:
    number = page_number(request)

    def reports(panel: PanelContext[Enclave]) -> dict[str, Any]:
        found = panel.subject.harvests(number * PAGE + 1)[(number - 1) * PAGE :]
        return {
            "enclave": panel.subject,
            "harvests": [(each, outcome(each, kept(panel.subject))) for each in found[:PAGE]],
            "previous": number > 1 and f"page={number - 1}",
            "next": len(found) > PAGE and f"page={number + 1}",
        }

    return live_page(request, REPORTS, [Panel(REPORTS, reports)], enclave_of(request.campaign))
