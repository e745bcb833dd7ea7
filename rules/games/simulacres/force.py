"""The Force: 1 EP buys breath, or raises a talent for a day."""

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.text import Text, _, phrase
from rules.games.simulacres.fields import SKILLS
from rules.games.simulacres.people import BREATH, PSYCHE, TALENTS, drained, spare
from rules.games.simulacres.state import ROBOT, Boost, Character, Sheet

HOURS = 24
BREATHES = phrase("simulacres.force.breath", "{who} draws on the Force: 1 EP for {points} PS")
BOOSTS = phrase(
    "simulacres.force.boost", "{who} draws on the Force: 1 EP for {talent} +{bonus}, for 24 hours"
)


def uses(sheet: Sheet) -> dict[str, Text]:
    """A talent never gains more than the Force's level, so one just raised is not offered."""
    if not sheet.force or sheet.nature == ROBOT:
        return {}
    return {BREATH: _("Gain {points} PS", points=sheet.force + 1)} | {
        name: _("{talent} +{bonus} for 24 hours", talent=SKILLS[name], bonus=sheet.force)
        for name in TALENTS
        if sheet.boosts.get(name) != Boost(sheet.force, HOURS)
    }


def barred(sheet: Sheet) -> Text | None:
    return None if spare(sheet, PSYCHE) else _("No EP to spare")


def draw(person: Character, use: str) -> tuple[Sheet, Event]:
    sheet, level = drained(person.sheet, PSYCHE, 1), person.sheet.force
    if use == BREATH:
        text = BREATHES(who=person.named, points=level + 1)
        return drained(sheet, BREATH, -level - 1), Event(text)
    text = BOOSTS(who=person.named, talent=SKILLS[use], bonus=level)
    return replace(sheet, boosts=sheet.boosts | {use: Boost(level, HOURS)}), Event(text)
