"""Entries at the table: shown, fought, lived in, travelled to and remembered."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import characters, worlds
from campaigns.models import Character
from chronicle import parts, posts
from combat import cloning, encounters, persons, roster
from combat.models import Combat
from enclave import residents
from notices import watching
from notices.models import Notice
from rules.core.clock import Calendar, Month
from rules.engine.pages import CHART
from ships.play import actions, clock
from tests.support.table import D20, TINY, refusal, text_of
from tests.support.tiny import TinyTable
from tests.support.world import audience, change, editor, webp, write
from world import articles, calendars, places, showing
from world.models import Article, Showing

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def in_play(table, who, uid):
    return text_of(table.panels(who, "article", uid)["in_play"]).partition("the log ")[2]


def status(table, who, name, *args):
    return table.client(who).get(table.url(name, *args)).status_code


def test_showing_reveals_to_the_chosen_with_a_link_and_a_notice_and_undo_hides_it(table):
    uid = write(table, "Letter", "Come alone. %%A forgery.%%")
    showing.show(table.by(), uid, audience(table, "iria"))
    shown = table.last
    assert "Letter Come alone. Close" in text_of(table.panels("iria", "fleet")["shown"])
    assert f'{uid}/">Letter</a>' in table.panels("iria", "chronicle")["log"]
    for who, page in (("okoro", "overview"), ("gm", "enclave_display")):
        assert "Letter" not in table.page(who, page)
    table.campaign.refresh_from_db()
    watching.look(table.campaign)
    assert [each.member.name for each in Notice.objects.filter(kind="shown")] == ["iria"]
    showing.show(table.by(), uid, "")
    assert "Come alone" in table.page("gm", "enclave_display")
    table.rewind(shown)
    assert (status(table, "iria", "article", uid), table.panels("iria", "fleet")["shown"]) == (
        404,
        "",
    )


def test_a_picture_is_shown_without_its_entry(table):
    uid = write(table, "The Traitor", picture=webp())
    picture = table.get(Article, uid).picture
    assert status(table, "iria", "article_picture", uid, picture) == 404
    showing.show(table.by(), uid, audience(table, "iria"), picture)
    shown = Showing.objects.get().uid
    page = table.page("iria", "overview")
    assert ("Traitor" in page, uid in page, picture in page) == (False, False, True)
    assert [status(table, w, "article_picture", shown, picture) for w in ("iria", "okoro")] == [
        200,
        404,
    ]


def test_players_write_their_own_and_edit_what_is_opened_to_them(table):
    diary, lore = write(table, "Diary", by="iria"), write(table, "Lore", to="all")
    assert [status(table, w, "article", diary) for w in ("gm", "iria", "okoro")] == [200, 200, 404]
    assert status(table, "iria", "edit_article", lore) == 403
    change(table, lore, open_to_edit=True)
    form = editor(table, "iria", lore) | {"title": "Legends", "open_to_edit": "", "segments": 4}
    table.post("iria", "edit_article", lore, **form)
    after = table.get(Article, lore)
    assert (after.title, after.open_to_edit, after.segments) == ("Legends", True, 0)
    with pytest.raises(PermissionDenied):
        articles.remove(table.by("iria"), lore)


def test_an_entry_cannot_come_to_lie_inside_itself(table):
    inner = write(table, "Deck", parent=(outer := write(table, "Ark")))
    assert "inside itself" in refusal(change, table, outer, parent=inner)


def test_a_quest_a_standing_and_a_clock_tell_the_log_as_far_as_they_are_known(table):
    quest = write(
        table, "Relay", kind="quest", objectives=["Find it", "Fix it"], segments=4, to="all"
    )
    table.post("gm", "meet_objective", quest, met="Find it")
    table.post("gm", "tick_clock", quest, filled=3)
    assert "Relay 1 of 2" in table.text("iria", "overview")
    assert ["3/4" in table.text(who, "article", quest) for who in ("gm", "iria")] == [True, False]
    change(table, quest, status="done")
    assert in_play(table, "iria", quest) == "Day 1 Relay is done Day 1 Relay : “Find it” is done"
    change(table, write(table, "Court", kind="faction", to="iria"), standing_with=-2)
    assert ["now hostile" in table.text(who, "timeline") for who in ("iria", "okoro")] == [
        True,
        False,
    ]


def test_one_captain_speaks_lives_in_the_enclave_and_fights_twice_with_her_wounds():
    table = TinyTable()
    reyes = write(table, "Reyes", kind="person", to="all")
    residents.add(table.by(), name="reyes", post="Turrets")
    clock.advance(table.by(), 48)
    posts.write(table.by(), parts.begin(table.by(), "scene", title="Bar"), "Leave.", reyes)
    fight = persons.bring(table.by(), reyes, persons.NEW + TINY, f"{TINY}:raider")
    roster.add_party(table.by(), fight, characters=[table.ada])
    assert table.panels("iria", "article", reyes)["in_a_fight"] == ""
    encounters.begin(table.by(), fight)
    sheet = table.get(Article, reyes).sheet
    Character.objects.filter(pk=sheet.pk).update(state={TINY: sheet.state[TINY] | {"hp": 1}})
    encounters.end(table.by(), fight, "truce")
    change(table, reyes, title="Captain Reyes")
    assert in_play(table, "iria", reyes) == (
        "Day 3 Reyes comes out of Encounter with Reyes wounded Day 3 Reyes posts in Bar"
        " Day 1 Reyes takes a post: Turrets Day 1 Reyes is now known in The enclave"
    )
    for again in (
        cloning.clone(table.by(), fight, "Again"),
        persons.bring(table.by(), reyes, persons.NEW + TINY),
    ):
        table.combat = again
        her = table.stage.scene.people[sheet.uid]
        assert (her.name, her.sheet.hp) == ("Captain Reyes", 1)
    characters.edit(table.by(), sheet.uid, {}, status="dead")
    assert re.search("Captain Reyes Turrets Dead", table.text("iria", "enclave"))
    assert Article.objects.count() == 1
    assert Combat.objects.count() == 3


def test_a_secret_entrys_new_name_does_not_reach_the_sheet_that_players_have_seen():
    table = TinyTable()
    table.skirmish()
    mask = write(table, "The Mask", kind="person")
    persons.bring(table.by(), mask, table.combat, f"{TINY}:raider")
    change(table, mask, title="Venn")
    page = table.whole_fight("iria")
    assert ("The Mask" in page, "Venn" in page) == (True, False)


def chart(table):
    table.campaign.refresh_from_db()
    return {each.name: each for each in worlds.chart_of(table.campaign).places}


def test_the_charts_places_are_entries_that_gather_voyages_and_fights(table):
    table.fight()
    encounters.end(table.by(), table.combat)
    actions.do(table.by(), D20, CHART, "add-place", {"name": "Io"})
    rhea = write(table, "Rhea", kind="place", to="all")
    places.chart(table.by(), rhea)
    ends = {"place": chart(table)["Io"].id, "other": chart(table)["Rhea"].id}
    actions.do(table.by(), D20, CHART, "measure", ends | {"length": 40_000, "unit": "au"})
    actions.do(table.by(), D20, table.ship, "put", {"where": ends["place"]})
    actions.do(table.by("gm", *[9] * 6), D20, table.ship, f"cruise-{ends['other']}")
    change(table, rhea, title="New Rhea")
    actions.do(table.by(), D20, CHART, f"edit-{ends['place']}", {"name": "Old Io"})
    assert (
        {each.title for each in Article.objects.all()} == {*chart(table)} == {"Old Io", "New Rhea"}
    )
    assert in_play(table, "iria", rhea) == "Day 2 Wayfarer travels to Rhea"
    assert "Wayfarer At New Rhea" in table.text("iria", "article", rhea)
    assert "star chart" in refusal(articles.remove, table.by(), rhea)


def test_the_timeline_has_play_and_the_past_by_the_gms_calendar(table):
    months = (Month("Thaw", 30), Month("Frost", 10))
    calendars.change(table.by(), Calendar(months, "AF", year=212, start=28))
    write(table, "The Fall", kind="event", day=-29, to="all")
    write(table, "The Betrayal", kind="event", day=-1)
    clock.advance(table.by(), 72)
    parts.begin(table.by(), "scene", title="Bar")
    begun = table.last
    assert text_of(table.panels("iria", "timeline")["days"]) == (
        "2 Frost 212 AF Bar begins 29 Thaw 212 AF gm founds the campaign 10 Frost 211 AF The Fall"
    )
    assert "2 Frost 212 AF, 00:00" in table.text("iria", "overview")
    table.undo(begun)
    assert "Bar" not in table.panels("iria", "timeline")["days"]
