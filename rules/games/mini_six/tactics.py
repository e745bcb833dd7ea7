"""The default move. Of a rival it reads only what anyone can see: scale, level, stance, range."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.codes import DIE
from rules.engine.actions import Command
from rules.games.mini_six.mechanics import (
    batteries,
    chase,
    crews,
    damage,
    gunnery,
    initiative,
    plans,
    pools,
    ranges,
    rolls,
    salvos,
)
from rules.games.mini_six.mechanics.crews import NOBODY, Seat
from rules.games.mini_six.mechanics.pools import size
from rules.games.mini_six.state.blueprint import PILOT, Weapon
from rules.games.mini_six.state.fight import (
    CHASE,
    CLEAR,
    CLOSE,
    DODGING,
    FLEE,
    FULL_DODGE,
    KEEP,
    POINT_BLANK,
    STEADY,
    Place,
)
from rules.games.mini_six.state.parts import COMMS, STEERING
from rules.games.mini_six.state.scene import NEWCOMER, Scene, Ship, place_of

# A smaller dodge than this is seldom better than none.
WORTH_DODGING = 3 * DIE
# Chances to hit: never worth ammunition, seldom worth a turn, worth ammunition, and a die to spare.
FORLORN, POOR, FAIR, EASY = 0.01, 0.2, 0.25, 0.88


class Aim(Struct, frozen=True):
    weapon: Weapon
    target: Ship
    guns: int
    hits: float


def sound(ship: Ship, weapon: Weapon) -> bool:
    worn = DIE * ship.hull.lost.get(weapon.key, 0)
    return batteries.serviceable(ship, weapon) and weapon.damage - worn >= DIE


def can_aim(scene: Scene, seat: Seat, weapon: Weapon, actions: int = 1) -> bool:
    """Whether there is a die left to attack with. With no rival in sight, at one's like."""
    if size(rolls.aiming(seat, weapon, actions)) >= DIE:
        return True
    targets = ranges.rivals(scene, seat.ship) or [seat.ship]
    return any(size(rolls.attack(seat, weapon, each, actions)) >= DIE for each in targets)


def arms(scene: Scene, ship: Ship) -> Iterator[Weapon]:
    """The weapons that can still do harm, once any temporary effects have passed."""
    for seat in crews.seats(scene, ship):
        for weapon in seat.weapons if seat.worker != NOBODY else ():
            if sound(ship, weapon) and can_aim(scene, replace(seat, place=NEWCOMER), weapon):
                yield weapon


def in_reach(scene: Scene, ship: Ship) -> bool:
    rivals, weapons = ranges.rivals(scene, ship), arms(scene, ship)
    return any(ranges.band(scene, ship, w, each) != CLEAR for w in weapons for each in rivals)


def better_course(scene: Scene, ship: Ship, place: Place) -> str:
    """Armed, it closes in, unless someone chose a range that it can fire from. Unarmed, it runs."""
    if scene.fight.quarry or ranges.lurking(ship) or place.course == FLEE:
        return ""
    if not any(arms(scene, ship)):
        return FLEE
    return "" if place.course == KEEP and in_reach(scene, ship) else CLOSE


def deadlocked(scene: Scene) -> bool:
    """Nobody can move, and nobody has a rival within reach."""
    ships = [each for each in scene.ships.values() if ranges.fighting(scene, each)]
    if any(rolls.under_way(crews.helm(scene, each)) for each in ships):
        return False
    return not any(in_reach(scene, each) for each in ships)


def best_salvo(scene: Scene, seat: Seat, most: int) -> int:
    if most == 1 or seat.lost(COMMS):
        return 1
    sizes = sorted(salvos.sizes(most))
    return max(sizes, key=lambda guns: rolls.doublings(guns) * salvos.heeded(scene, seat, guns))


def guard(scene: Scene, target: Ship, scale: int) -> tuple[int, int]:
    """The pips and the fixed number of a rival's defence, as a player would be shown it."""
    theirs, static = place_of(scene, target), scene.options.defence == "static"
    if theirs.stance == STEADY and not static:
        return 0, rolls.UNDEFENDED
    pips = size(rolls.guessed(target, 1 if static else theirs.actions))
    pips += rolls.smaller(target.blueprint.scale, scale)[0]
    extra = rolls.dodge_bonus(theirs)
    return (0, pips + extra) if static else (pips, extra)


