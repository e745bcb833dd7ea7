"""Cover and hiding."""

import msgspec
import pytest

from rules.core.scene import ENEMY, PARTY
from rules.games.tiny_d6.ruleset import RULESET
from rules.games.tiny_d6.state import Fight
from tests.rules.tiny_d6.game import ADJACENT, COMBAT, FAR, HIT, MISS, Game, foe, machine, person

ONE, TWO = pytest.approx(1 / 3), pytest.approx(5 / 9)


def shot(game, by="foe"):
    return game.chance(by, "attack", target="ada", weapon="1")


def field(*others, band=1):
    return Game(person("ada", "rifle"), foe("foe", "rifle"), *others).fight(band)


def sheltered(*others):
    game = field(*others).rule("set-cover", who="ada", size="mortal")
    return game.play("ada", "cover", other="foe")


def test_cover_must_be_there_and_a_test_makes_it_for_anyone_at_that_spot():
    game = field(person("bo"))
    assert game.play("ada", "make-cover", *MISS).why_not("ada", "cover") == "There is no cover here"
    game.play("ada", "make-cover", *HIT).play("bo", "cover", other="foe").next_turn()
    assert (shot(game), game.chance("foe", "attack", target="bo", weapon="1")) == (TWO, ONE)


def test_cover_is_left_behind_by_moving():
    game = sheltered().play("ada", "move", other="foe", go="away")
    assert shot(game) == TWO
    assert game.next_turn().why_not("ada", "cover") == "There is no cover here"


def test_cover_faces_one_group_and_whoever_joins_it():
    game = field(foe("flank", "rifle")).place(who="flank", moves=2, beside="ada")
    game.rule("set-cover", who="ada", size="mortal").play("ada", "cover", other="foe").next_turn()
    assert (shot(game), shot(game, "flank")) == (ONE, TWO)
    assert shot(game.play("flank", "move", other="ada", go="towards"), "flank") == ONE


def test_cover_does_not_follow_an_enemy_who_gets_behind_it():
    game = sheltered(person("bo")).place(who="bo", moves=2, beside="ada").next_turn()
    assert shot(game.place(who="foe", moves=1, beside="bo")) == TWO


def test_the_gm_can_take_cover_away_and_a_titan_needs_more_of_it():
    assert shot(sheltered().rule("set-cover", who="ada", size="").next_turn()) == TWO
    game = sheltered(machine("mech", "mecha"), person("bo", at=("mech", "helm")))
    assert game.why_not("bo", "cover") == "There is no cover here"
    assert game.rule("set-cover", who="mech", size="titan").inputs("bo", "cover")


def test_cover_set_before_a_fight_lies_where_that_side_begins():
    game = Game(person("ada"), foe())
    scene = game.scene.with_fight(Fight(opening=FAR))
    ruling = next(each for each in COMBAT.rulings(scene) if each.key == "set-cover")
    laid = RULESET.act(scene, ruling, {"who": ENEMY, "size": "mortal"}, None).scene.fight
    game.open(1, 6, opening=FAR, cover=laid.cover)
    assert game.inputs("foe", "cover") == [{"other": "ada"}]
    assert game.next_turn().why_not("ada", "cover") == "There is no cover here"


def test_cover_taken_in_a_fight_stored_without_its_facing_still_counts():
    stances = {"ada": {"cover": True}, "foe": {"place": 1}}
    stored = {"order": [ENEMY, PARTY], "spotted": True, "stances": stances}
    game = field()
    game.scene = game.scene.with_fight(msgspec.convert(stored, Fight))
    assert shot(game) == ONE


def test_hiding_needs_cover_distance_or_a_distraction():
    def may_hide(game):
        return bool(game.inputs("ada", "hide"))

    assert not may_hide(field())
    assert may_hide(field(band=FAR))
    assert may_hide(sheltered())
    game = field(person("bo"), band=ADJACENT).play("bo", "distract")
    assert (may_hide(game), game.inputs("bo", "hide")) == (True, [])
    assert not may_hide(game.next_turn().next_turn())


def test_cover_from_one_group_hides_nobody_from_another():
    game = sheltered(foe("flank")).place(who="flank", moves=0, beside="ada")
    assert "an ally's distraction" in game.why_not("ada", "hide")


def test_someone_hidden_must_be_searched_for():
    game = field(band=FAR).play("ada", "hide", *HIT).next_turn()
    assert shot(game.play("foe", "search", *MISS)) is None
    assert shot(game.play("foe", "search", *HIT).next_turn()) == TWO


def test_moving_or_attacking_gives_a_hiding_place_away():
    for show in (
        lambda game: game.play("ada", "move", other="foe", go="away"),
        lambda game: game.attack("ada", "foe", *MISS),
    ):
        assert shot(show(field(band=FAR).play("ada", "hide", *HIT))) == TWO
