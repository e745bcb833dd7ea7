"""Forecasts assume the default move, and so does play for someone who is absent."""

import pytest
from msgspec.structs import replace

from rules.core.scene import ENEMY, PARTY
from rules.core.viewer import ALL_SEEING
from rules.dice import SeededDice
from rules.forecasts import battle
from rules.registry import RULESETS
from tests.rules.forecasts.careless import against_random, mirror
from tests.rules.forecasts.fights import SMALL, design, duel


@pytest.mark.parametrize(
    ("slug", "runs"),
    [*((slug, 20) for slug in SMALL), ("simulacres-heavy-cruiser", 100), ("dominio", 60)],
)
def test_the_default_beats_random_play_from_either_side(slug, runs):
    wins, losses = against_random(*mirror(design(slug)), ENEMY, runs)
    enemy_wins, enemy_losses = against_random(*mirror(design(slug)), PARTY, runs)
    assert wins + enemy_wins >= 3 * (losses + enemy_losses)
    assert wins + enemy_wins > runs


def test_interceptors_hold_their_own_against_as_many():
    ruleset, four = RULESETS["starships-d20"], [design("interceptor")] * 4
    assert battle.forecast(ruleset, battle.standard(ruleset, four, four), 10, 1).share("won") >= 0.5


def test_each_ruleset_describes_its_own():
    assert len({each.combat.tactics.key for each in RULESETS.values()}) == len(RULESETS)


def defaults(ruleset, scene, steps):
    """The moves made, each checked against those on offer, and the last scene."""
    rules, dice, made = ruleset.combat, SeededDice(1), set()
    scene = rules.settle(scene, dice).scene
    for _step in range(steps):
        if awaited := rules.awaited(scene):
            command = rules.default_move(scene, awaited[0])
            scene = rules.play(scene, command, dice, ALL_SEEING).scene
            made.add(command.move)
    return made, scene


def test_an_unarmed_vehicle_leaves_and_does_not_ram():
    assert defaults(*duel(design("tiny-bike")), 10)[0] <= {"move", "leave"}


@pytest.mark.parametrize("ability", ["", "fuel-cloak", "planet-breaker"])
@pytest.mark.parametrize("fuel", ["d4", "1"])
def test_the_last_fuel_die_is_not_risked_by_a_sound_ship(ability, fuel):
    ruleset, scene = duel(design("light-fighter", fuel=fuel, ability=ability, structure=200))
    made, end = defaults(ruleset, scene, 30)
    assert "fire" in made
    assert not made & {"raise-shields", ability}
    assert end.ships["party1"].hull.fuel == fuel


def test_the_cloak_is_dropped_before_it_empties_the_tank():
    ours = design("light-fighter", fuel="d6", shields=0, matrix=20, ability="fuel-cloak")
    ruleset, scene = duel(ours, design("light-fighter", structure=200))
    made, end = defaults(ruleset, scene, 80)
    hull = end.ships["party1"].hull
    assert "fuel-cloak" in made
    assert (hull.fuel, hull.cloaked) == ("d4", False)


def test_a_sound_ship_keeps_her_last_bomb():
    rack = {"name": "Bomb", "damage": "1d4", "post": "matrix", "count": 1, "shots": 3}
    fighter = design("light-fighter", structure=200)
    ruleset, scene = duel(
        replace(fighter, weapons=(*fighter.weapons, rack)), design("light-fighter")
    )
    end = battle.play_out(ruleset, scene, SeededDice(1))[0]
    assert end.ships["party1"].hull.bombs_dropped == {"bomb-1": 2}
