"""Each check aboard, with every modifier and its origin."""

from msgspec import Struct

from rules.dice import Dice, Odds
from rules.dice.value import ValueCheck
from rules.events import EVERYONE, Modifier, Note, Roll
from rules.starships_d20 import fields
from rules.starships_d20.blueprint import GUNNER, MATRIX, PILOT, Blueprint, role
from rules.starships_d20.state import (
    DEFENSIVE,
    FLEEING,
    OFFENSIVE,
    Battle,
    Crew,
    Sheet,
    Ship,
    bearing,
)
from rules.text import Text, _, phrase, signed
from rules.viewer import Viewer

VALUE = phrase("d20.value", "{attribute} {value}")
CAPPED = phrase("d20.value.capped", "ship's {system} {value} is below {attribute} {own}")
BY_STANCE = {
    OFFENSIVE: phrase("d20.modifier.offensive", "offensive")(),
    DEFENSIVE: phrase("d20.modifier.defensive", "defensive")(),
}
LOCKED = phrase("d20.modifier.locked", "locked on")()
AIMING_AID = phrase("d20.modifier.aiming_aid", "aiming aid")()
SUPPRESSING = phrase("d20.modifier.suppressing", "suppressing fire")()
RALLIED = phrase("d20.modifier.rallied", "rallied")()
SUPERIOR = phrase("d20.modifier.superior", "superior enemy")()
BY_THE_GM = phrase("d20.modifier.gm", "from the GM")()

# For each role: the ship's system and the character's attribute, as (key, label).
PAIRS = {
    PILOT: (("piloting", fields.PILOTING), ("agility", fields.AGILITY)),
    MATRIX: (("matrix", fields.MATRIX_VALUE), ("mind", fields.MIND)),
    GUNNER: (("gunnery", fields.GUNNERY), ("intuition", fields.INTUITION)),
}


class CrewCheck(Struct, frozen=True):
    check: ValueCheck
    # Where the value comes from.
    basis: Text
    by: str

    def roll(self, dice: Dice) -> tuple[Roll, Note]:
        return self.check.roll(dice, self.by), Note(self.basis)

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
            parts.append(fields.ADVANTAGE if seen.advantage else fields.DISADVANTAGE)
        return tuple(parts)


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


def holder(battle: Battle, ship: Ship, work: str) -> Crew | None:
    return next((each for each in battle.crew(ship.id) if role(each.post) == work), None)


def aboard(
    battle: Battle,
    ship: Ship,
    person: Crew | None,
    value: tuple[int, Text],
    modifiers: tuple[Modifier, ...] = (),
    advantage: bool = False,
) -> CrewCheck:
    if bearing(battle, ship).rallied_for == battle.fight.round:
        modifiers += (Modifier(1, RALLIED),)
    if ship.hull.modifier:
        modifiers += (Modifier(ship.hull.modifier, BY_THE_GM),)
    edge = ship.hull.edge
    check = ValueCheck(
        value[0], modifiers, advantage or edge == "advantage", edge == "disadvantage"
    )
    return CrewCheck(check, value[1], person.id if person else "")


def plain(battle: Battle, ship: Ship, person: Crew | None, work: str) -> CrewCheck:
    value = value_at(ship.blueprint, work, person.sheet if person else None)
    return aboard(battle, ship, person, value)


def superiority(battle: Battle, ship: Ship, enemy: Ship) -> tuple[Modifier, ...]:
    measure = battle.options.superior
    if measure == "none":
        return ()
    penalty = min(0, getattr(ship.blueprint, measure) - getattr(enemy.blueprint, measure))
    # A level is a hidden figure, so that modifier is listed even at 0: its absence would tell.
    if measure == "level":
        return (Modifier(penalty, SUPERIOR, audience=enemy.id),)
    return (Modifier(penalty, SUPERIOR, enemy.id if enemy.hidden else EVERYONE),) if penalty else ()


def gunnery(battle: Battle, ship: Ship, person: Crew, extra: tuple[Modifier, ...]) -> CrewCheck:
    place = bearing(battle, ship)
    modifiers = []
    if place.stance in BY_STANCE:
        modifiers.append(Modifier(2 if place.stance == OFFENSIVE else -2, BY_STANCE[place.stance]))
    if ship.blueprint.ability == "aiming-aid":
        modifiers.append(Modifier(2, AIMING_AID))
    elif place.locked:
        modifiers.append(Modifier(2, LOCKED))
    value = value_at(ship.blueprint, GUNNER, person.sheet)
    return aboard(battle, ship, person, value, (*modifiers, *extra))


def fire(battle: Battle, ship: Ship, person: Crew, enemy: Ship) -> CrewCheck:
    return gunnery(battle, ship, person, superiority(battle, ship, enemy))


def suppress(battle: Battle, ship: Ship, person: Crew) -> CrewCheck:
    return gunnery(battle, ship, person, (Modifier(2, SUPPRESSING),))


def evade(battle: Battle, ship: Ship, pilot: Crew, enemy: Ship) -> CrewCheck:
    place = bearing(battle, ship)
    modifiers = superiority(battle, ship, enemy)
    if place.stance == OFFENSIVE:
        modifiers += (Modifier(-2, BY_STANCE[OFFENSIVE]),)
    if place.suppressed.get(enemy.id):
        modifiers += (Modifier(2, SUPPRESSING),)
    value = value_at(ship.blueprint, PILOT, pilot.sheet)
    return aboard(battle, ship, pilot, value, modifiers, advantage=place.stance == FLEEING)


def rally(battle: Battle, ship: Ship, person: Crew) -> CrewCheck:
    presence = person.sheet.presence
    return aboard(
        battle, ship, person, (presence, VALUE(attribute=fields.PRESENCE, value=presence))
    )
