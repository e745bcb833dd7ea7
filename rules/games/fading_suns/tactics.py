"""Default moves. They read only the actor's own ship and what any onlooker could tell.

So a crew takes a rival's screens to be as thick as its own.
"""

from functools import lru_cache
from typing import NamedTuple

from rules.core.scene import ABOARD
from rules.engine.actions import Command
from rules.games.fading_suns.mechanics import chase, codes, goals, orders, prospects, ranges
from rules.games.fading_suns.mechanics.blueprint import guns
from rules.games.fading_suns.mechanics.crews import Crew, crew_of, spent
from rules.games.fading_suns.mechanics.shots import aim, loaded, priority
from rules.games.fading_suns.state import (
    CHASE,
    CLOSE,
    FIRE,
    LONG,
    MOST_ACTIONS,
    OPEN,
    PILOT,
    Scene,
    orders_of,
)

# With no more vitality than this, a damaged ship runs.
DESPERATE = 2
HEAVY_DAMAGE = 10
# The fire that a pilot expects from each rival: two shots of the examples' laser, at this goal.
USUAL_SHOTS, USUAL_GOAL, USUAL_DAMAGE = 2, 11, 6
# An enemy fleet is not feared beyond so many ships.
MOST_FEARED = 6


class Battery(NamedTuple):
    """What a post's shots are judged by."""

    # Each gun's goal for a lone action, and its damage.
    guns: tuple[tuple[int, int], ...]
    screens: int

    def worths(self, actions: int) -> list[float]:
        penalty = goals.ACTION_PENALTY[actions]
        return [prospects.shot(goal + penalty, dice, self.screens) for goal, dice in self.guns]

    def volley(self, count: int, used: int) -> float:
        """`used` counts their other actions."""
        return count * max(self.worths(used + count), default=0)


def battery(crew: Crew, post: str) -> Battery:
    ship, weapons = crew.ship, guns(crew.ship.blueprint)[post]
    figures = [(goals.attack(crew, each, 1).value, codes.damage(ship, each)) for each in weapons]
    return Battery(tuple(figures), ship.blueprint.screens)


def best_gun(crew: Crew, post: str, actions: int) -> int:
    if len(guns(crew.ship.blueprint)[post]) == 1:
        return 0
    worths = battery(crew, post).worths(actions)
    return worths.index(max(worths))


@lru_cache(maxsize=1024)
def best_count(own: Battery, used: int) -> int:
    return max(range(MOST_ACTIONS - used + 1), key=lambda count: own.volley(count, used))


def shots(scene: Scene, crew: Crew, post: str) -> int:
    return best_count(battery(crew, post), spent(scene, crew))


def turrets(scene: Scene, crew: Crew) -> list[str]:
    """Those that someone works."""
    held = [*crew.posts, *[each.post for each in scene.crew(crew.ship.id)]]
    return [post for post in held if post not in (PILOT, ABOARD)]


def runs(scene: Scene, crew: Crew) -> bool:
    ship = crew.ship
    armed = guns(ship.blueprint)[PILOT] or turrets(scene, crew)
    return not armed or ship.hull.vitality <= DESPERATE < ship.blueprint.vitality


@lru_cache(maxsize=4096)
def best_split(
    own: Battery | None,
    others: tuple[Battery, ...],
    evasion: int,
    screens: int,
    feared: int,
    used: int,
) -> tuple[int, int]:
    """The shots and evasions that deal the most harm for each point taken."""
    left, incoming = MOST_ACTIONS - used, USUAL_SHOTS * feared

    def taken(shots: int, evasions: int) -> float:
        goal = evasion + goals.ACTION_PENALTY[used + shots + evasions]
        return prospects.unspared(incoming, USUAL_GOAL, USUAL_DAMAGE, screens, evasions, goal)

    if not own:
        return 0, min(range(left + 1), key=lambda evasions: taken(0, evasions))
    dealt = sum([each.volley(USUAL_SHOTS, 0) for each in others])

    def exchange(split: tuple[int, int]) -> float:
        return (dealt + own.volley(split[0], used + split[1])) / taken(*split)

    return max(((n, m) for n in range(left + 1) for m in range(left - n + 1)), key=exchange)


def helm_actions(scene: Scene, crew: Crew) -> tuple[int, int]:
    """A runner only evades."""
    ship, rivals = crew.ship, len(ranges.rivals(scene, crew.ship))
    fires = guns(ship.blueprint)[PILOT] and rivals and not runs(scene, crew)
    return best_split(
        battery(crew, PILOT) if fires else None,
        tuple([battery(crew, post) for post in turrets(scene, crew)]) if fires else (),
        goals.evasion(crew, 1).value,
        codes.sunk(ship, ship.blueprint.screens),
        min(max(rivals, 1), MOST_FEARED),
        spent(scene, crew),
    )


def course(scene: Scene, crew: Crew) -> str:
    """Heavy guns lose the least to range, so they keep it long without breaking off."""
    if runs(scene, crew):
        return OPEN
    ship = crew.ship
    mounted = [guns(ship.blueprint)[post][0] for post in turrets(scene, crew)]
    if not mounted or any(codes.damage(ship, each) < HEAVY_DAMAGE for each in mounted):
        return CLOSE
    distances = [ranges.between(scene, ship, each) for each in ranges.rivals(scene, ship)]
    return OPEN if max(distances, default=LONG) < LONG else CLOSE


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
