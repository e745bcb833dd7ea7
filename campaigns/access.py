"""Every view and service fetches through here: 404 for outsiders, 403 for the wrong role."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.views import signed_in
from campaigns import hooks, limits, words
from campaigns.log.write import WriteRequest
from campaigns.models import Campaign, Entry, GameRow, Member, Sheet
from campaigns.prose import linking
from campaigns.web import real_dice
from campaigns.web.problems import problem
from rules.core.text import Refusal
from rules.dice.asking import Unanswered

P = ParamSpec("P")
R = TypeVar("R", bound=GameRow)
LINK = f"<{linking.TAG} ".encode()


class Asker(Protocol):
    @property
    def campaign(self) -> Campaign: ...

    @property
    def member(self) -> Member: ...


@dataclass(frozen=True)
class MemberRequest:
    """A request from a member of the campaign."""

    http: HttpRequest
    campaign: Campaign
    member: Member
    # Their own, which is not `member` while a GM views as a player.
    seat: Member

    def address(self, name: str, *args: str) -> str:
        return reverse(name, args=[self.campaign.slug, *args])

    @property
    def key(self) -> str:
        # The content counts too: a corrected form that reuses its key is a new request.
        posted = self.http.POST
        content = sorted(item for item in posted.lists() if item[0] != "csrfmiddlewaretoken")
        for name, files in self.http.FILES.lists():
            content.append((name, [f"{each.name} {each.size}" for each in files]))
        unique = "" if posted.get("key") else secrets.token_hex()
        return hashlib.sha256(ascii((self.http.path, content, unique)).encode()).hexdigest()[:40]

    @property
    def write(self) -> WriteRequest:
        dice = real_dice.dice_for(self.http, self.member, key := self.key)
        return WriteRequest(self.campaign.pk, self.member.pk, key, dice)

    @property
    def repeated(self) -> bool:
        """For a view that would refuse a retry before the write path could recognise it."""
        key = f"{self.member.uid}:{self.key}"
        return Entry.of(self.campaign).filter(key=key).exists()


def seat_of(request: HttpRequest, slug: str) -> Member:
    """Always from the database, so that no cache can keep someone in."""
    held = Member.objects.filter(user=signed_in(request).pk, removed=None)
    seat: Member = get_object_or_404(
        held.select_related("campaign"), campaign__slug=slug, campaign__deleted=None
    )
    return seat


def viewing_key(seat: Member) -> str:
    return f"viewing:{seat.pk}"


def stand_in(request: HttpRequest, seat: Member) -> Member | None:
    """The member through whose eyes this GM is looking."""
    uid = request.session.get(viewing_key(seat)) if seat.is_gm else None
    member = Member.seated(seat.campaign).filter(uid=uid).first() if uid else None
    if member:
        member.campaign = seat.campaign
    return member


@contextmanager
def held_still(campaign: Campaign) -> Iterator[None]:
    """A confirmation is checked and carried out under one lock, so that nothing comes between."""
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
        yield


def member_view(
    view: Callable[Concatenate[MemberRequest, P], HttpResponse], gm: bool = False
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest, slug: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        seat = seat_of(request, slug)
        member = stand_in(request, seat) or seat
        if member != seat:
            request.viewing = {"name": member.name, "slug": slug}  # type: ignore[attr-defined]
            if request.method not in ("GET", "HEAD"):
                return problem(request, _("You are viewing as a player, which is read-only."), 409)
        if gm and not member.is_gm:
            raise PermissionDenied
        try:
            if request.method == "POST":
                limits.check_pace(signed_in(request).pk, "changes")
            with held_still(seat.campaign) if "shown" in request.POST else nullcontext():
                reply = view(MemberRequest(request, seat.campaign, member, seat), *args, **kwargs)
        except Refusal as refusal:
            return problem(request, words.plain(refusal.reason), 409)
        except Unanswered as roll:
            return real_dice.ask(request, member, roll)
        if reply.get("Content-Type", "").startswith("text/html") and LINK in reply.content:
            reply.content = linking.dressed(reply.text, member)
        return reply

    return checked


def gm_view(
    view: Callable[Concatenate[MemberRequest, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    return member_view(view, gm=True)


def fetch(asker: Asker, model: type[R], uid: str) -> R:
    """A secret that they may not see is as absent as one that does not exist."""
    row = model.find(asker.campaign, uid) if uid.isalnum() else None
    if not row or not row.visible_to(asker.member):
        raise Http404
    return row


def editable(asker: Asker, model: type[R], uid: str) -> R:
    row = fetch(asker, model, uid)
    if not row.editable_by(asker.member):
        raise PermissionDenied
    return row


def editable_sheet(asker: Asker, uid: str) -> Sheet:
    for model in hooks.SHEETS:
        try:
            return editable(asker, model, uid)
        except Http404:
            continue
    raise Http404
