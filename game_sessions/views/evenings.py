from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.web.rationing import rationed
from campaigns.web.responses import dialog, done, posted
from game_sessions import dates, evenings, forms, panels
from game_sessions.models import GameSession, moment_of
from rules.core.text import Refusal
from rules.core.text import _ as passing


@member_view
def page(request: MemberRequest, uid: str = "") -> HttpResponse:
    session = access.fetch(request, GameSession, uid) if uid else None
    return live_page(request, panels.PAGE, panels.SESSIONS, session)


@require_POST
@gm_view
def plan(request: MemberRequest) -> HttpResponse:
    return done(request, request.address("session", evenings.plan(request.write)))


@gm_view
def record(request: MemberRequest) -> HttpResponse:
    number = evenings.next_number(request.campaign, status=GameSession.Status.CLOSED)
    form = forms.EarlierForm(posted(request), initial={"number": number})
    return dialog(
        request,
        form,
        lambda: evenings.record(request.write, **form.cleaned_data),
        title=_("An earlier game session"),
        lead=_("Its recap is published at once."),
        verb=_("Add"),
    )


@gm_view
def change(request: MemberRequest, uid: str) -> HttpResponse:
    session = access.fetch(request, GameSession, uid)
    initial = {"number": session.number, "title": session.title}
    form = forms.SessionForm(posted(request), initial=initial)
    form.track_changes()
    return dialog(
        request,
        form,
        lambda: evenings.change(request.write, uid, **form.own_values()),
        title=words.plain(session.heading),
        verb=_("Save"),
        other=(_("Remove"), request.address("remove_session", uid)),
    )


@require_POST
@gm_view
def remove(request: MemberRequest, uid: str) -> HttpResponse:
    evenings.remove(request.write, uid)
    return done(request, request.address("sessions"))


def in_their_zone() -> str:
    said = _("Times are in your zone, %(zone)s. Everyone sees them in their own.")
    return said % {"zone": timezone.get_current_timezone_name()}


@gm_view
def offer(request: MemberRequest, uid: str) -> HttpResponse:
    form = forms.OfferForm(posted(request), access.fetch(request, GameSession, uid))
    return dialog(
        request,
        form,
        lambda: dates.offer(request.write, uid, form.moments),
        title=_("Offer dates"),
        lead=in_their_zone(),
        verb=_("Ask the players"),
    )


@gm_view
def set_date(request: MemberRequest, uid: str) -> HttpResponse:
    session, zone = access.fetch(request, GameSession, uid), timezone.get_current_timezone_name()
    initial = {"starts": session.due, "hours": session.hours, "weeks": session.weeks}
    form = forms.DateForm(posted(request), initial=initial)
    return dialog(
        request,
        form,
        lambda: dates.settle(request.write, uid, zone=zone, **form.cleaned_data),
        title=_("Set the date"),
        lead=in_their_zone(),
        verb=_("Save"),
    )


@require_POST
@gm_view
def choose(request: MemberRequest, uid: str, timestamp: int) -> HttpResponse:
    if timestamp in access.fetch(request, GameSession, uid).offered:
        zone = timezone.get_current_timezone_name()
        dates.settle(request.write, uid, moment_of(timestamp), zone=zone)
    elif not request.repeated:
        raise Refusal(passing("That date is no longer on offer."))
    return done(request)


@require_POST
@member_view
def answer(request: MemberRequest, uid: str, timestamp: int) -> HttpResponse:
    dates.answer(request.write, uid, timestamp, request.http.POST.get("coming") == "yes")
    return done(request)


@require_POST
@gm_view
def begin(request: MemberRequest, uid: str) -> HttpResponse:
    evenings.begin(request.write, uid)
    return done(request)


@gm_view
def close(request: MemberRequest, uid: str) -> HttpResponse:
    session = access.fetch(request, GameSession, uid)
    form = forms.CloseForm(posted(request), request.campaign, session)
    return dialog(
        request,
        form,
        lambda: evenings.close(request.write, uid, **form.cleaned_data),
        title=_("Close the game session"),
        lead=_("A recap is drafted for you, and what is left of the plan carries over."),
        verb=_("Close it"),
        then=lambda _result: request.address("session", uid),
    )


@rationed
@gm_view
def recap(request: MemberRequest, uid: str) -> HttpResponse:
    session, publish = access.fetch(request, GameSession, uid), "keep" not in request.http.POST
    form = forms.RecapForm(posted(request), initial={"text": session.draft or session.recap})
    return dialog(
        request,
        form,
        lambda: evenings.write_recap(request.write, uid, form.cleaned_data["text"], publish),
        title=words.plain(session.heading),
        verb=_("Publish"),
        template="game_sessions/recap.html",
        figures=(session.draft, session.recap),
    )
