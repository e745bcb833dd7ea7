"""When harvests open, and how long they wait."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from enclave import settlement, windows
from enclave.models import GAME_DAYS, Enclave
from rules.core.events import Event
from rules.core.text import Refusal, _, counted, phrase
from rules.enclave.schedule import UNITS

HARVESTS = counted("clock.harvests", "A harvest falls due", "{count} harvests fall due")
SCHEDULED = phrase("harvest.scheduled", "{who} sets the harvest schedule")
UNSCHEDULED = phrase("harvest.unscheduled", "{who} will run the harvests by hand")
WAITS_SET = phrase("harvest.waits_set", "{who} sets how long a harvest waits")
PAUSES = phrase("harvest.paused", "{who} pauses the harvests")
RESUMES = phrase("harvest.resumed", "{who} resumes the harvests")
POSTPONES = phrase("harvest.postponed", "{who} postpones the next harvest")
EXTENDS = phrase("harvest.extended", "{who} extends the harvest's deadline")
LONGEST_WAIT = timedelta(days=3660)


@gm_operation
def set_to(
    op: Operation, /, first: datetime | None, every: int, unit: str, time_zone: str, **minutes: int
) -> None:
    enclave = settlement.working_on(op)
    by_clock = unit == GAME_DAYS
    if (first or by_clock) and not enclave.state.population:
        raise Refusal(_("The enclave has fallen. Give it some population first."))
    unchanged = (enclave.unit, enclave.every) == (unit, every) and enclave.next_hour
    hour = (unchanged or op.campaign.clock + 24 * every) if by_clock else None
    op.update(enclave, every=every, unit=unit, time_zone=time_zone, next_hour=hour, **minutes)
    if not unchanged:
        op.update(enclave, postponed_hours=0)
    op.update(enclave, first_harvest=None if by_clock else first)
    # Someone who picks the present minute means now, unless that harvest has run already.
    since = [timezone.now() - timedelta(minutes=1)]
    since += [each.due for each in enclave.harvests() if each.due][:1]
    op.update(enclave, next_harvest=enclave.harvest_after(max(since)))
    if op.touched:
        op.tell(SCHEDULED(who=op.who) if first or by_clock else UNSCHEDULED(who=op.who))


@gm_operation
def set_waits(op: Operation, /, **minutes: int) -> None:
    op.update(settlement.working_on(op), **minutes)
    if op.touched:
        op.tell(WAITS_SET(who=op.who))


@gm_operation
def pause(op: Operation, paused: bool) -> None:
    """A wait that resumes gets its full length again."""
    enclave = settlement.working_on(op)
    op.update(enclave, paused=paused)
    if (harvest := enclave.unfinished()) and harvest.held != paused:
        op.update(harvest, held=paused)
        if harvest.deadline and not paused:
            op.update(harvest, deadline=timezone.now() + enclave.patience(harvest.step))
            windows.close_if_answered(op, enclave)
    if op.touched:
        op.tell(PAUSES(who=op.who) if paused else RESUMES(who=op.who))


def later(moment: datetime, delay: timedelta) -> datetime:
    if (moved := max(moment, timezone.now()) + delay) > timezone.now() + LONGEST_WAIT:
        raise Refusal(_("Pick a date within ten years of today."), "minutes")
    return moved


@gm_operation
def postpone(op: Operation, delay: timedelta) -> None:
    """The deadline that the harvest waits for or, with none, the next harvest alone."""
    enclave = settlement.working_on(op)
    if (harvest := enclave.unfinished()) and harvest.deadline:
        op.update(harvest, deadline=later(harvest.deadline, delay))
        op.tell(EXTENDS(who=op.who))
        return
    if enclave.next_hour is not None:
        hours = max(1, delay // UNITS["hours"])
        op.update(enclave, next_hour=enclave.next_hour + hours)
        op.update(enclave, postponed_hours=enclave.postponed_hours + hours)
    elif enclave.next_harvest:
        op.update(enclave, next_harvest=later(enclave.next_harvest, delay))
    else:
        raise Refusal(_("No harvest is scheduled."))
    op.tell(POSTPONES(who=op.who))


def falling_due(enclave: Enclave | None, hours: int) -> int:
    """How many harvests would fall due if the campaign's clock moved on by so much."""
    if not enclave or enclave.next_hour is None:
        return 0
    until, following = enclave.campaign.clock + hours, enclave.hour_after(enclave.next_hour)
    return (enclave.next_hour <= until) + len(range(following, until + 1, 24 * enclave.every))


def foreseen(campaign: Campaign, hours: int) -> list[Event]:
    harvests = falling_due(settlement.find(campaign), hours)
    return [Event(HARVESTS(count=harvests))] if harvests else []


def keep_pace(op: Operation, hours: int) -> None:
    """When the clock is set, the next harvest stays as far off as it was."""
    # One that is turned off too, or it would come back to every harvest that was skipped.
    for enclave in Enclave.all_in(op.campaign):
        if enclave.next_hour is not None:
            op.update(enclave, next_hour=max(0, enclave.next_hour + hours))
