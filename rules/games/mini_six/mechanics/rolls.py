"""The dice of each roll aboard, with everything that adds to them or takes from them."""

from msgspec import Struct

from rules.core.conditions import Sways
from rules.dice.codes import DIE
from rules.games.mini_six.mechanics import crews
from rules.games.mini_six.mechanics.crews import NOBODY, Seat
from rules.games.mini_six.mechanics.pools import Pool, size
from rules.games.mini_six.state.blueprint import PILOT, TURRET, Weapon
from rules.games.mini_six.state.fight import FULL_DODGE, STEADY, Place
from rules.games.mini_six.state.levels import INCAPACITATED
from rules.games.mini_six.state.parts import (
    ARMOUR,
    MANOEUVRABILITY,
    PROPULSION,
    SENSORS,
    SHIELDS,
    STRUCTURE,
)
from rules.games.mini_six.state.scene import Scene, Ship, dice_lost, place_of

STANDARD_CREW = 4 * DIE
UNDEFENDED = 10
FULL_DODGE_BONUS = 10
CLASS_BONUS = {"primitive": 0, "motorised": 2 * DIE, "aircraft": 5 * DIE, "spacecraft": 10 * DIE}
NO_POOL: Pool = ((0, "crew"),)


class Defence(Struct, frozen=True):
    """What an attack must reach before range: a roll, if there is a pool, plus a fixed number."""

    pool: Pool | None
    fixed: int
    # The fixed number is a static dodge, which is one of the vehicle's figures.
    static: bool = False
    # Who rolls the pool.
    by: str = ""
    sways: Sways = ()


def manoeuvrability(ship: Ship, place: Place) -> int:
    """It goes below 0D, as a penalty."""
    return ship.blueprint.manoeuvrability - DIE * dice_lost(ship, place, MANOEUVRABILITY)


def left_of(ship: Ship, place: Place, part: str, full: int) -> int:
    return 0 if part in ship.hull.destroyed else max(0, full - DIE * dice_lost(ship, place, part))


def speed(ship: Ship, place: Place) -> int:
    return left_of(ship, place, PROPULSION, ship.blueprint.speed)


def battering(ship: Ship, place: Place) -> int:
    """The penalty from damage levels, and from structural hits that will pass."""
    return -DIE * (min(ship.hull.level, INCAPACITATED) + dice_lost(ship, place, STRUCTURE))


def structure(ship: Ship, place: Place) -> Pool:
    pool: Pool = (
        (ship.blueprint.structure, STRUCTURE),
        (battering(ship, place), "damage"),
        (-DIE * dice_lost(ship, place, ARMOUR), ARMOUR),
    )
    return (*pool, (DIE - total, "floor")) if (total := size(pool)) < DIE else pool


def resistance(ship: Ship, place: Place, scale: int) -> Pool:
    shields = ship.blueprint.shields and left_of(ship, place, SHIELDS, ship.blueprint.shields)
    return (*structure(ship, place), (shields, SHIELDS), larger(ship.blueprint.scale, scale))


def larger(scale: int, other: int) -> tuple[int, str]:
    """The larger side adds the difference to damage and resistance."""
    return (scale - other if scale > other else 0), "larger"


def smaller(scale: int, other: int) -> tuple[int, str]:
    """The smaller side adds the difference to attack and dodge."""
    return (other - scale if scale < other else 0), "smaller"


def aboard(seat: Seat, skill: str, actions: int = 1) -> Pool:
    return (
        *crews.dice_of(seat, skill),
        (-DIE * (actions - 1), "actions"),
        (battering(seat.ship, seat.place), "damage"),
        (-DIE * seat.short_handed, "short-handed"),
        (DIE * seat.ship.hull.modifier, "gm"),
    )


def piloting(seat: Seat, actions: int = 1) -> Pool:
    own = aboard(seat, seat.ship.blueprint.skill, actions)
    return (*own, (manoeuvrability(seat.ship, seat.place), MANOEUVRABILITY))


def guessed(ship: Ship, actions: int = 1) -> Pool:
    """A stranger's piloting from what anyone can see: a standard crew, and no manoeuvrability."""
    return (
        (STANDARD_CREW, "crew"),
        (-DIE * (actions - 1), "actions"),
        (-DIE * ship.hull.level, "damage"),
    )


def aiming(seat: Seat, weapon: Weapon, actions: int) -> Pool:
    """A turret is laid with Gunnery. Anything else takes the vehicle's skill."""
    skill = "gunnery" if weapon.mount == TURRET else seat.ship.blueprint.skill
    return *aboard(seat, skill, actions), (-DIE * seat.lost(SENSORS), SENSORS)


def attack(seat: Seat, weapon: Weapon, target: Ship, actions: int) -> Pool:
    return *aiming(seat, weapon, actions), smaller(weapon.scale, target.blueprint.scale)


def damage(scene: Scene, seat: Seat, weapon: Weapon, target: Ship, guns: int) -> Pool:
    own = left_of(seat.ship, seat.place, weapon.key, weapon.damage)
    return (
        (own, "weapon"),
        (own and DIE * scene.options.extra_damage, "house-rule"),
        (doublings(guns), "salvo"),
        larger(weapon.scale, target.blueprint.scale),
    )


def doublings(guns: int) -> int:
    return guns.bit_length() - 1


def salvo_difficulty(guns: int) -> int:
    return 5 + 3 * doublings(guns)


def evasion(seat: Seat, scale: int, actions: int, known: bool) -> Pool:
    own = piloting(seat, actions) if known else guessed(seat.ship, actions)
    return (*own, smaller(seat.ship.blueprint.scale, scale))


def defence(scene: Scene, ship: Ship, scale: int, known: bool = True) -> Defence:
    place, seat = place_of(scene, ship), crews.helm(scene, ship)
    static = scene.options.defence == "static"
    if seat.worker == NOBODY or (place.stance == STEADY and not static):
        return Defence(None, UNDEFENDED)
    if static:
        # Three for each die, plus the pips.
        pips = max(0, size(evasion(seat, scale, 1, known)))
        return Defence(None, pips + dodge_bonus(place), True)
    return rolled_dodge(seat, scale, known)


def seen_sways(seat: Seat, known: bool) -> Sways:
    """A stranger's own conditions show on the board, and its pilot's do not."""
    return seat.sways if known else seat.ship.sways


def rolled_dodge(seat: Seat, scale: int, known: bool) -> Defence:
    pool = evasion(seat, scale, seat.place.actions, known)
    return Defence(pool, dodge_bonus(seat.place), by=seat.actor, sways=seen_sways(seat, known))


def dodge_bonus(place: Place) -> int:
    return FULL_DODGE_BONUS * (place.stance == FULL_DODGE)


def weaving(place: Place) -> bool:
    """The pilot has given this round to a full dodge."""
    return place.stance == FULL_DODGE and PILOT in place.done


def under_way(seat: Seat) -> bool:
    return seat.worker != NOBODY and PROPULSION not in seat.ship.hull.destroyed


def can_race(seat: Seat) -> bool:
    return under_way(seat) and not weaving(seat.place)


def chase(scene: Scene, seat: Seat) -> Pool:
    if not can_race(seat):
        return NO_POOL
    by_class = CLASS_BONUS[seat.ship.blueprint.drive] if scene.options.chase == "class" else 0
    return (*piloting(seat), (speed(seat.ship, seat.place), "speed"), (by_class, "class"))
