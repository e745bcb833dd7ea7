"""Default tactics against random legal play, in mirror fights.

For a table of figures: python -m tests.rules.forecasts.careless RUNS RULESET_OR_SLUG...
"""

import random
import sys
from collections import Counter

from msgspec.structs import replace

from rules.core.scene import ENEMY, PARTY
from rules.dice import SeededDice
from rules.engine.actions import Command
from rules.forecasts import battle
from tests.rules.forecasts.fights import DESIGNS, duel
from tests.support.contract import legal


def against_random(ruleset, start, careless, runs):
    """The fights that the default side won and lost. Whoever leaves the field has lost."""
    rules, rng, dice, endings = ruleset.combat, random.Random(1), SeededDice(1), Counter()
    for _run in range(runs):
        actor = rules.carry_on(play := rules.play_type(start, dice))
        scene = play.scene
        while actor and rules.progress(scene).round <= battle.MOST_ROUNDS:
            if scene.actor(actor).side == careless:
                move = rng.choice(legal(rules, scene, actor))
                command = Command(actor, move.key, rng.choice(move.choices).inputs)
            else:
                command = rules.default_move(scene, actor)
            rules.resolve(play, command)
            actor, scene = rules.carry_on(play), play.scene
        endings[rules.progress(scene).outcome] += 1
    party, enemy = endings["won"], endings["lost"] + endings["escaped"]
    return (party, enemy) if careless == ENEMY else (enemy, party)


def mirror(design):
    ruleset, scene = duel(design)
    if ruleset.id == "starships-d20":
        # Without the GM's standing order, only the careless enemy would use its heavy weapons.
        scene = scene.with_fight(replace(scene.fight, weapons_free=True))
    return ruleset, scene


def report(design, runs):
    ruleset, scene = mirror(design)
    if not design.weapons:
        print(f"{design.slug:30} unarmed")
        return
    sides = [against_random(ruleset, scene, careless, runs) for careless in (ENEMY, PARTY)]
    wins, losses = map(sum, zip(*sides, strict=True))
    as_party, as_enemy = (f"{won}–{lost}" for won, lost in sides)
    share = f"{wins / (wins + losses):.0%}" if wins + losses else "none decided"
    print(
        f"{design.slug:30} as the party {as_party:9} as the enemy {as_enemy:9} {share}", flush=True
    )


if __name__ == "__main__":
    for each in DESIGNS.values():
        if {each.slug, each.ruleset} & set(sys.argv[2:]):
            report(each, int(sys.argv[1]))
