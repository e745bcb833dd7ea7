"""The log is searched as its reader reads it."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone, translation

from campaigns import absence, talk
from campaigns.log import lines
from campaigns.models import Entry
from campaigns.secrecy import secrets_of
from chronicle import search
from combat import intents, roster, settings, unattended
from tests.support.table import text_of

pytestmark = pytest.mark.django_db


def page(table, typed, who="okoro", language="en", **more):
    asked = {"q": typed, **more}
    return table.client(who).get(table.url("search"), asked, HTTP_ACCEPT_LANGUAGE=language).text


def found(table, typed, **reader):
    return text_of(page(table, typed, **reader).partition('class="entries"')[2])


@pytest.mark.parametrize(
    ("language", "typed", "line"),
    [
        ("en", "Iria rolls", "iria rolls va 10"),
        ("en", "critical", "iria rolls va 10"),
        ("en", "needed 10+", "iria rolls va 10"),
        ("en", "scans field", "scans the field in time"),
        ("en", "R2D2", "R2D2"),
        ("es", "iria tira", "iria tira va 10"),
        ("fr", "chasseur leger", "Chasseur léger"),
    ],
)
def test_our_own_words_are_found_in_the_readers_language(table, language, typed, line):
    table.fight()
    roster.add_enemies(table.by(), table.combat, "light-fighter", "Light fighter", 2)
    talk.speak(table.by("iria", 20), "va 10")
    talk.speak(table.by("iria"), "R2D2")
    assert line in found(table, typed, who="gm", language=language)


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_every_word_of_a_fights_log_finds_its_line(table, language):
    table.fight()
    table.to_the_gunners()
    shot = table.shot()
    table.play("okoro", shot.actor, shot.move, **shot.inputs)
    member = table.members["okoro"]
    with translation.override(language):
        viewer = secrets_of(table.campaign).viewer(member)
        for line in filter(None, (lines.line(e, viewer) for e in Entry.of(table.campaign))):
            for word in {w for each in line.sentences for w in lines.plain(each).split()}:
                assert line in search.Search(member, word).log()[0], word


def test_a_hit_and_an_absent_players_standing_order_are_found(table):
    table.fight()
    settings.set_to(table.by(), table.combat, by_post=True, turn_minutes=60)
    intents.plan(table.by("iria"), table.combat, table.pilot, "offensive", {}, True)
    absence.be_away(table.by("iria"), timezone.now() + timedelta(days=3))
    unattended.play_on(table.by("gm", 20, 1), table.combat)
    shot = table.shot()
    table.play("okoro", shot.actor, shot.move, 19, *[1] * 20, **shot.inputs)
    assert "Okoro of Wayfarer hits" in found(table, "Okoro hits")
    assert "follows a standing order" in found(table, "standing order")
    assert "está ausente" in found(table, "ausente", language="es")


def test_what_a_reader_may_not_see_is_not_matched(table):
    talk.speak(table.by("iria"), "The traitor", visibility="gm")
    talk.speak(table.by("iria", 20), "va 10", visibility="blind")
    for typed in ("traitor", "only", "critical"):
        assert (found(table, typed), bool(found(table, typed, who="gm"))) == ("", True)


def test_a_rare_word_is_found_behind_more_entries_than_are_ever_read(table, monkeypatch):
    monkeypatch.setattr(search, "MOST_READ", 3 * search.AN_ENTRY)
    talk.speak(table.by("iria", 977), "d1000", visibility="public")
    for _line in range(8):
        talk.speak(table.by(), "Chatter")
    assert all("iria rolls d1000" in found(table, typed) for typed in ("rolls", "d1000"))


def test_a_search_that_is_cut_short_says_so_and_can_go_on(table, monkeypatch):
    monkeypatch.setattr(search, "MOST_READ", 4 * search.AN_ENTRY)
    talk.speak(table.by("iria"), "a-b")
    for _line in range(5):
        talk.speak(table.by(), "b a")
    first = page(table, "a-b")
    assert ("stopped before the end" in first, "Nothing that you can see" in first) == (True, False)
    onward = unescape(re.search(r'href="(\?q=[^"]+)"', first)[1])
    assert "“a-b”" in table.client("okoro").get(table.url("search") + onward).text