def gaining(scene: Scene, ship: Ship, target: Ship) -> bool:
    """Whether a better shot is likely to come."""
    closing = chase.heading(scene, ship) == CLOSE and chase.heading(scene, target) != FLEE
    return closing and ranges.between(scene, ship, target) != POINT_BLANK


def best_aim(scene: Scene, seat: Seat, weapons: list[Weapon], count: int) -> Aim | None:
    """The likeliest to do lasting damage, supposing the rival as sturdy as oneself."""
    ship, best, found = seat.ship, 0.0, None
    known: dict[tuple[str, int, int], tuple[int, int]] = {}
    for target in ranges.rivals(scene, ship):
        structure = max(DIE, ship.blueprint.structure - DIE * target.hull.level)
        for weapon in weapons:
            band = ranges.band(scene, ship, weapon, target)
            if band == CLEAR or not (most := batteries.spare_for(seat, weapon, target)):
                continue
            # A shot every round does more than one salvo and a wait.
            most = min(most, ceil(batteries.broadside(weapon) / weapon.every))
            dodge, fixed = guard(scene, target, weapon.scale)
            if (case := (weapon.key, target.blueprint.scale, most)) not in known:
                aim = size(rolls.attack(seat, weapon, target, count))
                known[case] = aim, size(rolls.damage(scene, seat, weapon, target, most))
            aim, blow = known[case]
            hits = pools.chance(aim, dodge, fixed + gunnery.hindrance(seat, band))
            resists = structure + rolls.larger(target.blueprint.scale, weapon.scale)[0]
            worth = hits * damage.lasting(blow, resists, scene.options.damage)
            if worth > best and weapon.ammunition and hits < FAIR:
                worth *= 0.1 if hits > FORLORN and not gaining(scene, ship, target) else 0
            if worth > best:
                best, found = worth, Aim(weapon, target, most, hits)
    return found


def ready(seat: Seat) -> list[Weapon]:
    return [
        each for each in seat.weapons if sound(seat.ship, each) and batteries.loaded(seat, each)
    ]


def attack(scene: Scene, seat: Seat, others: list[Seat]) -> Command | None:
    if not (weapons := ready(seat)):
        return None
    first = seat.post not in seat.place.again
    may_dodge = first and plans.must_declare_dodge(scene, seat)
    dodges = may_dodge and size(rolls.piloting(seat, 2)) >= WORTH_DODGING
    dodges = dodges and can_aim(scene, seat, weapons[0], 2)
    plan = plans.DODGE if dodges else plans.ONCE
    if not (aim := best_aim(scene, seat, weapons, plans.count(seat, plan))):
        return None
    if aim.hits < POOR and worth_weaving(scene, seat, others):
        return Command(seat.actor, FULL_DODGE)
    guns = best_salvo(scene, seat, aim.guns)
    if first and aim.hits >= EASY and sum(batteries.loaded(seat, w) for w in weapons) > guns:
        plan = plans.DODGE_TWICE if dodges else plans.TWICE
    inputs = {"target": aim.target.id, "guns": str(guns), "plan": plan}
    return Command(seat.actor, aim.weapon.move, inputs)


def worth_weaving(scene: Scene, helm: Seat, gunners: list[Seat]) -> bool:
    """It gives up the chase roll. Two pilots who wove every round would circle for ever."""
    place, aims = helm.place, (best_aim(scene, seat, ready(seat), 1) for seat in gunners)
    return (
        helm.post == PILOT
        and not (place.done or place.again or scene.fight.quarry or place.course == FLEE)
        and place.stance != FULL_DODGE
        and not helm.lost(STEERING)
        and all(not aim or aim.hits < POOR for aim in aims)
        and in_reach(scene, helm.ship)
        and all(chase.heading(scene, each) != FLEE for each in ranges.rivals(scene, helm.ship))
    )


def default_move(scene: Scene, actor: str) -> Command:
    if scene.fight.phase == CHASE:
        return Command(actor, CHASE)
    seats = list(initiative.open_seats(scene))
    for seat in seats:
        if seat.actor != actor or seat.worker == NOBODY:
            continue
        flying = seat.post == PILOT and PILOT not in seat.place.again
        course = flying and better_course(scene, seat.ship, seat.place)
        if course and course != chase.course(scene, seat.ship) and rolls.under_way(seat):
            return Command(actor, course)
        if command := attack(scene, seat, seats[1:]):
            return command
        if flying:
            return Command(actor, FULL_DODGE if worth_weaving(scene, seat, seats[1:]) else DODGING)
    return Command(actor, "end-turn")
