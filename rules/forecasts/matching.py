"""Which enemy is a match for a party, found by a few trial fights against each likely one."""

from collections.abc import Callable, Mapping
from math import log
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from rules.core.scene import PARTY, AnyScene
from rules.dice import Dice, SeededDice
from rules.engine.capabilities import Foe
from rules.engine.design import Design
from rules.engine.ruleset import AnyRuleset
from rules.forecasts import battle

Enemy: TypeAlias = Design | Foe[Any]

MOST_DESIGNS, MOST_FOES = 6, 16
# The fights that each enemy gets before the worse half is dropped.
HEAT = 4
# The share of the party that a fair fight takes on average, where a defeat takes all of it.
FAIR_TOLL = 0.5
# A galleon may be a starship's equal, but is offered only if no starship comes near.
UNLIKE = 0.3


class Match(NamedTuple):
    key: str
    # One for each of the party that they face.
    number: int = 1


def party_alone(ruleset: AnyRuleset, scene: AnyScene) -> AnyScene:
    """As they stand, before a fight."""
    ships = {uid: each for uid, each in scene.ships.items() if each.side == PARTY}
    people = {uid: each for uid, each in scene.people.items() if each.side == PARTY}
    fresh = replace(scene, fight=ruleset.combat.fight_type(), ships=ships, people=people)
    return battle.in_the_open(fresh)


def armed(ruleset: AnyRuleset, enemy: Enemy) -> bool:
    return isinstance(enemy, Foe) or bool(ruleset.outline(ruleset.blueprint(enemy)).guns)


def flagship(party: AnyScene) -> Any:
    """The blueprint of their dearest ship, or None if they are all on foot."""
    plans = (each.blueprint for each in party.ships.values())
    return max(plans, key=lambda each: each.price, default=None)


def peers(ruleset: AnyRuleset, party: AnyScene, enemies: Mapping[str, Enemy]) -> list[str]:
    """Foes for a party on foot, or else armed designs of its scale, the nearest in price first."""
    if not (ours := flagship(party)):
        return [key for key, each in enemies.items() if isinstance(each, Foe)]
    gaps = {
        key: abs(log((each.price + 1) / (ours.price + 1)))
        for key, each in enemies.items()
        if isinstance(each, Design)
        and armed(ruleset, each)
        and ruleset.scale(ruleset.blueprint(each)) == ruleset.scale(ours)
    }
    return sorted(gaps, key=gaps.__getitem__)


def toll(ruleset: AnyRuleset, scene: AnyScene, dice: Dice) -> float:
    """It says more from few fights than the share of wins does."""
    end, ending, rounds = battle.play_out(ruleset, scene, dice)
    if ending != "won":
        return 1
    tally = battle.Tally()
    tally.add(ruleset, scene, ruleset.combat.finish(end, dice).scene, ending, rounds)
    return fmean(each.harm for each in tally.risks.values())


def best(
    ruleset: AnyRuleset,
    party: AnyScene,
    enemies: Mapping[str, Enemy],
    hurried: Callable[[], bool] = lambda: False,
) -> Match | None:
    """Once `hurried`, it goes by the fights that it has played so far."""
    ours, dice = flagship(party), SeededDice(1)
    left = peers(ruleset, party, enemies)[: MOST_DESIGNS if ours else MOST_FOES]
    if ours:
        scales = [ruleset.scale(each.blueprint) for each in party.ships.values()]
        number = scales.count(ruleset.scale(ours))
    else:
        number = len(party.people)
    if not (left and number):
        return None
    number = min(number, battle.MOST_ADDED)
    tolls: dict[str, list[float]] = {key: [] for key in left}

    def shortfall(key: str) -> float:
        enemy, gap = enemies[key], abs(fmean(tolls[key] or [2]) - FAIR_TOLL)
        if isinstance(enemy, Foe):
            return gap
        shapes = {ruleset.outline(each).shape for each in (ours, ruleset.blueprint(enemy))}
        return gap + UNLIKE * (len(shapes) - 1)

    while len(left) > 1:
        for key in left * HEAT:
            if not hurried():
                scene = battle.reinforced(ruleset, party, [enemies[key]] * number)
                tolls[key].append(toll(ruleset, scene, dice))
        left = sorted(left, key=shortfall)[: (len(left) + 1) // 2]
    return Match(left[0], number)
