"""Rulings, conditions and edges. Ada has a mastered pistol and 6 hit points, and a raider has 2."""

import re

import pytest
import time_machine

from accounts.models import User
from campaigns import conditions, words
from campaigns.models import Character, CheckRequest
from combat import decisions, encounters, roster, rulings, settings, unattended
from combat.models import Attempt
from rules.core.viewer import ALL_SEEING
from ships import fleet, shipyard
from tests.support.archives import packed, unpacked, zipped
from tests.support.table import D20, TINY, refusal, text_of
from tests.support.tiny import TinyTable
from transfer.archive.importing import import_campaign

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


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
    table.mark(table.thugs[0], status="benched")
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


def roll_is_asked(table):
    return any("Roll for Ada" in words.plain(e.text) for e in decisions.of_one(table.stage.combat))


@pytest.mark.parametrize("fate", ["taken out", "benched", "dead"])
def test_nobody_is_asked_for_the_roll_of_someone_who_is_out_of_the_fight(table, fate):
    roster.add_party(table.by(), table.combat, characters=[table.bo])
    steam_pipe(table)
    if fate == "taken out":
        roster.take_out(table.by(), table.combat, table.ada)
    else:
        table.mark(table.ada, status=fate)
    assert not roll_is_asked(table)
    assert "Roll for them" not in panel(table, "gm", "moves")
    table.undo()
    assert roll_is_asked(table)


def test_what_costs_no_action_leaves_an_idea_or_a_called_roll_waiting(table):
    rulings.attempt(table.by("iria"), table.combat, table.ada, "I shoot the steam pipe")
    rule(table, actor=table.ada, what="She spots a hatch")
    assert "I shoot the steam pipe" in panel(table, "gm", "moves")
    rule(table, actor=table.ada, what="The floor tilts", check="agility")
    table.play("iria", table.ada, "test", 1, 2, activity="strength")
    assert roll_is_asked(table)


def test_what_lasts_a_fight_does_not_follow_someone_out_of_it(table):
    roster.add_party(table.by(), table.combat, characters=[table.bo])
    for name, lasts in (("Cursed", "lifted"), ("Dazed", "5")):
        rule(table, targets=[table.ada, table.bo], condition=name, lasts=lasts)
    roster.take_out(table.by(), table.combat, table.ada)
    assert (held(table, table.ada), held(table, table.bo)) == ({"Cursed"}, {"Cursed", "Dazed"})


def test_someone_in_two_fights_has_their_rounds_counted_by_the_one_that_gave_them():
    table = TinyTable([TINY, D20])
    table.skirmish()
    skirmish = table.combat
    rule(table, targets=[table.ada], condition="Dazed", lasts="1")
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True)
    fleet.assign(table.by(), ship, table.ada, "pilot-1")
    table.combat = roster.prepare(table.by(), "Ambush", D20, [ship])
    roster.add_enemies(table.by(), table.combat, "light-fighter", "Raider", 1)
    encounters.begin(table.by(), table.combat)
    while table.stage.scene.fight.round < 3:
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    assert held(table, table.ada) == {"Dazed"}
    assert "Dazed" in panel(table, "iria", "moves")
    assert "Dazed," not in panel(table, "iria", "moves")

    table.combat = skirmish
    assert "Dazed, 1 round" in panel(table, "iria", "moves")
    while table.stage.scene.fight.round < 2:
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    assert held(table, table.ada) == set()


def test_a_condition_has_one_name_in_the_log_and_on_the_board(table):
    rule(table, targets=[table.ada], condition="Pinned", lasts="2")
    User.objects.filter(username="iria").update(language="fr")
    for name in ("log", "board"):
        assert "Immobile" in panel(table, "iria", name)
        assert "Pinned" not in panel(table, "iria", name)


def test_a_ruling_that_ends_the_fight_leaves_no_condition_behind(table):
    rule(table, targets=table.thugs, damage="9", condition="Scalded", lasts="2")
    assert table.stage.combat.result
    assert not held(table, table.thugs[0])


