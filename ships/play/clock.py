"""The campaign's clock, counted in hours."""

from collections.abc import Callable, Iterable

from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from rules.core.events import Event
from rules.core.text import Refusal, _
from ships.play.results import consequences, pass_time

MOST_DAYS = 3650
# Each says what else would follow if so many hours passed.
FORESEEN: list[Callable[[Campaign, int], Iterable[Event]]] = []


def preview(campaign: Campaign, hours: int) -> list[Event]:
    found = [event for _cast, passed in consequences(campaign, hours) for event in passed.events]
    return found + [event for foreseen in FORESEEN for event in foreseen(campaign, hours)]


@gm_operation
def advance(op: Operation, hours: int) -> None:
    if not 0 < hours <= MOST_DAYS * 24:
        raise Refusal(_("Give a time from 1 hour to {most} days.", most=MOST_DAYS))
    pass_time(op, hours)
