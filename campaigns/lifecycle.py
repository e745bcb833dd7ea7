"""Archiving and deleting campaigns, and deleting accounts."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from campaigns import membership
from campaigns.log.write import Operation, WriteRequest, operation, perform
from campaigns.models import Campaign, Member
from campaigns.models.campaign import Role
from rules.core.text import Refusal, _, phrase

RECOVERABLE = timedelta(days=30)
ARCHIVES = phrase("campaign.archived", "The campaign is archived")
REOPENS = phrase("campaign.reopened", "The campaign is reopened")
LEAVES = phrase("members.left", "{who} leaves the campaign")


def shelve(op: Operation, archived: bool) -> None:
    op.entry.undoable = False
    op.update(op.campaign, archived=archived)
    if op.touched:
        op.tell(ARCHIVES() if archived else REOPENS())


def archive(write: WriteRequest, archived: bool = True) -> str:
    return perform(replace(write, even_if_archived=True), True, partial(shelve, archived=archived))


def delete(write: WriteRequest) -> str:
    def action(op: Operation) -> None:
        if op.asker and not op.asker.is_owner:
            raise PermissionDenied
        shelve(op, True)
        op.update(op.campaign, deleted=timezone.now())

    return perform(replace(write, even_if_archived=True), True, action)


def extant() -> QuerySet[Campaign]:
    """Leaves out those that may not be whole: the ones being erased, or still being imported."""
    return Campaign.objects.exclude(deleted__lte=timezone.now() - RECOVERABLE)


def recover(campaign: Campaign) -> str:
    """It comes back archived, so that nothing overdue runs before its GM has looked."""

    def action(op: Operation) -> None:
        if not extant().filter(pk=campaign.pk).exists():
            raise Refusal(_("It is too late to recover this campaign."))
        op.entry.undoable = False
        op.update(op.campaign, deleted=None)

    return perform(WriteRequest(campaign.pk, None, even_if_archived=True), True, action)


@operation
def vacate(op: Operation, uid: str) -> None:
    """A co-GM takes over from a founder. With no GM left the campaign is archived."""
    member = Member.of(op.campaign).get(uid=uid)
    membership.close_the_way_back(member)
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
    vacate(WriteRequest(seat.campaign_id, None, even_if_archived=True), seat.uid)
    return membership.release(WriteRequest(seat.campaign_id, None, even_if_archived=True), seat.uid)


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
