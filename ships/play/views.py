from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.log.lines import shown_event
from campaigns.models import Character
from campaigns.web import confirming
from campaigns.web.responses import dialog, done, posted
from rules.core.viewer import ALL_SEEING
from rules.engine.actions import Offer
from rules.engine.fields import Values
from ships.play import actions, bequests, clock, panels
from ships.play.forms import BequestForm, DateForm, OfferForm, TimeForm


def offering(request: MemberRequest, offer: Offer, do: Callable[[Values], str]) -> HttpResponse:
    """One tap, or a form if the offer has fields or a warning."""
    if not offer.asks_first and request.http.method == "POST":
        confirming.as_shown(request, offer.figures, lambda: do({}))
        return done(request)
    form, verb = (
        OfferForm(posted(request), offer),
        _("Confirm") if offer.initial is None else _("Save"),
    )
    return dialog(
        request,
        form,
        lambda: do(form.taken()),
        title=words.plain(offer.label),
        lead=words.plain(offer.detail),
        figures=offer.figures or None,
        warning=words.plain(offer.warning or ""),
        verb=_("Ask the GM") if offer.takes_time and not request.member.is_gm else verb,
        then=lambda ship: ship and reverse("ship", args=[request.campaign.slug, ship]),
    )


@member_view
def action(request: MemberRequest, ruleset: str, subject: str, key: str) -> HttpResponse:
    if request.repeated:
        return done(request)
    found = actions.find(request, ruleset, subject, key)[1]
    return offering(
        request, found, lambda values: actions.do(request.write, ruleset, subject, key, values)
    )


@gm_view
def library(request: MemberRequest) -> HttpResponse:
    return live_page(request, "ships/play/library.html", [panels.PACKS])


def foreseen(request: MemberRequest, hours: int) -> dict[str, object]:
    events = clock.preview(request.campaign, hours) if hours else []
    return {"sentences": [shown_event(each, ALL_SEEING) for each in events]}


@gm_view
def pass_time(request: MemberRequest) -> HttpResponse:
    if "days" in request.http.GET:
        asked = TimeForm(request.http.GET)
        context = {"line": foreseen(request, asked.total if asked.is_valid() else 0)}
        return render(request.http, "ships/play/time.html#preview", context)
    form = TimeForm(posted(request))
    return dialog(
        request,
        form,
        lambda: clock.advance(request.write, form.total),
        title=_("Time passes"),
        verb=_("Move the clock"),
        template="ships/play/time.html",
        line=None if form.is_bound else foreseen(request, 24),
    )


@gm_view
def set_clock(request: MemberRequest) -> HttpResponse:
    form = DateForm(posted(request), request.campaign)
    return dialog(
        request,
        form,
        lambda: clock.set_to(request.write, form.moment),
        title=_("Set the date"),
        lead=_(
            "No time passes: nobody heals and no harvest falls due. "
            "Repairs, countdowns and the next harvest stay as far off as they are now."
        ),
        verb=_("Set the date"),
    )


@member_view
def hand_on(request: MemberRequest, uid: str) -> HttpResponse:
    leaver = access.editable(request, Character, uid)
    form = BequestForm(request, posted(request))
    return dialog(
        request,
        form,
        lambda: bequests.hand_on(request.write, uid, **form.cleaned_data),
        title=_("Hand on from %(name)s") % {"name": leaver.name},
        verb=_("Hand on"),
    )
