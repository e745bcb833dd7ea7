"""When harvests fall due. The caller supplies the time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

UNITS = {"minutes": timedelta(minutes=1), "hours": timedelta(hours=1), "days": timedelta(days=1)}


def due_after(moment: datetime, first: datetime, every: int, unit: str, zone: ZoneInfo) -> datetime:
    """The first harvest later than `moment`, so an outage of many periods yields only one.

    Days keep the first harvest's local hour across clock changes. Each date is counted from the
    first, so an hour that is skipped or repeated fires once and shifts no later harvest.
    """
    period = UNITS[unit] * every
    start = first.astimezone(zone if unit == "days" else UTC)
    periods = max(0, (moment - first) // period - 1)
    while (due := (start + periods * period).astimezone(UTC)) <= moment:
        periods += 1
    return due
