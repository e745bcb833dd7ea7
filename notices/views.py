import secrets
from datetime import UTC, datetime
from itertools import islice

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts import links
from accounts.models import User
from accounts.views import signed_in
from campaigns import access, decisions, lifecycle
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.log import lines, paging
from campaigns.models import Entry, Member
from campaigns.prose import linking
from campaigns.secrecy import secrets_of
from campaigns.web.responses import dialog, posted
from game_sessions.models import GameSession
from notices import calendar, mail, push, webhooks
from notices.forms import PreferencesForm, WebhookForm
from notices.models import Device, Notice, Webhook

NEWS_SHOWN = 4
NOTICES_SHOWN = 50
NEVER = datetime.max.replace(tzinfo=UTC)


def headline(line: lines.Line, seat: Member) -> str:
    """This page belongs to no one campaign, so nothing else dresses its links."""
    return linking.dressed(linking.within(line.sentences[0].text, line.uid), seat)


def news(seat: Member) -> tuple[list[tuple[str, bool]], bool]:
    """What others did since their last visit and whether it is undone; and if there is more."""
    if seat.seen >= seat.campaign.revision:
        return [], False
    unseen = Entry.of(seat.campaign).filter(number__gt=seat.seen).exclude(member=seat)
    viewer = secrets_of(seat.campaign).viewer(seat)
    shown = (lines.line(each, viewer) for each in paging.Pages(unseen).walk(seat.is_gm))
    found = list(islice(filter(None, shown), NEWS_SHOWN + 1))
    return [(headline(e, seat), e.undone) for e in found[:NEWS_SHOWN]], len(found) > NEWS_SHOWN


def home(request: HttpRequest) -> HttpResponse:
    own = Member.objects.filter(user=signed_in(request), removed=None).select_related("campaign")
    every = list(own.order_by("campaign__archived", "pk"))
    seats = [each for each in every if not each.campaign.deleted]
    waiting = [
        (s.campaign, need) for s in seats for need in decisions.of(s.campaign) if need.falls_to(s)
    ]
    context = {
        "waiting": sorted(waiting, key=lambda pair: pair[1].deadline or NEVER),
        "seats": [(each, *news(each)) for each in seats],
        "deleted": [
            (each.campaign, each.campaign.deleted + lifecycle.RECOVERABLE)
            for each in every
            if each.campaign.deleted and each.is_owner
        ],
    }
    return render(request, "notices/home.html", context)


def inbox(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = PreferencesForm(request.POST if "save" in request.POST else None, user)
    if form.is_valid():
        muted = [each for each in Notice.Kind.values if each not in form.cleaned_data["wanted"]]
        User.objects.filter(pk=user.pk).update(muted=muted)
        messages.success(request, _("Saved."))
    if "new_feed" in request.POST:
        User.objects.filter(pk=user.pk).update(calendar_token=secrets.token_urlsafe(24))
    if request.method == "POST":
        return redirect("notices")
    own = Notice.of(user).select_related("member__campaign").order_by("-pk")
    shown = list(own[:NOTICES_SHOWN])
    if shown:
        Notice.of(user).filter(read=False, pk__lte=shown[0].pk).update(read=True)
    feed = user.calendar_token and reverse("calendar", args=[user.calendar_token])
    context = {"notices": shown, "form": form, "link": feed and links.absolute(request, feed)}
    context |= {"devices": Device.objects.filter(user=user).order_by("pk")}
    return render(request, "notices/inbox.html", context | {"push_key": push.public_key()})


@login_not_required
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST acts, since mail programs fetch links by themselves."""
    if not (user := mail.user_of(token)):
        raise Http404
    if request.method == "POST":
        User.objects.filter(pk=user.pk).update(muted=Notice.Kind.values)
    # They may be reading on a device that has never been to the site.
    with translation.override(language := mail.language_of(user)):
        page = render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})
    page["Content-Language"] = language
    return page


@login_not_required
def feed(request: HttpRequest, token: str) -> HttpResponse:
    user = get_object_or_404(User, calendar_token=token, is_active=True)
    with translation.override(mail.language_of(user)):
        data = calendar.feed(request, user)
    # A browser would otherwise save it under its secret token.
    headers = {"Cache-Control": "private", "Content-Disposition": 'inline; filename="Starhold.ics"'}
    return HttpResponse(data, "text/calendar; charset=utf-8", headers=headers)


@member_view
def session_event(request: MemberRequest, uid: str) -> HttpResponse:
    session = access.fetch(request, GameSession, uid)
    if not (date := next(calendar.evenings(session), None)):
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="session-{session.number}.ics"'}
    data = calendar.written(request.http, [(request.campaign, date)])
    return HttpResponse(data, "text/calendar; charset=utf-8", headers=headers)


@gm_view
def webhook(request: MemberRequest) -> HttpResponse:
    present = Webhook.objects.filter(campaign=request.campaign).first()
    form = WebhookForm(posted(request), present)

    def save() -> str:
        webhooks.connect(request.campaign, **form.cleaned_data)
        return ""

    lead = _("Whatever every player can see is sent to the channel. Nobody is pinged.")
    if present and present.fault:
        lead = _("Sending has stopped (%(fault)s). Check the address and save it again.")
        lead %= {"fault": present.fault}
    return dialog(request, form, save, title="Discord", lead=lead, verb=_("Save"))
