"""A test with its modifiers, and the working that the log keeps of it."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Sways
from rules.core.events import Modifier, Note, Roll
from rules.core.scene import Person
from rules.core.text import Text, phrase, signed
from rules.dice import Dice
from rules.games.simulacres.mechanics import field
from rules.games.simulacres.mechanics.checks import Check
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.sways import shift, why
from rules.games.simulacres.state import GM_MODIFIER, SKILLS, Body

Working: TypeAlias = list[Roll | Note]

VALUE = phrase("simulacres.value", "{skill} {value}")
TERM = phrase("simulacres.term", "{amount} {origin}")
TERMS = phrase("simulacres.terms", "{terms}")
MARGIN = phrase("simulacres.margin", "margin")()
TESTED = phrase("simulacres.tested", "Margin")()
READS = phrase("simulacres.reads", "{amount} on [{column}]")


class Attempt(Struct, frozen=True):
    """The chance on the button and the roll both come from its `check`."""

    station: Station
    check: Check
    modifiers: tuple[tuple[int, Text], ...]
    audience: str
    # Whoever rolls it uses these up.
    sways: Sways

    def terms(self) -> tuple[Text, ...]:
        return (
            VALUE(skill=SKILLS[self.station.skill], value=self.station.check.value),
            *(TERM(amount=signed(amount), origin=origin) for amount, origin in self.modifiers),
            *why(self.sways),
        )

    def roll(self, dice: Dice) -> Roll:
        """The margin would give the value away, so the whole roll is as secret as that."""
        rolled = self.check.roll(dice, self.station.actor)
        return replace(rolled, label=TESTED, audience=self.audience)

    def note(self) -> Note:
        return Note(TERMS(terms=self.terms()), self.audience)


def attempt(body: Body, station: Station, sways: Sways, *modifiers: tuple[int, Text]) -> Attempt:
    if not isinstance(body, Person):
        modifiers += ((getattr(body.hull, f"{station.skill}_modifier"), GM_MODIFIER),)
    counted = tuple([each for each in modifiers if each[0]])
    check = station.check
    value = check.value + sum([amount for amount, _origin in counted]) + shift(sways)
    return Attempt(station, replace(check, value=value), counted, field.audience(body), sways)


def effect_roll(dice: Dice, by: str, label: Text, *modifiers: Modifier) -> Roll:
    """A modifier of 0 stays in, or its absence would tell a reader what it is."""
    rolled = dice.roll(2, 6, by)
    total = rolled[0].face + rolled[1].face + sum([each.value for each in modifiers])
    return Roll(rolled, total, modifiers, label=label)
