"""The worked examples, with exactly their dice."""

import pytest

from rules.core.events import Die
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from rules.games.fading_suns.mechanics import codes, goals
from rules.games.fading_suns.ruleset import RULESET
from rules.games.fading_suns.state import APART, LONG, MEDIUM, SHORT
from tests.rules.fading_suns.table import Duel, fighter, freighter, port, vessel


def test_the_freighter_flees_the_fighter():
    duel = Duel().orders("open", "close").play("pilot", "chase", 7, 3, rival="foe")
    assert [roll.total for roll in duel.rolls] == [2, 1]
    assert duel.range() == LONG
    assert "Chase goal 12 (speed 4 · piloting 8)" in duel.told()
    assert "Chase goal 14 (speed 10 · piloting 4)" in duel.told()


def test_17_misses_a_goal_of_16():
    duel = Duel().orders(shots=1).fire(17)
    assert "gunner misses foe\nAttack goal 16" in duel.told()


def test_a_critical_evasion_of_8_beats_a_hit_of_5():
    duel = Duel().orders(shots=1, evasions=1).fire(15, 14)
    assert [(roll.total, roll.critical) for roll in duel.rolls] == [(5, False), (8, True)]
    assert "foe evades a shot from gunner" in duel.told()
    assert duel.vitality() == 10


def test_damage_6_with_two_effect_dice_at_long_range_is_six_dice():
    duel = Duel(None, fighter(screens=0)).orders("open", "open", shots=1).fire(7, *[1] * 6)
    assert "(Laser cannon 6 · +2 effect · −2 at long range)" in duel.told()
    assert duel.vitality() == 10 - 6


def test_damage_6_against_a_person_is_nine_dice():
    scene = port(vessel("ship", "fighter"))
    deed = RULESET.sections(scene, "ship", ALL_SEEING)[1].rows[0].offers[0]
    dice = ListedDice([2, *[1] * 9])
    (event,) = RULESET.act(scene, deed, {"target": "A sentry"}, dice).events
    assert event.text.params["count"] == 9
    assert not dice.left


def test_screens_cancel_wounds_one_for_one():
    duel = Duel(None, fighter(screens=2), at=SHORT).orders(shots=1)
    duel.fire(2, 1, 2, 4, 5, 6, 3, 4, 5)
    assert "4 − 1: 3 vitality lost" in duel.told()
    assert duel.vitality() == 10 - 3


def test_18_is_the_critical_of_goal_24():
    roll = goals.charted(24, True, Die(20, 18))
    assert (roll.critical, roll.total, goals.effect_dice(roll)) == (True, 16, 16)


def test_speed_4_and_manoeuvrability_3_are_both_1_at_vitality_3():
    ship = freighter(hull={"vitality": 3})
    assert (codes.sunk(ship, 4), codes.sunk(ship, 3)) == (1, 1)


def test_both_opening_from_long_range_ends_the_combat():
    duel = Duel(at=LONG).orders("open", "open", shots=3)
    assert (duel.range(), duel.outcome, duel.awaited) == (APART, "drawn", [])


@pytest.mark.parametrize(
    ("faces", "points", "effect"),
    [
        ((1, 2), 1, 0),
        ((3, 5), 1, 1),
        ((6, 8), 2, 2),
        ((9, 11), 3, 3),
        ((12, 14), 4, 4),
        ((15, 17), 5, 5),
    ],
)
def test_the_victory_chart(faces, points, effect):
    for face in faces:
        for goal, times, bonus in ((20, 1, 0), (face, 2, 0), (21, 1, 1), (24, 1, 2)):
            roll = goals.charted(goal, True, Die(20, face))
            assert roll.total == (points + bonus) * times
            assert goals.effect_dice(roll) == (effect + bonus) * times
            assert roll.needed.params["row"] == f"{faces[0]}–{faces[1]}"


def test_a_fight_starts_at_medium_range():
    assert RULESET.combat.fight_type().opening == MEDIUM
