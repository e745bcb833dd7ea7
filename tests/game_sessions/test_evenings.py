import io

import pytest
from django.utils import translation

from campaigns import belongings
from campaigns.log.chain import chain
from campaigns.models import Campaign, Character
from chronicle import parts, posts
from combat import encounters, spoils
from game_sessions import evenings
from game_sessions.models import GameSession
from ships import shipyard
from ships.play import clock
from tests.support import world
from tests.support.archives import packed
from tests.support.forms import filled
from tests.support.table import HTMX, TINY, refusal
from transfer.archive.importing import import_campaign
from world import articles, showing

pytestmark = pytest.mark.django_db
MARK = "Zyxxy"


def closed(table, **given):
    evenings.close(table.by(), table.session, **given)
    return table.get(GameSession, table.session).draft


def test_the_draft_tells_what_happened_while_it_was_open(table):
    world.write(table, "Old news", to="all")
    venn = world.write(table, "Venn", kind="person", to="all")
    quest = world.write(table, "Relay", kind="quest", to="all")
    letter = world.write(table, "Letter", kind="handout")
    evenings.begin(table.by(), table.session)
    table.skirmish()
    encounters.end(table.by(), table.combat, "enemy-escapes")
    spoils.award(table.by(), table.combat, credits=40, cargo="*Odd* [[1d6]]", hold=table.ada)
    scene = parts.begin(table.by(), "scene")
    for _twice in range(2):
        posts.write(table.by(), scene, "Hello", venn)
    showing.show(table.by(), letter, "")
    shipyard.buy(table.by(), "tiny-rover", "Mule")
    world.change(table, quest, status="done")
    clock.advance(table.by(), 48)
    fights, met, found, bought, revealed, quests, days = closed(table).split("\n\n")
    assert fights.startswith("**Fights**\n- [[Scrap]] is over. ")
    assert met == "**Met**\n- [[Venn]]"
    assert found.splitlines()[1:] == [
        "- The party earns 40 credits",
        r"- Ada gains 1 × \*Odd\* \[\[1d6\]\]",
    ]
    assert "The party buys Mule" in bought
    assert (revealed, quests) == ("**Revealed**\n- [[Letter]]", "**Quests**\n- [[Relay]] is done")
    assert days.startswith("Time passed: 2 days.")


def test_the_draft_has_nothing_secret_whispered_undone_or_hidden_again(table):
    venn = world.write(table, f"{MARK} speaker", kind="person", to="all")
    evenings.begin(table.by(), table.session)
    world.change(table, world.write(table, f"{MARK} errand", kind="quest"), status="done")
    showing.show(table.by(), world.write(table, f"{MARK} his"), world.audience(table, "okoro"))
    showing.show(table.by(), world.write(table, f"{MARK} slip"), "")
    table.undo()
    again = world.write(table, f"{MARK} again", kind="quest", to="all")
    world.change(table, again, status="done")
    world.change(table, again, audience="gm")
    articles.remove(table.by(), world.write(table, f"{MARK} gone", to="all"))
    belongings.add_item(table.by(), table.ada, f"{MARK} locket", 1)
    apart = parts.begin(table.by(), "scene", cast=[table.bo], private=True)
    posts.write(table.by(), apart, "Psst", venn)
    shared = parts.begin(table.by(), "scene", title="Bar")
    posts.write(table.by(), shared, "Psst", venn, [table.members["okoro"].uid])
    assert closed(table) == ""


def test_it_is_drafted_in_the_language_of_whoever_closes_it(table):
    evenings.begin(table.by(), table.session)
    world.write(table, "Relay", kind="quest", to="all")
    with translation.override("es"):
        assert closed(table) == "**Misiones**\n- [[Relay]]"


def test_experience_goes_to_the_characters_of_those_who_came(table):
    evenings.begin(table.by(), table.session)
    came = {"attended": table.members["iria"].uid, "experience": 2}
    assert table.post("gm", "close_session", table.session, **came).headers["HX-Redirect"]
    assert (table.sheet(table.ada).xp, table.sheet(table.bo).xp) == (2, 0)
    assert "With iria" in table.text("okoro", "session", table.session)
    assert table.post("gm", "close_session", table.session, **came).status_code == 422
    table.undo()
    assert (table.sheet(table.ada).xp, table.get(GameSession, table.session).status) == (0, "open")


