"""Salvos: the guns that can fire as one, and the order that makes them."""

from typing import TypeAlias

from rules.core.conditions import Sways
from rules.core.events import Note, Roll
from rules.core.text import Term, Text, phrase
from rules.dice.check import AT_LEAST
from rules.games.mini_six.mechanics import batteries, crews, pools, ranges, rolls
from rules.games.mini_six.mechanics.crews import HANDS, Seat
from rules.games.mini_six.mechanics.pools import Pool
from rules.games.mini_six.state.blueprint import MELEE, PILOT, Weapon
from rules.games.mini_six.state.parts import COMMS
from rules.games.mini_six.state.scene import Play, Scene, Ship

SALVO = phrase("six.salvo.fires", "{guns} guns fire as one")
JOINED = phrase("six.salvo.joined", "with {guns} × {weapon}")
RAGGED = phrase("six.salvo.fails", "the order fails, and one gun fires")()

# Weapons, and how many guns of each. The first leads: its attack and damage are the salvo's.
Salvo: TypeAlias = list[tuple[Weapon, int]]


def can_join(weapon: Weapon, lead: Weapon) -> bool:
    """None follows a weaker weapon, which would waste it."""
    no_stronger = weapon.damage + weapon.scale <= lead.damage + lead.scale
    return weapon.key != lead.key and no_stronger and MELEE not in (weapon.mount, lead.mount)


def on_call(seat: Seat) -> bool:
    """Unnamed gunners join any salvo. Nobody spends a pilot's or a character's action for them."""
    place = seat.place
    idle = seat.worker == HANDS and seat.post not in (PILOT, *place.done, *place.again)
    return idle or seat.post in place.standing_by


def muster(scene: Scene, seat: Seat, lead: Weapon, target: Ship, guns: int | None = None) -> Salvo:
    """So many guns, or all that can: the lead's own, and then those that cost least to add."""
    if not (own := batteries.bearing(scene, seat, lead, target)):
        return []
    if seat.lost(COMMS):
        return [(lead, 1)]
    if guns and guns <= own:
        return [(lead, guns)]
    posts = {seat.post, *(each.post for each in crews.seats(scene, seat.ship) if on_call(each))}
    others = [w for w in seat.ship.blueprint.weapons if w.post in posts and can_join(w, lead)]
    others.sort(key=lambda w: (bool(w.ammunition), ranges.band(scene, seat.ship, w, target)))
    salvo = [(lead, own)]
    for weapon in others:
        ready = batteries.bearing(scene, seat, weapon, target)
        if taken := min(ready, guns - total(salvo)) if guns else ready:
            salvo.append((weapon, taken))
    return salvo


def total(salvo: Salvo) -> int:
    return sum([guns for _weapon, guns in salvo])


def sizes(most: int) -> list[int]:
    """The best first: guns beyond the last doubling add nothing."""
    doubled = [2**power for power in range(rolls.doublings(most), -1, -1)]
    return doubled if most in doubled else [*doubled, most]


def band(scene: Scene, ship: Ship, salvo: Salvo, target: Ship) -> int:
    """It is laid for whichever weapon finds the target farthest."""
    return max([ranges.band(scene, ship, weapon, target) for weapon, _guns in salvo])


def joiners(salvo: Salvo) -> list[Text]:
    return [JOINED(guns=guns, weapon=Term(weapon.name)) for weapon, guns in salvo[1:]]


def command(scene: Scene, seat: Seat) -> Pool:
    return rolls.aboard(crews.commander(scene, seat), "command")


def command_sways(scene: Scene, seat: Seat) -> Sways:
    """What the gunner has for one roll is kept for the attack."""
    held = crews.commander(scene, seat).sways
    return held and tuple(e for e in held if not (e.condition.once and e in seat.sways))


def heeded(scene: Scene, seat: Seat, guns: int, sways: Sways = ()) -> float:
    """The chance that the order succeeds."""
    return pools.prospect(command(scene, seat), sways, rolls.salvo_difficulty(guns))


def order(play: Play, seat: Seat, salvo: Salvo) -> tuple[Salvo, list[Roll | Note]]:
    """The guns that do fire."""
    if (guns := total(salvo)) == 1:
        return salvo, []
    scene = play.scene
    difficulty, by = rolls.salvo_difficulty(guns), crews.commander(scene, seat).actor
    made = pools.check(
        play, "salvo", command(scene, seat), command_sways(scene, seat), seat.ship.id, by
    )
    made = pools.judged(made, difficulty, AT_LEAST(target=difficulty))
    if made.success:
        return salvo, [made, Note(SALVO(guns=guns)), *map(Note, joiners(salvo))]
    return [(salvo[0][0], 1)], [made, Note(RAGGED)]
