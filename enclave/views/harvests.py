"""The GM's controls over harvests and raids."""

from datetime import timedelta

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import MemberRequest, gm_view
from campaigns.web.confirming import as_shown
from campaigns.web.forms.spans import PostponeForm
from campaigns.web.responses import dialog, done, posted, posted_turn
from enclave import harvests, raids, schedule
from enclave.forms.play import RaidsForm
from enclave.forms.schedule import WAITS, ScheduleForm
from enclave.settlement import enclave_of


@gm_view
def set_schedule(request: MemberRequest) -> HttpResponse:
    form = ScheduleForm(posted(request), enclave_of(request.campaign))

    def save() -> str:
        if form.retimed:
            return schedule.set_to(request.write, **form.cleaned_data)
        return schedule.set_waits(
            request.write, **{name: form.cleaned_data[name] for name in WAITS}
        )

    return dialog(
        request,
        form,
        save,
        title=_("Harvest schedule"),
        lead=_("Each harvest runs by itself, whether or not anyone is watching."),
        verb=_("Save"),
    )


@gm_view
def postpone(request: MemberRequest) -> HttpResponse:
    form, harvest = PostponeForm(posted(request)), enclave_of(request.campaign).unfinished()
    waiting = (harvest.uid, harvest.step) if harvest and harvest.deadline else ()
    return dialog(
        request,
        form,
        lambda: schedule.postpone(request.write, timedelta(**form.cleaned_data)),
        title=_("Extend the deadline") if waiting else _("Postpone"),
        lead=_("Later harvests keep their dates."),
        verb=_("Save"),
        figures=waiting,
    )


@require_POST
@gm_view
def pause(request: MemberRequest) -> HttpResponse:
    schedule.pause(request.write, "resume" not in request.http.POST)
    return done(request)


@require_POST
@gm_view
def run_now(request: MemberRequest) -> HttpResponse:
    harvests.run_now(request.write, posted_turn(request), "by_hand" in request.http.POST)
    return done(request)


@require_POST
@gm_view
def next_step(request: MemberRequest) -> HttpResponse:
    harvests.next_step(request.write, posted_turn(request), request.http.POST.get("famine", ""))
    return done(request)


@gm_view
def plan_raids(request: MemberRequest) -> HttpResponse:
    form = RaidsForm(posted(request), enclave_of(request.campaign))
    return dialog(
        request,
        form,
        lambda: raids.plan(request.write, **form.cleaned_data),
        title=_("Raids"),
        lead=_("Who comes, and what a raid costs when it is lost or unfought."),
        verb=_("Save"),
    )


@require_POST
@gm_view
def settle_raid(request: MemberRequest) -> HttpResponse:
    answer = raids.REPELLED if "repelled" in request.http.POST else raids.LOST
    as_shown(
        request, enclave_of(request.campaign).losses, lambda: raids.settle(request.write, answer)
    )
    return done(request)


@require_POST
@gm_view
def prepare_raid(request: MemberRequest) -> HttpResponse:
    raids.prepare_again(request.write)
    return done(request)
