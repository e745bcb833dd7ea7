"""The board, edges and conditions, and the GM's rulings on a ship."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.conditions import GIVEN, Condition, key_of
from rules.core.events import Note, Shot
from rules.core.scene import ENEMY
from rules.core.viewer import ALL_SEEING, Viewer
from rules.dice import ListedDice
from rules.engine.rulings import Effect, impose
from tests.support.d20 import RULES, Battle, Voyage, vessel
from tests.support.table import refusal

COMBAT = RULES.combat
PLAYER = Viewer(visible=frozenset({"ship", "pilot-1", "raider"}), known=frozenset({"ship"}))


def opened(battle, *faces):
    return COMBAT.play_type(battle.scene, ListedDice(faces))


def give(battle, uid, name="", **effect):
    key, play = key_of(name) if name else GIVEN, opened(battle)
    play.set_conditions(uid, {key: Condition(name, once=not name, **effect)})
    battle.scene = play.scene
    return battle


def drag(battle, uid, band):
    COMBAT.place(play := opened(battle), uid, band)
    COMBAT.carry_on(play)
    battle.keep(play)
    return battle


def rule(battle, uid, *faces, **effect):
    impose(COMBAT, play := opened(battle, *faces), Effect((uid,), **effect), "gm")
    COMBAT.carry_on(play)
    battle.keep(play)
    return battle


def bands(battle, viewer=ALL_SEEING, eye=""):
    return {words.plain(e.label): e for e in COMBAT.board(battle.scene, viewer, eye).bands}


def where(battle, viewer=ALL_SEEING):
    return {e.id: label for label, band in bands(battle, viewer).items() for e in band.tokens}


def notes(event, viewer=ALL_SEEING):
    seen = (each for each in event.working if viewer.is_in(each.audience))
    return [words.plain(each.text) for each in seen if isinstance(each, Note)]


def test_a_ship_stands_where_her_manoeuvre_put_her_until_the_round_ends():
    battle = Battle().play("pilot-1", "offensive", 7)
    assert where(battle) == {"ship": "Offensive", "raider": "Enemies"}
    assert where(battle.next_round())["ship"] == "In the line"
    assert where(battle.play("pilot-1", "defensive", 6))["ship"] == "In the line"


def test_each_side_taps_only_its_own_bands():
    def ways(eye):
        return {label: e.move for label, e in bands(Battle(), eye=eye).items() if e.move}

    assert ways("raider") == {"Enemies fleeing": "fleeing"}
    assert set(ways("pilot-1")) == {"Fleeing", "Defensive", "Offensive"}


def test_a_player_has_the_empty_bands_only_while_the_pilots_fly():
    battle = Battle()
    assert len(bands(battle, PLAYER, "pilot-1")) == 5
    assert len(bands(battle.pass_until("gunners"), PLAYER, "pilot-1")) == 2


def test_a_secret_ships_escape_adds_no_band_for_the_players():
    battle = Battle().add(replace(vessel("ghost", "light-fighter", ENEMY), hidden=True))
    for _round in range(2):
        battle.pass_until("enemy").play("ghost", "fleeing").play("raider", "pass")
    assert where(battle)["ghost"] == "Enemies fleeing"
    assert list(bands(battle, PLAYER)) == ["In the line", "Enemies"]
    assert where(drag(battle, "ghost", "enemy:"))["ghost"] == "Enemies"


def test_a_drag_stands_in_for_the_manoeuvre():
    battle = drag(Battle(), "ship", "party:defensive")
    assert battle.told == ["The GM puts ship on the defensive"]
    assert battle.scene.fight.phase != "pilots"
    assert battle.pass_until("enemy").move("raider", "fire").barred
    assert "her own side" in refusal(drag, battle, "raider", "party:")


def test_an_enemy_that_is_dragged_to_flight_still_needs_two_rounds():
    battle = drag(Battle(), "raider", "enemy:fleeing")
    assert not battle.pass_until("enemy").play("raider", "fleeing").result
    assert battle.pass_until("enemy").play("raider", "fleeing").result == "d20.result.won"


@pytest.mark.parametrize(
    ("goal", "order", "result"),
    [("escape", "3210", "d20.result.fled"), ("pursuit", "0123", "d20.result.caught")],
)
def test_a_chase_leads_away_from_the_enemy_or_towards_it(goal, order, result):
    battle = Battle().rule("chase", goal=goal, successes=3)
    keys = [each.key for each in bands(battle).values()]
    assert keys == [*(f"party:{lead}" for lead in order), "enemy:"]
    ahead = bands(drag(battle, "ship", "party:1"), eye="pilot-1").values()
    assert {each.key for each in ahead if each.move == "chase"} == {"party:2"}
    assert drag(battle, "ship", "party:3").result == result


@pytest.mark.parametrize("holder", ["pilot-1", "ship"])
@pytest.mark.parametrize(
    ("effect", "chance"), [({"edge": 1}, 0.91), ({"edge": -1}, 0.49), ({"modifier": 2}, 0.8)]
)
def test_an_edge_bears_on_a_check_of_value_13(holder, effect, chance):
    assert give(Battle(), holder, **effect).chance("pilot-1", "offensive") == chance


@pytest.mark.parametrize(
    ("effect", "chance"), [({"edge": 1}, 0.51), ({"edge": -1}, 0.09), ({"modifier": 2}, 0.4)]
)
def test_an_enemys_edge_bears_on_the_evasion_in_reverse(effect, chance):
    battle = give(Battle().pass_until("enemy"), "raider", **effect)
    assert battle.chance("raider", "fire") == chance


def test_one_evasion_uses_up_the_pilots_edge_and_the_enemys_which_cancel():
    battle = give(give(Battle().pass_until("enemy"), "raider", edge=1), "pilot-1", edge=1)
    event = battle.play("raider", "fire", 7, target="ship").events[0]
    assert event.shot == Shot("raider", "ship", hit=False)
    assert notes(event)[1:] == ["advantage: from the GM", "the attacker has advantage: from the GM"]
    assert not any(battle.scene.actor(uid).conditions for uid in ("raider", "pilot-1"))


def test_a_secret_enemys_condition_is_not_named_to_the_players():
    battle = Battle().add(replace(vessel("ghost", "light-fighter", ENEMY), hidden=True))
    give(battle.pass_until("enemy"), "ghost", "Blinded", edge=-1)
    event = battle.play("ghost", "fire", 2, 7, target="ship").events[0]
    assert "Blinded" in notes(event)[-1]
    assert "Blinded" not in str(notes(event, PLAYER))
    assert battle.scene.ships["ghost"].conditions


def test_only_the_ais_first_gun_has_the_ships_edge():
    battle = Battle()
    gun = replace(battle.scene.ships["ship"].blueprint.weapons[0], count=3, post="gunner")
    give(battle.refit(navigation_ai=True, weapons=(gun,)), "ship", edge=1)
    battle.play("pilot-1", "pass", 2, 3, 4, 5)
    assert battle.told[1].endswith("guns at raider and misses")
    assert not battle.scene.ships["ship"].conditions


def test_an_edge_bears_on_a_check_between_fights():
    voyage = give(Voyage(), "matrix-1", edge=1).do("check-matrix", 1, 20)
    assert voyage.events[0].working[0].success
    assert not voyage.scene.people["matrix-1"].conditions


@pytest.mark.parametrize(
    ("shields", "damage", "news"),
    [
        (9, 3, ", to no effect"),
        (9, 5, ", and the shields take it"),
        (2, 5, ", and the shields fail"),
    ],
)
def test_a_hit_says_what_came_of_it(shields, damage, news):
    battle = Battle(hull={"shields": shields, "shields_up": True}).pass_until("enemy")
    battle.play("raider", "fire", 2, damage, target="ship")
    assert battle.told[0] == f"raider hits ship{news}"
    assert battle.done.trail[0].ships["ship"].hull.shields == shields - (damage - 3)


def test_a_ruling_passes_armour_but_not_raised_shields_and_healing_mends_structure_first():
    battle = rule(Battle(hull={"shields": 4, "shields_up": True}), "ship", damage="9")
    assert (battle.hull().shields, battle.hull().structure) == (0, 48 - 5)
    rule(battle, "ship", healing="7")
    assert (battle.hull().shields, battle.hull().structure) == (2, 48)


def test_a_ruling_destroys_an_enemy_for_good():
    battle = rule(Battle(), "raider", damage="99")
    assert (battle.told[1], battle.result) == ("raider is destroyed", "d20.result.won")
    assert bands(battle)["Enemies"].tokens[0].out
    assert not rule(battle, "raider", healing="5").hull("raider").structure


@pytest.mark.parametrize(("faces", "structure"), [((19, 1), 5), ((4,), 0)])
def test_a_ruling_sends_a_party_ship_to_the_table_and_mends_only_what_can_be(faces, structure):
    battle = rule(Battle(), "ship", *faces, damage="99")
    assert battle.result == "d20.result.lost"
    assert rule(battle, "ship", healing="5").hull().structure == structure
