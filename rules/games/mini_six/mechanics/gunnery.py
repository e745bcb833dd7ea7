"""An attack: the roll to hit, and what it uses up."""

from msgspec.structs import replace

from rules.core import events
from rules.core.events import Note, Roll
from rules.core.text import Term, phrase, signed
from rules.dice.check import AT_LEAST
from rules.games.mini_six.mechanics import plans, pools, rolls, salvos
from rules.games.mini_six.mechanics.crews import Seat
from rules.games.mini_six.mechanics.damage import strike
from rules.games.mini_six.mechanics.salvos import Salvo
from rules.games.mini_six.state.blueprint import Weapon
from rules.games.mini_six.state.fight import RANGES, Shot
from rules.games.mini_six.state.scene import Play, Ship, place_of

RANGE_MODIFIERS = (-5, 0, 5, 10)

HITS = phrase("six.attack.hits", "{actor} hits {target}: {weapon}")
MISSES = phrase("six.attack.misses", "{actor} misses {target}: {weapon}")
UNSEEN = {
    True: phrase("six.attack.unseen_hits", "{target} is hit by {actor}"),
    False: phrase("six.attack.unseen_misses", "{target} is fired on by {actor}, which misses"),
}
WITH = phrase("six.attack.weapon", "{weapon}")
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


def hindrance(seat: Seat, band: int) -> int:
    """What is added to the target's defence: the range, and one's own pilot's full dodge."""
    return RANGE_MODIFIERS[band] + rolls.FULL_DODGE_BONUS * rolls.weaving(seat.place)


def defend(play: Play, target: Ship, defence: rolls.Defence) -> tuple[int, list[Roll | Note]]:
    if defence.static:
        return defence.fixed, [Note(STATIC(difficulty=defence.fixed), target.id)]
    if defence.pool is None:
        return defence.fixed, [Note(UNDEFENDED(difficulty=defence.fixed))]
    dodge = pools.check(play, "dodge", defence.pool, defence.sways, target.id, defence.by)
    full = [Note(FULL(bonus=defence.fixed))] if defence.fixed else []
    return dodge.total + defence.fixed, [dodge, *full]


def expend(play: Play, seat: Seat, fired: Salvo, target: Ship, plan: str) -> None:
    """The guns reload, and every post that had one in the salvo has acted."""
    place, now = seat.place, play.scene.fight.round
    shots = [Shot(weapon.key, target.id, guns, now + weapon.every) for weapon, guns in fired]
    plans.spend(play, seat, plan, shots=(*place.shots, *shots))
    for weapon, guns in fired:
        if weapon.post not in (seat.post, *place.done):
            play.place(seat.ship, done=(*place_of(play.scene, seat.ship).done, weapon.post))
        if weapon.ammunition:
            spent = play.hull(seat.ship.id).spent
            play.hull(seat.ship.id, spent={**spent, weapon.key: spent.get(weapon.key, 0) + guns})
    if place.standing_by:
        used = {weapon.post for weapon, _guns in fired}
        play.place(seat.ship, standing_by=tuple(p for p in place.standing_by if p not in used))


def fire(play: Play, seat: Seat, weapon: Weapon, target: Ship, guns: int, plan: str) -> None:
    scene, dice, ship = play.scene, play.dice, seat.ship
    salvo = salvos.muster(scene, seat, weapon, target, guns)
    band = salvos.band(scene, ship, salvo, target)
    fired, ordered = salvos.order(play, seat, salvo)
    pool = rolls.attack(seat, weapon, target, plans.count(seat, plan))
    attack = pools.check(play, "attack", pool, seat.sways, ship.id, seat.actor)
    defence = rolls.defence(scene, target, weapon.scale)
    needed, defended = defend(play, target, defence)
    needed += hindrance(seat, band)
    defended.append(RANGE_NOTES[band])
    if rolls.weaving(seat.place):
        defended.append(Note(WEAVING))
    attack = pools.judged(attack, needed, None if defence.static else AT_LEAST(target=needed))
    expend(play, seat, fired, target, plan)

    names = {"actor": seat.named, "target": target.named}
    shot = events.Shot(ship.id, target.id, bool(attack.success))
    if ship.hidden:
        # Its guns would tell what it is.
        secret = (Note(WITH(weapon=Term(weapon.name))), *ordered)
        working = (*(replace(step, audience=ship.id) for step in secret), attack, *defended)
        play.tell(UNSEEN[shot.hit](**names), *working, about=target.id, shot=shot)
    else:
        text = (HITS if attack.success else MISSES)(**names, weapon=Term(weapon.name))
        play.tell(text, *ordered, attack, *defended, shot=shot)
    if attack.success:
        pool = rolls.damage(scene, seat, weapon, target, salvos.total(fired))
        damage = pools.roll("damage", pool, dice, ship.id, seat.actor)
        strike(
            play, target, damage, rolls.resistance(target, place_of(scene, target), weapon.scale)
        )
