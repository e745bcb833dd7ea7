"""The board, conditions and the GM's rulings."""

import pytest

from campaigns import words
from rules.core.conditions import CLAIMED, Condition
from rules.core.events import Shot
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from rules.engine.rulings import Effect, impose
from rules.games.fading_suns.state import APART, LONG, SHORT
from tests.rules.fading_suns.table import PLAYER, RULES, Duel, fighter


def change(duel, step):
    step(play := RULES.play_type(duel.scene, ListedDice([])))
    duel.log += play.events
    return duel.settle(play.scene)


def give(duel, uid, once=True, **effect):
    held = {CLAIMED: Condition(once=once, **effect)}
    return change(duel, lambda play: play.set_conditions(uid, held))


def rule(duel, uid="foe", **effect):
    return change(duel, lambda play: impose(RULES, play, Effect((uid,), **effect), "gm"))


def badges(duel, uid="foe"):
    return [words.plain(each.text) for each in RULES.card(duel.scene, uid, PLAYER).badges]


@pytest.mark.parametrize(
    ("effect", "goal"), [({"edge": 1}, 12), ({"edge": -1}, 8), ({"edge": 1, "modifier": -3}, 9)]
)
def test_advantage_is_two_on_the_goal(effect, goal):
    """Three shots of the examples' gunner are at 12 + 4 − 6."""
    duel = give(Duel().orders(shots=3), "gunner", **effect)
    assert duel.move("gunner", "fire", PLAYER).odds.chance == goal / 20


@pytest.mark.parametrize(("once", "goals"), [(True, [12, 10, 10]), (False, [12, 12, 12])])
def test_an_edge_bears_on_the_first_shot_of_a_volley_and_a_condition_on_all(once, goals):
    duel = give(Duel().orders(shots=3), "ship", once, edge=1).fire(13, 13, 13)
    (missed,) = (each for each in duel.events if each.shot)
    assert [note.text.params["goal"] for note in missed.working[1::2]] == goals
    assert missed.shot == Shot("ship", "foe", hit=False)
    assert "advantage: claimed" in duel.told(PLAYER)
    assert bool(duel.scene.ships["ship"].conditions) != once


def test_an_edge_bears_on_an_evasion():
    """The fighter evades at 11 + 3, so only the edge makes a 15 succeed."""
    duel = give(Duel().orders(shots=1, evasions=1), "foe", edge=1).fire(15, 15)
    assert "foe evades a shot from gunner" in duel.told(PLAYER)
    assert not duel.scene.ships["foe"].conditions


def test_a_token_shows_its_orders_only_once_they_are_revealed():
    duel = Duel().steer("foe", "open", evasions=2)

    def shown():
        return badges(duel), RULES.board(duel.scene, PLAYER).tokens[1].shielded

    assert shown() == (["Orders sealed"], False)
    duel.skip("gunner").steer("pilot", "close")
    assert shown() == (["Opening", "2 evasions"], True)


def test_a_rulings_damage_lands_at_once_and_healing_stops_at_full():
    duel = rule(Duel(), damage="7")
    assert (duel.vitality(), badges(duel)) == (3, ["Crippled"])
    assert duel.told(PLAYER).endswith("foe takes 7 damage\nfoe is crippled, and its codes sink")
    assert (rule(duel, healing="2").vitality(), badges(duel)) == (5, ["Damaged"])
    assert (rule(duel, healing="99").vitality(), badges(duel)) == (10, [])
    assert rule(duel, damage="99").outcome == "won"
    assert [each.out for each in RULES.board(duel.scene, PLAYER).tokens] == [False, True]


def test_the_gm_drags_a_ship_to_a_range_out_of_contact_and_back():
    duel = Duel(None, fighter(), fighter("foe2"))

    def drop(body, band):
        change(duel, lambda play: RULES.place(play, body, band))
        return duel.bands(ALL_SEEING)

    assert drop("foe2", f"ship:{APART}") == [["ship"], [], ["foe"], [], ["foe2"]]
    assert RULES.got_away(duel.scene, "foe2")
    assert drop("foe2", f"ship:{LONG}") == [["ship"], [], ["foe"], ["foe2"], []]
    assert drop("ship", f"foe:{SHORT}") == [["ship"], ["foe"], [], ["foe2"], []]
    assert badges(duel, "foe2") == []
