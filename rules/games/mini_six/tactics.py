"""The default move. Of a rival it reads only what anyone can see: scale, level, stance, range."""

from msgspec import Struct

from rules.dice.codes import DIE
from rules.engine.actions import Command
from rules.games.mini_six.mechanics import chase, gunnery, initiative, plans, pools, ranges, rolls
from rules.games.mini_six.mechanics.crews import NOBODY, Seat
from rules.games.mini_six.mechanics.pools import size
from rules.games.mini_six.state.blueprint import PILOT, Weapon
from rules.games.mini_six.state.fight import CHASE, CLOSE, DODGING, FLEE, FULL_DODGE, STEADY, Place
from rules.games.mini_six.state.parts import STEERING
from rules.games.mini_six.state.scene import Scene, Ship, place_of

# A smaller dodge than this is seldom better than none.
WORTH_DODGING = 3 * DIE
# Chances to hit: never worth ammunition, seldom worth a turn, worth ammunition, and a die to spare.
FORLORN, POOR, FAIR, EASY = 0.01, 0.2, 0.25, 0.88


class Aim(Struct, frozen=True):
    weapon: Weapon
    target: Ship
    guns: int
    hits: float


def armed(ship: Ship) -> bool:
    return any(
        gunnery.serviceable(ship, each)
        and each.damage >= DIE * (ship.hull.lost.get(each.key, 0) + 1)
        for each in ship.blueprint.weapons
    )


def better_course(scene: Scene, ship: Ship, place: Place) -> str:
    """Armed, it closes in unless someone chose otherwise. With nothing to fire it runs."""
    if scene.fight.quarry or ranges.lurking(ship) or place.course == FLEE:
        return ""
    return FLEE if not armed(ship) else "" if place.course else CLOSE


def best_salvo(scene: Scene, seat: Seat, most: int) -> int:
    if len(sizes := sorted(gunnery.salvo_sizes(seat, most))) == 1:
        return 1
    return max(sizes, key=lambda guns: rolls.doublings(guns) * gunnery.heeded(scene, seat, guns))


def guard(scene: Scene, ship: Ship, target: Ship, scale: int) -> tuple[int, int]:
    """The pips and the fixed number of a rival's defence, supposing it as nimble as oneself."""
    theirs, static = place_of(scene, target), scene.options.defence == "static"
    if theirs.stance == STEADY and not static:
        return 0, rolls.UNDEFENDED
    pips = size(rolls.guessed(target, 1 if static else theirs.actions))
    pips += ship.blueprint.manoeuvrability + rolls.smaller(target.blueprint.scale, scale)[0]
    extra = rolls.dodge_bonus(theirs)
    return (0, pips + extra) if static else (pips, extra)


def best_aim(scene: Scene, seat: Seat, weapons: list[Weapon], count: int) -> Aim | None:
    """The likeliest to do lasting damage, supposing the rival as sturdy as oneself."""
    ship, best, found = seat.ship, 0.0, None
    for target in ranges.rivals(scene, ship):
        structure = max(DIE, ship.blueprint.structure - DIE * target.hull.level)
        for weapon in weapons:
            if not (most := gunnery.bearing(scene, seat, weapon, target)):
                continue
            dodge, fixed = guard(scene, ship, target, weapon.scale)
            fixed += gunnery.hindrance(scene, seat, weapon, target)
            hits = pools.chance(size(rolls.attack(seat, weapon, target, count)), dodge, fixed)
            resists = structure + rolls.larger(target.blueprint.scale, weapon.scale)[0]
            damage = size(rolls.damage(seat, weapon, target, most))
            worth = hits * pools.chance(damage, resists, times=2)
            if weapon.ammunition and hits < FAIR:
                worth *= 0.1 if hits > FORLORN else 0
            if worth > best:
                best, found = worth, Aim(weapon, target, most, hits)
    return found


def ready(seat: Seat) -> list[Weapon]:
    return [each for each in seat.weapons if gunnery.loaded(seat, each)]


def attack(scene: Scene, seat: Seat, may_weave: bool) -> Command | None:
    if not (weapons := ready(seat)):
        return None
    first = seat.post not in seat.place.again
    may_dodge = first and plans.must_declare_dodge(scene, seat)
    dodges = may_dodge and size(rolls.piloting(seat, 2)) >= WORTH_DODGING
    plan = plans.DODGE if dodges else plans.ONCE
    if not (aim := best_aim(scene, seat, weapons, plans.count(seat, plan))):
        return None
    if aim.hits < POOR and may_weave:
        return Command(seat.actor, FULL_DODGE)
    if first and len(weapons) > 1 and aim.hits >= EASY:
        plan = plans.DODGE_TWICE if dodges else plans.TWICE
    guns = best_salvo(scene, seat, aim.guns)
    inputs = {"target": aim.target.id, "guns": str(guns), "plan": plan}
    return Command(seat.actor, aim.weapon.move, inputs)


def worth_weaving(scene: Scene, helm: Seat, gunners: list[Seat]) -> bool:
    """Never in a chase, nor two rounds running, or two such pilots would circle for ever."""
    place, aims = helm.place, (best_aim(scene, seat, ready(seat), 1) for seat in gunners)
    return (
        not (place.done or place.again or scene.fight.quarry or place.course == FLEE)
        and place.stance != FULL_DODGE
        and not helm.lost(STEERING)
        and all(not aim or aim.hits < POOR for aim in aims)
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
        may_weave = flying and worth_weaving(scene, seat, seats[1:])
        if command := attack(scene, seat, may_weave):
            return command
        if flying:
            return Command(actor, FULL_DODGE if may_weave else DODGING)
    return Command(actor, "end-turn")
