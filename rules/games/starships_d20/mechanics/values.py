"""A check aboard: the value that someone works with, and the GM's hand on it."""

from functools import lru_cache

from msgspec import Struct

from rules.core.events import Modifier, Note, Roll
from rules.core.text import Text, _, phrase, signed
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.dice.value import ValueCheck
from rules.games.starships_d20 import state
from rules.games.starships_d20.state import Character, Play, Sheet, Ship, design
from rules.games.starships_d20.state.design import GUNNER, MATRIX, PILOT, Blueprint

VALUE = phrase("d20.value", "{attribute} {value}")
CAPPED = phrase("d20.value.capped", "ship's {system} {value} is below {attribute} {own}")
BY_THE_GM = phrase("d20.modifier.gm", "from the GM")()

# For each role: the ship's system and the character's attribute, as (key, label).
PAIRS = {
    PILOT: (("piloting", design.PILOTING), ("agility", state.AGILITY)),
    MATRIX: (("matrix", design.MATRIX_VALUE), ("mind", state.MIND)),
    GUNNER: (("gunnery", design.GUNNERY), ("intuition", state.INTUITION)),
}


class CrewCheck(Struct, frozen=True):
    check: ValueCheck
    # Where the value comes from.
    basis: Text
    by: str

    def roll(self, dice: Dice) -> tuple[Roll, Note]:
        return self.check.roll(dice, self.by), Note(self.basis)

    def attempt(
        self, play: Play, succeeds: Text, fails: Text, *effects: Text, about: str = ""
    ) -> bool:
        """Rolls it and tells how it went. The effects are those of a success."""
        roll, basis = self.roll(play.dice)
        notes = map(Note, effects if roll.success else ())
        play.tell(succeeds if roll.success else fails, roll, basis, *notes, about=about)
        return bool(roll.success)

    def odds(self, viewer: Viewer) -> Odds:
        seen = self.check.as_seen_by(viewer)
        return Odds(seen.odds().chance, partial=seen != self.check)

    def explained(self, viewer: Viewer) -> tuple[Text, ...]:
        seen = self.check.as_seen_by(viewer)
        parts = [_("Needs {face}+", face=seen.least_face), self.basis]
        parts += [
            _("{amount} {origin}", amount=signed(each.value), origin=each.origin)
            for each in seen.modifiers
            if each.value
        ]
        if seen.advantage != seen.disadvantage:
            parts.append(state.ADVANTAGE if seen.advantage else state.DISADVANTAGE)
        return tuple(parts)


@lru_cache(maxsize=1024)
def value_at(blueprint: Blueprint, work: str, sheet: Sheet | None) -> tuple[int, Text]:
    """The lower of the ship's value and the character's, with the reason."""
    (system, system_name), (attribute, attribute_name) = PAIRS[work]
    ships: int = getattr(blueprint, system)
    if sheet is None:
        return ships, VALUE(attribute=system_name, value=ships)
    own: int = getattr(sheet, attribute)
    if ships < own:
        return ships, CAPPED(system=system_name, value=ships, attribute=attribute_name, own=own)
    return own, VALUE(attribute=attribute_name, value=own)


def crew_check(
    ship: Ship,
    person: Character | None,
    value: tuple[int, Text],
    modifiers: tuple[Modifier, ...] = (),
    advantage: bool = False,
    disadvantage: bool = False,
) -> CrewCheck:
    if ship.hull.modifier:
        modifiers += (Modifier(ship.hull.modifier, BY_THE_GM),)
    edge = ship.hull.edge
    check = ValueCheck(
        value[0],
        modifiers,
        advantage or edge == "advantage",
        disadvantage or edge == "disadvantage",
    )
    return CrewCheck(check, value[1], person.id if person else "")
