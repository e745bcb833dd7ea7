"""A sheet leads with what sets the character apart."""

import pytest

from campaigns import words
from campaigns.likeness import arranged, likeness_of
from campaigns.models import Character
from rules.registry import RULESETS
from tests.support.table import D20
from tests.support.tiny import TinyTable


def controls(game, **figures):
    ruleset = RULESETS[game]
    checks = {each.key: each for each in ruleset.sheet_checks(ruleset.sheet_type(**figures))}
    return [" ".join(key for key, _check in each.checks) for each in arranged(checks, ())]


def test_rolls_run_from_best_to_worst_and_the_usual_ones_come_last():
    assert controls(D20) == ["agility mind intuition presence"]
    assert controls(D20, presence=6) == ["presence", "agility mind intuition"]
    assert controls(D20, agility=8, presence=16) == ["presence", "mind", "intuition", "agility"]


def test_rolls_with_nothing_to_beat_are_ranked_by_their_dice():
    assert controls("mini-six", gunnery="1D+2", repair="2D") == [
        "repair",
        "gunnery",
        "might agility wit charm",
        "piloting driving mecha navigation command",
    ]


def test_the_marks_are_their_best_rolls_and_what_a_blank_sheet_lacks():
    sheet = {"agility": 12, "mind": 16, "presence": 6, "occupation": "Courier"}
    marks = likeness_of(Character(state={D20: sheet}), RULESETS[D20]).marks
    assert [(words.plain(each.label), each.value) for each in marks] == [
        ("Mind", 16),
        ("Agility", 12),
        ("Occupation", "Courier"),
    ]


@pytest.mark.django_db
def test_a_new_tiny_d6_sheet_gives_the_usual_chance_once_and_keeps_traits_from_other_players():
    table = TinyTable()
    head = table.text("iria", "character", table.ada).partition("Belongings")[0]
    assert "6/6 Lookout Stubborn Hotshot Mastered Pistol" in head
    assert (head.count("70%"), head.count("56%")) == (3, 1)
    assert "56% 9 tests" in head
    assert "Lookout" not in table.text("okoro", "character", table.ada)
    assert table.text("okoro", "crew").count("Lookout") == 1
