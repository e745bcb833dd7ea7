"""Undoing, going back and hiding again show nobody what was not meant for them."""

import pytest

from campaigns.log.chain import chain
from chronicle import parts
from ships.play import clock
from tests.support.table import refusal
from tests.support.world import audience, change, draft, edit, editor, write
from world import articles, history, showing, ties
from world.models import Article, Tie

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.mark.parametrize(
    "cleaned", [{"tags": []}, {"objectives": []}, {"status": ""}, {"parent": ""}, {"title": "Job"}]
)
def test_undoing_what_was_cleaned_up_before_a_reveal_takes_the_reveal_too(table, cleaned):
    secrets = {"tags": ["trap"], "objectives": ["Betray them"], "status": "failed"}
    uid = write(table, "Trap", kind="quest", parent=write(table, "Plots", to="all"), **secrets)
    change(table, uid, **cleaned)
    cleaning = table.last
    showing.show(table.by(), uid, "")
    assert chain(cleaning) == [table.last, cleaning]


def test_a_tie_does_not_come_back_by_undo_to_those_who_have_learnt_of_it_since(table):
    venn, court = write(table, "Venn"), write(table, "Court")
    ties.tie(table.by(), venn, target=court, label="spies for", audience="gm")
    tie = Tie.objects.get().uid
    ties.tie(table.by(), venn, tie, label="fears")
    relabelling = table.last
    ties.tie(table.by(), venn, tie, audience="")
    assert len(chain(relabelling)) == 2
    ties.untie(table.by(), tie)
    untying = table.last
    for each in (venn, court):
        change(table, each, audience="")
        assert table.last in chain(untying)


def test_undoing_a_typo_leaves_a_later_tick_and_a_move_leaves_other_moves(table):
    ark, hulk, deck, hold = (write(table, each, segments=4) for each in "ABCD")
    change(table, deck, title="Dekc", parent=ark)
    slip = table.last
    articles.tick(table.by(), deck, 1)
    change(table, hold, parent=hulk)
    assert chain(slip) == [slip]


def test_no_undo_leaves_entries_inside_each_other(table):
    deck = write(table, "Deck", parent=(ark := write(table, "Ark")))
    hold = write(table, "Hold", parent=deck)
    change(table, deck, parent="")
    leaving = table.last
    change(table, ark, parent=hold)
    assert table.last in chain(leaving)


def test_a_removed_entry_keeps_nothing_apart_and_comes_back_without_a_loop(table):
    deck = write(table, "Deck", parent=(ark := write(table, "Ark")))
    hold = write(table, "Hold", parent=deck)
    articles.remove(table.by(), deck)
    removal = table.last
    change(table, ark, parent=hold)
    table.rewind(removal)
    assert "Notes · 3 Deck" in table.text("gm", "world")


def test_what_lies_inside_an_entry_counts_towards_the_depth(table, monkeypatch):
    monkeypatch.setattr(articles, "DEEPEST", 3)
    write(table, "Hold", parent=write(table, "Deck", parent=(ark := write(table, "Ark"))))
    assert "at most 3 deep" in refusal(change, table, ark, parent=write(table, "Belt"))


@pytest.mark.parametrize("way", ["undo", "marks", "hiding"])
def test_a_players_history_does_not_keep_what_the_gm_took_back(table, way):
    uid = write(table, "Diary", "Day one.", by="iria")
    edit(table, uid, "one.", "one. Venn is a spy.")
    if way == "undo":
        table.undo()
    elif way == "marks":
        edit(table, uid, "Venn is a spy.", "%%Venn is the spy.%%")
    else:
        change(table, uid, audience="gm")
        edit(table, uid, " Venn is a spy.", "")
        change(table, uid, audience=audience(table, "iria"))
    edit(table, uid, "Day one.", "Day two.", by="iria")
    theirs = table.text("iria", "article_history", uid)
    assert ("spy" in theirs, theirs.count("Go back")) == (False, 1)
    assert "spy" in table.text("gm", "article_history", uid)


def test_a_version_from_when_an_entry_was_secret_comes_back_as_secret(table):
    uid = write(table, "The Traitor", "A spy.")
    articles.write(table.by(), uid, "A captain.", "A spy.", title="Reyes")
    cleaning = table.last
    change(table, uid, audience="")
    history.revert(table.by(), uid, cleaning.uid)
    assert (table.get(Article, uid).title, draft(table, uid)) == ("Reyes", "%%A spy.%%")


def test_the_gms_link_in_a_players_own_entry_does_not_give_its_name_away(table):
    write(table, "The Traitor")
    uid = write(table, "Diary", "I met [[Nobody yet|her]].", by="iria")
    edit(table, uid, "I met", "[[The Traitor|He]] saw that I met")
    assert draft(table, uid, "iria") == "[[He]] saw that I met [[Nobody yet|her]]."
    assert "Traitor" not in table.page("iria", "article_history", uid)


def test_hiding_an_entry_takes_it_off_the_screens_for_good(table):
    showing.show(table.by(), uid := write(table, "Letter"), "")
    change(table, uid, audience="gm")
    assert table.panels("gm", "world")["shown"] == ""
    table.undo()
    assert "Letter" in table.panels("iria", "world")["shown"]
    change(table, uid, audience="gm")
    change(table, uid, audience="")
    assert table.panels("iria", "world")["shown"] == ""


def test_a_finished_quest_that_becomes_a_note_is_not_open_again(table):
    uid = write(table, "Relay", kind="quest", status="done", to="all")
    table.post("gm", "edit_article", uid, **editor(table, "gm", uid) | {"kind": "note"})
    page = table.text("iria", "article", uid)
    assert [each in page for each in ("Note", "open again", "Done")] == [True, False, False]


def test_ticking_a_name_beside_every_player_shows_it_to_that_one(table):
    uid = write(table, "Letter")
    table.post("gm", "show_article", uid, audience=["all", audience(table, "iria")])
    assert table.get(Article, uid).audience == audience(table, "iria")


def test_nothing_stays_dated_by_days_that_were_undone(table):
    clock.advance(table.by(), 240)
    slip = table.last
    parts.begin(table.by(), "scene", title="Bar")
    assert "Day 11 Bar begins" in table.text("iria", "timeline")
    table.undo(slip)
    assert "Day 1 Bar begins" in table.text("iria", "timeline")
