"""Rulings, conditions and edges. Ada has a mastered pistol and 6 hit points, and a raider has 2."""

import pytest
import time_machine

from campaigns import conditions
from campaigns.models import Character, CheckRequest
from combat import encounters, roster, rulings, settings, unattended
from combat.models import Attempt
from rules.core.viewer import ALL_SEEING
from tests.support.table import TINY, refusal, text_of
from tests.support.tiny import TinyTable

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    table = TinyTable()
    table.thugs = table.skirmish(count=3)
    return table


def rule(table, idea=None, **data):
    address = ("judge", table.combat, idea.uid) if idea else ("rule", table.combat)
    return table.post("gm", *address, **data)


def held(table, uid):
    return {each.name for each in table.get(Character, uid).conditions.values()}


def chance(table, actor, move="test"):
    stage = table.stage
    offers = stage.rules.offers(stage.scene, actor, ALL_SEEING)
    return next(each for each in offers if each.key == move).odds.chance


def panel(table, who, name):
    return text_of(table.panels(who, "combat", table.combat)[name])


def steam_pipe(table):
    rulings.attempt(table.by("iria"), table.combat, table.ada, "I shoot the steam pipe")
    terms = {"verdict": "works", "check": "test", "targets": table.thugs[:2], "damage": "1"}
    terms |= {"condition": "Blinded", "sway": "disadvantage", "lasts": "1"}
    assert rule(table, idea=Attempt.objects.get(), **terms).status_code == 204


def test_one_dialog_calls_for_a_roll_and_its_success_hurts_and_blinds_several(table):
    steam_pipe(table)
    # Two dice, and any 5 or 6: 20 in 36.
    assert "56% Other test I shoot the steam pipe" in panel(table, "iria", "moves")
    assert [table.sheet(each).hp for each in table.thugs] == [2, 2, 2]

    rulings.roll(table.by("iria", 5, 1), table.combat, table.ada)
    assert [table.sheet(each).hp for each in table.thugs] == [1, 1, 2]
    assert [held(table, each) for each in table.thugs] == [{"Blinded"}, {"Blinded"}, set()]
    assert "Blinded (disadvantage), 1 round" in panel(table, "okoro", "board")
    assert "1 action left" in panel(table, "iria", "moves")
    assert "no longer wanted" in refusal(rulings.roll, table.by("iria"), table.combat, table.ada)

    table.undo()
    assert [(table.sheet(each).hp, held(table, each)) for each in table.thugs] == [(2, set())] * 3
    assert "56% Other test" in panel(table, "iria", "moves")


def test_a_failed_roll_takes_the_action_and_does_nothing(table):
    steam_pipe(table)
    rulings.roll(table.by("iria", 4, 1), table.combat, table.ada)
    assert [(table.sheet(each).hp, held(table, each)) for each in table.thugs] == [(2, set())] * 3
    assert "It fails for Ada" in panel(table, "okoro", "log")
    assert "1 action left" in panel(table, "iria", "moves")


def test_a_condition_of_one_round_costs_its_bearer_one_turn_of_rolls(table):
    steam_pipe(table)
    rulings.roll(table.by("iria", 5, 1), table.combat, table.ada)
    table.play("iria", table.ada, "pass")
    assert chance(table, table.thugs[0]) == pytest.approx(1 / 3)
    assert chance(table, table.thugs[2]) == pytest.approx(20 / 36)
    encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    assert held(table, table.thugs[0]) == set()
    assert "Thug 1: Blinded wears off" in panel(table, "iria", "log")


def test_a_target_that_has_left_meanwhile_is_passed_over(table):
    steam_pipe(table)
    roster.take_out(table.by(), table.combat, table.thugs[0])
    rulings.roll(table.by("iria", 5, 1), table.combat, table.ada)
    assert [table.sheet(each).hp for each in table.thugs] == [2, 1, 2]


def test_by_post_a_roll_that_was_called_for_is_made_at_the_deadline(table):
    settings.set_to(table.by(), table.combat, by_post=True, turn_minutes=60)
    steam_pipe(table)
    with time_machine.travel(table.stage.combat.deadline):
        unattended.play_one(table.by("gm", 6, 6), table.combat)
    assert table.sheet(table.thugs[0]).hp == 1


def test_what_lasts_a_fight_ends_with_it_even_for_someone_who_left_early(table):
    for name, lasts in (("Pinned", "fight"), ("Cursed", "lifted"), ("Dazed", "5")):
        rule(table, targets=[table.ada, table.thugs[0]], condition=name, lasts=lasts)
    roster.take_out(table.by(), table.combat, table.thugs[0])
    encounters.end(table.by(), table.combat)
    assert held(table, table.ada) == held(table, table.thugs[0]) == {"Cursed"}
    table.undo()
    assert held(table, table.ada) == {"Pinned", "Cursed", "Dazed"}


