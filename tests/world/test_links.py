"""Links, what mentions an entry, suggestions and search."""

import re

import pytest

from campaigns import characters, talk
from chronicle import parts, posts
from tests.support.table import text_of
from tests.support.world import change, draft, edit, write
from world import articles, finding, ties

pytestmark = pytest.mark.django_db


def links(table, who, name, *args, panel="text"):
    html = table.panels(who, name, *args)[panel]
    assert "x-link" not in html
    return {label: uid for uid, label in re.findall(r'<a href="[^"]*/(\w{12})/">([^<]*)</a>', html)}


def mentions(table, who, uid):
    return text_of(table.panels(who, "article", uid)["around"]).removeprefix("Mentioned in ")


def suggested(table, who, typed):
    table.campaign.refresh_from_db()
    member = table.members[who]
    member.campaign = table.campaign
    return [each.link for each in finding.suggestions(member, typed)]


def found(table, who, typed):
    page = table.client(who).get(table.url("search"), {"q": typed}).text
    return text_of(
        page[page.index("<main") : page.index("</main")].partition(">Log<")[0]
    ).partition("World ")[2]


def test_a_link_goes_by_title_or_alias_whatever_the_case_or_accents(table):
    reyes = write(table, "Capitán Reyes", to="all", aliases=["The Red"])
    ship = table.crewed_ship()
    uid = write(table, "Dock", "[[capitan reyes]], [[The red|she]], [[Wayfarer#Hold]]", to="all")
    assert links(table, "iria", "article", uid) == {
        "capitan reyes": reyes,
        "she": reyes,
        "Wayfarer › Hold": ship,
    }


@pytest.mark.sqlite_will_do
def test_a_link_to_something_hidden_is_the_same_as_a_link_to_nothing(table):
    uid = write(table, "Dock", "Ask [[The Cartographer|him]].", to="all", open_to_edit=True)
    before = table.panels("iria", "article", uid)
    assert "new/?title=The+Cartographer" in table.page("gm", "article", uid)
    hidden = write(table, "The Cartographer", "At the [[Dock]].", to="okoro", parent=uid)
    ties.tie(table.by(), uid, target=hidden, label="fears", audience="")
    ties.tie(table.by(), hidden, target=uid, label="haunts", audience="")
    assert table.panels("iria", "article", uid) == before
    assert draft(table, uid, "iria") == "Ask [[him]]."
    edit(table, uid, "Ask", "Find", by="iria")
    assert links(table, "okoro", "article", uid) == {"him": hidden}
    assert "Cartographer" not in table.page("iria", "article", uid) + found(table, "iria", "carto")


@pytest.mark.sqlite_will_do
def test_renaming_breaks_no_link_in_an_entry_a_post_or_chat(table):
    early = write(table, "Early", "[[Stranger]] and [[Ada]]", to="all")
    stranger, ada = write(table, "Stranger", to="all"), table.character("iria", "Ada")
    scene = parts.begin(table.by(), "scene", title="Bar")
    posts.write(table.by("iria"), scene, "I greet [[Stranger]].", "ooc")
    talk.speak(table.by("okoro"), "Who is [[Stranger]]?")
    change(table, stranger, title="Reyes")
    characters.edit(table.by(), ada, {}, name="Ada Vega")
    write(table, "Stranger", to="all")
    assert links(table, "okoro", "article", early) == {"Stranger": stranger, "Ada": ada}
    assert links(table, "okoro", "scene", scene, panel="thread")["Stranger"] == stranger
    assert f'{stranger}/">Stranger</a>?' in table.page("iria", "chronicle")
    assert mentions(table, "iria", stranger) == "Early Bar okoro: “Who is Stranger?”"


def test_a_players_guess_at_a_secret_name_never_comes_to_lead_anywhere(table):
    traitor = write(table, "The Traitor")
    guess = write(table, "Guesses", "[[The Traitor]]", by="iria")
    change(table, traitor, title="Venn")
    change(table, traitor, audience="")
    assert links(table, "iria", "article", guess) == {}


def test_a_mention_in_a_secret_passage_or_a_whisper_is_listed_only_for_its_readers(table):
    venn = write(table, "Venn", to="all")
    write(table, "Relay", "%%@iria: [[Venn]] sold it.%%", to="all")
    scene = parts.begin(table.by(), "scene", title="Bar")
    posts.write(table.by(), scene, "[[Venn]]!", "narrator", [table.members["iria"].uid])
    assert [mentions(table, who, venn) for who in ("iria", "okoro")] == ["Relay Bar", ""]


def test_mentions_and_search_follow_an_edit_and_its_undo(table):
    venn, relay = write(table, "Venn"), write(table, "Relay", "Sold by [[Venn]].")
    edit(table, relay, "Sold by [[Venn]]", "Lost")
    assert (mentions(table, "gm", venn), found(table, "gm", "sold")) == ("", "")
    table.undo()
    assert (mentions(table, "gm", venn), found(table, "gm", "sold")) == (
        "Relay",
        "Relay Sold by Venn.",
    )


def test_search_finds_only_the_words_that_its_reader_may_read(table):
    write(table, "Cañón", "Un cœur. %%@iria: Éclaireur.%% %%Traître.%%", to="all")
    asked = ("canon coeur", "coeur eclair", "traitre canon")
    assert [[bool(found(table, who, q)) for q in asked] for who in ("gm", "iria", "okoro")] == [
        [True, True, True],
        [True, True, False],
        [True, False, False],
    ]
    assert found(table, "okoro", "canon\"* OR ('") == ""


def test_suggestions_cover_entries_and_the_game_and_tell_twins_apart(table):
    table.crewed_ship("Deckhand")
    for deck in ("Ark", "Hulk"):
        write(table, "Deck Nine", to="all", parent=write(table, deck, to="all"))
    write(table, "Deck Zero")
    assert suggested(table, "iria", "deck")[:3] == [
        "Ark/Deck Nine|Deck Nine",
        "Hulk/Deck Nine|Deck Nine",
        "Deckhand",
    ]
    assert ["Deck Zero" in suggested(table, who, "") for who in ("gm", "iria")] == [True, False]
    uid = write(table, "Plan", "[[Hulk/Deck Nine|there]]", to="all")
    assert "Hulk" in table.text("iria", "article", links(table, "iria", "article", uid)["there"])


def test_the_tree_counts_and_nests_only_what_the_reader_knows(table):
    base = write(table, "Hidden base", kind="place")
    write(table, "Hangar", kind="place", parent=base, to="all")
    assert "Places · 1 Hangar" in table.text("iria", "world")
    assert "Places · 2 Hidden base Secret Maps" in table.text("gm", "world")
    articles.remove(table.by(), base)
    assert "Places · 1 Hangar" in table.text("gm", "world")
