"""One open page, and drawing it afresh outside any request."""

import logging
from dataclasses import dataclass
from typing import Any

from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.http import Http404
from django.utils import timezone, translation

from campaigns.live.screens import Panel, Subject, draw, subject_of
from campaigns.models import Campaign, Member
from campaigns.models.campaign import ONLOOKER

logger = logging.getLogger(__name__)

Drawing = dict[str, str]


@dataclass(frozen=True)
class Subscription:
    campaign: int
    member: int
    # The reader's own, which is another while a GM views as a player.
    seat: int
    user: int
    # What they were when the page opened, which decided whether they could open it.
    gm: bool
    session: str
    # A change of password ends the other sessions, and so their streams.
    password_digest: str
    language: str
    zone: str
    panels: tuple[Panel[Any], ...]
    model: type[Subject]
    uid: str


def signed_in(pages: list[Subscription]) -> set[str]:
    keys = {page.session for page in pages}
    current = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    return set(current.values_list("pk", flat=True))


def redraw(campaign_id: int, pages: list[Subscription]) -> list[Drawing | None]:
    """Each page's panels, or None for a page that must end. Who may look is never cached."""
    try:
        if not (campaign := Campaign.objects.filter(pk=campaign_id, deleted=None).first()):
            return [None] * len(pages)
        members = {each.pk: each for each in Member.seated(campaign).select_related("user")}
        for member in members.values():
            member.campaign = campaign
        sessions = signed_in(pages)
        return [
            drawing(campaign, page, members) if page.session in sessions else None for page in pages
        ]
    finally:
        close_old_connections()


def drawing(campaign: Campaign, page: Subscription, members: dict[int, Member]) -> Drawing | None:
    member, seat = members.get(page.member), members.get(page.seat)
    if page.member == ONLOOKER:
        member = Member.onlooker(campaign)
    if not (member and seat and seat.user and seat.user.is_active and seat.is_gm == page.gm):
        return None
    if seat.user.get_session_auth_hash() != page.password_digest:
        return None
    try:
        with translation.override(page.language), timezone.override(page.zone):
            subject = subject_of(campaign, page.model, page.uid, member)
            return draw(page.panels, campaign, subject, member)
    except Http404:
        return None
    except Exception:
        logger.exception("A live page could not be drawn.")
        return None
