"""What the crew keep back by default, and when they spend it."""

import pytest

from tests.support.d20 import RULES, Battle


def default(battle, actor):
    return RULES.combat.default_move(battle.scene, actor).move


@pytest.mark.parametrize(
    ("fuel", "structure", "move"),
    [("d4", 8, "pass"), ("d4", 7, "raise-shields"), ("1", 7, "pass"), ("d6", 14, "raise-shields")],
)
def test_shields_are_worth_the_last_fuel_die_at_half_structure(fuel, structure, move):
    battle = Battle("interceptor", hull={"fuel": fuel, "structure": structure})
    assert default(battle.pass_until("matrix"), "pilot-1") == move


@pytest.mark.parametrize(("structure", "move"), [(34, "pass"), (33, "bomb")])
def test_so_is_the_last_bomb(structure, move):
    hull = {"structure": structure, "shields_up": True, "bombs_dropped": {"bomb-1": 1}}
    assert default(Battle("frigate", ("matrix-1",), hull=hull), "matrix-1") == move


@pytest.mark.parametrize(
    ("enemy", "move"), [("frigate", "planet-breaker"), ("dominio", "defensive")]
)
def test_shields_come_before_a_beam_that_the_target_may_outlast(enemy, move):
    battle = Battle("dominio", enemy=enemy)
    assert default(battle, "pilot-1") == "planet-breaker"
    assert default(battle.next_round(), "pilot-1") == move
