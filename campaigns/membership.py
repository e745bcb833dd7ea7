"""Invitations, joining and removal. Undo never touches these."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.log.write import Operation, Ticket, gm_operation, operation
from campaigns.models import Character, Invitation, Member
from rules.events import GM
from rules.text import Refusal, _, phrase

# The invitation that a visitor opened before they had an account.
SESSION_KEY = "invitation"

INVITES = phrase("members.invited", "{who} makes an invitation")
REVOKES = phrase("members.revoked", "{who} revokes an invitation")
JOINS = phrase("members.joined", "{who} joins the campaign")
REMOVES = phrase("members.removed", "{who} removes {member} from the campaign")
RELEASED = phrase("members.released", "{character} leaves play and passes to the GM")


def holds_invitation(request: HttpRequest) -> bool:
    return Invitation.still_open().filter(token=request.session.get(SESSION_KEY, "")).exists()


@gm_operation
def invite(op: Operation, role: str, days: int, seat: str = "") -> str:
    expires = timezone.now() + timedelta(days=days)
    vacant = get_object_or_404(Member.seated(op.campaign), uid=seat, user=None) if seat else None
    invitation = Invitation.objects.create(
        campaign=op.campaign, role=vacant.role if vacant else role, expires=expires, seat=vacant
    )
    op.entry.undoable = False
    op.tell(INVITES(who=op.who), audience=GM)
    return invitation.uid


@gm_operation
def revoke(op: Operation, uid: str) -> None:
    if Invitation.of(op.campaign).filter(uid=uid, revoked=False).update(revoked=True):
        op.entry.undoable = False
        op.tell(REVOKES(who=op.who), audience=GM)


@operation
def join(op: Operation, user: User, token: str) -> None:
    member = Member.of(op.campaign).filter(user=user).first()
    if member and not member.removed:
        return
    invitation = Invitation.still_open().filter(campaign=op.campaign, token=token).first()
    if not invitation:
        raise Refusal(_("This invitation has expired or been revoked. Ask the GM for a new one."))
    if member and member.removed and invitation.created < member.removed:
        raise Refusal(_("You were removed after this invitation was made. Ask for a new one."))
    if invitation.seat and (member or invitation.seat.user_id or invitation.seat.removed):
        raise Refusal(_("That seat is no longer free. Ask the GM for a new invitation."))
    member = member or invitation.seat or Member(campaign=op.campaign)
    member.user, member.name, member.role, member.removed = (
        user,
        user.username,
        invitation.role,
        None,
    )
    member.save()
    op.entry.undoable = False
    op.tell(JOINS(who=member.named))


def remove(ticket: Ticket, uid: str, revoke_invitations: bool) -> str:
    # Two entries: the removal stands for good, while what follows in the game can be undone.
    with transaction.atomic():
        unseat(ticket, uid, revoke_invitations)
        return release(replace(ticket, key=f"{ticket.key}+"), uid)


@gm_operation
def unseat(op: Operation, uid: str, revoke_invitations: bool) -> None:
    member = get_object_or_404(Member.seated(op.campaign), uid=uid)
    if member.is_owner or member == op.member:
        raise Refusal(_("You cannot remove yourself or the campaign's founder."))
    member.removed = timezone.now()
    member.save(update_fields=["removed"])
    if revoke_invitations:
        Invitation.of(op.campaign).update(revoked=True)
    op.entry.undoable = False
    op.tell(REMOVES(who=op.who, member=member.named))


@operation
def release(op: Operation, uid: str) -> None:
    """Their characters pass to the GM, on the bench, so that nothing waits for them."""
    for character in Character.standing(op.campaign).filter(player__uid=uid):
        status = Character.Status.BENCHED if character.active else character.status
        op.update(character, player=None, status=status)
        op.tell(RELEASED(character=character.named))
