"""Archiving and deleting campaigns, and deleting accounts."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns import jobs, membership
from campaigns.log.write import Operation, Ticket, operation, perform
from campaigns.models import Campaign, Change, Member
from campaigns.models.campaign import Role
from rules.text import Refusal, _, phrase

RECOVERABLE = timedelta(days=30)
ERASED_AT_ONCE = 20_000
ARCHIVES = phrase("campaign.archived", "The campaign is archived")
REOPENS = phrase("campaign.reopened", "The campaign is reopened")
LEAVES = phrase("members.left", "{who} leaves the campaign")


def shelve(op: Operation, archived: bool) -> None:
    op.entry.undoable = False
    op.update(op.campaign, archived=archived)
    if op.touched:
        op.tell(ARCHIVES() if archived else REOPENS())


def archive(ticket: Ticket, archived: bool = True) -> str:
    return perform(replace(ticket, even_if_archived=True), True, partial(shelve, archived=archived))


def delete(ticket: Ticket) -> str:
    def action(op: Operation) -> None:
        if op.asker and not op.asker.is_owner:
            raise PermissionDenied
        shelve(op, True)
        op.update(op.campaign, deleted=timezone.now())

    return perform(replace(ticket, even_if_archived=True), True, action)


def recover(campaign: Campaign) -> str:
    """It comes back archived, so that nothing overdue runs before its GM has looked."""

    def action(op: Operation) -> None:
        op.entry.undoable = False
        op.update(op.campaign, deleted=None)

    return perform(Ticket(campaign.pk, None, even_if_archived=True), True, action)


def erase(campaign: int) -> None:
    """A piece at each sweep, so that a long log does not hold the database."""
    changes = Change.objects.filter(entry__campaign=campaign).values("pk")[:ERASED_AT_ONCE]
    if not Change.objects.filter(pk__in=changes).delete()[0]:
        Campaign.objects.filter(pk=campaign).delete()
    jobs.give_way()


def due(now: datetime) -> Iterator[Callable[[], object]]:
    for pk in Campaign.objects.filter(deleted__lt=now - RECOVERABLE).values_list("pk", flat=True):
        yield partial(erase, pk)


@operation
def vacate(op: Operation, uid: str) -> None:
    """A co-GM takes over from a founder. With no GM left the campaign is archived."""
    member = Member.of(op.campaign).get(uid=uid)
    Member.objects.filter(pk=member.pk).update(removed=timezone.now(), is_owner=False)
    op.entry.undoable = False
    op.tell(LEAVES(who=member.named))
    left = Member.seated(op.campaign).filter(user__isnull=False)
    if heir := left.filter(role=Role.GM).order_by("-is_owner", "pk").first():
        left.filter(pk=heir.pk).update(is_owner=True)
        return
    shelve(op, True)
    if not left.exists() and not op.campaign.deleted:
        op.update(op.campaign, deleted=timezone.now())


@transaction.atomic
def leave(seat: Member) -> str:
    vacate(Ticket(seat.campaign_id, None, even_if_archived=True), seat.uid)
    return membership.release(Ticket(seat.campaign_id, None, even_if_archived=True), seat.uid)


@transaction.atomic
def delete_account(user: User) -> None:
    """Logs keep the name that they went by."""
    admins = User.objects.filter(is_staff=True, is_active=True)
    if user.is_staff and not admins.exclude(pk=user.pk).exists():
        raise Refusal(_("You are the only admin. Make someone else an admin first."))
    if user.is_demo:
        raise Refusal(_("The demo's accounts cannot be deleted."))
    for seat in Member.objects.filter(user=user, removed=None):
        leave(seat)
    user.delete()
