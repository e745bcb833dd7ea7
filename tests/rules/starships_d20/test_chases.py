import pytest

from tests.support.d20 import RULES, Battle
from tests.support.table import refusal


def chase(goal="escape", **details):
    return Battle(**details).rule("chase", goal=goal, successes=3)


def lead(battle):
    return battle.scene.fight.bearings["ship"].lead


@pytest.mark.parametrize(("goal", "outcome"), [("escape", "escaped"), ("pursuit", "won")])
def test_a_chase_to_three(goal, outcome):
    battle, leads = chase(goal), []
    for face in (7, 6, 1, 20, 7):
        assert not battle.result
        leads.append(lead(battle.play("pilot-1", "chase", face)))
        battle.next_round()
    assert leads == [1, 0, 0, 2, 3]
    assert RULES.combat.progress(battle.scene).outcome == outcome


@pytest.mark.parametrize(
    ("post", "move"), [("matrix-1", "plot-ahead"), ("gunner-1", "covering-fire")]
)
@pytest.mark.parametrize(("face", "chance"), [(10, 0.91), (9, 0.7)])
def test_the_crew_give_advantage_on_the_next_check(post, move, face, chance):
    battle = chase(posts=("pilot-1", post)).play("pilot-1", "chase", 7)
    assert (
        battle.play(post, move, face, target="ship").next_round().chance("pilot-1", "chase")
        == chance
    )


def test_advantage_is_spent_by_one_check():
    battle = chase(posts=("pilot-1", "matrix-1")).play("pilot-1", "pass")
    battle.play("matrix-1", "plot-ahead", 10, target="ship").next_round()
    assert lead(battle.play("pilot-1", "chase", 2, 7)) == 1
    assert battle.next_round().chance("pilot-1", "chase") == 0.7


def test_nobody_flees_a_chase_until_it_is_called_off():
    battle = chase()
    assert "not open" in refusal(battle.play, "pilot-1", "fleeing")
    assert "chase decides" in refusal(battle.pass_until("enemy").play, "raider", "fleeing")
    assert battle.rule("end-chase").play("raider", "fleeing").told[0] == "raider turns to run"
