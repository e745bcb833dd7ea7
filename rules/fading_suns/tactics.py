"""Default moves. They read only the actor's own ship and what any onlooker could tell."""

from functools import lru_cache

from rules.fading_suns import chase, codes, fire, goals, orders, ranges
from rules.fading_suns.blueprint import PILOT, guns
from rules.fading_suns.crews import Crew, spent
from rules.fading_suns.state import (
    CHASE,
    CLOSE,
    FIRE,
    MOST_ACTIONS,
    OPEN,
    Battle,
    orders_of,
)
from rules.moves import Command
from rules.scene import ABOARD

# With no more vitality than this, a damaged ship runs.
DESPERATE = 2


@lru_cache(maxsize=1024)
def mean_dice(goal: int, damage: int) -> float:
    return (
        sum(damage + goals.effect_dice(each) for each in goals.outcomes(goal) if each.success) / 20
    )


@lru_cache(maxsize=1024)
def best_volley(goal: int, damage: int, used: int) -> int:
    """The number of shots that throws the most damage dice."""
    return max(
        range(MOST_ACTIONS - used + 1),
        key=lambda count: count * mean_dice(goal + goals.ACTION_PENALTY[used + count], damage),
    )


def best_gun(crew: Crew, post: str, actions: int) -> int:
    ship, weapons = crew.ship, guns(crew.ship.blueprint)[post]
    if len(weapons) == 1:
        return 0
    worth = [
        mean_dice(goals.attack(ship, each, crew.skills, actions).value, codes.damage(ship, each))
        for each in weapons
    ]
    return worth.index(max(worth))


def shots(battle: Battle, crew: Crew, post: str) -> int:
    weapon = guns(crew.ship.blueprint)[post][best_gun(crew, post, 1)]
    goal = goals.attack(crew.ship, weapon, crew.skills, 1)
    return best_volley(goal.value, codes.damage(crew.ship, weapon), spent(battle, crew))


def helm_actions(battle: Battle, crew: Crew) -> tuple[int, int]:
    """Shots and evasions. A pilot with a gun does better to fire it than to dodge."""
    left = MOST_ACTIONS - spent(battle, crew)
    if guns(crew.ship.blueprint)[PILOT] and ranges.rivals(battle, crew.ship):
        return shots(battle, crew, PILOT), 0
    return 0, left if len(ranges.rivals(battle, crew.ship)) > 1 else min(left, 2)


def course(battle: Battle, crew: Crew) -> str:
    ship = crew.ship
    armed = bool(guns(ship.blueprint)[PILOT]) or len(crew.posts) > 1
    armed = armed or any(each.post not in (PILOT, ABOARD) for each in battle.crew(ship.id))
    failing = ship.hull.vitality <= DESPERATE < ship.blueprint.vitality
    return CLOSE if armed and not failing else OPEN


def default_move(battle: Battle, crew: Crew) -> Command:
    ship = crew.ship
    if battle.fight.phase == CHASE:
        return Command(crew.id, chase.ROLL_CHASE, {"rival": chase.owed(battle, crew)[0].id})
    if battle.fight.phase == FIRE:
        post = fire.loaded(battle, crew)[0]
        gun = best_gun(crew, post, orders_of(battle, ship, post).actions)
        target = min(
            ranges.rivals(battle, ship), key=lambda each: fire.priority(battle, ship, each)
        )
        return Command(crew.id, fire.FIRE_ALL, fire.aim(post, gun, target))
    post = orders.owed(battle, crew)[0]
    if post == PILOT:
        inputs = orders.helm_inputs(*helm_actions(battle, crew))
        return Command(crew.id, course(battle, crew), inputs)
    return Command(crew.id, orders.DECLARE, {"shots": str(shots(battle, crew, post))})
