"""One open page, and drawing it afresh outside any request."""

import logging
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone, translation

from campaigns.live.screens import Panel, Snapshot, draw
from campaigns.models import Campaign, Member, Tracked
from campaigns.models.campaign import ONLOOKER
from campaigns.prepared import prepared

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
    model: type[Tracked]
    uid: str


@prepared
def undeleted(campaign: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign, deleted=None)


@prepared
def seated(campaign: Campaign) -> QuerySet[Member]:
    return Member.seated(campaign).select_related("user")


@prepared
def sessions(keys: list[str]) -> QuerySet[Session, tuple[str, datetime]]:
    return Session.objects.filter(pk__in=keys).values_list("session_key", "expire_date")


def redraw(campaign_id: int, pages: list[Subscription]) -> list[Drawing | None]:
    """Each page's panels, or None for a page that must end."""
    try:
        if not (campaign := undeleted.first(campaign_id)):
            return [None] * len(pages)
        snapshot, members = Snapshot(campaign), {each.pk: each for each in seated(campaign)}
        expiries = sessions(list({page.session for page in pages}))
        signed_in = {key for key, expiry in expiries if expiry > timezone.now()}
        return [
            drawing(snapshot, page, members) if page.session in signed_in else None
            for page in pages
        ]
    finally:
        close_old_connections()


def drawing(snapshot: Snapshot, page: Subscription, members: dict[int, Member]) -> Drawing | None:
    member, seat = members.get(page.member), members.get(page.seat)
    if page.member == ONLOOKER:
        member = Member.onlooker(snapshot.campaign)
    if not (member and seat and seat.user and seat.user.is_active and seat.is_gm == page.gm):
        return None
    if seat.user.get_session_auth_hash() != page.password_digest:
        return None
    try:
        with translation.override(page.language), timezone.override(page.zone):
            return draw(
                page.panels, snapshot, snapshot.subject(page.model, page.uid, member), member
            )
    except Http404:
        return None
    except Exception:
        logger.exception("A live page could not be drawn.")
        return None
