import re

import pytest
from django.utils import translation

from campaigns import talk
from campaigns.log import lines, paging
from campaigns.models import Entry
from campaigns.secrecy import secrets_of
from tests.support.table import HTMX, refusal, text_of
from tests.support.world import change, edit, write
from world import articles
from world.tables import odds, rolling

WEATHER = "| 2d6 | Sky |\n|-|-|\n| 2-6 | Calm |\n| 7 | Dust |\n| 8+ | Flare |"


def keep(table, title, text, **values):
    return write(table, title, text, kind="table", **values)


def dice_table(dice, *numbers):
    return f"| {dice} | What |\n|-|-|\n" + "\n".join(f"| {n} | row {n} |" for n in numbers)


def heard(table, who):
    """The last line of the log, as they read it."""
    table.campaign.refresh_from_db()
    entry = paging.readable(Entry.of(table.campaign)).first()
    line = lines.line(entry, secrets_of(table.campaign).viewer(table.members[who]))
    return [lines.plain(each) for each in line.sentences] if line else []


def rolled(table, uid, *faces, by="gm", **options):
    rolling.roll(table.by(by, *faces), uid, **options)
    return heard(table, by)


def test_the_page_gives_each_rows_chance_and_keeps_the_text_around(table):
    uid = keep(table, "Weather", f"Each dawn.\n\n{WEATHER}\n\nTwice in winter.")
    # 15, 6 and 15 of 36.
    rows = "2d6 Sky Chance 2-6 Calm 42% 7 Dust 17% 8+ Flare 42%"
    assert f"Each dawn. {rows} Twice in winter." in table.text("gm", "article", uid)
    assert rolled(table, uid, 3, 4) == ["gm rolls on Weather: Dust · 🎲 3 4 = 7"]


def test_a_list_has_equal_chances_even_with_66_rows(table):
    uid = keep(table, "Names", "\n".join(f"- Name {n}" for n in range(1, 67)))
    assert "7 Name 7 1.5%" in table.text("gm", "article", uid)
    assert rolled(table, uid, 7) == ["gm rolls on Names: Name 7 · 🎲 7"]


def test_small_chances_are_never_rounded_to_none():
    assert [odds.percent(each) for each in (0, 1 / 7776, 1 / 36, 1)] == [
        "0%",
        "<0.1%",
        "2.8%",
        "100%",
    ]
    with translation.override("fr"):
        assert odds.percent(1 / 36).startswith("2,8")


@pytest.mark.parametrize(
    ("dice", "numbers", "faces", "row"),
    [
        ("d66", ("11-36", "41–66"), (4, 1), "41–66"),
        ("d100", ("01-50", "51-99", "00"), (100,), "00"),
        ("d%", ("01-95", "96-00"), (100,), "96-00"),
        ("D100", ("00-09", "10-99"), (100,), "00-09"),
        ("Roll (**1d10**)", ("1-9", "0"), (10,), "0"),
        ("2D", ("2, 12", "3 to 11"), (6, 6), "2, 12"),
        ("d6-2", ("0 or less", "1-4"), (1,), "0 or less"),
    ],
)
def test_numbers_are_read_as_books_print_them(table, dice, numbers, faces, row):
    (said,) = rolled(table, keep(table, "T", dice_table(dice, *numbers)), *faces)
    assert said.startswith(f"gm rolls on T: row {row} ·")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (dice_table("d8", "1", "3-4", "8"), "No row is for a roll of 2, 5–7 on d8."),
        (dice_table("d6", "1-4", "3-6"), "More than one row is for a roll of 3–4."),
        (dice_table("d6", "1-5", "six"), "Row 2 begins with “six”."),
        (dice_table("d6", "6-1"), "Row 1 begins with “6-1”."),
        (dice_table("Roll", "1-6"), "Write the dice above the first column"),
        (dice_table("d0", "1"), "A die has from 1 to 1,000 sides."),
        (dice_table("9d1000", "1"), "9d1000 has too many totals"),
        ("- a\n- [[2d6+]]", "Row 2: In the roll 2d6+"),
        ("Only words.", "It has no rows yet."),
        ("- a\n" * 1001, "at most 1,000 rows"),
    ],
)
def test_a_faulty_table_says_why_on_its_page_and_rolls_nothing(table, text, problem):
    uid, before = keep(table, "T", text), table.last
    assert problem in table.text("gm", "article", uid)
    assert problem in refusal(rolling.roll, table.by(), uid)
    assert table.last == before


def test_a_row_rolls_its_dice_and_the_tables_that_it_links_to(table):
    keep(table, "Cargo", "| d4 | Goods | Worth |\n|-|-|-|\n| 1-4 | Ore | [[1d6*100]] |")
    uid = keep(table, "Meetings", "- Nobody\n- [[2d6]] **pirates** with [[Cargo|a cargo]]")
    assert rolled(table, uid, 2, 3, 5, 4, 6) == [
        "gm rolls on Meetings: 2d6 = 8 pirates with a cargo · 🎲 2 · 2d6 🎲 3 5 = 8",
        "Then on Cargo: Goods: Ore · Worth: 1d6*100 = 600 · 🎲 4 · 1d6*100 🎲 6 → 600",
    ]


@pytest.mark.parametrize(("row", "rolls"), [("[[Loop]]", 5), ("[[Loop]] " * 30, 20)])
def test_a_table_that_leads_to_itself_stops(table, row, rolls):
    said = rolled(table, keep(table, "Loop", f"- {row}"))
    assert said.count("Loop is not rolled on: one roll leads no further") == 1
    assert len(said) == rolls + 1


