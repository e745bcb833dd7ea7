"""Game time, which is counted in hours from the campaign's start."""

from rules.core.text import Text, counted, phrase

HOURS = counted("clock.hours", "{count} hour", "{count} hours")
DAYS = counted("clock.days", "{count} day", "{count} days")
BOTH = phrase("clock.days_and_hours", "{days} and {hours}")
MOMENT = phrase("clock.moment", "Day {day}, {hour}:00")


def span(hours: int) -> Text:
    days, hours = divmod(hours, 24)
    if days and hours:
        return BOTH(days=DAYS(count=days), hours=HOURS(count=hours))
    return DAYS(count=days) if days else HOURS(count=hours)


def moment(hour: int) -> Text:
    return MOMENT(day=hour // 24 + 1, hour=f"{hour % 24:02}")
