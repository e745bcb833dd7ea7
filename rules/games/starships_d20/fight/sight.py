"""Who is against whom, and who can be aimed at."""

from rules.core.scene import ENEMY
from rules.games.starships_d20.blueprint import RADAR_IMMUNITY
from rules.games.starships_d20.state import DEFENSIVE, NEWCOMER, Battle, Ship, bearing, fighting


def opposed(battle: Battle, ship: Ship, other: Ship) -> bool:
    if ship.side != other.side:
        return True
    rivals = battle.fight.rivals
    return ship.side != ENEMY and (ship.id in rivals) != (other.id in rivals)


def foes(battle: Battle, ship: Ship) -> list[Ship]:
    """Those whom the ship knows to be there. The GM's ships know of everyone."""
    return [
        other
        for other in battle.ships.values()
        if opposed(battle, ship, other)
        and fighting(battle, other)
        and (ship.side == ENEMY or not other.hidden)
    ]


def cloaked(battle: Battle, ship: Ship) -> bool:
    return ship.hull.cloaked or bearing(battle, ship).cloaked_until >= battle.fight.round


def off_radar(battle: Battle, ship: Ship) -> bool:
    return ship.blueprint.ability == RADAR_IMMUNITY and not bearing(battle, ship).revealed


def concealed(battle: Battle, ship: Ship) -> bool:
    """A ship that radar misses is found by eye after a round, or as soon as she attacks."""
    if not ship.blueprint.ability:
        return False
    place = bearing(battle, ship)
    if off_radar(battle, ship):
        return battle.fight.round == 1 and not place.target
    return cloaked(battle, ship) and not place.revealed


def hiding(battle: Battle, ship: Ship) -> list[Ship]:
    """The foes that a territorial scan would find."""
    return [
        each for each in foes(battle, ship) if concealed(battle, each) or off_radar(battle, each)
    ]


def targets(battle: Battle, ship: Ship, most: int | None = None) -> list[Ship]:
    """The foes that can be aimed at, in one loop since a forecast asks at most moves."""
    fight, side, found = battle.fight, ship.side, []
    for uid, each in battle.ships.items():
        if each.side == side and not (fight.rivals and opposed(battle, ship, each)):
            continue
        place = fight.bearings.get(uid, NEWCOMER)
        if place.stance == DEFENSIVE or place.fled or not each.hull.structure:
            continue
        if (each.hidden and side != ENEMY) or (each.blueprint.ability and concealed(battle, each)):
            continue
        found.append(each)
        if len(found) == most:
            break
    return found


def has_target(battle: Battle, ship: Ship) -> bool:
    return bool(targets(battle, ship, 1))


def guidable(battle: Battle, ship: Ship) -> list[Ship]:
    """The targets that a bomb can be steered to."""
    return [each for each in targets(battle, ship) if not off_radar(battle, each)]


def likeliest(battle: Battle, ship: Ship, among: list[Ship]) -> Ship:
    """The last target, or else the one that looks nearest to breaking. No hidden figure counts."""
    last = bearing(battle, ship).target
    for each in among:
        if each.id == last:
            return each
    return min(among, key=lambda each: (each.blueprint.size, not each.hull.scarred))
