"""Attacks: which guns can fire, salvos, and the roll to hit."""

from msgspec.structs import replace

from rules.core.events import Note, Roll
from rules.core.text import Term, phrase, signed
from rules.dice import Dice
from rules.dice.check import AT_LEAST
from rules.games.mini_six.mechanics import crews, plans, pools, ranges, rolls
from rules.games.mini_six.mechanics.crews import Seat
from rules.games.mini_six.mechanics.damage import strike
from rules.games.mini_six.mechanics.pools import Pool, size
from rules.games.mini_six.state.blueprint import MELEE, Weapon
from rules.games.mini_six.state.fight import CLEAR, POINT_BLANK, RANGES, Shot
from rules.games.mini_six.state.parts import COMMS
from rules.games.mini_six.state.scene import Play, Scene, Ship, place_of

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


def loaded(seat: Seat, weapon: Weapon) -> int:
    if not serviceable(seat.ship, weapon):
        return 0
    guns = weapon.count - sum([shot.guns for shot in seat.place.shots if shot.weapon == weapon.key])
    return min(guns, rounds_left(seat.ship, weapon)) if weapon.ammunition else guns


def in_reach(weapon: Weapon, band: int) -> bool:
    return band == POINT_BLANK if weapon.mount == MELEE else band < CLEAR


def bearing(scene: Scene, seat: Seat, weapon: Weapon, target: Ship) -> int:
    """How many of its guns can fire at this target now."""
    if not in_reach(weapon, ranges.between(scene, seat.ship, target)):
        return 0
    guns, shots = loaded(seat, weapon), seat.place.shots
    if weapon.share == 100:
        return guns
    used = sum([s.guns for s in shots if s.weapon == weapon.key and s.target == target.id])
    return max(0, min(guns, max(1, weapon.count * weapon.share // 100) - used))


def can_fire(scene: Scene, seat: Seat) -> bool:
    targets = ranges.rivals(scene, seat.ship)
    return any(bearing(scene, seat, weapon, each) for weapon in seat.weapons for each in targets)


def salvo_sizes(seat: Seat, most: int) -> list[int]:
    """The best first: guns beyond the last doubling add nothing. A salvo needs comms."""
    if most < 2 or seat.lost(COMMS):
        return [1] * bool(most)
    doubled = [2**power for power in range(rolls.doublings(most), -1, -1)]
    return doubled if most in doubled else [*doubled, most]


def hindrance(scene: Scene, seat: Seat, weapon: Weapon, target: Ship) -> int:
    """What is added to the target's defence: the range, and one's own pilot's full dodge."""
    far = 0 if weapon.mount == MELEE else RANGE_MODIFIERS[ranges.between(scene, seat.ship, target)]
    return far + rolls.FULL_DODGE_BONUS * rolls.weaving(seat.place)


def command(scene: Scene, seat: Seat) -> Pool:
    return rolls.aboard(crews.commander(scene, seat), "command")


def heeded(scene: Scene, seat: Seat, guns: int) -> float:
    """The chance that the order for a salvo succeeds."""
    return pools.chance(size(command(scene, seat)), plus=rolls.salvo_difficulty(guns))


def order_salvo(scene: Scene, seat: Seat, guns: int, dice: Dice) -> tuple[int, list[Roll | Note]]:
    if guns == 1:
        return 1, []
    difficulty, by = rolls.salvo_difficulty(guns), crews.commander(scene, seat).actor
    made = pools.roll("salvo", command(scene, seat), dice, seat.ship.id, by)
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


def fire(play: Play, seat: Seat, weapon: Weapon, target: Ship, guns: int, plan: str) -> None:
    scene, dice, ship = play.scene, play.dice, seat.ship
    guns, ordered = order_salvo(scene, seat, guns, dice)
    pool = rolls.attack(seat, weapon, target, plans.count(seat, plan))
    attack = pools.roll("attack", pool, dice, ship.id, seat.actor)
    defence = rolls.defence(scene, target, weapon.scale)
    needed, defended = defend(target, defence, dice)
    needed += hindrance(scene, seat, weapon, target)
    if weapon.mount != MELEE:
        defended.append(RANGE_NOTES[ranges.between(scene, ship, target)])
    if rolls.weaving(seat.place):
        defended.append(Note(WEAVING))
    attack = pools.judged(attack, needed, None if defence.static else AT_LEAST(target=needed))

    shot = Shot(weapon.key, target.id, guns, scene.fight.round + weapon.every)
    plans.spend(play, seat, plan, shots=(*seat.place.shots, shot))
    if weapon.ammunition:
        spent = ship.hull.spent
        play.hull(ship.id, spent={**spent, weapon.key: spent.get(weapon.key, 0) + guns})

    names = {"actor": seat.named, "target": target.named}
    if ship.hidden:
        # Its guns would tell what it is.
        secret = (Note(WITH(weapon=Term(weapon.name))), *ordered)
        working = (*(replace(step, audience=ship.id) for step in secret), attack, *defended)
        play.tell(UNSEEN[bool(attack.success)](**names), *working, about=target.id)
    else:
        text = (HITS if attack.success else MISSES)(**names, weapon=Term(weapon.name))
        play.tell(text, *ordered, attack, *defended)
    if attack.success:
        pool = rolls.damage(seat, weapon, target, guns)
        damage = pools.roll("damage", pool, dice, ship.id, seat.actor)
        strike(
            play, target, damage, rolls.resistance(target, place_of(scene, target), weapon.scale)
        )
