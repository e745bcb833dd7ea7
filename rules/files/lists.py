"""Lists as people type them: one thing to a line, perhaps with how many."""

import re

from rules.core.text import Refusal, _

LONGEST_NAME, MOST_OF_ONE = 80, 999_999
BULLET = re.compile(r"^\s*(?:[-*•]\s+)?(?:\[[ xX]?\]\s+)?")
BEFORE = re.compile(r"(?P<count>[0-9]{1,9}) ?(?:× ?|[x*] )(?P<name>.+)")
AFTER = re.compile(r"(?P<name>.+?) (?:× ?|[x*] ?)(?P<count>[0-9]{1,9})")


def lines_of(text: str) -> list[str]:
    """Without the bullets and boxes of a pasted list."""
    lines = (" ".join(BULLET.sub("", each).split()) for each in text.splitlines())
    return [each for each in lines if each]


def counted_names(text: str) -> list[tuple[str, int]]:
    """“2 × Rope”, “2x Rope” and “Rope x2” are two ropes. “9 mm pistol” is one."""
    found = []
    for line in lines_of(text):
        counted = BEFORE.fullmatch(line) or AFTER.fullmatch(line)
        name, count = (counted["name"].strip(), int(counted["count"])) if counted else (line, 1)
        if len(name) > LONGEST_NAME:
            reason = _("“{name}…” is over {most} characters.", name=name[:20], most=LONGEST_NAME)
            raise Refusal(reason)
        if not 0 < count <= MOST_OF_ONE:
            raise Refusal(_("{name}: give from 1 to {most}.", name=name, most=MOST_OF_ONE))
        found.append((name, count))
    return found
