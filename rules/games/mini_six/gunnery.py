"""Attacks: which guns can fire, salvos, and the roll to hit."""

from msgspec.structs import replace

from rules.core.events import Event, Note, Roll
from rules.core.text import Term, phrase, signed
from rules.dice import Dice
from rules.dice.check import AT_LEAST
from rules.games.mini_six import actions, crew, pools, rolls
from rules.games.mini_six.blueprint import COMMS, MELEE, Weapon
from rules.games.mini_six.crew import Seat
from rules.games.mini_six.damage import strike
from rules.games.mini_six.pools import Pool
from rules.games.mini_six.state import (
    CLEAR,
    POINT_BLANK,
    Battle,
    Place,
    Result,
    Ship,
    Shot,
    dice_lost,
    place_of,
    range_between,
    with_fight,
    with_hull,
)
from rules.games.mini_six.vocabulary import RANGES

RANGE_MODIFIERS = (-5, 0, 5, 10)

HITS = phrase("six.attack.hits", "{actor} hits {target}: {weapon}")
MISSES = phrase("six.attack.misses", "{actor} misses {target}: {weapon}")
UNSEEN = {
    True: phrase("six.attack.unseen_hits", "{target} is hit by {actor}"),
    False: phrase("six.attack.unseen_misses", "{target} is fired on by {actor}, which misses"),
}
WITH = phrase("six.attack.weapon", "{weapon}")
SALVO = phrase("six.salvo.fires", "{guns} guns fire as one")
RAGGED = phrase("six.salvo.fails", "the order fails, and one gun fires")()
AT_RANGE = phrase("six.attack.range", "range: {range} {modifier}")
UNDEFENDED = phrase("six.defence.none", "no dodge: {difficulty}")
STATIC = phrase("six.defence.static", "static dodge {difficulty}")
FULL = phrase("six.defence.full", "full dodge +{bonus}")
WEAVING = phrase("six.attack.weaving", "fired from a full dodge +{bonus}")(
    bonus=rolls.FULL_DODGE_BONUS
)
RANGE_NOTES = [
    Note(AT_RANGE(range=name, modifier=signed(modifier)))
    for name, modifier in zip(RANGES, RANGE_MODIFIERS, strict=False)
]


def rounds_left(ship: Ship, weapon: Weapon) -> int:
    return max(0, weapon.ammunition - ship.hull.spent.get(weapon.key, 0))


def serviceable(ship: Ship, weapon: Weapon) -> bool:
    """Whether it can ever fire again without work on it."""
    return weapon.key not in ship.hull.destroyed and (
        not weapon.ammunition or rounds_left(ship, weapon) > 0
    )


def loaded(ship: Ship, place: Place, weapon: Weapon) -> int:
    if not serviceable(ship, weapon):
        return 0
    guns = weapon.count
    for shot in place.shots:
        if shot.weapon == weapon.key:
            guns -= shot.guns
    return min(guns, rounds_left(ship, weapon)) if weapon.ammunition else guns


def in_reach(weapon: Weapon, band: int) -> bool:
    return band == POINT_BLANK if weapon.mount == MELEE else band < CLEAR


