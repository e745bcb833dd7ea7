"""The GM's controls over harvests, and each harvest's report."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.spans import PostponeForm
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.log import lines
from campaigns.panels import drawn_lines
from campaigns.responses import dialog, done, posted, posted_turn
from enclave import cards, harvests, raids, schedule, settlement
from enclave.forms.play import CardForm, RaidsForm
from enclave.forms.schedule import ScheduleForm
from enclave.models import Harvest, settlement_of
from enclave.settlement import enclave_of
from rules.enclave.state import NAMES

REPORT = "enclave/report.html"


@gm_view
def set_schedule(visit: Visit) -> HttpResponse:
    form = ScheduleForm(posted(visit), enclave_of(visit.campaign))
    return dialog(
        visit,
        form,
        lambda: schedule.set_to(visit.ticket, **form.cleaned_data),
        title=_("Harvest schedule"),
        lead=_("Each harvest runs by itself, whether or not anyone is watching."),
        verb=_("Save"),
    )


@gm_view
def postpone(visit: Visit) -> HttpResponse:
    form, harvest = PostponeForm(posted(visit)), enclave_of(visit.campaign).unfinished()
    return dialog(
        visit,
        form,
        lambda: schedule.postpone(visit.ticket, timedelta(**form.cleaned_data)),
        title=_("Extend the deadline") if harvest and harvest.deadline else _("Postpone"),
        lead=_("Later harvests keep their dates."),
        verb=_("Save"),
    )


@require_POST
@gm_view
def pause(visit: Visit) -> HttpResponse:
    schedule.pause(visit.ticket, "resume" not in visit.request.POST)
    return done(visit)


@require_POST
@gm_view
def run_now(visit: Visit) -> HttpResponse:
    harvests.run_now(visit.ticket, posted_turn(visit), "by_hand" in visit.request.POST)
    return done(visit)


@require_POST
@gm_view
def next_step(visit: Visit) -> HttpResponse:
    harvests.next_step(visit.ticket, posted_turn(visit), visit.request.POST.get("famine", ""))
    return done(visit)


@gm_view
def draw_card(visit: Visit) -> HttpResponse:
    form = CardForm(posted(visit), enclave_of(visit.campaign))
    return dialog(
        visit,
        form,
        lambda: cards.draw(visit.ticket, **form.cleaned_data),
        title=_("Choose a card"),
        verb=_("Play it"),
    )


@gm_view
def plan_raids(visit: Visit) -> HttpResponse:
    form = RaidsForm(posted(visit), enclave_of(visit.campaign))
    return dialog(
        visit,
        form,
        lambda: raids.plan(visit.ticket, **form.cleaned_data),
        title=_("Raids"),
        lead=_("Who comes, and what a raid costs when it is lost or unfought."),
        verb=_("Save"),
    )


@require_POST
@gm_view
def settle_raid(visit: Visit) -> HttpResponse:
    raids.settle(visit.ticket, raids.REPELLED if "repelled" in visit.request.POST else raids.LOST)
    return done(visit)


def account(look: Look[Harvest]) -> dict[str, Any]:
    harvest = look.subject
    ordered = list(harvest.report())
    after = harvest.after or settlement.totals(settlement_of(harvest.enclave))
    return {
        "harvest": harvest,
        "opening": ordered[0],
        "scores": [
            (name, harvest.before[key], after[key], after[key] - harvest.before[key])
            for key, name in NAMES.items()
        ],
        "lines": drawn_lines(
            look.campaign, filter(None, (lines.line(e, look.viewer) for e in ordered))
        ),
    }


@member_view
def report(visit: Visit, uid: str) -> HttpResponse:
    enclave_of(visit.campaign)
    harvest = access.fetch(visit, Harvest, uid)
    return live_page(visit, REPORT, [Panel(REPORT, account)], harvest, number=harvest.number)
