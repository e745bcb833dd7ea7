"""Checks that roll low: the Fading Suns goal roll and the SimulacreS test."""

from msgspec import Struct

from rules.core.events import Roll
from rules.core.text import phrase
from rules.dice.check import AT_MOST, Odds
from rules.dice.sources import Dice

UNDER = phrase("dice.under", "needed under {target}")


class GoalRoll(Struct, frozen=True):
    """The total is the victory points."""

    goal: int

    @property
    def highest_face(self) -> int:
        """A 1 always succeeds; 19 and 20 always fail."""
        return min(18, max(1, self.goal))

    def roll(self, dice: Dice, by: str = "") -> Roll:
        rolled = dice.roll(1, 20, by)
        face = rolled[0].face
        success = face <= self.highest_face
        critical = face == min(self.goal, 18)
        points = max(1, face // 3) + max(0, (self.goal - 18) // 3)
        return Roll(
            rolled,
            points * (2 if critical else 1) if success else 0,
            needed=AT_MOST(target=self.highest_face),
            success=success,
            critical=critical,
            fumble=face == 20,
        )

    def odds(self) -> Odds:
        return Odds(self.highest_face / 20)


class UnderTest(Struct, frozen=True):
    """The total is the margin, with a critical's dice added."""

    value: int
    talent: int = 0

    def succeeds(self, rolled: int) -> bool:
        return rolled == 2 or rolled < min(self.value, 12)

    def roll(self, dice: Dice, by: str = "") -> Roll:
        rolled = dice.roll(2, 6, by)
        pair = rolled[0].face + rolled[1].face
        success = self.succeeds(pair)
        talent = max(self.talent, 0)
        critical = success and pair <= 2 + talent
        extra = dice.roll(1 + talent, 6, by) if critical else ()
        margin = max(self.value - pair, 0) + sum(die.face for die in extra)
        return Roll(
            rolled + extra,
            margin if success else 0,
            needed=UNDER(target=self.value),
            success=success,
            critical=critical,
            fumble=pair == 12,
        )

    def odds(self) -> Odds:
        return Odds(sum(self.succeeds(a + b) for a in range(1, 7) for b in range(1, 7)) / 36)
