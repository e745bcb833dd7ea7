"""The campaign's clock, counted in hours."""

from collections.abc import Iterator

from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from downtime.scenes import Cast, Company, write_back
from enclave import schedule, settlement
from rules.core.clock import span
from rules.core.events import Event
from rules.core.text import Refusal, _, counted, phrase
from rules.core.viewer import ALL_SEEING
from rules.engine.play import AnyResult

MOST_DAYS = 3650
PASSES = phrase("clock.passes", "Time passes: {span}")
HARVESTS = counted("clock.harvests", "A harvest falls due", "{count} harvests fall due")


def consequences(campaign: Campaign, hours: int) -> Iterator[tuple[Cast, AnyResult]]:
    """One ruleset at a time, each loaded afresh, since they share the characters' rows."""
    for ruleset in campaign.rules:
        cast = Company(campaign).cast(ruleset, ALL_SEEING, everyone=True)
        yield cast, ruleset.pass_time(cast.scene, hours)


def preview(campaign: Campaign, hours: int) -> list[Event]:
    found = [event for _cast, passed in consequences(campaign, hours) for event in passed.events]
    harvests = schedule.falling_due(settlement.find(campaign), hours)
    return [*found, Event(HARVESTS(count=harvests))] if harvests else found


def move(op: Operation, hours: int) -> None:
    op.tell(PASSES(span=span(hours)))
    for cast, passed in consequences(op.campaign, hours):
        op.events += passed.events
        write_back(op, cast, passed.scene)
        for ship in cast.ships.values():
            if ship in op.touched:
                op.in_order(ship, "engagement")
    op.update(op.campaign, clock=op.campaign.clock + hours)
    op.in_order(op.campaign, "clock")


@gm_operation
def advance(op: Operation, hours: int) -> None:
    if not 0 < hours <= MOST_DAYS * 24:
        raise Refusal(_("Give a time from 1 hour to {most} days.", most=MOST_DAYS))
    move(op, hours)
