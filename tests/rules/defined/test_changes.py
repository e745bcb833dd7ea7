"""What lies beside the usual fight: odd conditions, changed games, heaps of things."""

from msgspec.structs import replace

from campaigns import words
from rules.core.conditions import Condition, from_the_gm, key_of
from rules.core.scene import Person
from rules.core.viewer import ALL_SEEING
from rules.defined.state import Sheet
from rules.dice import ListedDice, parse_amount
from rules.dice.formulas import spread_of
from rules.dice.spread import Counter
from rules.engine.pages import offers_in
from tests.rules.defined.games import duel, game
from tests.rules.defined.test_play import STRIKE, Fight

TEST = {"name": "Test", "dice": "1d6", "hit": "4"}
HEX = {"name": "Hex", "effects": [{"does": "impose", "condition": "hexed"}]}
CURE = {"name": "Cure", "effects": [{"does": "lift", "condition": "hexed"}]}


def hexing(name="Hexed", test=TEST, **terms):
    condition = {"key": "hexed", "name": name} | terms
    return game(conditions=[condition], checks=[test], moves=[HEX, CURE, STRIKE])


def hexed(rules):
    (fight := Fight(rules)).play("ada", "do_hex", target="foe")
    return fight


def test_a_condition_that_is_renamed_while_it_is_held_is_still_the_same():
    fight = hexed(hexing(lasts="fight", harm="1"))
    fight.rules = hexing("Cursed", lasts="fight", harm="1").combat
    for move in ("pass", "do_hex"):
        fight.play("foe", "pass")
        fight.play("ada", move, **({} if move == "pass" else {"target": "foe"}))
    assert fight.health("foe") == 10 - 3
    assert [each.name for each in fight.scene.people["foe"].conditions.values()] == ["Cursed"]
    fight.rules = hexing("Jinxed", lasts="fight").combat
    fight.play("foe", "pass")
    fight.play("ada", "do_cure", target="foe")
    assert not fight.scene.people["foe"].conditions


def test_a_fight_ends_a_condition_that_the_game_has_lost_and_not_one_that_the_gm_is_to_lift():
    scene = hexed(rules := hexing(lasts="fight")).scene
    ruled = {key_of("Hexed"): Condition("Hexed")}
    scene = scene.with_person(replace(scene.people["ada"], conditions=ruled))
    for each in (rules, game()):
        people = each.combat.finish(scene, ListedDice(())).scene.people
        assert (people["ada"].conditions, people["foe"].conditions) == (ruled, {})


def test_a_condition_for_the_next_roll_ends_even_if_it_sways_none():
    for terms, move in (({"stops": True}, ("pass",)), ({"harm": "1"}, ("do_strike", 1))):
        fight = hexed(hexing(lasts="roll", **terms))
        assert fight.scene.people["foe"].conditions
        fight.play("foe", *move, **({"target": "ada"} if move[1:] else {}))
        assert not fight.scene.people["foe"].conditions


def test_a_targets_condition_that_makes_a_roll_too_large_bars_the_move():
    pool = {"name": "Test", "kind": "count", "dice": "50d6"}
    fight = hexed(hexing(test=pool, lasts="fight", modifier_against=20))
    fight.play("foe", "pass")
    assert "too large" in words.plain(fight.offer("do_strike").barred)
    assert fight.rules.default_move(fight.scene, "ada").move != "do_strike"


def test_like_items_are_offered_once():
    fields = [{"name": "Shots", "on": "items", "kind": "gauge", "start": 2}]
    shoot = {"name": "Shoot", "spends": "shots", "effects": [{"amount": "1"}]}
    rules = game(fields, {"actions": "2"}, moves=[shoot], items=[{"name": "Gun"}])
    fight = Fight(rules, duel(Sheet(gear=rules.game.equipped([*rules.definition.items] * 3))))
    assert [each.inputs["item"] for each in fight.offer("do_shoot").choices] == ["1"]
    fight.play("ada", "do_shoot", item="1", target="foe")
    assert [each.inputs["item"] for each in fight.offer("do_shoot").choices] == ["1", "2"]


def test_only_those_with_something_to_gain_roll_for_the_partys_rest():
    rules = game(rests=[{"name": "Sleep", "amount": "1d6"}])
    sheets = {"ada": Sheet(), "bo": Sheet(marks={"health": 5}), "cy": Sheet()}
    people = {uid: Person(uid, uid, sheet) for uid, sheet in sheets.items()}
    scene = replace(duel(), fight=None, people=people)
    sleep = next(e for e in offers_in(rules.page(scene, "ada", ALL_SEEING)) if e.action == "rest")
    done = rules.act(scene, sleep, {}, ListedDice([1, 3]))
    assert (len(done.events), done.scene.people["bo"].sheet.marks) == (2, {"health": 2})


def test_a_roll_under_with_no_mark_takes_a_bonus_off_its_total():
    rules = game(checks=[{"name": "Luck", "kind": "under", "dice": "1d100"}])
    (check,) = rules.sheet_checks(Sheet(), from_the_gm(modifier=5))
    assert (check.expression, check.low) == ("1d100-5", True)


def test_dice_that_were_counted_once_are_shifted_by_what_is_added():
    for text in ("2d6+3", "3d4kh2-5+1"):
        node = parse_amount(text).node
        assert spread_of(node) == node.spread(Counter())
