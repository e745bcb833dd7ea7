"""Default moves. They read only the actor's own ship and what any onlooker could tell."""

from functools import lru_cache

from rules.core.scene import ABOARD
from rules.engine.actions import Command
from rules.games.fading_suns.mechanics import chase, codes, goals, orders, ranges
from rules.games.fading_suns.mechanics.blueprint import guns
from rules.games.fading_suns.mechanics.crews import Crew, crew_of, spent
from rules.games.fading_suns.mechanics.shots import aim, loaded, priority
from rules.games.fading_suns.state import (
    CHASE,
    CLOSE,
    FIRE,
    MOST_ACTIONS,
    OPEN,
    PILOT,
    Scene,
    orders_of,
)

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


def shots(scene: Scene, crew: Crew, post: str) -> int:
    weapon = guns(crew.ship.blueprint)[post][best_gun(crew, post, 1)]
    goal = goals.attack(crew.ship, weapon, crew.skills, 1)
    return best_volley(goal.value, codes.damage(crew.ship, weapon), spent(scene, crew))


def helm_actions(scene: Scene, crew: Crew) -> tuple[int, int]:
    """Shots and evasions. A pilot with a gun does better to fire it than to dodge."""
    left = MOST_ACTIONS - spent(scene, crew)
    if guns(crew.ship.blueprint)[PILOT] and ranges.rivals(scene, crew.ship):
        return shots(scene, crew, PILOT), 0
    return 0, left if len(ranges.rivals(scene, crew.ship)) > 1 else min(left, 2)


def course(scene: Scene, crew: Crew) -> str:
    ship = crew.ship
    armed = bool(guns(ship.blueprint)[PILOT]) or len(crew.posts) > 1
    armed = armed or any(each.post not in (PILOT, ABOARD) for each in scene.crew(ship.id))
    failing = ship.hull.vitality <= DESPERATE < ship.blueprint.vitality
    return CLOSE if armed and not failing else OPEN


def default_move(scene: Scene, actor: str) -> Command:
    ship = (crew := crew_of(scene, actor)).ship
    if scene.fight.phase == CHASE:
        return Command(crew.id, "chase", {"rival": chase.owed(scene, crew)[0].id})
    if scene.fight.phase == FIRE:
        post = loaded(scene, crew)[0]
        gun = best_gun(crew, post, orders_of(scene, ship, post).actions)
        target = min(ranges.rivals(scene, ship), key=lambda each: priority(scene, ship, each))
        return Command(crew.id, "fire", aim(post, gun, target))
    post = orders.owed(scene, crew)[0]
    if post == PILOT:
        inputs = orders.helm_inputs(*helm_actions(scene, crew))
        return Command(crew.id, course(scene, crew), inputs)
    return Command(crew.id, "declare", {"shots": str(shots(scene, crew, post))})
