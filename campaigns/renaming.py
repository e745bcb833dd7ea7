"""A member goes by their account's name. Earlier lines of the log keep the name of the time."""

from accounts.models import User
from campaigns.log.write import Operation, WriteRequest, operation
from campaigns.models import Member
from rules.core.text import phrase

RENAMED = phrase("members.renamed", "{before} is now called {who}")


def follow(user: User) -> None:
    seats = Member.objects.filter(user=user, removed=None).exclude(name=user.username)
    for seat in seats.order_by("campaign"):
        rename(WriteRequest(seat.campaign_id, None, even_if_archived=True), seat.uid, user.username)


@operation
def rename(op: Operation, uid: str, name: str) -> None:
    member = Member.of(op.campaign).get(uid=uid)
    before, member.name = member.named, name
    member.save(update_fields=["name"])
    op.entry.undoable = False
    op.tell(RENAMED(before=before, who=member.named))
