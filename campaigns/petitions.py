"""A player asks, and the GM decides: for a used character, an empty seat, or time to pass."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404

from accounts.columns import as_json
from campaigns import access, hooks
from campaigns.decisions import TURN, PendingDecision
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Campaign, Member, Petition
from rules.core.text import Refusal, Text, _, phrase

MOST_WAITING = 10
ASKS = phrase("petition.asks", "{who} asks the GM: {what}")
GRANTS = phrase("petition.granted", "{who} agrees: {what}")
DECLINES = phrase("petition.declined", "{who} declines: {what}")
WITHDRAWS = phrase("petition.withdrawn", "{who} no longer asks: {what}")
LAPSED = _("That has changed since they asked. Decline it, and they can ask again.")


def ask(op: Operation, member: Member, kind: str, what: Text, *details: Text, **terms: Any) -> None:
    waiting = list(Petition.standing(op.campaign).filter(member=member))
    if any((each.kind, each.terms) == (kind, as_json(terms)) for each in waiting):
        raise Refusal(_("You have asked for that already. It waits for the GM."))
    if len(waiting) >= MOST_WAITING:
        raise Refusal(_("You have {most} requests waiting already.", most=MOST_WAITING))
    op.create(
        Petition, member=member, kind=kind, terms=as_json(terms), label=what, details=list(details)
    )
    op.tell(ASKS(who=member.named, what=what), audience=member.uid)


def answered(op: Operation, uid: str) -> Petition:
    if Petition.of(op.campaign).filter(uid=uid, archived=True).exists():
        raise Refusal(_("That request has been answered already."))
    petition = access.fetch(op, Petition, uid)
    op.archive(petition)
    return petition


@gm_operation
def grant(op: Operation, uid: str) -> None:
    petition = answered(op, uid)
    member = petition.member
    if member.removed:
        raise Refusal(_("{member} is no longer in the campaign.", member=member.named))
    op.tell(GRANTS(who=op.who, what=petition.label), audience=member.uid)
    try:
        hooks.PETITIONS[petition.kind](op, member, **petition.terms)
    except (Http404, PermissionDenied):
        raise Refusal(LAPSED) from None


@operation
def drop(op: Operation, uid: str) -> None:
    petition = answered(op, uid)
    says = WITHDRAWS if petition.member == op.member else DECLINES
    op.tell(says(who=op.who, what=petition.label), audience=petition.member.uid)


def pending(campaign: Campaign, live_too: bool) -> Iterator[PendingDecision]:
    for each in Petition.waiting(campaign):
        text = ASKS(who=each.member.named, what=each.label)
        yield PendingDecision(None, TURN, each.uid, text, campaign.get_absolute_url())
