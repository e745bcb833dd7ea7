"""The log of a fight. Ada has a mastered pistol and 6 hit points, and a raider has 2."""

import re

import pytest

from campaigns import talk
from combat import moves
from rules.core.viewer import ALL_SEEING
from tests.support.table import text_of
from tests.support.tiny import TinyTable

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.fixture
def table():
    table = TinyTable()
    table.thugs = table.skirmish(count=2)
    return table


def log(table, who, **query):
    reply = table.client(who).get(table.url("combat", table.combat), {"live": "poll", **query})
    return reply.json()["log"]


def unfolded(markup):
    return text_of(re.sub(r'(?s)</summary>.*?</details>|<div class="meta">.*?</div>', "", markup))


def shoot(table, *faces, who="iria"):
    stage, actor = table.stage, table.awaited[0]
    offers = stage.rules.offers(stage.scene, actor, ALL_SEEING)
    inputs = next(each for each in offers if each.key == "attack").choices[0].inputs
    table.play(who, actor, "attack", *faces, **inputs)


def test_a_move_is_one_line_and_an_enemys_loss_is_for_those_who_know_its_figures(table):
    shoot(table, 6, 2, 1)
    assert unfolded(log(table, "gm")).startswith("Ada hits Thug 1 with Pistol −1 6 · 2 · 1 working")
    assert unfolded(log(table, "iria")).startswith("Ada hits Thug 1 with Pistol 6 · 2 · 1 working")
    assert "mastered weapon" in log(table, "iria")
    shoot(table, 6, 2, 1)
    assert "Ada hits Thug 1 with Pistol down" in unfolded(log(table, "iria"))


def test_an_enemy_turn_is_one_summary_under_the_new_round(table):
    table.play("iria", table.ada, "pass")
    for faces in ((5, 1), (2, 3), (6, 6), (4, 4)):
        shoot(table, *faces, who="gm")
    page = log(table, "okoro")
    summary = "Round 2 begins Enemy turn · 4 actions Ada −2 2 hits · 2 misses show each"
    assert text_of(re.sub(r'(?s)<div class="meta">.*?</div>', "", page)).startswith(summary)
    assert page.count("data-shot=") == 4
    table.undo()
    assert "Enemy turn · 3 actions Ada −2 2 hits · 1 miss show" in text_of(log(table, "okoro"))


def test_all_the_gms_moves_in_one_press_are_counted_apart(table):
    table.play("iria", table.ada, "pass")
    moves.play_defaults(table.by(), table.combat, table.stage.combat.turn)
    assert "Enemy turn · 4 actions" in text_of(log(table, "okoro"))


def test_the_filters_reach_past_the_first_page_and_go_by_what_the_reader_may_see(table):
    talk.speak(table.by("okoro"), "Mind the crates", topic=table.combat)
    for _roll in range(31):
        talk.speak(table.by("iria"), "/roll 1d6", topic=table.combat)
    talk.speak(table.by("iria"), "/roll 1d12", talk.Visibility.BLIND, topic=table.combat)
    assert "Mind the crates" not in log(table, "iria")
    assert "Mind the crates" in log(table, "iria", show="talk")
    assert "1d6" not in log(table, "iria", show="talk")
    assert "1d12" in log(table, "gm", show="rolls")
    assert "1d12" not in log(table, "iria", show="rolls")
    assert "show=rolls" in log(table, "iria", show="rolls")
