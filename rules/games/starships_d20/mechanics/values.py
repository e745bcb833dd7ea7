"""A check aboard: the value that someone works with, and the GM's hand on it."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import BECAUSE, EDGES, Sways, edge_of
from rules.core.events import EVERYONE, Modifier, Note, Roll
from rules.core.text import Text, _, phrase, signed
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.dice.value import ValueCheck
from rules.games.starships_d20 import state
from rules.games.starships_d20.state import Character, Play, Sheet, Ship, Working, design
from rules.games.starships_d20.state.design import GUNNER, MATRIX, PILOT, Blueprint

VALUE = phrase("d20.value", "{attribute} {value}")
CAPPED = phrase("d20.value.capped", "ship's {system} {value} is below {attribute} {own}")
BY_THE_GM = phrase("d20.modifier.gm", "from the GM")()
ATTACKER_HAS = phrase("d20.modifier.attacker", "the attacker has {why}")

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
    # The conditions and edges that bear on it, and a note for each that no modifier explains.
    sways: Sways = ()
    reasons: tuple[Note, ...] = ()

    def swayed(self, sways: Sways) -> "CrewCheck":
        """By those of whoever makes it, and of the ship."""
        added = [Modifier(each.modifier, each.origin) for each in sways if each.modifier]
        why = [Note(BECAUSE(effect=EDGES[e.edge], origin=e.origin)) for e in sways if e.edge]
        return self.under(sways, 1, added, why)

    def against(self, attacker: Ship) -> "CrewCheck":
        """An enemy rolls nothing, so what would help its shot hinders the evasion instead."""
        sways, audience = attacker.sways, attacker.id if attacker.hidden else EVERYONE
        told = [(each.modifier, ATTACKER_HAS(why=each.why)) for each in sways]
        added = [Modifier(-amount, text, audience) for amount, text in told if amount]
        why = [Note(text, audience) for amount, text in told if not amount]
        return self.under(sways, -1, added, why)

    def under(self, sways: Sways, sign: int, added: list[Modifier], why: list[Note]) -> "CrewCheck":
        check, edges = self.check, {sign * each.edge for each in sways}
        check = ValueCheck(
            check.value,
            (*check.modifiers, *added),
            check.advantage or 1 in edges,
            check.disadvantage or -1 in edges,
        )
        return replace(self, check=check, sways=self.sways + sways, reasons=(*self.reasons, *why))

    @property
    def notes(self) -> Working:
        return Note(self.basis), *self.reasons

    def roll(self, play: Play) -> Roll:
        """It uses up any edge, so a second roll needs a check made from the scene as it then is."""
        roll = self.check.roll(play.dice, self.by)
        if self.sways:
            play.use_up(self.sways)
        return roll

    def attempt(
        self, play: Play, succeeds: Text, fails: Text, *effects: Text, about: str = ""
    ) -> bool:
        """Rolls it and tells how it went. The effects are those of a success."""
        roll = self.roll(play)
        notes = map(Note, effects if roll.success else ())
        play.tell(succeeds if roll.success else fails, roll, *self.notes, *notes, about=about)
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
        parts += [each.text for each in self.reasons if viewer.is_in(each.audience)]
        edge = seen.advantage - seen.disadvantage
        if seen.advantage and seen.disadvantage:
            parts.append(_("advantage and disadvantage cancel"))
        elif edge and edge != edge_of(self.sways):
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
    plain = CrewCheck(check, value[1], person.id if person else "")
    if ship.conditions or (person and person.conditions):
        return plain.swayed((person.sways if person else ()) + ship.sways)
    return plain
