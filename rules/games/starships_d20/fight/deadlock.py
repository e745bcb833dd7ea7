"""A fight in which no weapon that fires by default can pierce any armour."""

from functools import lru_cache

from rules.core.scene import ENEMY
from rules.dice import parse_amount
from rules.games.starships_d20.armament import bombs_ready
from rules.games.starships_d20.blueprint import BEAM_DAMAGE, PLANET_BREAKER, Blueprint, guns
from rules.games.starships_d20.fight import sight
from rules.games.starships_d20.fight.gunners import critical_factor
from rules.games.starships_d20.state import OFFENSIVE, Battle, Ship, bearing, fighting


@lru_cache(maxsize=256)
def heaviest_gun(blueprint: Blueprint) -> int:
    return max([parse_amount(gun.damage).highest() for gun in guns(blueprint).values()], default=0)


def hardest_hit(battle: Battle, ship: Ship) -> int:
    if ship.hull.offline:
        return 0
    most = heaviest_gun(ship.blueprint)
    if ship.side != ENEMY or battle.fight.weapons_free:
        heavy = [bomb.damage for bomb in bombs_ready(ship).values()]
        heavy += [BEAM_DAMAGE] if ship.blueprint.ability == PLANET_BREAKER else []
        most = max([most, *(parse_amount(each).highest() for each in heavy)])
    return most if ship.side == ENEMY else most * critical_factor(battle)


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