def test_a_link_follows_a_renaming_and_outlives_a_removal(table):
    cargo, uid = keep(table, "Cargo", "- Ore"), keep(table, "Ship", "- Holds [[Cargo]]")
    change(table, cargo, title="Freight")
    assert rolled(table, uid)[1] == "Then on Freight: Ore · 🎲 1"
    assert f'{table.url("article", cargo)}">Cargo</a>' in table.page("gm", "chronicle")
    edit(table, cargo, "- Ore", "No rows.")
    assert "its page says what is wrong" in rolled(table, uid)[1]
    articles.remove(table.by(), cargo)
    assert rolled(table, uid) == ["gm rolls on Ship: Holds Cargo · 🎲 1"]


def test_a_secret_table_is_the_gms_alone(table):
    keep(table, "Open", "- Seen", to="all")
    uid = keep(table, "Plots", "- [[Open]]")
    assert len(rolled(table, uid)) == 2
    assert heard(table, "iria") == []
    table.undo()
    assert "Plots" not in table.page("iria", "chronicle")
    assert table.post("iria", "roll_table", uid).status_code == 404
    assert (
        refusal(talk.speak, table.by("iria"), "/table Plots")
        == "No random table is called “Plots”."
    )


@pytest.mark.parametrize("by", ["gm", "iria"])
def test_nothing_hidden_in_a_public_row_reaches_a_player(table, by):
    hidden = [write(table, "Zed the spy"), keep(table, "Zed's orders", "- Zed strikes")]
    port = write(table, "Port", to="all")
    text = (
        "- [[Zed the spy|A trader]] with [[Zed's orders|a letter]] %%for Zed at [[Port]], [[d8]]%%"
    )
    rolled(table, keep(table, "Faces", text, to="all"), 1, 8, 1, by=by)
    assert heard(table, "okoro") == [f"{by} rolls on Faces: A trader with a letter"]
    assert heard(table, "gm")[1:] == [
        "With its secret parts: A trader with a letter for Zed at Port, d8 = 8 · d8 🎲 8",
        "Then on Zed's orders: Zed strikes · 🎲 1",
    ]
    pages = table.page("iria", "chronicle") + table.page("iria", "article", port)
    assert not re.search("|".join(["Zed", *hidden]), pages)
    assert "A trader" not in table.text("iria", "article", port)
    assert "A trader" not in table.client("iria").get(table.url("search"), {"q": "zed"}).text


def test_a_player_cannot_find_a_secret_by_linking_to_guesses(table):
    secret = write(table, "Zed")
    uid = keep(table, "Guess", "- ``[[Zed]]`` and [[Zed]]", by="iria")
    rolled(table, uid, by="iria")
    assert secret not in str(table.last.events)


def test_a_secret_row_is_no_row_to_a_player(table):
    uid = keep(table, "Faces", "- Trader\n%%- Assassin%%\n- Pilgrim", to="all")
    assert "1 Trader 50% 2 Pilgrim 50%" in table.text("iria", "article", uid)
    assert "2 Assassin GM only 33%" in table.text("gm", "article", uid)
    assert rolled(table, uid, 2, by="iria") == ["iria rolls on Faces: Pilgrim · 🎲 2"]
    assert rolled(table, uid, 2) == ["gm rolls on Faces: Assassin · 🎲 2"]
    assert heard(table, "iria") == []
    rolled(table, uid, 3)
    assert heard(table, "iria") == ["gm rolls on Faces: Pilgrim"]
    reveal = re.search(r'hx-get="([^"]*/passages/[^"]*)"', table.page("gm", "article", uid))[1]
    table.client("gm").post(reveal, {"audience": "all"}, headers=HTMX)
    assert "2 Assassin 33%" in table.text("iria", "article", uid)


def test_a_passage_for_one_player_reaches_them_when_they_roll(table):
    uid = keep(table, "Dreams", dice_table("d2", "1-2")[:-1] + "%%@iria: of home%% |", to="all")
    assert rolled(table, uid, 1, by="iria")[1] == "With its secret parts: row 1-2 of home"
    assert heard(table, "okoro") == ["iria rolls on Dreams: row 1-2 · 🎲 1"]


def test_the_chat_box_rolls_by_name_with_its_own_options(table):
    keep(table, "Météo du jour", WEATHER, to="all")
    keep(table, "Meteors", "- Rock", to="all")
    write(table, "Meteors of note", to="all")

    def say(who, text, visibility="public", **more):
        return text_of(table.post(who, "speak", text=text, visibility=visibility, **more).text)

    assert say("iria", "/table mete") == "Which table? Météo du jour · Meteors"
    assert "Give a table's name" in say("iria", "/table")
    say("iria", "/TABLE meteo du", faces="6, 6")
    assert heard(table, "okoro") == ["iria rolls on Météo du jour: Flare · 🎲 6 6 = 12"]
    say("iria", "/table [[Meteors]]", "gm")
    assert (len(heard(table, "iria")), heard(table, "okoro")) == (1, [])
    say("iria", "/table Meteors", "blind")
    assert heard(table, "iria") == ["iria rolls on Meteors, blind"]
    assert "Rock" in heard(table, "gm")[1]


def test_a_button_gets_its_result_in_the_dialog_and_a_retry_rolls_nothing_more(table):
    uid = keep(table, "Cargo", "- Ore")
    address, headers = table.url("roll_table", uid), HTMX | {"HX-Target": "dialog-body"}
    assert address in table.client("gm").get(table.url("quick_search"), {"q": "car"}).text
    before = Entry.objects.count()
    for _try in range(2):
        reply = table.client("gm").post(address, {"key": "once"}, headers=headers)
        assert "rolls on Cargo : Ore" in text_of(reply.text)
    assert Entry.objects.count() == before + 1
    assert table.post("gm", "roll_table", uid).status_code == 204
    assert "not a random table" in table.post("gm", "roll_table", write(table, "Note", "- a")).text
