import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6, d20

from rules.core.events import Die
from rules.dice import (
    BadExpression,
    FacesNeeded,
    ListedDice,
    SeededDice,
    parse,
    parse_faces,
    roll_typed,
)
from rules.dice.distribution import distribution
from rules.dice.sources import Drawn, OwnDice
from tests.support.table import refusal


@pytest.mark.parametrize(
    ("expression", "faces", "total", "success", "critical"),
    [
        ("2d6+1", [3, 4], 8, None, False),
        ("D20", [17], 17, None, False),
        ("d%", [100], 100, None, False),
        ("4d6kh3", [1, 5, 3, 6], 14, None, False),
        ("2d20kl1", [15, 4], 4, None, False),
        ("1d10x10", [7], 70, None, False),
        ("4d6dl1", [1, 6, 4, 4], 14, None, False),
        ("4d6d1", [1, 6, 4, 4], 14, None, False),
        ("4d6dh1", [1, 6, 4, 4], 9, None, False),
        ("1d6r1", [1, 4], 4, None, False),
        ("2d6r1", [1, 3, 1], 4, None, False),
        ("3d6r6kh2", [6, 2, 3, 1], 5, None, False),
        ("d66", [3, 5], 35, None, False),
        ("2d66+1", [3, 5, 1, 2], 48, None, False),
        ("4D+2+1D", [1, 2, 3, 4, 5], 17, None, False),
        ("4D-1D", [1, 2, 3], 6, None, False),
        ("1D-2D+1", [], 0, None, False),
        ("1d20[to hit]+2[agility] vs 9", [7], 9, True, False),
        ("1d6!", [6, 6, 2], 14, None, False),
        ("1d8+2d4-1 # label", [8, 1, 2], 10, None, False),
        ("D6+D4", [5, 3], 8, None, False),
        ("2d6−1", [3, 4], 6, None, False),
        (" 2D6  -  1 ", [3, 4], 6, None, False),
        ("10 - (1d4 + 1) * 2", [3], 2, None, False),
        ("3d6>=5", [4, 4, 4], 0, False, False),
        ("3d6 >= 5", [5, 6, 1], 2, True, False),
        ("3D+2", [2, 3, 6, 6, 1], 20, None, False),
        ("3d + 2", [6, 6, 1], 15, None, False),
        ("0D", [], 0, None, False),
        ("0D+2 vs 1", [], 0, False, False),
        ("2d6+1 vs 8", [3, 4], 8, True, False),
        ("2d6+1 VS 8", [3, 3], 7, False, False),
        ("4D+2 vs 15", [3, 3, 3, 4], 15, True, False),
        ("tiny 2", [4, 4], 0, False, False),
        ("tiny 3 focus", [4, 5, 3], 2, True, False),
        ("va 14", [5], 5, False, False),
        ("va 14", [6], 6, True, False),
        ("va 0", [19], 19, False, False),
        ("va 0", [20], 20, True, True),
        ("va 20+5", [1], 6, False, False),
        ("va 10+2 adv", [3, 8], 10, True, False),
        ("va 12 dis", [20, 7], 7, False, False),
        ("va 12 adv dis", [8], 8, True, False),
        ("goal 12", [7], 2, True, False),
        ("goal 14", [3], 1, True, False),
        ("goal 12+4", [17], 0, False, False),
        ("goal 16", [15], 5, True, False),
        ("goal 14", [14], 8, True, True),
        ("goal 24", [18], 16, True, True),
        ("goal 20", [18], 12, True, True),
        ("goal 24", [19], 0, False, False),
        ("goal -3", [1], 1, True, False),
        ("under 10", [4, 6], 0, False, False),
        ("under 10", [4, 5], 1, True, False),
        ("under 15", [6, 6], 0, False, False),
        ("under 1", [1, 1, 4], 4, True, True),
        ("under 11 talent 2", [1, 3, 2, 3, 4], 16, True, True),
        ("under 11 talent 2", [2, 3], 6, True, False),
    ],
)
def test_rolls(expression, faces, total, success, critical):
    roll = roll_typed(parse(expression).check, faces)
    assert (roll.faces, roll.total, roll.success, roll.critical) == (
        faces,
        total,
        success,
        critical,
    )


WILD = d6.explode(depth=25)
AGAIN = d6.reroll([1], depth=1)


