"""The Force: 1 EP buys breath, or raises a talent for a day."""

from rules.core.events import EVERYONE
from rules.core.text import Text, _, phrase
from rules.games.simulacres.mechanics import people
from rules.games.simulacres.state import BREATH, PSYCHE, ROBOT, SKILLS, TALENTS, Boost, Play, Sheet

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
    return None if people.spare(sheet, PSYCHE) else _("No EP to spare")


def draw(play: Play, uid: str, use: str, audience: str = EVERYONE) -> None:
    people.drain(play, uid, PSYCHE, 1)
    who, level = play.name(uid), play.sheet(uid).force
    if use == BREATH:
        people.drain(play, uid, BREATH, -level - 1)
        play.tell(BREATHES(who=who, points=level + 1), audience=audience)
    else:
        play.sheet(uid, boosts=play.sheet(uid).boosts | {use: Boost(level, HOURS)})
        play.tell(BOOSTS(who=who, talent=SKILLS[use], bonus=level), audience=audience)
