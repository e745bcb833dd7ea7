"""The GM's controls over harvests and raids."""

from datetime import timedelta

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Visit, gm_view
from campaigns.confirming import as_shown
from campaigns.forms.spans import PostponeForm
from campaigns.responses import dialog, done, posted, posted_turn
from enclave import harvests, raids, schedule
from enclave.forms.play import RaidsForm
from enclave.forms.schedule import WAITS, ScheduleForm
from enclave.settlement import enclave_of


@gm_view
def set_schedule(visit: Visit) -> HttpResponse:
    form = ScheduleForm(posted(visit), enclave_of(visit.campaign))

    def save() -> str:
        if form.retimed:
            return schedule.set_to(visit.ticket, **form.cleaned_data)
        return schedule.set_waits(visit.ticket, **{name: form.cleaned_data[name] for name in WAITS})

    return dialog(
        visit,
        form,
        save,
        title=_("Harvest schedule"),
        lead=_("Each harvest runs by itself, whether or not anyone is watching."),
        verb=_("Save"),
    )


@gm_view
def postpone(visit: Visit) -> HttpResponse:
    form, harvest = PostponeForm(posted(visit)), enclave_of(visit.campaign).unfinished()
    waiting = (harvest.uid, harvest.step) if harvest and harvest.deadline else ()
    return dialog(
        visit,
        form,
        lambda: schedule.postpone(visit.ticket, timedelta(**form.cleaned_data)),
        title=_("Extend the deadline") if waiting else _("Postpone"),
        lead=_("Later harvests keep their dates."),
        verb=_("Save"),
        figures=waiting,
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
    answer = raids.REPELLED if "repelled" in visit.request.POST else raids.LOST
    as_shown(visit, enclave_of(visit.campaign).losses, lambda: raids.settle(visit.ticket, answer))
    return done(visit)


@require_POST
@gm_view
def prepare_raid(visit: Visit) -> HttpResponse:
    raids.prepare_again(visit.ticket)
    return done(visit)
