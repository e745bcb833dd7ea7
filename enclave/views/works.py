"""Rolls in a window, and orders left in advance."""

from urllib.parse import parse_qsl

import msgspec
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Visit, gm_view, member_view
from campaigns.responses import dialog, done, posted
from enclave import orders, windows
from enclave.forms.play import RenovationForm, ReserveForm
from enclave.models import WINDOWS
from enclave.settlement import enclave_of
from rules.enclave.works import BUILD, GONE, Work
from rules.text import Refusal


def posted_work(visit: Visit) -> Work:
    try:
        chosen = dict(parse_qsl(visit.request.POST.get("choice", "")[:300]))
        work = msgspec.convert(chosen, Work, strict=False)
    except msgspec.ValidationError:
        raise Refusal(GONE()) from None
    if work.change or not "".join(chosen.values()).isprintable():
        raise Refusal(GONE())
    return work


@require_POST
@member_view
def roll(visit: Visit, window: str) -> HttpResponse:
    if window not in WINDOWS:
        raise Http404
    windows.roll(visit.ticket, window, posted_work(visit), "more" in visit.request.POST)
    return done(visit)


@require_POST
@member_view
def leave_order(visit: Visit, window: str) -> HttpResponse:
    orders.leave(visit.ticket, window, posted_work(visit))
    return done(visit)


@member_view
def renovate(visit: Visit) -> HttpResponse:
    enclave = enclave_of(visit.campaign)
    form, harvest = RenovationForm(posted(visit), enclave), enclave.unfinished()
    is_open = bool(harvest and harvest.step == BUILD)
    return dialog(
        visit,
        form,
        lambda: (windows.roll if is_open else orders.leave)(visit.ticket, BUILD, form.work),
        title=_("Another renovation"),
        lead=_("It takes 2 resource dice. The change is recorded, and the GM says what it does."),
        verb=_("Renovate") if is_open else _("Leave the order"),
    )


@require_POST
@member_view
def cancel_order(visit: Visit, uid: str) -> HttpResponse:
    orders.cancel(visit.ticket, uid)
    return done(visit)


@require_POST
@gm_view
def move_order(visit: Visit, uid: str) -> HttpResponse:
    orders.move_up(visit.ticket, uid)
    return done(visit)


@gm_view
def reserve(visit: Visit) -> HttpResponse:
    form = ReserveForm(posted(visit), initial={"dice": enclave_of(visit.campaign).reserved})
    return dialog(
        visit,
        form,
        lambda: orders.reserve(visit.ticket, **form.cleaned_data),
        title=_("Reserve dice for upkeep"),
        verb=_("Save"),
    )