def bearing(battle: Battle, ship: Ship, weapon: Weapon, target: Ship) -> int:
    """How many of its guns can fire at this target now."""
    if not in_reach(weapon, range_between(battle, ship, target)):
        return 0
    place = place_of(battle, ship)
    guns = loaded(ship, place, weapon)
    if weapon.share == 100:
        return guns
    used = sum([s.guns for s in place.shots if s.weapon == weapon.key and s.target == target.id])
    return max(0, min(guns, max(1, weapon.count * weapon.share // 100) - used))


def salvo_sizes(ship: Ship, place: Place, most: int) -> list[int]:
    """The best first: guns beyond the last doubling add nothing. A salvo needs comms."""
    if most < 2 or dice_lost(ship, place, COMMS):
        return [1] * bool(most)
    doubled = [2**power for power in range(rolls.doublings(most), -1, -1)]
    return doubled if most in doubled else [*doubled, most]


def hindrance(battle: Battle, ship: Ship, weapon: Weapon, target: Ship) -> int:
    """What is added to the target's defence: the range, and one's own pilot's full dodge."""
    far = 0 if weapon.mount == MELEE else RANGE_MODIFIERS[range_between(battle, ship, target)]
    return far + rolls.FULL_DODGE_BONUS * rolls.weaving(place_of(battle, ship))


def command(battle: Battle, seat: Seat) -> Pool:
    return rolls.aboard(crew.commander(battle, seat), place_of(battle, seat.ship), "command")


def order_salvo(battle: Battle, seat: Seat, guns: int, dice: Dice) -> tuple[int, list[Roll | Note]]:
    if guns == 1:
        return 1, []
    difficulty, by = rolls.salvo_difficulty(guns), crew.commander(battle, seat).actor
    made = pools.roll("salvo", command(battle, seat), dice, seat.ship.id, by)
    made = pools.judged(made, difficulty, AT_LEAST(target=difficulty))
    if made.success:
        return guns, [made, Note(SALVO(guns=guns))]
    return 1, [made, Note(RAGGED)]


def defend(target: Ship, defence: rolls.Defence, dice: Dice) -> tuple[int, list[Roll | Note]]:
    if defence.static:
        return defence.fixed, [Note(STATIC(difficulty=defence.fixed), target.id)]
    if defence.pool is None:
        return defence.fixed, [Note(UNDEFENDED(difficulty=defence.fixed))]
    dodge = pools.roll("dodge", defence.pool, dice, target.id)
    full = [Note(FULL(bonus=defence.fixed))] if defence.fixed else []
    return dodge.total + defence.fixed, [dodge, *full]


def fire(
    battle: Battle, seat: Seat, weapon: Weapon, target: Ship, guns: int, plan: str, dice: Dice
) -> Result:
    ship, place = seat.ship, place_of(battle, seat.ship)
    guns, ordered = order_salvo(battle, seat, guns, dice)
    pool = rolls.attack(seat, place, weapon, target, actions.count(place, seat, plan))
    attack = pools.roll("attack", pool, dice, ship.id, seat.actor)
    defence = rolls.defence(battle, target, weapon.scale)
    needed, defended = defend(target, defence, dice)
    needed += hindrance(battle, ship, weapon, target)
    if weapon.mount != MELEE:
        defended.append(RANGE_NOTES[range_between(battle, ship, target)])
    if rolls.weaving(place):
        defended.append(Note(WEAVING))
    attack = pools.judged(attack, needed, None if defence.static else AT_LEAST(target=needed))

    shot = Shot(weapon.key, target.id, guns, battle.fight.round + weapon.every)
    after = replace(actions.spent(battle, seat, plan), shots=(*place.shots, shot))
    battle = with_fight(battle, places={**battle.fight.places, ship.id: after})
    if weapon.ammunition:
        spent = ship.hull.spent
        battle = with_hull(
            battle, ship, spent={**spent, weapon.key: spent.get(weapon.key, 0) + guns}
        )

    names = {"actor": seat.named, "target": target.named}
    if ship.hidden:
        # Its guns would tell what it is.
        secret = (Note(WITH(weapon=Term(weapon.name))), *ordered)
        working = (*(replace(step, audience=ship.id) for step in secret), attack, *defended)
        event = Event(UNSEEN[bool(attack.success)](**names), working, about=(target.id,))
    else:
        text = (HITS if attack.success else MISSES)(**names, weapon=Term(weapon.name))
        event = Event(text, (*ordered, attack, *defended))
    if not attack.success:
        return battle, [event]
    damage = pools.roll(
        "damage", rolls.damage(ship, place, weapon, target, guns), dice, ship.id, seat.actor
    )
    resistance = rolls.resistance(target, place_of(battle, target), weapon.scale)
    battle, effects = strike(battle, target, damage, resistance, dice)
    return battle, [event, *effects]
