"""Left to default moves, a fight ends, unless the game rightly says that it cannot."""

import random

from rules.dice import SeededDice
from rules.engine.combat import CombatRules
from tests.support.contract import (
    DEFINED,
    each_game,
    random_scene,
    seeds,
    unchecked,
)
from tests.support.tour import built_scenes

FIGHTS, MOST_MOVES = 60, 5000
# A deadlock is played on this many times, each for this many moves.
REPLAYS, FURTHER_MOVES = 3, 150


def by_default(rules, scene, dice, moves):
    scene = rules.settle(scene, dice).scene
    for _move in range(moves):
        yield scene
        if not (awaited := rules.awaited(scene)):
            return
        scene = unchecked(rules, scene, rules.default_move(scene, awaited[0]), dice).scene


def harms(ruleset, scene):
    ships = {uid: ruleset.harm(each) for uid, each in scene.ships.items()}
    return ships | {uid: ruleset.on_foot.harm(each.sheet) for uid, each in scene.people.items()}


def check_deadlock(ruleset, start, name):
    """It may still end, by someone's leaving."""
    for seed in range(REPLAYS):
        before = harms(ruleset, start)
        for scene in by_default(ruleset.combat, start, SeededDice(seed), FURTHER_MOVES):
            now = harms(ruleset, scene)
            hurt = [uid for uid, harm in now.items() if harm > before.get(uid, 0)]
            assert not hurt, f"{name} was declared deadlocked, and then {hurt} came to harm."
            before = now


@each_game()
def test_every_fight_ends_or_is_truly_deadlocked(ruleset):
    rules, deadlocks, endless = ruleset.combat, 0, []
    fights = {f"Fight {n}": random_scene(ruleset, random.Random(n)) for n in seeds(ruleset, FIGHTS)}
    fights |= {f"Scene {n}": each for n, each in enumerate(built_scenes(ruleset)) if each.fight}
    for seed, (name, start) in enumerate(fights.items()):
        for scene in by_default(rules, start, SeededDice(seed), MOST_MOVES):
            if rules.ending(scene):
                break
            if rules.deadlocked(scene):
                check_deadlock(ruleset, scene, name)
                deadlocks += 1
                break
        else:
            endless.append(name)
    assert not endless, f"Neither ended nor declared deadlocked: {', '.join(endless)}."
    if type(rules).deadlocked is not CombatRules.deadlocked and ruleset not in DEFINED:
        assert deadlocks, "No deadlock came up to be checked. Add one to the game's `scenes`."
