import pytest

from campaigns import characters, extras
from campaigns.models import Character, Counter
from tests.support.table import Table, refusal, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def add(table, name, kind, formula="", sheets="character"):
    reply = table.post(
        "gm", "add_counter", name=name, sheets=sheets, kind=kind, formula=formula, start=3
    )
    row = Counter.objects.filter(name=name).first()
    return row.uid if row else text_of(reply.text)


def test_a_field_and_a_saved_roll_can_name_the_games_own_figures(table):
    ada = table.character("iria", "Ada", {"agility": 7})
    luck, home = add(table, "Luck", "count"), add(table, "Home", "text")
    add(table, "Dodge", "formula", "(Agilidad - 10) / 2")
    gamble = add(table, "Gamble", "roll", "1d10 + Luck + Dodge vs 8")
    table.post("iria", "count", ada, home, text="Ceres <b>")
    page = table.text("iria", "character", ada)
    assert "Home Ceres <b> Dodge −2" in page
    assert "40% Gamble 1d10 + 3 -2 vs 8" in page
    extras.change(table.by(), luck, name="Fate")
    extras.roll(table.by("iria", 7), ada, gamble)
    assert table.last.events[0].working[0].success
    extras.remove(table.by(), luck)
    assert "Fate" in refusal(extras.roll, table.by("iria"), ada, gamble)
    assert "Gamble" in table.text("iria", "character", ada)


def test_a_ship_takes_a_saved_roll_in_her_games_own_dice(table):
    ship = table.crewed_ship()
    add(table, "Scan", "roll", "va Matrix", "ship")
    assert "Scan va " in table.text("iria", "ship", ship)


def test_a_formula_that_no_sheet_can_work_out_is_refused(table):
    assert "No figure on this sheet is called “Agilty”" in add(table, "Dodge", "formula", "Agilty")
    assert "is called “Agilty”" in add(table, "Dodge", "roll", "2d6 + Agilty vs 8")
    assert "divides by zero" in add(table, "Dodge", "formula", "1 / 0")
    assert "is called “Dodge”" in add(table, "Dodge", "formula", "Dodge + 1")


def test_a_new_name_reaches_only_the_formulas_that_meant_that_field(table):
    luck, _bad = add(table, "Luck", "count"), add(table, "Bad Luck", "count")
    roll = add(table, "Agility", "roll", "va Agility")
    total = add(table, "Sum", "formula", "Bad Luck + Luck + Agility")
    extras.change(table.by(), luck, name="Fate")
    extras.change(table.by(), roll, name="Dodge")
    assert table.get(Counter, total).formula == "Bad Luck + Fate + Agility"


def test_a_figure_that_two_games_have_is_read_from_the_one_that_they_play():
    table = Table(["cold-hull", "long-haul"])
    add(table, "Vigour", "formula", "Health")
    for game, health in (("cold-hull", 9), ("long-haul", 14)):
        uid = characters.create(table.by("iria"), {game: {}}, name=game)
        assert extras.on(table.get(Character, uid))[0].value == health
