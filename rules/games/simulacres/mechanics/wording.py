"""Amounts and names that many sentences share."""

from collections.abc import Iterable

from rules.core.text import Text, phrase
from rules.games.simulacres.state import BREATH, HEAVY, HUMAN, PSYCHE, SPACE, Body

LIFE_POINTS = phrase("simulacres.pv", "{points} PV")
SHOCK_POINTS = {
    HUMAN: phrase("simulacres.pch", "{points} PCH"),
    HEAVY: phrase("simulacres.pcl", "{points} PCL"),
    SPACE: phrase("simulacres.pcs", "{points} PCS"),
}
COSTS = {
    BREATH: phrase("simulacres.ps", "{points} PS"),
    PSYCHE: phrase("simulacres.ep", "{points} EP"),
}
LISTED = phrase("simulacres.listed", "{first}, {rest}")
NAMED = phrase("simulacres.named", "{name}")


def listed(bodies: Iterable[Body]) -> Text:
    *others, last = bodies
    text = NAMED(name=last.named)
    for body in reversed(others):
        text = LISTED(first=body.named, rest=text)
    return text
