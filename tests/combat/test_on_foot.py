"""Fights with people in them, through the write path and the pages."""

import pytest

from campaigns.models import Character
from combat import encounters, roster
from ships import fleet
from ships.models import Ship
from tests.support.table import TINY, refusal, text_of
from tests.support.tiny import TinyTable


@pytest.fixture
def table(db):
    return TinyTable()


def fight_page(table, who):
    return text_of(table.whole_fight(who))


def test_five_enemies_are_added_in_one_step_and_act_by_default_in_another(table):
    table.combat = roster.prepare(table.by(), "Scrap", TINY, characters=[table.ada])
    table.do("gm", table.ada, "override", base_hp=20, hp=20)
    table.post("gm", "add_enemies", table.combat, design="foe:scavenger", count=5)
    names = [table.get(Character, uid).name for uid in table.enemies]
    assert names == [f"Scavenger {number}" for number in range(1, 6)]
    assert "Scavenger" not in table.page("iria", "chronicle")
    encounters.begin(table.by("gm", 1, 6), table.combat)

    turn = table.stage.combat.turn
    assert table.post("iria", "play_defaults", table.combat, turn=turn).status_code == 403
    assert table.post("gm", "play_defaults", table.combat, turn=turn).status_code == 204
    assert fight_page(table, "iria").count("closes on Ada") == 5
    assert table.awaited == [table.ada]
    table.undo()
    assert (table.awaited, table.sheet(table.ada).hp) == (table.enemies, 20)


def test_an_enemys_figures_and_traits_are_secret_until_the_gm_shows_them(table):
    (thug,) = table.skirmish("foe:marksman")
    table.play("iria", table.ada, "attack", 5, 1, 1, target=thug, weapon="1")
    table.play("iria", table.ada, "pass")
    table.play("gm", thug, "attack", 2, 2, 2, target=table.ada, weapon="1")
    secrets = ["2/3", "hit points 3 → 2", "Marksman"]
    assert [each for each in secrets if each in fight_page(table, "gm")] == secrets
    assert [each for each in secrets if each in fight_page(table, "iria")] == []
    assert "Hurt" in fight_page(table, "iria")
    assert table.client("iria").get(table.url("character", thug)).status_code == 404
    assert "Thug" not in table.panels("iria", "crew")["roster"]
    table.mark(thug, figures_shown=True)
    assert "2/3" in fight_page(table, "iria")


def test_a_hidden_enemy_can_strike_without_being_named_or_targeted(table):
    table.skirmish()
    roster.add_enemies(table.by(), table.combat, "foe:marksman", "Lurker", secret=True)
    lurker = table.enemies[-1]
    assert "no longer open" in refusal(
        table.play, "iria", table.ada, "attack", target=lurker, weapon="1"
    )
    table.play("iria", table.ada, "pass")
    table.play("gm", lurker, "attack", 5, 1, 1, target=table.ada, weapon="1")
    page = table.whole_fight("iria")
    assert "something unseen hits" in page
    assert not any(each in page for each in ("Lurker", lurker, "Rifle", "Marksman"))


def test_a_player_moves_only_their_own_character(table):
    (thug,) = table.skirmish()
    asked = {"move": "pass", "turn": table.stage.combat.turn}
    for who, actor in (("okoro", table.ada), ("iria", thug)):
        assert table.post(who, "play", table.combat, actor, **asked).status_code == 403


def test_nobody_is_in_two_fights_at_once(table):
    table.skirmish()
    assert refusal(table.skirmish) == "Ada is in another fight."


def test_the_last_blow_ends_the_fight_with_its_rolls_and_undo_takes_it_all_back(table):
    (rat,) = table.skirmish("foe:hull-rat")
    table.play("iria", table.ada, "attack", 5, 1, 1, 2, 3, 1, target=rat, weapon="1")
    pistol = table.sheet(table.ada).gear["1"]
    assert (pistol.ammunition, pistol.wear) == ("out", 3)
    assert "The party holds the field" in fight_page(table, "iria")
    table.undo()
    pistol = table.sheet(table.ada).gear["1"]
    assert (pistol.ammunition, pistol.wear, table.awaited) == ("", 4, [table.ada])


def test_a_pilot_taken_out_of_the_fight_saves_against_radiation(table):
    mecha = table.piloted("line-frame")
    table.skirmish(ships=[mecha])
    roster.take_out(table.by("gm", 2, 3, 4), table.combat, mecha)
    assert table.sheet(table.ada).radiation == 1


def test_a_beaten_kaiju_is_captured_by_the_gm_and_must_then_be_prepared(table):
    (beast,) = table.skirmish("tiny-stalker", ships=[table.piloted("line-frame")])
    assert table.post("gm", "capture", beast).status_code == 409
    fleet.override(table.by(), beast, {"structure": 1}, {})
    table.play("iria", table.ada, "attack", 5, 1, target=beast, weapon="m2")
    table.play("iria", table.ada, "pass")
    table.play("gm", beast, "pass", 5, 1, 1)
    assert table.post("iria", "capture", beast).status_code == 403
    table.post("gm", "capture", beast)
    assert "Prepare it" in table.text("iria", "ship", beast)
    assert table.hull(beast).missing == 3
    table.undo()
    assert not table.get(Ship, beast).party


def test_boarding_brings_out_a_crew_whom_undo_takes_away_and_who_can_come_out_again(table):
    # Only the cutter's sensors succeed.
    (skiff,) = table.skirmish("tiny-skiff", ships=[table.piloted("cutter")], faces=(5, 1, 1, 2, 2))
    table.play("iria", table.ada, "distance", 6, 1, band="0")
    table.play("iria", table.ada, "grapple", 5, 1, 1, 2, 2, target=skiff)
    table.play("iria", table.ada, "board")
    crew = table.enemies[1:]
    assert (len(crew), table.awaited) == (2, crew)
    assert "Thug #2" in fight_page(table, "iria")
    assert "2/2" not in fight_page(table, "iria")
    table.undo()
    assert (table.enemies, table.awaited) == ([skiff], [table.ada])
    assert not Character.standing(table.campaign).filter(party=False).exists()

    table.play("iria", table.ada, "board")
    assert table.enemies == [skiff, *crew]
    for each in crew:
        table.do("gm", each, "override", hp=0)
    assert "Thug is taken" in fight_page(table, "iria")
    assert not table.stage.combat.running