def test_the_words_of_a_ruling_on_hidden_enemies_alone_are_hidden_too(table):
    roster.add_enemies(table.by(), table.combat, "foe:raider", "Lurker", 1, secret=True)
    lurker = table.enemies[-1]
    rule(table, what="The sniper slips", targets=[lurker], damage="1")
    rule(table, what="The roof falls", targets=[lurker, table.ada], damage="1")
    assert "The sniper slips" in panel(table, "gm", "log")
    assert "The sniper slips" not in panel(table, "iria", "log")
    assert "The roof falls" in panel(table, "iria", "log")


def test_dice_that_come_to_nothing_are_still_shown(table):
    assert rule(table, targets=[table.ada], damage="1d4-4").status_code == 204
    assert "Ada takes 0 damage" in panel(table, "iria", "log")
    assert table.sheet(table.ada).hp == 6


def imported_with(table, name, old, new):
    files = unpacked(packed(table.campaign))
    (path,) = (each for each in files if name in each)
    assert old in files[path]
    files[path] = files[path].replace(old, new)
    return import_campaign(zipped(files), table.users["gm"])


@pytest.mark.parametrize("new", [b'"edge":7', b'"modifier":1000000000'])
def test_an_archive_with_an_impossible_condition_is_refused(table, new):
    conditions.add_edge(table.by(), table.ada, "advantage")
    assert "damaged" in refusal(imported_with, table, ".character.", b'"edge":1', new)


@pytest.mark.parametrize(
    ("new", "asked"),
    [
        (b'"check":"juggling"', "50% even odds"),
        (b'"check":"test","difficulty":9', "56% Other test"),
    ],
)
def test_an_imported_ruling_that_its_game_cannot_roll_breaks_no_page(table, new, asked):
    steam_pipe(table)
    table.campaign = imported_with(table, ".attempt.", b'"check":"test"', new)
    page = table.client("gm").get(table.url("combat", table.combat), {"as": table.ada})
    assert f"{asked} I shoot the steam pipe" in text_of(page.content.decode())
    assert table.post("gm", "roll_for_ruling", table.combat, table.ada).status_code == 204


def test_someone_who_falls_before_their_roll_keeps_their_turn_to_cling_to_life(table):
    roster.add_party(table.by(), table.combat, characters=[table.bo])
    steam_pipe(table)
    rule(table, targets=[table.ada], damage="6")
    assert not roll_is_asked(table)
    assert "Cling to life" in panel(table, "iria", "moves")


def test_a_condition_cannot_be_brought_back_without_its_fight(table):
    rule(table, targets=[table.ada], condition="Dazed", lasts="2")
    conditions.lift(table.by(), table.ada, "is dazed")
    lifted = table.last
    encounters.end(table.by(), table.combat)
    refusal(table.undo, lifted)
    table.rewind(lifted)
    assert (held(table, table.ada), table.stage.combat.running) == ({"Dazed"}, True)


def test_a_ships_page_has_the_condition_that_outlasted_her_fight_and_each_id_once(table):
    encounters.end(table.by(), table.combat)
    table.skirmish(ships=[ship := table.piloted("cutter")])
    rule(table, targets=[ship], damage="1d2", condition="Leaking", lasts="lifted")
    encounters.end(table.by(), table.combat)
    page = table.page("gm", "ship", ship)
    assert 'value="is leaking"' in page
    folds = re.findall('<details id="([^"]*)"', page)
    assert len(folds) == len(set(folds)) > 1
    assert table.post("gm", "lift_condition", ship, condition="is leaking").status_code == 204
    assert "Leaking" not in table.panels("iria", "ship", ship)["vessel"]


@pytest.mark.parametrize("verdict", ["fails", "refused"])
def test_fields_that_a_verdict_hides_neither_stop_it_nor_count(table, verdict):
    rulings.attempt(table.by("iria"), table.combat, table.ada, "I shoot the steam pipe")
    hidden = {"check": "test", "targets": table.thugs, "damage": "lots", "condition": "Blinded"}
    assert rule(table, idea=Attempt.objects.get(), verdict=verdict, **hidden).status_code == 204
    assert not Attempt.in_(table.stage.combat)
    assert held(table, table.thugs[0]) == set()
