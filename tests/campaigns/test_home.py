"""A campaign's home page, its cover, and how a campaign is founded."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import characters
from campaigns.live import screens
from campaigns.models import Campaign, Character
from ships import shipyard
from tests.support.archives import packed
from tests.support.table import D20, TINY, Table, text_of
from transfer.archive.importing import import_campaign


def home(table, who, panel):
    return text_of(table.panels(who, "overview")[panel])


def painting():
    file = io.BytesIO()
    Image.new("RGB", (2400, 600), "teal").save(file, "PNG")
    return SimpleUploadedFile("cover.png", file.getvalue())


def cover_of(table):
    table.campaign.refresh_from_db()
    return table.campaign.cover


def test_the_gm_chooses_a_cover_that_members_see_and_an_undo_brings_it_back(table):
    assert table.post("iria", "change_cover", picture=painting()).status_code == 403
    assert table.post("gm", "change_cover", picture=painting()).status_code == 204
    address = table.url("picture", cover_of(table))
    assert address in table.page("iria", "overview")
    assert Image.open(io.BytesIO(table.client("iria").get(address).content)).size == (1600, 400)
    assert table.client("outsider").get(address).status_code == 404

    table.post("gm", "change_cover", remove="on")
    assert address not in table.page("iria", "overview")
    assert table.client("iria").get(address).status_code == 404
    table.undo()
    assert table.client("iria").get(address).status_code == 200

    refused = table.post("gm", "change_cover", picture=SimpleUploadedFile("a.png", b"words"))
    assert refused.status_code == 422
    assert address in table.page("iria", "overview")


def test_the_cover_travels_in_an_archive(table):
    table.post("gm", "change_cover", picture=painting())
    copy = import_campaign(io.BytesIO(packed(table.campaign)), table.users["gm"])
    served = table.client("gm").get(f"/c/{copy.slug}/pictures/{copy.cover}/")
    assert Image.open(io.BytesIO(served.content)).size == (1600, 400)


def test_the_covers_line_has_the_clock_and_then_each_readers_own_words(table, monkeypatch):
    sources = [lambda panel: "The twist" if panel.viewer.gm else None, lambda _panel: "<Winter>"]
    monkeypatch.setattr(screens, "COVER_WORDS", sources)
    assert home(table, "iria", "cover") == "Test Day 1, 00:00 · <Winter>"
    assert "Day 1, 00:00 · The twist · <Winter>" in home(table, "gm", "cover")


def test_each_reader_is_told_what_waits_on_them_alone(table):
    table.fight()
    shipyard.ask_to_buy(table.by("okoro"), "transport", "Magpie")
    assert "Move Iria of Wayfarer in Ambush of Wayfarer" in home(table, "iria", "waiting")
    assert home(table, "okoro", "waiting") == "Waiting on you Nothing needs you right now."
    assert home(table, "gm", "waiting") == "Waiting on you okoro asks to buy Magpie Go"


def test_a_check_is_rolled_from_the_home_page_which_keeps_only_the_latest_line(table):
    asked = {
        "whom": table.character("iria", "Ada"),
        "expression": "2d6 vs 7",
        "visibility": "public",
    }
    assert table.post("gm", "ask", modifier=0, edge=0, **asked).status_code == 204
    assert home(table, "iria", "waiting") == ""
    address = re.search(r'hx-post="([^"]+/answer/)"', table.page("iria", "overview"))[1]
    table.client("iria").post(address)
    table.character("gm", "Spy", secret=True)
    assert "Ada rolls" in home(table, "iria", "latest")
    page = table.page("gm", "overview")
    assert (page.count('class="entry'), "/undo/" in page) == (1, False)


def test_a_player_has_their_own_characters_and_the_gm_the_crew(db):
    table = Table([TINY])
    for who, name in (("iria", "Ada"), ("okoro", "Bo")):
        characters.create(table.by(who), {}, name=name)
    assert home(table, "iria", "faces") == "Your character Ada 6/6"
    assert home(table, "gm", "faces") == "Crew Ada 6/6 Bo 6/6"


def test_the_sheet_tab_leads_to_a_character_in_play_or_else_to_the_crew(table):
    def leads_to():
        return table.client("iria").get(table.url("own_sheet")).url

    table.character("okoro", "Bo")
    assert leads_to() == table.url("crew")
    first, second = table.character("iria", "Ada"), table.character("iria", "Cy")
    assert leads_to() == table.url("character", first)
    characters.edit(table.by(), first, {}, status=Character.Status.DEAD)
    assert leads_to() == table.url("character", second)


@pytest.mark.parametrize(
    ("who", "page", "tools"),
    [
        ("gm", "crew", ["invite", "ask"]),
        ("gm", "fleet", ["pass_time", "shipyard"]),
        ("gm", "settings", ["change_cover", "rules", "invite"]),
        ("iria", "crew", ["away", "leave"]),
    ],
)
def test_tools_are_where_they_are_used(table, who, page, tools):
    main = table.page(who, page).split("<main")[1]
    assert [each for each in tools if f'href="{table.url(each)}' not in main] == []


def test_a_campaign_is_founded_with_one_game_and_can_add_another(table):
    client = table.client("iria")
    offered = re.findall(r'<input[^>]*name="rulesets"[^>]*>', client.get("/campaigns/new/").text)
    assert all('type="radio"' in each for each in offered)
    assert [TINY in each for each in offered if "checked" in each] == [True]

    form = {"name": "Drift", "credits": 0}
    assert "Pick a game." in client.post("/campaigns/new/", form).text
    client.post("/campaigns/new/", form | {"rulesets": D20})
    assert Campaign.objects.get(slug="drift").rulesets == [D20]
    client.post("/c/drift/settings/edit/", {"name": "Drift", "rulesets": [TINY, D20]})
    assert Campaign.objects.get(slug="drift").rulesets == [TINY, D20]


def accent_on(page):
    return re.search(r'<html [^>]*data-accent="(\w+)"', page)[1]


def test_the_gm_picks_a_colour_that_tints_every_page_and_the_drawn_cover(table):
    frame = table.panels("iria", "crew")["frame"]
    assert accent_on(table.page("iria", "crew")) == "blue"
    table.post("gm", "change_accent", accent="pink")
    assert accent_on(table.page("iria", "crew")) == "pink"
    assert table.panels("iria", "crew")["frame"] != frame, "Open pages reload."
    assert "gm gives the campaign a new colour" in table.text("iria", "chronicle")
    cover = re.search(r'/art/covers/pink/[^"]+', table.page("iria", "overview"))[0]
    assert cover in table.client("iria").get("/").text
    assert import_campaign(io.BytesIO(packed(table.campaign)), table.users["gm"]).accent == "pink"

    last = table.last
    table.post("gm", "change_accent", accent="pink")
    assert table.post("gm", "change_accent", accent="plaid").status_code == 409
    assert table.last == last
    table.undo()
    assert accent_on(table.page("iria", "crew")) == "blue"
