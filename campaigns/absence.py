"""Being away, and lending a character meanwhile."""

from datetime import datetime

from django.shortcuts import get_object_or_404

from campaigns import access
from campaigns.log.write import Operation, operation
from campaigns.models import Character, Member
from rules.core.text import Refusal, _, phrase

AWAY = phrase("members.away", "{who} is away")
BACK = phrase("members.back", "{who} is back")
LENDS = phrase("character.lent", "{character} is lent to {member}")
RETURNS = phrase("character.returned", "{character} is no longer lent")


@operation
def be_away(op: Operation, until: datetime | None) -> None:
    """Like membership, this is the person's own affair and not the game's, so undo leaves it."""
    Member.objects.filter(pk=op.member.pk).update(away_until=until)
    op.entry.undoable = False
    op.touched.append(op.campaign)
    op.tell((AWAY if until else BACK)(who=op.who))


@operation
def lend(op: Operation, uid: str, to: str) -> None:
    """The borrower makes their moves in a fight, and gets nothing else of the sheet."""
    character = access.editable(op, Character, uid)
    borrower = get_object_or_404(Member.seated(op.campaign), uid=to) if to else None
    if borrower and (character.secret or borrower == character.player):
        raise Refusal(_("They cannot be lent to that person."), "to")
    op.update(character, borrower=borrower)
    if op.touched and borrower:
        op.tell(LENDS(character=character.named, member=borrower.named))
    elif op.touched:
        op.tell(RETURNS(character=character.named))
