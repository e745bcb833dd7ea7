"""An enemy's default move. The GM's ships know every figure."""

from collections.abc import Iterable
from functools import lru_cache

from rules.dice import parse_amount
from rules.dice.distribution import distribution
from rules.games.starships_d20 import armament
from rules.games.starships_d20.blueprint import (
    PLANET_BREAKER,
    TERRITORIAL_SCAN,
    Blueprint,
    Weapon,
    guns,
)
from rules.games.starships_d20.fight import beam, bombs, enemy_helm, ramming, sight
from rules.games.starships_d20.fight.enemy import FIRE, PASS
from rules.games.starships_d20.state import FLEEING, Battle, Ship, bearing
from rules.legacy.moves import Command


@lru_cache(maxsize=1024)
def mean_hit(damage: str, armour: int) -> float:
    chances = distribution(parse_amount(damage)).chances
    return sum(chance * max(0, total - armour) for total, chance in chances.items())


def mean_damage(weapons: Iterable[Weapon], armour: int) -> float:
    return sum(mean_hit(each.damage, armour) for each in weapons)


@lru_cache(maxsize=1024)
def mean_volley(blueprint: Blueprint, armour: int) -> float:
    return mean_damage(guns(blueprint).values(), armour)


def staying_power(ship: Ship) -> int:
    hull = ship.hull
    return hull.structure + hull.shields * hull.shields_up


def weakest(enemy: Ship, ships: list[Ship]) -> Ship:
    """Among those that its guns can harm, if there are any."""
    if len(ships) == 1:
        return ships[0]
    soft = [each for each in ships if mean_volley(enemy.blueprint, each.blueprint.armour)]
    return min(soft or ships, key=staying_power)


def heavy_weapon(battle: Battle, enemy: Ship, target: Ship) -> Command | None:
    """A bomb takes the place of the guns, so it has to do better than they would."""
    aim, armour = {"target": target.id}, target.blueprint.armour
    if enemy.blueprint.ability == PLANET_BREAKER and not beam.barred(battle, enemy):
        return Command(enemy.id, PLANET_BREAKER, aim if battle.options.beam == "one" else {})
    if bombs.barred(battle, enemy) or sight.off_radar(battle, target):
        return None
    ready = armament.bombs_ready(enemy)
    best = max(ready, key=lambda key: mean_hit(ready[key].damage, armour))
    if mean_hit(ready[best].damage, armour) > mean_volley(enemy.blueprint, armour):
        return Command(enemy.id, bombs.BOMB, aim | {"bomb": best})
    return None


def default_move(battle: Battle, enemy: Ship) -> Command:
    """It sees through a flight or a ramming that the GM began, and runs if it cannot shoot."""
    place = bearing(battle, enemy)
    if place.burning:
        return Command(enemy.id, ramming.STOP)
    armed = guns(enemy.blueprint) and not enemy.hull.offline
    if not place.flight and (seen := sight.targets(battle, enemy)):
        target = weakest(enemy, seen)
        if place.lined_up and not enemy_helm.cannot_fly(battle, enemy):
            return Command(enemy.id, ramming.RAM, {"target": target.id})
        if battle.fight.weapons_free and (command := heavy_weapon(battle, enemy, target)):
            return command
        if armed:
            return Command(enemy.id, FIRE, {"target": target.id})
    if (place.flight or not armed) and not enemy_helm.cannot_fly(battle, enemy):
        return Command(enemy.id, FLEEING)
    if enemy.blueprint.ability == TERRITORIAL_SCAN and sight.hiding(battle, enemy):
        return Command(enemy.id, TERRITORIAL_SCAN)
    return Command(enemy.id, PASS)
