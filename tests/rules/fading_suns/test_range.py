"""Sealed orders, chases and endings."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.viewer import ALL_SEEING
from rules.dice import FacesNeeded, ListedDice
from rules.dice.sources import OwnDice
from rules.engine.actions import Command
from rules.games.fading_suns.state import APART, LONG, MEDIUM, SHORT
from tests.rules.fading_suns.table import GUNNER, PLAYER, RULES, Duel, fighter


@pytest.mark.parametrize(
    ("course", "before", "after"),
    [
        ("close", LONG, MEDIUM),
        ("close", MEDIUM, SHORT),
        ("close", SHORT, SHORT),
        ("open", SHORT, MEDIUM),
        ("open", MEDIUM, LONG),
    ],
)
def test_pilots_who_agree_roll_nothing(course, before, after):
    assert Duel(at=before).orders(course, course).range() == after


@pytest.mark.parametrize(
    ("faces", "after"),
    [((3, 7), SHORT), ((5, 1), MEDIUM), ((13, 15), MEDIUM), ((1, 20), LONG), ((12, 13), LONG)],
)
def test_more_victory_points_win_a_chase_and_a_tie_changes_nothing(faces, after):
    duel = Duel().orders("open", "close").play("pilot", "chase", *faces, rival="foe")
    assert duel.range() == after


@pytest.mark.parametrize(
    ("ours", "theirs", "faces", "outcome"),
    [("open", "close", (7, 3), "escaped"), ("close", "open", (3, 7), "won")],
)
def test_winning_a_chase_from_long_range_is_an_escape(ours, theirs, faces, outcome):
    duel = Duel(at=LONG).orders(ours, theirs, shots=3).play("pilot", "chase", *faces, rival="foe")
    assert duel.outcome == outcome
    cards = {uid: RULES.card(duel.scene, uid, PLAYER) for uid in duel.scene.ships}
    fled = [uid for uid in cards if "Got away" in (words.plain(e.text) for e in cards[uid].badges)]
    assert fled == ["ship" if ours == "open" else "foe"]


def test_the_range_roll_is_free():
    duel = Duel().skip("gunner").steer("pilot", "open", evasions=3).steer("foe", "close")
    assert duel.move("pilot", "chase", PLAYER).choices[0].odds.chance == 12 / 20


def everything_shown(duel, viewer, actors):
    scene = duel.scene
    return (
        duel.log,
        RULES.board(scene, viewer),
        RULES.progress(scene),
        [RULES.card(scene, uid, viewer) for uid in scene.ships],
        [(RULES.offers(scene, each, viewer), RULES.status(scene, each)) for each in actors],
    )


def test_nothing_tells_an_enemys_orders_until_all_are_in():
    one, other = Duel().steer("foe", "close", shots=3), Duel().steer("foe", "open", evasions=1)
    party = ("pilot", "gunner")
    assert everything_shown(one, PLAYER, party) == everything_shown(other, PLAYER, party)
    other.skip("gunner").steer("pilot", "open")
    assert "foe steers to open the range, with 1 evasion" in other.told(PLAYER)


def test_even_the_gm_is_not_told_a_players_orders():
    one, other = Duel().steer("pilot", "close"), Duel().steer("pilot", "open", evasions=2)
    actors = ("pilot", "gunner", "foe")
    assert everything_shown(one, ALL_SEEING, actors) == everything_shown(other, ALL_SEEING, actors)
    assert RULES.default_move(one.scene, "foe") == RULES.default_move(other.scene, "foe")
    assert "2 evasions" in words.plain(other.move("pilot", "declare", PLAYER).barred)


def test_each_pair_has_its_own_range():
    duel = Duel(None, fighter(), fighter("foe2")).skip("gunner")
    duel.steer("pilot", "close", only="foe").steer("foe", "close").steer("foe2", "open")
    assert duel.bands() == [["ship"], ["foe"], [], ["foe2"], []]


def test_one_pair_parts_while_another_fights_on():
    duel = Duel(None, fighter(), fighter("foe2"), at=LONG).play("gunner", "declare", shots="1")
    duel.steer("pilot", "open", only="foe2").steer("foe", "close").steer("foe2", "open")
    assert (duel.range("foe2"), duel.outcome) == (APART, "")
    assert "foe2" not in RULES.actors(duel.scene)
    assert [each.inputs["target"] for each in duel.move("gunner", "fire").choices] == ["foe"]


def test_a_ship_with_no_pilot_leaves_the_range_to_its_rival():
    assert Duel(crew=[GUNNER]).skip("gunner").steer("foe", "open").range() == LONG


def test_a_chase_that_the_gm_moves_past_rolls_by_itself():
    assert Duel().orders("open", "close").skip("pilot", 7, 3).range() == LONG


def test_a_pilot_is_never_asked_to_roll_against_a_hidden_ship():
    duel = Duel(None, fighter("lurker", hidden=True)).steer("pilot", "open")
    duel.steer("lurker", "close", 3, 7, shots=1)
    assert duel.range("lurker") == SHORT
    duel.fire(2, *[1] * 6, 6, 6, actor="lurker", target="ship")
    assert "something unseen hits ship" in duel.told(PLAYER)
    assert "lurker" not in duel.told(PLAYER)


def test_a_pilot_types_only_their_own_die():
    scene, command = (
        Duel().orders("open", "close").scene,
        Command("pilot", "chase", {"rival": "foe"}),
    )
    with pytest.raises(FacesNeeded, match="1d20"):
        RULES.play(scene, command, OwnDice("pilot", ListedDice([3, 3])))


def set_range(duel, **values):
    return duel.settle(
        RULES.rule(duel.scene, RULES.rulings(duel.scene)[0], values, ListedDice([])).scene
    )


def test_the_gm_sets_one_range_or_all_and_a_newcomer_takes_the_latter():
    duel = set_range(Duel(), pair="all", range=str(LONG))
    set_range(duel, pair="ship:foe", range=str(SHORT))
    duel.settle(replace(duel.scene, ships=duel.scene.ships | {"foe2": fighter("foe2")}))
    assert (duel.range(), duel.range("foe2")) == (SHORT, LONG)


def test_a_rival_taken_out_in_mid_chase_is_not_waited_for():
    duel = Duel(None, fighter(), fighter("foe2")).orders("open", "close").steer("foe2", "open")
    assert duel.awaited == ["pilot"]
    ships = {uid: each for uid, each in duel.scene.ships.items() if uid != "foe"}
    assert RULES.progress(duel.settle(replace(duel.scene, ships=ships)).scene).round == 2