def test_a_recap_is_previously_from_when_it_is_published(table):
    evenings.begin(table.by(), table.session)
    closed(table)
    table.post("gm", "write_recap", table.session, text="We <b>ran</b>.", keep="1")
    assert "We " not in table.text("iria", "overview") + table.text("iria", "sessions")
    table.post("gm", "write_recap", table.session, text="We <b>ran</b>.")
    assert "Previously Session 1 We <b>ran</b>." in table.text("iria", "overview")
    table.undo()
    assert "Previously" not in table.text("iria", "overview")


def test_only_one_is_open_even_after_an_undo(table):
    second = evenings.plan(table.by())
    evenings.begin(table.by(), table.session)
    assert refusal(evenings.begin, table.by(), second) == "Close Session 1 first."
    closed(table)
    closing = table.last
    evenings.begin(table.by(), second)
    assert chain(closing) == [table.last, closing]


def test_opening_one_gives_a_heavy_gun_its_second_roll_back(table):
    belongings.add_item(table.by(), table.ada, "Rifle", 1)
    table.skirmish()
    state = table.get(Character, table.ada).state
    state[TINY]["gear"]["5"]["rerolled"] = True
    Character.objects.filter(uid=table.ada).update(state=state)
    evenings.begin(table.by(), table.session)
    assert not table.sheet(table.ada).gear["5"].rerolled


def test_earlier_sessions_come_before_those_that_are_planned(table):
    for number in (1, 2):
        given = {"number": number, "played": f"2020-01-0{number}", "recap": f"Part {number}"}
        assert table.post("gm", "record_session", **given).status_code == 204
    assert "session 2 already" in table.post("gm", "record_session", number=2).text
    assert table.get(GameSession, table.session).number == 3
    assert "Previously Session 2 Part 2" in table.text("iria", "overview")


def test_an_earlier_session_moves_none_onto_a_number_that_was_played(table):
    evenings.begin(table.by(), second := evenings.plan(table.by()))
    evenings.close(table.by(), second)
    evenings.record(table.by(), number=1)
    assert table.get(GameSession, table.session).number == 3


def test_undoing_the_close_takes_its_recap_along(table):
    evenings.begin(table.by(), table.session)
    closed(table)
    closing = table.last
    evenings.write_recap(table.by(), table.session, "We ran.", publish=True)
    table.rewind(closing)
    assert "We ran." not in table.text("iria", "overview")


def test_a_recap_from_a_stale_tab_does_not_replace_a_newer_one_unasked(table):
    uid = evenings.record(table.by(), number=0, recap=f"{MARK} is the traitor.")
    stale = filled(table.client("gm").get(table.url("write_recap", uid), headers=HTMX).text)
    evenings.write_recap(table.by(), uid, "We ran.", publish=True)
    refused = table.post("gm", "write_recap", uid, **stale)
    assert (refused.status_code, table.get(GameSession, uid).recap) == (422, "We ran.")
    assert table.post("gm", "write_recap", uid, **filled(refused.text)).status_code == 204


def test_the_draft_links_to_the_one_who_was_met_and_not_to_a_namesake(table):
    older = world.write(table, "Venn", kind="person", to="all")
    evenings.begin(table.by(), table.session)
    met = world.write(table, "Venn", kind="person", to="all")
    evenings.write_recap(table.by(), table.session, closed(table), publish=True)
    recap = table.panels("iria", "overview")["previously"]
    assert (f'{met}/">Venn</a>' in recap, older in recap) == (True, False)


@pytest.mark.parametrize("damage", [{"zone": "Mars/Base"}, {"offered": [10**18]}])
def test_an_archive_with_a_date_that_cannot_be_read_is_refused(table, damage):
    GameSession.objects.update(**damage)
    archive = io.BytesIO(packed(Campaign.objects.get()))
    assert "is damaged" in refusal(import_campaign, archive, table.users["gm"])


def test_an_entry_lists_the_recaps_that_name_it_and_no_player_learns_of_a_draft(table):
    venn = world.write(table, "Venn", to="all")
    evenings.begin(table.by(), table.session)
    closed(table)
    evenings.write_recap(table.by(), table.session, "Nothing yet.", publish=True)
    evenings.write_recap(table.by(), table.session, "[[Venn]] lied.", publish=False)
    assert "Session 1" not in table.text("iria", "article", venn)
    evenings.write_recap(table.by(), table.session, "[[Venn]] lied.", publish=True)
    assert "Mentioned in Session 1" in table.text("iria", "article", venn)


def test_a_long_recap_is_cut_short_on_the_home_page(table):
    for number, lines in ((1, 3), (2, 12)):
        evenings.record(table.by(), number, recap="- We ran.\n" * lines)
        assert ("Read on" in table.text("iria", "overview")) == (lines == 12)
