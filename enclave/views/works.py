"""Rolls in a window, and orders left in advance."""

from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl

import msgspec
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Visit, gm_view, member_view
from campaigns.confirming import as_shown
from campaigns.responses import dialog, done, posted
from campaigns.templatetags.starhold import percent
from enclave import labour, orders, windows
from enclave.forms.play import RenovationForm, ReserveForm
from enclave.models import WINDOWS, Enclave, settlement_of
from enclave.settlement import enclave_of
from rules.core.text import Refusal
from rules.enclave.works import BUILD, GONE, Work, Worker, renovating


def posted_work(visit: Visit) -> Work:
    try:
        chosen = dict(parse_qsl(visit.request.POST.get("choice", "")[:300]))
        work = msgspec.convert(chosen, Work, strict=False)
    except msgspec.ValidationError:
        raise Refusal(GONE()) from None
    if work.change or not "".join(chosen.values()).isprintable():
        raise Refusal(GONE())
    return work


def on_the_terms_shown(
    visit: Visit, enclave: Enclave, work: Work, worker: Worker, act: Callable[[], str]
) -> HttpResponse:
    try:
        job = labour.job(work, enclave, settlement_of(enclave), worker)
    except Refusal:
        # A pass has no terms. Anything else is a retry, or the service will say what is wrong.
        act()
    else:
        as_shown(visit, labour.terms(work, job), act)
    return done(visit)


@require_POST
@member_view
def roll(visit: Visit, window: str) -> HttpResponse:
    if window not in WINDOWS:
        raise Http404
    enclave, work = enclave_of(visit.campaign), posted_work(visit)
    worker = labour.worker(visit.member, enclave.unfinished())
    act = partial(windows.roll, visit.ticket, window, work, "more" in visit.request.POST)
    return on_the_terms_shown(visit, enclave, work, worker, act)


@require_POST
@member_view
def leave_order(visit: Visit, window: str) -> HttpResponse:
    enclave, work = enclave_of(visit.campaign), posted_work(visit)
    worker = orders.orderer(visit.member, enclave.orders())
    act = partial(orders.leave, visit.ticket, window, work)
    return on_the_terms_shown(visit, enclave, work, worker, act)


@member_view
def renovate(visit: Visit) -> HttpResponse:
    enclave = enclave_of(visit.campaign)
    form, harvest = RenovationForm(posted(visit), enclave), enclave.unfinished()
    if is_open := bool(harvest and harvest.step == BUILD):
        worker, when = labour.worker(visit.member, harvest), _("You roll now.")
    else:
        worker = orders.orderer(visit.member, enclave.orders())
        when = _("The window to renovate is not open, so this waits as an order until it is.")
    odds = renovating(worker).odds()
    lead = _("It takes 2 resource dice. The change is recorded, and the GM says what it does.")
    chance = _("The chance of success is %(chance)s.") % {"chance": percent(odds)}
    return dialog(
        visit,
        form,
        lambda: (windows.roll if is_open else orders.leave)(visit.ticket, BUILD, form.work),
        title=_("Another renovation"),
        lead=f"{lead} {chance}\n{when}",
        verb=_("Renovate") if is_open else _("Leave the order"),
        figures=(is_open, odds),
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
