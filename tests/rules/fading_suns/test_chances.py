"""The chances on the buttons against icepool, and the default move against chance."""

import random
from collections import Counter

import pytest
from icepool import d20
from msgspec.structs import replace

from campaigns import words
from rules.core.scene import ENEMY, PARTY
from rules.dice import Odds, SeededDice
from rules.engine.actions import Command
from rules.games.fading_suns.mechanics import goals
from rules.games.fading_suns.state import Sheet
from tests.rules.fading_suns.table import GUNNER, PILOT, PLAYER, RULES, Duel, vessel
from tests.support.contract import legal, unchecked

CHART = [1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6]


def points(goal):
    def read(face):
        if face > 18 or (face > goal and face != 1):
            return 0
        bonus = (goal - 18) // 3 if goal > 20 else 0
        return (CHART[face - 1] + bonus) * (2 if face == min(goal, 18) else 1)

    return d20.map(read)


def beats(goal, other):
    return pytest.approx(float((points(goal) > points(other)).probability(True)))


def test_contests_over_the_whole_range_of_goals():
    for goal in (-2, 1, 2, 7, 12, 18, 19, 21, 27):
        for other in (0, 3, 14, 20, 24):
            assert goals.chance_to_beat(goal, other) == beats(goal, other)


def test_a_chase_before_and_after_the_orders():
    duel = Duel()
    assert duel.move("pilot", "open").choices[0].odds.chance == beats(12, 14)
    assert duel.move("foe", "close").choices[0].odds.chance == beats(14, 12)
    duel.orders("open", "close")
    assert duel.move("pilot", "chase").choices[0].odds.chance == beats(12, 14)
    assert duel.move("pilot", "chase", PLAYER).choices[0].odds == Odds(0.6, partial=True)


def test_a_declaration_shows_each_rolls_chance():
    duel = Duel()
    for choice in duel.move("gunner", "declare").choices:
        goal = {"1": 16, "2": 12, "3": 10}[choice.inputs["shots"]]
        assert choice.odds.chance == pytest.approx(float((points(goal) > 0).probability(True)))
    mixed = next(c for c in duel.move("foe", "close").choices if c.inputs["actions"] == "1-2")
    assert "each shot 40% · each evasion 40%" in words.plain(mixed.detail)


def test_a_shot_counts_the_evasion_while_one_is_left():
    duel = Duel().orders(shots=2, evasions=1)
    assert duel.move("gunner", "fire").choices[0].odds.chance == beats(12, 14)
    assert duel.move("gunner", "fire", PLAYER).choices[0].odds == Odds(0.6, partial=True)
    duel.fire(3, 3, move="fire-one")
    assert duel.move("gunner", "fire", PLAYER).choices[0].odds == Odds(0.6)


def mirror(design, runs, careless=None):
    crew = [replace(each, sheet=Sheet()) for each in (PILOT, GUNNER)][: 1 + (design != "fighter")]
    start = Duel(vessel("ship", design), vessel("foe", design), crew=crew).scene
    dice, rng, endings = SeededDice(1), random.Random(1), Counter()
    for _run in range(runs):
        scene = start
        while awaited := RULES.awaited(scene):
            command = RULES.default_move(scene, awaited[0])
            if scene.actor(awaited[0]).side == careless:
                move = rng.choice(legal(RULES, scene, awaited[0]))
                command = Command(awaited[0], move.key, rng.choice(move.choices).inputs)
            scene = unchecked(RULES, scene, command, dice).scene
        endings[RULES.progress(scene).outcome] += 1
    return endings["won"] / (endings["won"] + endings["lost"] + endings["escaped"])


@pytest.mark.parametrize("design", ["fighter", "light-freighter"])
def test_mirror_fights_are_even_until_one_side_plays_at_random(design):
    assert 0.42 < mirror(design, 300) < 0.58
    assert mirror(design, 60, careless=ENEMY) > 0.75
    assert mirror(design, 60, careless=PARTY) < 0.25
