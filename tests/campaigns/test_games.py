"""A character shows only the games that they play."""

import re

import pytest

from campaigns import characters, games
from campaigns.models import Character
from combat import encounters, roster
from rules.core.viewer import ALL_SEEING
from ships import fleet, shipyard
from ships.play import actions
from tests.support.forms import filled
from tests.support.table import D20, TINY, Table, refusal

SIX = "mini-six"


@pytest.fixture
def table(db):
    return Table([TINY, D20, SIX])


def plays(table, uid):
    return [each.id for each in games.played(table.get(Character, uid), ALL_SEEING)]


def rolled(table, uid):
    page = table.page("iria", "character", uid)
    return set(re.findall(r'name="check"\s+value="([^.]+)\.', page))


def test_the_form_makes_them_in_the_ticked_games_and_ignores_the_others(table):
    form = filled(table.page("iria", "new_character")) | {"name": "Ada", f"{SIX}-wit": "lots"}
    del form[f"{TINY}-plays"]
    assert "Tick at least one game" in table.post("iria", "new_character", **form).text
    assert (
        "is not a dice code"
        in table.post("iria", "new_character", **form, **{f"{SIX}-plays": "on"}).text
    )
    table.post("iria", "new_character", **form, **{f"{D20}-plays": "on"})

    ada = table.last.result
    assert rolled(table, ada) == {D20}
    assert "Make the sheet" not in table.text("iria", "character", ada)
    edited = filled(table.page("iria", "edit_character", ada))
    assert f"{D20}-agility" in edited
    assert f"{SIX}-wit" not in edited
    crew = table.text("okoro", "crew")
    assert "Starships" in crew
    assert "Mini Six" not in crew


def test_a_veteran_is_entered_in_the_ticked_games(table):
    form = filled(table.page("gm", "enter_veteran")) | {"name": "Vera", f"{SIX}-plays": "on"}
    del form[f"{TINY}-plays"]
    table.post("gm", "enter_veteran", **form | {f"{TINY}-traits": "Not in the library"})
    assert plays(table, table.last.result) == [SIX]


def test_another_game_is_taken_up_once_and_an_undo_puts_it_down(table):
    ada = table.character("iria", "Ada", {"agility": 16})
    form = filled(table.page("iria", "take_up", ada, SIX))
    assert table.post("okoro", "take_up", ada, SIX, **form).status_code == 403
    assert table.post("iria", "take_up", ada, SIX, **form).status_code == 204
    assert rolled(table, ada) == {D20, SIX}
    assert "Ada takes up Mini Six" in table.text("okoro", "crew")
    assert "no longer" in refusal(characters.take_up, table.by(), ada, D20, {D20: {}})
    assert table.get(Character, ada).state[D20]["agility"] == 16
    table.undo()
    assert rolled(table, ada) == {D20}


def test_a_game_stays_when_its_figures_are_edited_back_to_blank(table):
    ada = characters.create(table.by("iria"), {TINY: {}, D20: {"agility": 11}}, name="Ada")
    characters.edit(table.by("iria"), ada, {D20: {"agility": 10}})
    assert plays(table, ada) == [TINY, D20]


def test_someone_with_no_figures_keeps_the_first_game_on_taking_up_another(table):
    ada = characters.create(table.by("iria"), {}, name="Ada")
    assert plays(table, ada) == [TINY]
    characters.take_up(table.by("iria"), ada, SIX, {SIX: {}})
    assert plays(table, ada) == [TINY, SIX]


def test_a_post_shows_its_game_to_those_who_know_of_the_ship(table):
    ada = characters.create(table.by("iria"), {SIX: {}}, name="Ada")
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True)
    fleet.assign(table.by("iria"), ship, ada, "pilot-1")
    assert rolled(table, ada) == {D20, SIX}
    assert "Wayfarer" in table.panels("iria", "character", ada)["profile"]

    fleet.edit(table.by(), ship, secret=True)
    assert rolled(table, ada) == {SIX}
    assert "Wayfarer" not in table.panels("iria", "character", ada)["profile"]
    assert plays(table, ada) == [D20, SIX]

    fight = roster.prepare(table.by(), "Ambush", D20, [ship])
    roster.add_enemies(table.by(), fight, "light-fighter", "Raider", 1)
    encounters.begin(table.by(), fight)
    assert rolled(table, ada) == {SIX}


def test_a_fight_shows_its_game(table):
    ada, bo = table.character("iria", "Ada"), table.character("okoro", "Bo")
    fight = roster.prepare(table.by(), "Brawl", TINY, [], [ada])
    roster.add_enemies(table.by(), fight, "foe:raider", "Thug", 1)
    encounters.begin(table.by("gm", 6, 1), fight)
    assert (plays(table, ada), plays(table, bo)) == ([TINY, D20], [D20])


def test_a_game_stays_when_they_are_hurt_and_healed(db):
    table, game = Table([D20, "simulacres"]), "simulacres"
    ada = characters.create(table.by("iria"), {D20: {}, game: {}}, name="Ada")
    full = table.get(Character, ada).state[game]["life"]
    for life in (full - 1, full):
        actions.do(table.by(), game, ada, "override", {"life": life})
        assert plays(table, ada) == [D20, game]
