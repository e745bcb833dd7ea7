"""The log of a fight. Ada has a mastered pistol and 6 hit points, and a raider has 2."""

import re
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import panels, talk
from campaigns.log import paging, undo
from campaigns.models import Entry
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


def test_a_filter_searches_the_log_once_and_then_follows_it(table):
    def talk_shown():
        with CaptureQueriesContext(connection) as queries:
            shown = log(table, "iria", show="talk")
        return re.findall(r"Line (\w+)", shown), any("LIKE" in each["sql"] for each in queries)

    talk.speak(table.by("okoro"), "Line one", topic=table.combat)
    assert talk_shown() == (["one"], True)
    talk.speak(table.by("okoro"), "Line two", topic=table.combat)
    talk.speak(table.by("okoro"), "Line elsewhere")
    talk.speak(table.by("okoro"), "Line secret", talk.Visibility.GM, topic=table.combat)
    # More than are kept, so they would push the talk out if they were let in.
    for _roll in range(paging.BATCH):
        talk.speak(table.by("iria"), "/roll 1d6", topic=table.combat)
    assert talk_shown() == (["two", "one"], False)
    undo.undo(table.by(), Entry.objects.get(folded__contains="line two").uid)
    assert talk_shown()[0] == ["one"]


def test_an_earlier_page_of_talk_words_no_other_entry(table, monkeypatch):
    talk.speak(table.by("okoro"), "Line one")
    talk.speak(table.by("iria"), "/roll 1d6")
    talk.speak(table.by("okoro"), "Line two")
    first, _roll, last = reversed(Entry.objects.order_by("-number")[:3])
    monkeypatch.setattr(panels, "line", worded := Mock(wraps=panels.line))
    query = {"live": "poll", "show": "talk", "before": last.uid}
    shown = table.client("iria").get(table.url("chronicle"), query).json()["log"]
    assert re.findall(r"Line (\w+)", shown) == ["one"]
    assert [each.args[0] for each in worded.call_args_list] == [first]
