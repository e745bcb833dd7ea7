from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access, confirming, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.log.lines import shown_event
from campaigns.models import Character
from campaigns.responses import dialog, done, posted
from downtime import bequests, clock, deeds, panels
from downtime.forms import BequestForm, DeedForm, TimeForm
from rules.core.viewer import ALL_SEEING
from rules.engine.actions import Offer
from rules.engine.fields import Values


def offering(visit: Visit, deed: Offer, do: Callable[[Values], str]) -> HttpResponse:
    """One tap, or a form if the deed has fields or a warning."""
    if not deed.asks_first and visit.request.method == "POST":
        confirming.as_shown(visit, deed.figures, lambda: do({}))
        return done(visit)
    form, verb = DeedForm(posted(visit), deed), _("Confirm") if deed.initial is None else _("Save")
    return dialog(
        visit,
        form,
        lambda: do(form.taken()),
        title=words.plain(deed.label),
        lead=words.plain(deed.detail),
        figures=deed.figures or None,
        warning=words.plain(deed.warning or ""),
        verb=_("Ask the GM") if deed.takes_time and not visit.member.is_gm else verb,
        then=lambda ship: ship and reverse("ship", args=[visit.campaign.slug, ship]),
    )


@member_view
def deed(visit: Visit, ruleset: str, subject: str, key: str) -> HttpResponse:
    if visit.repeated:
        return done(visit)
    found = deeds.find(visit, ruleset, subject, key)[1]
    return offering(
        visit, found, lambda values: deeds.do(visit.ticket, ruleset, subject, key, values)
    )


@gm_view
def library(visit: Visit) -> HttpResponse:
    return live_page(visit, "downtime/library.html", [panels.SHELVES])


def foreseen(visit: Visit, hours: int) -> dict[str, object]:
    events = clock.preview(visit.campaign, hours) if hours else []
    return {"sentences": [shown_event(each, ALL_SEEING) for each in events]}


@gm_view
def pass_time(visit: Visit) -> HttpResponse:
    if "days" in visit.request.GET:
        asked = TimeForm(visit.request.GET)
        context = {"line": foreseen(visit, asked.total if asked.is_valid() else 0)}
        return render(visit.request, "downtime/time.html#preview", context)
    form = TimeForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: clock.advance(visit.ticket, form.total),
        title=_("Time passes"),
        verb=_("Move the clock"),
        template="downtime/time.html",
        line=None if form.is_bound else foreseen(visit, 24),
    )


@member_view
def hand_on(visit: Visit, uid: str) -> HttpResponse:
    leaver = access.editable(visit, Character, uid)
    form = BequestForm(visit, posted(visit))
    return dialog(
        visit,
        form,
        lambda: bequests.hand_on(visit.ticket, uid, **form.cleaned_data),
        title=_("Hand on from %(name)s") % {"name": leaver.name},
        verb=_("Hand on"),
    )
