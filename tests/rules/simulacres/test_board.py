"""The board, edges and conditions, the GM's rulings, and what the log is given."""

import pytest

from campaigns import words
from rules.core.conditions import CLAIMED, GIVEN, Condition
from rules.core.events import Shot
from rules.core.scene import ENEMY
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from rules.engine.actions import Command
from rules.engine.rulings import Effect, impose
from rules.games.simulacres.state import Gun
from tests.rules.simulacres.cast import MISS, RULES, Game, crew, hulk, pirate, ship, walker
from tests.support.contract import rolls_in

ADVANTAGE = Condition(edge=1, once=True)
TURRET = Gun("Turret", calibre="heavy", value=9)


def blockade():
    foes = ship("Cruiser", "heavy-cruiser"), ship("A", "fighter"), ship("B", "fighter", hidden=True)
    return Game(pirate(), crew("Ada", "pilot"), *foes)


def bands(game, viewer=ALL_SEEING, eye=""):
    board = RULES.board(game.scene, viewer, eye)
    return [(words.plain(each.label), *(token.id for token in each.tokens)) for each in board.bands]


def done(game, change, *faces):
    change(play := RULES.play_type(game.scene, ListedDice(faces)))
    RULES.carry_on(play)
    game.scene, game.events = play.scene, play.events
    return game.said


def give(game, uid, condition=ADVANTAGE, key=CLAIMED):
    held = game.scene.actor(uid).conditions | {key: condition}
    done(game, lambda play: play.set_conditions(uid, held))


def rule(game, uid, **effect):
    return done(game, lambda play: impose(RULES, play, Effect((uid,), **effect), "gm"))


def needed(game):
    return [each.needed.params["target"] for each in rolls_in(game.events) if each.needed]


def test_a_player_is_shown_no_empty_distance_and_no_hidden_ship():
    game = blockade()
    assert bands(game, game.player) == [
        ("From Pirate", "Pirate"),
        ("close", "A"),
        ("far", "Cruiser"),
    ]


def test_the_board_turns_round_for_an_enemy_only_if_it_has_several_rivals():
    assert bands(blockade(), eye="Cruiser")[0] == ("From Pirate", "Pirate")
    game = Game(walker("Ada"), walker("Bo"), walker("Thug", ENEMY), distances={"Bo:Thug": 7})
    assert bands(game, eye="Thug") == [
        ("−7 to hit", "Bo"),
        ("far",),
        ("−4 to hit",),
        ("close",),
        ("point-blank", "Ada"),
        ("From Thug", "Thug"),
    ]


def test_a_drag_sets_the_distance_that_comes_off_a_shot():
    game = Game(walker("Bo", combat=11), walker("Thug", ENEMY))
    said = done(game, lambda play: RULES.place(play, "Thug", "Bo:4"))
    assert said == ["The GM puts Thug at distance −4 from Bo"]
    assert game.choice("Bo", "fire").odds.chance == pytest.approx(15 / 36)
    with pytest.raises(Refusal):
        done(game, lambda play: RULES.place(play, "Bo", "Bo:4"))


def test_a_craft_that_breaks_away_stays_on_the_board_and_can_be_brought_back():
    game = Game(pirate(weapons=()), crew("Ada", "pilot", piloting_talent=3), hulk(), hulk("Other"))
    game.until("manoeuvres", 1)
    assert RULES.board(game.scene, ALL_SEEING, "Hulk").bands[-1].move == "flee"
    game.play("Hulk", "flee", 1, 2, *MISS)
    assert bands(game)[-1] == ("getting away", "Hulk")
    done(game, lambda play: RULES.place(play, "Hulk", "Pirate:6"))
    assert bands(game)[-1] == ("far", "Hulk")


def test_a_pilots_edge_and_her_ships_condition_both_bear_and_only_the_edge_is_used_up():
    game = Game(pirate(), crew("Ada", "pilot", piloting=9, piloting_talent=1), hulk())
    give(game, "Ada")
    give(game, "Pirate", Condition("Ion storm", modifier=-3), "is ion storm")
    assert game.choice("Ada", "evade", risk=0).odds.chance == pytest.approx(21 / 36)
    game.play("Ada", "evade", *MISS * 3, against="Hulk", risk=0)
    assert needed(game)[0] == 9 + 2 - 3
    assert not game.scene.people["Ada"].conditions
    assert game.scene.ships["Pirate"].conditions


