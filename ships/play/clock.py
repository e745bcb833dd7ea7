"""The campaign's clock, counted in hours."""

from collections.abc import Callable, Iterable

from campaigns import worlds
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from rules.core.clock import span
from rules.core.events import Event
from rules.core.text import Refusal, _, phrase
from ships.play.results import consequences, pass_time

MOST_DAYS = 3650
# Each says what else would follow if so many hours passed.
FORESEEN: list[Callable[[Campaign, int], Iterable[Event]]] = []
# Each moves by so many hours whatever is due at an hour of the clock. The games only count down.
SHIFTED: list[Callable[[Operation, int], None]] = []
LAST_DAY = 1_000_000

SET_ON = phrase("clock.set_on", "{who} sets the clock forward by {span}. Nothing else changes.")
SET_BACK = phrase("clock.set_back", "{who} sets the clock back by {span}. Nothing else changes.")


def preview(campaign: Campaign, hours: int) -> list[Event]:
    found = [event for _cast, passed in consequences(campaign, hours) for event in passed.events]
    return found + [event for foreseen in FORESEEN for event in foreseen(campaign, hours)]


@gm_operation
def advance(op: Operation, hours: int) -> None:
    if not 0 < hours <= MOST_DAYS * 24:
        raise Refusal(_("Give a time from 1 hour to {most} days.", most=MOST_DAYS))
    pass_time(op, hours)


@gm_operation
def set_to(op: Operation, hour: int) -> None:
    """No time passes, so whatever is under way has as long to run as it had."""
    if not 0 <= hour < LAST_DAY * 24:
        calendar = worlds.calendar_of(op.campaign)
        raise Refusal(
            _(
                "Give a date from {first}, when the campaign began, to {last}.",
                first=calendar.date(0),
                last=calendar.date(LAST_DAY - 1),
            )
        )
    if hours := hour - op.campaign.clock:
        op.update(op.campaign, clock=hour)
        for shift in SHIFTED:
            shift(op, hours)
        op.tell((SET_ON if hours > 0 else SET_BACK)(who=op.who, span=span(abs(hours))))
