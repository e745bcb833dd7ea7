"""What a campaign is waiting for, and from whom."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from campaigns.models import Campaign, CheckRequest, Member
from rules.core.text import Text, _

TURN, HARVEST, PURCHASE = "turn", "harvest", "purchase"


class PendingDecision(NamedTuple):
    # A member's pk, or None for the GMs.
    member: int | None
    kind: str
    # The same for as long as it is the same thing that waits.
    key: str
    text: Text
    address: str
    deadline: datetime | None = None
    # It is part of live play, so nobody is notified of it.
    live: bool = False

    def falls_to(self, member: Member) -> bool:
        return member.is_gm if self.member is None else self.member == member.pk


# Each says what a campaign waits for. The flag is whether live play counts.
SOURCES: list[Callable[[Campaign, bool], Iterable[PendingDecision]]] = []


def of(campaign: Campaign, live_too: bool = True) -> list[PendingDecision]:
    if campaign.archived:
        return []
    return [need for source in SOURCES for need in source(campaign, live_too)]


def checks(campaign: Campaign, live_too: bool) -> Iterator[PendingDecision]:
    for asked in CheckRequest.waiting(campaign):
        if asked.still_stands:
            text = _("The GM asks you for a roll")
            yield PendingDecision(
                asked.member_id, TURN, asked.uid, text, campaign.get_absolute_url()
            )
