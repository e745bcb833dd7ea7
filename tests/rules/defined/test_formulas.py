import pytest

from campaigns import words
from rules.core.text import Refusal
from rules.dice import formulas, parse, roll_typed

NAMES = {"agility": 7, "hit points": 12, "zero-g": 2, "nothing": 0, "état": 3, "dexterity": 1}
PATTERN = formulas.pattern_for(("Zero-G", "Hit points"))


def value(formula):
    def meaning(name):
        return NAMES[name.words.lower()] * (10 if name.scope else 1)

    return formulas.value_of(formulas.read(formula, PATTERN), meaning)


@pytest.mark.parametrize(
    ("formula", "comes_to"),
    [
        ("2 + 3 * 4", "14"),
        ("(2 + 3) × 4", "20"),
        ("Agility / 2", "3"),
        ("(Agility − 10) / 2", "-2"),
        ("hit points - Zero-G - État", "7"),
        ("target.Agility + Dexterity", "71"),
        ("max(1, Agility - 9; Nothing)", "1"),
        ("abs(2 - Agility)", "5"),
        ("(Agility >= 7) + (Agility = 6)", "1"),
        ("if(Nothing, 1 / Nothing, 4)", "4"),
        ("2d6 + Agility - 9", "2d6+7-9"),
        ("(Zero-G + 1)d6kh2", "3d6kh2"),
        ("(Nothing - 1)d6kh2 + 1", "0+1"),
        ("3D+2", "3d6+2"),
        ("d20 - (1d4 + 1)", "1d20-(1d4+1)"),
        ("2 * 1d6!", "2*1d6!"),
    ],
)
def test_a_formula_comes_to_a_number_or_to_dice(formula, comes_to):
    assert formulas.written(value(formula)) == comes_to


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("1 / Nothing", "divides by zero"),
        ("6 / 1d6", "plain number"),
        ("(1d6)d6", "plain number"),
        ("1d6 > 3", "plain number"),
        ("999d6", "too large"),
        ("50d1000kh25", "too large"),
        ("1d1000 * 1d1000", "too large"),
        ("999999 * 999999", "more than 1,000,000"),
        ("2 +", "See character 4"),
        ("(2 + 3", "closing bracket"),
        ("2 Agility", "sign missing"),
        ("__import__('os')", "sign missing"),
        ("min(1)", "min(A, B)"),
        ("full(3)", "full(A)"),
        ("(" * 14 + "1" + ")" * 14, "nest at most"),
        ("1+" * 100 + "1", "at most 200 characters"),
    ],
)
def test_a_mistake_is_named(formula, said):
    with pytest.raises(Refusal) as refused:
        value(formula)
    assert said in words.plain(refused.value.reason)


def test_half_of_some_dice_rounds_each_total_down():
    assert formulas.spread_of(value("1d4 / 2")) == pytest.approx({0: 0.25, 1: 0.5, 2: 0.25})


@pytest.mark.parametrize(
    ("expression", "chance", "bands"),
    [
        ("2d6+1 vs 10 partial 7", 26 / 36, (16 / 36, 10 / 36, 0)),
        ("1d100 <= 45 critical 4", 0.45, (0, 0.41, 0.04)),
        ("1d20+1 vs 30 critical 21", 0.05, (0, 0, 0.05)),
        ("3d6>=5 vs 2 partial 1 critical 3", 19 / 27, (12 / 27, 6 / 27, 1 / 27)),
        ("best 2d6 vs 6 partial 4 critical 7", 27 / 36, (16 / 36, 10 / 36, 1 / 36)),
        ("3d6>=5 vs 2", 7 / 27, ()),
        ("1d20 <= 12", 0.6, ()),
    ],
)
def test_the_dice_box_gives_the_chance_of_each_band(expression, chance, bands):
    odds = parse(expression).check.odds()
    assert (odds.chance, *odds.bands) == pytest.approx((chance, *bands))


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ([3, 1], (3, False, False, False)),
        ([5, 4], (5, True, True, False)),
        ([6, 1], (6, True, False, False)),
        ([6, 6], (7, True, False, True)),
    ],
)
def test_the_highest_die_falls_in_its_band(faces, outcome):
    roll = roll_typed(parse("best 2d6 vs 6 partial 4 critical 7").check, faces)
    assert (roll.total, roll.success, roll.partial, roll.critical) == outcome