@pytest.mark.parametrize(
    ("expression", "event"),
    [
        ("2d6+1 vs 8", 2 @ d6 + 1 >= 8),
        ("4d6kh3 vs 14", d6.pool(4).highest(3).sum() >= 14),
        ("5d8kl2 vs 6", icepool.d8.pool(5).lowest(2).sum() >= 6),
        ("2d20kl1-1d4 vs 5", d20.pool(2).lowest(1).sum() - icepool.d4 >= 5),
        ("1d10x10 vs 70", icepool.d10 * 10 >= 70),
        ("4d6dl1 vs 14", d6.pool(4).highest(3).sum() >= 14),
        ("4d6dh1 vs 9", d6.pool(4).lowest(3).sum() >= 9),
        ("3d6r1 vs 12", 3 @ AGAIN >= 12),
        ("4d6r1d1 vs 14", AGAIN.pool(4).highest(3).sum() >= 14),
        ("4d6r1kl2 vs 5", AGAIN.pool(4).lowest(2).sum() >= 5),
        ("2d66 vs 75", 2 @ (d6 * 10 + d6) >= 75),
        ("4D+2+1D vs 20", 4 @ d6 + WILD + 2 >= 20),
        ("3d6! vs 20", 3 @ WILD >= 20),
        ("1d6*1d6 vs 13", d6 * d6 >= 13),
        ("100d6 vs 360", 100 @ d6 >= 360),
        ("4D+2 vs 15", 3 @ d6 + WILD + 2 >= 15),
        ("1D vs 14", WILD >= 14),
        ("3d6>=5", 3 @ (d6 >= 5) >= 1),
        ("tiny 2", 2 @ (d6 >= 5) >= 1),
        ("tiny 3 focus", 3 @ (d6 >= 4) >= 1),
        ("va 14", d20 >= 6),
        ("va 0", d20 == 20),
        ("va 20", d20 > 1),
        ("va 10+2 adv", d20.pool(2).highest(1).sum() + 2 >= 10),
        ("va 12 dis", d20.pool(2).lowest(1).sum() >= 8),
        ("goal 14", d20 <= 14),
        ("goal 24", d20 <= 18),
        ("under 11", 2 @ d6 < 11),
        ("under 2", 2 @ d6 == 2),
    ],
)
def test_chances_agree_with_icepool(expression, event):
    odds = parse(expression).check.odds()
    assert odds.chance == pytest.approx(float(event.probability(True)), abs=1e-12)
    assert not odds.estimate


def test_a_roll_too_large_to_count_says_that_it_is_an_estimate():
    odds = parse("1000d1000 vs 500500").check.odds()
    assert odds.estimate
    assert odds.chance == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("2d6+", "character 5: 2d6+▸"),
        ("2d6 fire", "character 5: 2d6 ▸fire"),
        ("va 14 quickly", "▸quickly"),
        ("(1d6", "closing bracket"),
        ("", "Dice or a number"),
        ("2d6+1>=5", "vs"),
        ("2d6>=8", "no d6 can reach 8. To compare their sum, write 2d6 vs 8"),
        ("2d6r1>=5", "plain dice"),
        ("2d6dl2", "leave at least one"),
        ("1d6r7", "cannot show 7"),
        ("1d6+2[agility", "▸[agility"),
        ("600D+401D", "at most 1,000 dice"),
        ("501d66", "at most 1,000 dice"),
        ("1001d6", "at most 1,000 dice"),
        ("600d6+401d6", "at most 1,000 dice"),
        ("1001D", "at most 1,000 dice"),
        ("1d1001", "1,000 sides"),
        ("1d0", "1,000 sides"),
        ("1d1!", "for ever"),
        ("2d6kh3", "from 1 to 2"),
        ("tiny 4", "1, 2 or 3"),
        ("under 9 talent 4", "+3 at most"),
        ("1d6 #" + "x" * 196, "200 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
    ],
)
def test_bad_expressions_name_the_cause(expression, message):
    assert message in refusal(parse, expression)


@pytest.mark.parametrize(
    "expression", ["1000d1000", "(" * 20 + "d6" + ")" * 20, "1d6 #" + "x" * 195]
)
def test_the_limits_themselves_are_allowed(expression):
    assert parse(expression).check.roll(SeededDice(1)).total >= 1


@pytest.mark.parametrize(
    ("faces", "message"),
    [("3", "One more face"), ("3 4 5", "uses 2 faces"), ("3, 7", "cannot show 7"), ("3,x", "“x”")],
)
def test_typed_faces_must_fit_the_roll(faces, message):
    assert message in refusal(lambda: roll_typed(parse("2d6").check, parse_faces(faces)))


def test_a_typed_zero_is_the_top_face_of_a_d10_or_a_d100_and_of_no_other():
    assert roll_typed(parse("1d10+d100").check, parse_faces("0, 00")).faces == [10, 100]
    assert "cannot show 0" in refusal(roll_typed, parse("d20").check, [0])


@pytest.mark.parametrize(("expression", "mean"), [("900d6r1", 900 * 47 / 12), ("450d66", 17_325)])
def test_large_rolls_of_the_rarer_kinds_are_sampled_fairly(expression, mean):
    found = distribution(parse(expression).check)
    assert (found.estimate, found.mean) == (True, pytest.approx(mean, rel=0.01))


PIECES = ["d", "D", "6", "20", "0", "+", "−", "*", "(", ")", " ", "!", "kh", "kl", ">=", "vs", "%"]
PIECES += ["va", "tiny", "goal", "under", "talent", "adv", "#", "²", "İ", "\n"]
PIECES += ["x", "dl", "dh", "r1", "4d6", "d66", "[a]"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_refused_or_rolls(text):
    try:
        check = parse(text).check
    except BadExpression:
        return
    roll = check.roll(SeededDice(1))
    assert roll_typed(check, roll.faces).total == roll.total


def test_listed_dice_say_what_is_needed_next():
    with pytest.raises(FacesNeeded, match="2d8"):
        ListedDice([4]).roll(3, 8)


def test_own_dice_keep_every_face_and_ask_only_for_the_actors():
    first = OwnDice("iria", ListedDice([5]))
    assert first.roll(1, 6, "raider") == (Die(6, 5),)
    with pytest.raises(FacesNeeded, match="1d20"):
        first.roll(1, 20, "iria")

    again = OwnDice("iria", ListedDice([]), [*first.drawn, Drawn("iria", Die(20, 12, typed=True))])
    assert again.roll(1, 6, "raider") == (Die(6, 5),)
    assert again.roll(1, 20, "iria") == (Die(20, 12, typed=True),)
