"""One view serves a live page, its stream (?live=stream), its slow fallback (?live=poll) and the
copy that a device keeps for reading offline (?live=copy).
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone, translation

from accounts.views import signed_in
from campaigns.access import MemberRequest
from campaigns.live import screens
from campaigns.live.screens import Panel, Subject, draw
from campaigns.live.stream import HANDOVER
from campaigns.live.subscription import Subscription
from campaigns.models import Character, Member
from campaigns.panels import EVERY_PAGE
from campaigns.web.forms.talk import TalkForm


def live_page(
    request: MemberRequest,
    template: str,
    panels: Iterable[Panel[Any]],
    subject: Subject | None = None,
    topic: str = "",
    **context: Any,
) -> HttpResponse:
    campaign, member = request.campaign, request.member
    subject = subject or campaign
    asked = (each.given(request.http.GET) for each in panels)
    panels = (*EVERY_PAGE, *screens.BANNER_PANELS, *asked)
    if request.http.GET.get("live") == "stream":
        return hand_over(request, panels, subject)
    live = draw(panels, campaign, subject, member)
    if request.http.GET.get("live") == "poll":
        return JsonResponse(live)
    if request.http.GET.get("live") == "copy":
        if member != request.seat:
            # A GM who views as a player keeps their own copies.
            return HttpResponse(status=409)
        context["copied"] = timezone.now()
    elif member == request.seat:
        mark_seen(member)
    context |= {
        "campaign": campaign,
        "gm": member.is_gm,
        "own_sheet": isinstance(subject, Character) and subject.player_id == member.pk,
        "live": live,
        "banners": [each.name for each in screens.BANNER_PANELS],
        "talk": TalkForm(initial={"topic": topic}),
    }
    return render(request.http, template, context)


def mark_seen(seat: Member) -> None:
    if seat.seen < seat.campaign.revision:
        Member.objects.filter(pk=seat.pk).update(seen=seat.campaign.revision)


def hand_over(
    request: MemberRequest, panels: tuple[Panel[Any], ...], subject: Subject
) -> HttpResponse:
    handover = getattr(request.http, "scope", {}).get(HANDOVER)
    if handover is None:
        # Not served through Streams, so the page falls back to polling.
        return HttpResponse(status=406)
    handover.append(
        Subscription(
            campaign=request.campaign.pk,
            member=request.member.pk,
            seat=request.seat.pk,
            user=signed_in(request.http).pk,
            gm=request.seat.is_gm,
            session=request.http.session.session_key or "",
            password_digest=signed_in(request.http).get_session_auth_hash(),
            language=translation.get_language() or settings.LANGUAGE_CODE,
            zone=timezone.get_current_timezone_name(),
            panels=panels,
            model=type(subject),
            uid=subject.uid,
        )
    )
    return HttpResponse()


def display(
    request: MemberRequest, panels: list[Panel[Any]], subject: Subject, **context: Any
) -> HttpResponse:
    """For a screen that the whole table sees, whoever is signed in at it."""
    onlooker = Member.onlooker(request.campaign)
    if not subject.visible_to(onlooker):
        raise Http404
    context["order"] = [each.name for each in panels]
    return live_page(
        replace(request, member=onlooker), "campaigns/display.html", panels, subject, **context
    )
