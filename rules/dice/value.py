"""The Starships d20 check: d20 + modifiers against 20 − value."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Modifier, Roll
from rules.core.viewer import Viewer
from rules.dice.check import Odds, at_least
from rules.dice.sources import Dice
from rules.dice.sums import keeping


class ValueCheck(Struct, frozen=True):
    value: int
    modifiers: tuple[Modifier, ...] = ()
    advantage: bool = False
    disadvantage: bool = False

    @property
    def bonus(self) -> int:
        bonus = 0
        for modifier in self.modifiers:
            bonus += modifier.value
        return bonus

    @property
    def least_face(self) -> int:
        """A natural 1 always fails and a natural 20 always succeeds."""
        return min(20, max(2, 20 - self.value - self.bonus))

    def roll(self, dice: Dice, by: str = "") -> Roll:
        if self.advantage == self.disadvantage:
            rolled = dice.roll(1, 20, by)
            face = rolled[0].face
        else:
            rolled = keeping(dice.roll(2, 20, by), 1, highest=self.advantage)
            face = next(die.face for die in rolled if not die.dropped)
        total = face + self.bonus if self.modifiers else face
        needed, critical, fumble = 20 - self.value, face == 20, face == 1
        success = critical or (total >= needed and not fumble)
        return Roll(rolled, total, self.modifiers, at_least(needed), success, critical, fumble)

    def odds(self) -> Odds:
        one = (21 - self.least_face) / 20
        if self.advantage == self.disadvantage:
            return Odds(one)
        return Odds(1 - (1 - one) ** 2 if self.advantage else one**2)

    def as_seen_by(self, viewer: Viewer) -> "ValueCheck":
        known = tuple(each for each in self.modifiers if viewer.is_in(each.audience))
        return replace(self, modifiers=known)
