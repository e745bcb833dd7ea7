"""Dice codes as amounts. They are counted in pips, three to a die, so that they add up."""

import re
from functools import lru_cache

from rules.core.text import Refusal, _

DIE = 3
MOST = 30 * DIE


@lru_cache(maxsize=512)
def pips_of(code: str) -> int:
    found = re.fullmatch(r"\s*\+?\s*([0-9]{1,4})\s*D(?:\s*\+\s*([0-9]{1,4}))?\s*", code, re.I)
    if not found:
        raise Refusal(
            _("“{code}” is not a dice code. Write dice and pips, as in 3D or 3D+2.", code=code[:20])
        )
    return int(found[1]) * DIE + int(found[2] or 0)


def code_of(pips: int) -> str:
    dice, left = divmod(abs(pips), DIE)
    sign = "−" if pips < 0 else ""
    return f"{sign}{dice}D{sign or '+'}{left}" if left else f"{sign}{dice}D"


def tidy_code(code: str, least: str = "0D") -> str:
    """As it is stored: “2d + 4” is 3D+1."""
    if not pips_of(least) <= (pips := pips_of(code)) <= MOST:
        raise Refusal(_("Give a code from {least} to {most}.", least=least, most=code_of(MOST)))
    return code_of(pips)
