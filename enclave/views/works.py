"""Rolls in a window, and orders left in advance."""

from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl

import msgspec
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.templatetags.starhold import percent
from campaigns.web.confirming import as_shown
from campaigns.web.responses import dialog, done, posted
from enclave import labour, orders, windows
from enclave.forms.play import RenovationForm, ReserveForm
from enclave.models import WINDOWS, Enclave, settlement_of
from enclave.settlement import enclave_of
from rules.core.text import Refusal
from rules.enclave.works import BUILD, GONE, Work, Worker, renovating


def posted_work(request: MemberRequest) -> Work:
    try:
        chosen = dict(parse_qsl(request.http.POST.get("choice", "")[:300]))
        work = msgspec.convert(chosen, Work, strict=False)
    except msgspec.ValidationError:
        raise Refusal(GONE()) from None
    if work.change or not "".join(chosen.values()).isprintable():
        raise Refusal(GONE())
    return work


def on_the_terms_shown(
    request: MemberRequest, enclave: Enclave, work: Work, worker: Worker, act: Callable[[], str]
) -> HttpResponse:
    try:
        job = labour.job(work, enclave, settlement_of(enclave), worker)
    except Refusal:
        # A pass has no terms. Anything else is a retry, or the service will say what is wrong.
        act()
    else:
        as_shown(request, labour.terms(work, job), act)
    return done(request)


@require_POST
@member_view
def roll(request: MemberRequest, window: str) -> HttpResponse:
    if window not in WINDOWS:
        raise Http404
    enclave, work = enclave_of(request.campaign), posted_work(request)
    worker = labour.worker(request.member, enclave.unfinished())
    act = partial(windows.roll, request.write, window, work, "more" in request.http.POST)
    return on_the_terms_shown(request, enclave, work, worker, act)


@require_POST
@member_view
def leave_order(request: MemberRequest, window: str) -> HttpResponse:
    enclave, work = enclave_of(request.campaign), posted_work(request)
    worker = orders.orderer(request.member, enclave.orders())
    act = partial(orders.leave, request.write, window, work)
    return on_the_terms_shown(request, enclave, work, worker, act)


@member_view
def renovate(request: MemberRequest) -> HttpResponse:
    enclave = enclave_of(request.campaign)
    form, harvest = RenovationForm(posted(request), enclave), enclave.unfinished()
    if is_open := bool(harvest and harvest.step == BUILD):
        worker, when = labour.worker(request.member, harvest), _("You roll now.")
    else:
        worker = orders.orderer(request.member, enclave.orders())
        when = _("The window to renovate is not open, so this waits as an order until it is.")
    odds = renovating(worker).odds()
    lead = _("It takes 2 resource dice. The change is recorded, and the GM says what it does.")
    chance = _("The chance of success is %(chance)s.") % {"chance": percent(odds)}
    return dialog(
        request,
        form,
        lambda: (windows.roll if is_open else orders.leave)(request.write, BUILD, form.work),
        title=_("Another renovation"),
        lead=f"{lead} {chance}\n{when}",
        verb=_("Renovate") if is_open else _("Leave the order"),
        figures=(is_open, odds),
    )


@require_POST
@member_view
def cancel_order(request: MemberRequest, uid: str) -> HttpResponse:
    orders.cancel(request.write, uid)
    return done(request)


@require_POST
@gm_view
def move_order(request: MemberRequest, uid: str) -> HttpResponse:
    orders.move_up(request.write, uid)
    return done(request)


@gm_view
def reserve(request: MemberRequest) -> HttpResponse:
    form = ReserveForm(posted(request), initial={"dice": enclave_of(request.campaign).reserved})
    return dialog(
        request,
        form,
        lambda: orders.reserve(request.write, **form.cleaned_data),
        title=_("Reserve dice for upkeep"),
        verb=_("Save"),
    )