def test_an_edge_bears_on_one_gun_of_a_volley():
    guns = (Gun("Cannon", 3, "heavy", automatic=True, value=10),)
    game = Game(walker("Bo"), hulk(weapons=guns)).until("salvo")
    give(game, "Hulk", key=GIVEN)
    game.play("Bo", "hold", *MISS * 3)
    assert needed(game) == [10, 8, 8]


def test_an_edge_stays_with_the_shot_that_showed_it_though_another_gun_fires_first():
    turrets = (Gun("Turret", 2, "heavy", value=9, talent=1),)
    game = Game(walker("Bo"), hulk(weapons=turrets, speed=1)).until("salvo")
    game.play("Bo", "hold")
    give(game, "Hulk", key=GIVEN)
    assert game.choice("Hulk", "fire", guns="gunner-1").odds.chance == pytest.approx(26 / 36)
    game.play("Hulk", "fire", guns="gunner-1", target="Bo")
    assert game.choice("Hulk", "fire-first").odds.chance == pytest.approx(15 / 36)
    game.play("Hulk", "fire-first", *MISS * 2, target="Bo", pay="breath")
    assert needed(game) == [7, 9]


@pytest.mark.parametrize("rank", [3, 2, 1])
@pytest.mark.parametrize("rounds", [1, 2])
def test_a_condition_lasts_until_the_same_rank_of_a_later_pass(rank, rounds):
    ace = crew("Ada", "pilot", piloting_talent=2)
    game = Game(pirate(weapons=()), ace, hulk()).until("manoeuvres", rank)
    rule(game, "Pirate", condition=Condition("Dazzled"), rounds=rounds)
    manoeuvres = 0
    while game.scene.ships["Pirate"].conditions:
        manoeuvres += game.awaited[0] == "Ada"
        game.play(game.awaited[0], "hold")
    assert manoeuvres == 3 * rounds


def test_a_rulings_damage_passes_absorption_and_a_wreck_is_past_mending():
    game = blockade()
    rule(game, "Cruiser", damage="5")
    assert game.shock("Cruiser") == 19
    rule(game, "Cruiser", healing="9")
    assert game.shock("Cruiser") == 24
    assert rule(game, "A", damage="7") == ["A takes 7 damage", "A is destroyed"]
    assert rule(game, "A", healing="3") == ["A is past mending"]
    assert [each.id for each in RULES.board(game.scene, ALL_SEEING).tokens if each.out] == ["A"]


def test_someone_who_has_fallen_gets_up_when_healed():
    game = Game(walker("Ada"), walker("Bo"), walker("Thug", ENEMY))
    assert rule(game, "Bo", damage="9")[-1] == "Bo falls"
    rule(game, "Bo", healing="2")
    assert (game.gauges("Bo")[0], "Bo" in game.awaited) == (2, True)


def test_shots_are_told_as_they_are_rolled_and_losses_when_the_salvo_lands():
    cannon = Gun("Cannon", calibre="heavy", automatic=True, value=11)
    gunner = crew("Bo", "gunner-1", gunnery=11)
    game = Game(
        pirate(weapons=(TURRET,), pilot_talent=0),
        gunner,
        crew("Ada", "pilot"),
        hulk(weapons=(cannon,)),
    )
    order = Command("Bo", "fire", {"guns": "all", "target": "Hulk"})
    played = RULES.play(game.until("salvo").scene, order, ListedDice((2, 3, 5, 4) * 2))
    story = [
        (words.plain(each.text), each.shot, *(RULES.health(scene, e) for e in ("Pirate", "Hulk")))
        for each, scene in zip(played.events, played.trail.values(), strict=True)
    ]
    assert story[:4] == [
        ("Bo hits Hulk for 6 PCS", Shot("Pirate", "Hulk", True), 12, 50),
        ("Hulk fires at Pirate and hits for 5 PCS", Shot("Hulk", "Pirate", True), 12, 50),
        ("Pirate loses 5 PCS", None, 7, 50),
        ("Hulk loses 6 PCS", None, 7, 44),
    ]
    assert played.moves == [("Bo", range(1)), ("Hulk", range(1, 3))]
