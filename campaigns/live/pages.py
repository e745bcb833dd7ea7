"""One view serves a live page, its stream (?live=stream) and its slow fallback (?live=poll)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone, translation

from accounts.views import signed_in
from campaigns import registry
from campaigns.access import Visit
from campaigns.forms.talk import TalkForm
from campaigns.live.screens import Panel, draw
from campaigns.live.stream import HANDOVER
from campaigns.live.subscription import Subscription
from campaigns.models import Member, Tracked
from campaigns.panels import EVERY_PAGE


def live_page(
    visit: Visit,
    template: str,
    panels: Iterable[Panel[Any]],
    subject: Tracked | None = None,
    topic: str = "",
    **context: Any,
) -> HttpResponse:
    request, campaign, member = visit.request, visit.campaign, visit.member
    subject = subject or campaign
    panels = (*EVERY_PAGE, *registry.BANNER_PANELS, *panels)
    if request.GET.get("live") == "stream":
        return hand_over(visit, panels, subject)
    live = draw(panels, campaign, subject, member)
    if request.GET.get("live") == "poll":
        return JsonResponse(live)
    if member == visit.seat:
        mark_seen(member)
    context |= {
        "campaign": campaign,
        "gm": member.is_gm,
        "live": live,
        "banners": [each.name for each in registry.BANNER_PANELS],
        "talk": TalkForm(initial={"topic": topic}),
    }
    return render(request, template, context)


def mark_seen(seat: Member) -> None:
    if seat.seen < seat.campaign.revision:
        Member.objects.filter(pk=seat.pk).update(seen=seat.campaign.revision)


def hand_over(visit: Visit, panels: tuple[Panel[Any], ...], subject: Tracked) -> HttpResponse:
    handover = getattr(visit.request, "scope", {}).get(HANDOVER)
    if handover is None:
        # Not served through Streams, so the page falls back to polling.
        return HttpResponse(status=406)
    handover.append(
        Subscription(
            campaign=visit.campaign.pk,
            member=visit.member.pk,
            seat=visit.seat.pk,
            user=signed_in(visit.request).pk,
            gm=visit.seat.is_gm,
            session=visit.request.session.session_key or "",
            password_digest=signed_in(visit.request).get_session_auth_hash(),
            language=translation.get_language() or settings.LANGUAGE_CODE,
            zone=timezone.get_current_timezone_name(),
            panels=panels,
            model=type(subject),
            uid=subject.uid,
        )
    )
    return HttpResponse()


def display(
    visit: Visit, panels: list[Panel[Any]], subject: Tracked, **context: Any
) -> HttpResponse:
    """For a screen that the whole table sees, whoever is signed in at it."""
    onlooker = Member.onlooker(visit.campaign)
    if not subject.visible_to(onlooker):
        raise Http404
    context["order"] = [each.name for each in panels]
    return live_page(
        replace(visit, member=onlooker), "campaigns/display.html", panels, subject, **context
    )
