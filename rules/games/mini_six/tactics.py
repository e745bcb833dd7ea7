"""The default move. Of a rival it reads only what anyone can see: scale, level, stance, range."""

from msgspec import Struct

from rules.dice.codes import DIE
from rules.games.mini_six import actions, chase, crew, gunnery, pools, rolls, turns
from rules.games.mini_six.blueprint import PILOT, STEERING, Weapon
from rules.games.mini_six.crew import NOBODY, Seat
from rules.games.mini_six.pools import size
from rules.games.mini_six.state import (
    CHASE,
    CLOSE,
    DODGING,
    FLEE,
    FULL_DODGE,
    STEADY,
    Battle,
    Place,
    Ship,
    dice_lost,
    lurking,
    place_of,
    rivals,
)
from rules.games.mini_six.turns import END_TURN
from rules.legacy.moves import Command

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


def better_course(battle: Battle, ship: Ship, place: Place) -> str:
    """Armed, it closes in unless someone chose otherwise. With nothing to fire it runs."""
    if battle.fight.quarry or lurking(ship) or place.course == FLEE:
        return ""
    return FLEE if not armed(ship) else "" if place.course else CLOSE


def best_salvo(battle: Battle, seat: Seat, place: Place, most: int) -> int:
    sizes = gunnery.salvo_sizes(seat.ship, place, most)
    if len(sizes) == 1:
        return 1
    command = size(gunnery.command(battle, seat))
    return max(
        sorted(sizes),
        key=lambda guns: (
            rolls.doublings(guns) * pools.chance(command, plus=rolls.salvo_difficulty(guns))
        ),
    )


def guard(battle: Battle, ship: Ship, target: Ship, scale: int) -> tuple[int, int]:
    """The pips and the fixed number of a rival's defence, supposing it as nimble as oneself."""
    theirs, static = place_of(battle, target), battle.options.defence == "static"
    if theirs.stance == STEADY and not static:
        return 0, rolls.UNDEFENDED
    pips = size(rolls.guessed(target, 1 if static else theirs.actions))
    pips += ship.blueprint.manoeuvrability + rolls.smaller(target.blueprint.scale, scale)[0]
    extra = rolls.FULL_DODGE_BONUS * (theirs.stance == FULL_DODGE)
    return (0, pips + extra) if static else (pips, extra)


def best_aim(battle: Battle, seat: Seat, weapons: list[Weapon], count: int) -> Aim | None:
    """The likeliest to do lasting damage, supposing the rival as sturdy as oneself."""
    ship, place, best, found = seat.ship, place_of(battle, seat.ship), 0.0, None
    for target in rivals(battle, ship):
        structure = max(DIE, ship.blueprint.structure - DIE * target.hull.level)
        for weapon in weapons:
            if not (most := gunnery.bearing(battle, ship, weapon, target)):
                continue
            dodge, fixed = guard(battle, ship, target, weapon.scale)
            fixed += gunnery.hindrance(battle, ship, weapon, target)
            hits = pools.chance(
                size(rolls.attack(seat, place, weapon, target, count)), dodge, fixed
            )
            resists = structure + rolls.larger(target.blueprint.scale, weapon.scale)[0]
            damage = size(rolls.damage(ship, place, weapon, target, most))
            worth = hits * pools.chance(damage, resists, times=2)
            if weapon.ammunition and hits < FAIR:
                worth *= 0.1 if hits > FORLORN else 0
            if worth > best:
                best, found = worth, Aim(weapon, target, most, hits)
    return found


def ready(seat: Seat, place: Place) -> list[Weapon]:
    weapons = seat.ship.blueprint.weapons
    return [w for w in weapons if w.post == seat.post and gunnery.loaded(seat.ship, place, w)]


def poor_shots(battle: Battle, gunners: list[Seat], place: Place) -> bool:
    aims = (best_aim(battle, seat, ready(seat, place), 1) for seat in gunners)
    return all(not aim or aim.hits < POOR for aim in aims)


def attack(battle: Battle, seat: Seat, place: Place, may_weave: bool) -> Command | None:
    if not (weapons := ready(seat, place)):
        return None
    first = seat.post not in place.again
    dodges = (
        first
        and actions.must_declare_dodge(battle, seat)
        and size(rolls.piloting(seat, place, 2)) >= WORTH_DODGING
    )
    plan = actions.DODGE if dodges else actions.ONCE
    if not (aim := best_aim(battle, seat, weapons, actions.count(place, seat, plan))):
        return None
    if aim.hits < POOR and may_weave:
        return Command(seat.actor, FULL_DODGE)
    if first and len(weapons) > 1 and aim.hits >= EASY:
        plan = actions.DODGE_TWICE if dodges else actions.TWICE
    guns = best_salvo(battle, seat, place, aim.guns) if aim.guns > 1 else 1
    inputs = {"target": aim.target.id, "guns": str(guns), "plan": plan}
    return Command(seat.actor, aim.weapon.move, inputs)


def worth_weaving(battle: Battle, ship: Ship, place: Place, gunners: list[Seat]) -> bool:
    """Never in a chase, nor two rounds running, or two such pilots would circle for ever."""
    return (
        not (place.done or place.again or battle.fight.quarry or place.course == FLEE)
        and place.stance != FULL_DODGE
        and not dice_lost(ship, place, STEERING)
        and poor_shots(battle, gunners, place)
    )


def default_move(battle: Battle, actor: str) -> Command:
    if battle.fight.phase == CHASE:
        return Command(actor, CHASE)
    ship = crew.vehicle_of(battle, actor)
    place, seats = place_of(battle, ship), turns.open_seats(battle, ship)
    for seat in seats:
        if seat.actor != actor or seat.worker == NOBODY:
            continue
        flying = seat.post == PILOT and PILOT not in place.again
        course = flying and better_course(battle, ship, place)
        if course and course != chase.course(battle, ship) and rolls.under_way(seat):
            return Command(actor, course)
        may_weave = flying and worth_weaving(battle, ship, place, seats[1:])
        if command := attack(battle, seat, place, may_weave):
            return command
        if flying:
            return Command(actor, FULL_DODGE if may_weave else DODGING)
    return Command(actor, END_TURN)
