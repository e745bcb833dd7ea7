"""A fight in which no weapon that fires by default can pierce any armour."""

from rules.dice import parse_amount
from rules.scene import ENEMY
from rules.starships_d20.armament import bombs_ready
from rules.starships_d20.blueprint import BEAM_DAMAGE, PLANET_BREAKER, guns
from rules.starships_d20.fight import sight
from rules.starships_d20.fight.gunners import critical_factor
from rules.starships_d20.state import OFFENSIVE, Battle, Ship, bearing, fighting


def hardest_hit(battle: Battle, ship: Ship) -> int:
    if ship.hull.offline:
        return 0
    damages, times = {gun.damage for gun in guns(ship.blueprint).values()}, 1
    if ship.side != ENEMY or battle.fight.weapons_free:
        damages |= {bomb.damage for bomb in bombs_ready(ship).values()}
        damages |= {BEAM_DAMAGE} if ship.blueprint.ability == PLANET_BREAKER else set()
    if ship.side != ENEMY:
        times = critical_factor(battle)
    return times * max([parse_amount(each).highest() for each in damages], default=0)


def about_to_ram(battle: Battle, ship: Ship) -> bool:
    place = bearing(battle, ship)
    return ship.side == ENEMY and (place.lined_up or place.stance == OFFENSIVE)


def holds(battle: Battle) -> bool:
    return not battle.fight.chase and not any(
        bearing(battle, ship).burning
        or about_to_ram(battle, ship)
        or hardest_hit(battle, ship) > foe.blueprint.armour
        for ship in battle.ships.values()
        if fighting(battle, ship)
        for foe in sight.foes(battle, ship)
    )