def test_damage_and_healing_follow_the_rules_at_both_ends(table):
    rule(table, targets=[table.ada], damage="40")
    assert "Ada is down and dying" in panel(table, "okoro", "log")
    rule(table, targets=[table.ada], healing="40")
    # The grave wound has taken one from her 6.
    assert table.sheet(table.ada).hp == 5


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "Say what happens."),
        ({"damage": "2"}, "Pick whom it affects."),
        ({"damage": "lots", "what": "Boom"}, "lots"),
        ({"check": "test", "what": "Jump"}, "Pick who rolls."),
        ({"sway": "advantage", "what": "Cheer"}, "Name the condition."),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused_beside_its_field(table, data, message):
    before, reply = table.last, rule(table, **data)
    assert reply.status_code == 422
    assert message in reply.content.decode()
    assert table.last == before


def test_a_ruling_on_a_hidden_enemy_reaches_no_player(table):
    roster.add_enemies(table.by(), table.combat, "foe:raider", "Lurker", 1, secret=True)
    lurker = table.enemies[-1]
    rule(table, targets=[lurker, table.thugs[0]], damage="1", condition="Soaked", lasts="2")
    table.post("gm", "add_edge", lurker, edge="advantage")
    page = table.page("iria", "combat", table.combat)
    assert "Thug 1 takes 1 damage" in text_of(page)
    assert "Lurker" not in page
    assert lurker not in page
    for name, *args in (("combatant", table.combat, lurker), ("face", lurker)):
        assert table.client("iria").get(table.url(name, *args)).status_code == 404
        assert table.client("gm").get(table.url(name, *args)).status_code in (200, 302)


def test_an_edge_is_claimed_openly_shows_in_the_odds_and_goes_with_the_roll(table):
    assert table.post("iria", "add_edge", table.ada, edge="advantage").status_code == 204
    claim = table.last
    assert "Ada claims advantage for one roll" in panel(table, "okoro", "log")
    assert chance(table, table.ada) == pytest.approx(1 - (4 / 6) ** 3)
    table.play("iria", table.ada, "test", 1, 2, 5, activity="strength")
    assert "advantage: claimed" in panel(table, "okoro", "log")
    assert chance(table, table.ada) == pytest.approx(20 / 36)
    table.undo()
    assert chance(table, table.ada) == pytest.approx(1 - (4 / 6) ** 3)
    table.rewind(claim)
    assert not table.get(Character, table.ada).conditions


def test_a_player_sways_only_their_own_and_cannot_shed_what_the_gm_gave(table):
    conditions.add_edge(table.by(), table.ada, "disadvantage")
    conditions.add_edge(table.by("iria"), table.ada, "advantage")
    # In Tiny D6 a disadvantage beats any advantage.
    assert chance(table, table.ada) == pytest.approx(1 / 3)
    assert table.post("iria", "lift_condition", table.ada, condition="given").status_code == 403
    assert table.post("okoro", "add_edge", table.ada, edge="advantage").status_code == 403
    assert table.post("iria", "add_edge", table.thugs[0], edge="disadvantage").status_code == 403
    assert "no longer open" in refusal(conditions.add_edge, table.by("iria"), table.ada, "+2")
    assert table.post("iria", "lift_condition", table.ada, condition="claimed").status_code == 204


def test_an_edge_counts_on_a_sheet_and_on_a_check_that_was_asked_for_before_it(table):
    table.post("okoro", "add_edge", table.bo, edge="advantage")
    table.post("okoro", "roll_check", table.bo, check=f"{TINY}.test")
    assert len(table.last.events[0].working[0].dice) == 3
    table.post(
        "gm", "ask", whom=[table.bo], check=f"{TINY}.test", modifier=0, edge=0, visibility="public"
    )
    assert "56%" in table.panels("okoro", "crew")["prompts"]
    table.post("gm", "add_edge", table.bo, edge="disadvantage")
    assert "33%" in table.panels("okoro", "crew")["prompts"]
    table.post("okoro", "answer", CheckRequest.objects.get().uid)
    assert len(table.last.events[0].working[0].dice) == 1
    assert not table.get(Character, table.bo).conditions


def test_the_gm_puts_a_token_in_another_band_and_undoes_it(table):
    def gap():
        stances = table.stage.scene.fight.stances
        return stances[table.thugs[0]].place - stances[table.ada].place

    before, drop = gap(), {"body": table.thugs[0], "eye": table.ada}
    assert table.post("gm", "place_token", table.combat, band=":0", **drop).status_code == 204
    assert (before, gap()) == (1, 0)
    assert table.post("gm", "place_token", table.combat, band=":99", **drop).status_code == 409
    table.undo()
    assert gap() == 1


@pytest.mark.parametrize("verdict", ["fails", "refused"])
def test_fields_that_a_verdict_hides_neither_stop_it_nor_count(table, verdict):
    rulings.attempt(table.by("iria"), table.combat, table.ada, "I shoot the steam pipe")
    hidden = {"check": "test", "targets": table.thugs, "damage": "lots", "condition": "Blinded"}
    assert rule(table, idea=Attempt.objects.get(), verdict=verdict, **hidden).status_code == 204
    assert not Attempt.in_(table.stage.combat)
    assert held(table, table.thugs[0]) == set()
