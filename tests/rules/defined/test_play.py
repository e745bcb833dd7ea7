import pytest
from msgspec.structs import replace

from campaigns import words
from campaigns.log.lines import plain, shown_event
from rules.core.conditions import from_the_gm
from rules.core.scene import Setting
from rules.core.viewer import ALL_SEEING
from rules.defined.files import starters
from rules.defined.ruleset import ruleset_of
from rules.defined.state import Sheet
from rules.dice import ListedDice, parse
from rules.engine.actions import Command
from tests.rules.defined.games import duel, game
from tests.support.contract import player_of

SKILL = {"name": "Skill", "start": 2}
STRIKE = {"name": "Strike", "check": "test", "effects": [{"amount": "3"}]}


class Fight:
    def __init__(self, rules, scene=None, *faces):
        self.rules = rules.combat
        self.scene = self.rules.settle(scene or duel(), ListedDice(faces)).scene

    def play(self, actor, move, *faces, **inputs):
        dice = ListedDice(faces)
        result = self.rules.play(self.scene, Command(actor, move, inputs), dice)
        assert not dice.left
        self.scene, self.events = result.scene, result.events

    def offer(self, key, actor="ada", viewer=ALL_SEEING):
        return next(e for e in self.rules.offers(self.scene, actor, viewer) if e.key == key)

    def health(self, uid):
        return self.rules.health(self.scene, uid)

    @property
    def awaited(self):
        return self.rules.awaited(self.scene)


@pytest.mark.parametrize(
    ("check", "edge", "modifier", "expression"),
    [
        ({"dice": "2d6 + Skill", "hit": "8"}, 0, -1, "2d6+2-1 vs 8"),
        ({"dice": "2d6 + Skill", "hit": "8"}, 1, 0, "3d6kh2+2 vs 8"),
        ({"dice": "2d6", "hit": "8", "advantage": "die"}, -1, 0, "1d6 vs 8"),
        ({"dice": "1d8", "hit": "5", "advantage": "die"}, -1, 0, "2d8kl1 vs 5"),
        ({"dice": "1d6!", "hit": "5"}, -1, 0, "1d6!-2 vs 5"),
        ({"kind": "under", "dice": "1d20", "hit": "9", "advantage": "die"}, 1, 0, "2d20kl1 <= 9"),
        ({"dice": "2d6", "hit": "8", "advantage": "two"}, -1, 0, "2d6-2 vs 8"),
        (
            {"dice": "1d20 + Skill", "hit": "25", "critical": "20", "natural": True},
            0,
            1,
            "1d20+2+1 vs 25 critical 23",
        ),
        ({"kind": "under", "dice": "1d100", "hit": "20 * Skill"}, 1, 5, "2d100kl1 <= 45"),
        ({"kind": "count", "dice": "(Skill)d10", "face": "8"}, 1, 2, "5d10>=8 vs 1"),
        ({"kind": "count", "dice": "(Skill)d10"}, 0, -3, "0 vs 1"),
        (
            {"kind": "highest", "dice": "(Skill)d6", "hit": "6", "partial": "4"},
            0,
            -2,
            "2d6kl1 vs 6 partial 4",
        ),
        (
            {"kind": "opposed", "dice": "1d6 + Skill", "against": "1d6 + target.Skill"},
            0,
            0,
            "1d6+2-(1d6+2) vs 1",
        ),
    ],
)
def test_a_check_takes_advantage_and_modifiers_in_its_own_way(check, edge, modifier, expression):
    rules = game([SKILL], checks=[{"name": "Test"} | check])
    (found,) = rules.sheet_checks(Sheet(), from_the_gm(edge, modifier))
    assert found.expression == expression
    assert parse(expression).check.odds()


def test_each_band_has_its_chance_on_the_button_and_its_own_effect():
    check = {"name": "Test", "dice": "2d6", "partial": "7", "hit": "10", "critical": "12"}
    effects = [
        {"amount": "2"},
        {"when": "hit", "amount": "1 + margin"},
        {"when": "critical", "amount": "1d4"},
        {"when": "miss", "to": "self", "amount": "4"},
    ]
    rules = game(checks=[check], moves=[STRIKE | {"effects": effects}], fights={"armour": "1"})
    odds = Fight(rules).offer("do_strike").odds
    assert (odds.chance, *odds.bands) == pytest.approx((21 / 36, 15 / 36, 5 / 36, 1 / 36))
    # Armour is taken off once, and none off what they do to themselves.
    for faces, left in {
        (1, 2): (6, 10),
        (3, 4): (10, 9),
        (5, 6): (10, 7),
        (6, 6, 3): (10, 3),
    }.items():
        (fight := Fight(rules)).play("ada", "do_strike", *faces, target="foe")
        assert (fight.health("ada"), fight.health("foe")) == left


def test_a_player_learns_neither_an_enemys_defence_nor_its_armour():
    fields = [{"name": "Defence", "start": 10}, {"name": "Armour"}]
    check = {"name": "Test", "dice": "1d20", "hit": "target.Defence"}
    move = STRIKE | {"effects": [{"amount": "1d6 + margin"}]}
    rules = game(fields, {"armour": "Armour"}, checks=[check], moves=[move])
    fight = Fight(rules, duel(theirs=Sheet({"defence": 17, "armour": 4})))
    viewer = player_of(fight.scene)
    odds = fight.offer("do_strike", viewer=viewer).odds
    assert (odds.chance, odds.partial) == (pytest.approx(0.55), True)
    assert fight.offer("do_strike").odds.chance == pytest.approx(0.2)
    fight.play("ada", "do_strike", 19, 6, target="foe")
    assert fight.health("foe") == 10 - (6 + 2 - 4)
    said = plain(shown_event(fight.events[0], viewer))
    assert said == "Ada uses Strike on Foe: full hit · 🎲 19 ✓"
    assert "needed 17+" in plain(shown_event(fight.events[0], ALL_SEEING))


@pytest.mark.parametrize(
    ("order", "faces", "turns"),
    [
        ("each", (2, 5, 5), [["bo"], ["foe"], ["ada"]]),
        ("side", (2, 5), [["foe"], ["ada", "bo"], ["bo"]]),
        ("free", (), [["ada", "foe", "bo"], ["foe", "bo"], ["bo"]]),
    ],
)
def test_turns_go_by_combatant_by_side_or_freely(order, faces, turns):
    scene = duel()
    scene = scene.with_person(replace(scene.people["ada"], id="bo"))
    fight = Fight(game(fights={"order": order, "initiative": "1d6"}), scene, *faces)
    for awaited in turns:
        assert (fight.scene.fight.round, fight.awaited) == (1, awaited)
        fight.play(awaited[0], "pass")
    assert (fight.scene.fight.round, fight.awaited) == (2, turns[0])


def test_a_condition_of_one_round_lasts_until_that_turn_comes_again():
    stun = {"name": "Stun", "effects": [{"does": "impose", "condition": "stunned"}]}
    fight = Fight(game(conditions=[{"name": "Stunned", "stops": True, "harm": "2"}], moves=[stun]))
    fight.play("ada", "pass")
    fight.play("foe", "do_stun", target="ada")
    assert (fight.scene.fight.round, fight.awaited, fight.health("ada")) == (2, ["foe"], 8)
    assert not fight.scene.people["ada"].conditions


def test_a_condition_is_neither_counted_nor_ended_by_another_fight_of_the_same_game():
    stun = {"name": "Stun", "effects": [{"does": "impose", "condition": "stunned"}]}
    rules = game(conditions=[{"name": "Stunned", "stops": True, "rounds": 2}], moves=[stun])
    first = Fight(rules, replace(duel(), setting=Setting(fight="first")))
    first.play("ada", "pass")
    first.play("foe", "do_stun", target="ada")
    stunned = first.scene.people["ada"]

    second = Fight(rules, replace(duel().with_person(stunned), setting=Setting(fight="second")))
    # She can only pass, and is asked to, since this fight's rounds will never free her.
    for actor in ("ada", "foe") * 4:
        second.play(actor, "pass")
    ended = second.rules.finish(second.scene, ListedDice(())).scene
    assert ended.people["ada"].conditions == stunned.conditions != {}
    assert second.rules.rounds_left(second.scene, "ada") == {}
    assert first.rules.rounds_left(first.scene, "ada") == {"is stunned": 1}


def test_a_move_needs_its_range_its_actions_and_what_it_spends():
    fields = [{"name": "Shots", "on": "items", "kind": "gauge", "start": 1}]
    shoot = {
        "name": "Shoot",
        "reach": "1",
        "actions": 2,
        "spends": "shots",
        "effects": [{"amount": "1"}],
    }
    fights = {"actions": "2", "bands": ["Near", "Far"], "start": 2}
    rules = game(fields, fights, moves=[shoot], items=[{"name": "Gun", "starting": True}])
    fight = Fight(rules, duel(rules.new_sheet({}, None)))

    def barred(actor="ada"):
        return words.plain(fight.offer("do_shoot", actor).barred)

    assert barred() == "Nobody is within its reach"
    assert fight.rules.default_move(fight.scene, "ada").move == "close"
    fight.play("ada", "close")
    assert barred() == "It takes 2 actions"
    fight.play("ada", "pass")
    assert barred("foe") == "They lack what it needs"
    fight.play("foe", "pass")
    fight.play("ada", "do_shoot", item="1", target="foe")
    fight.play("foe", "pass")
    assert (barred(), fight.health("foe")) == ("It takes 1 of Shots", 9)
    assert fight.rules.deadlocked(fight.scene)


def test_the_default_move_is_the_one_with_the_best_expected_effect():
    checks = [{"name": "Hard", "dice": "1d4", "hit": "4"}]
    wild = {"name": "Wild", "check": "hard", "effects": [{"amount": "6"}]}
    sure = {"name": "Sure", "effects": [{"amount": "2"}]}
    rules = game([{"name": "Armour"}], {"armour": "Armour"}, checks=checks, moves=[wild, sure])
    for armour, best in {0: "do_sure", 1: "do_wild", 6: "pass"}.items():
        fight = Fight(rules, duel(theirs=Sheet({"armour": armour})))
        assert fight.rules.default_move(fight.scene, "ada").move == best


def test_a_formula_that_fails_on_one_sheet_is_named_there_and_stops_nothing():
    fields = [SKILL, {"name": "Share", "kind": "formula", "formula": "12 / Skill"}]
    check = {"name": "Test", "dice": "(Skill)d6 + Share", "hit": "8"}
    rules = game(fields, checks=[check], moves=[STRIKE])
    for skill, said in {0: "divides by zero", 500: "too large"}.items():
        fight = Fight(rules, duel(Sheet({"skill": skill})))
        assert said in words.plain(fight.offer("do_strike").barred)
        assert not rules.sheet_checks(fight.scene.people["ada"].sheet)
        assert fight.rules.default_move(fight.scene, "ada").move == "pass"
    card = rules.sheet_card(duel(Sheet({"skill": 0})).people["ada"])
    assert words.plain(card.notes) == "Share: This divides by zero."


def test_the_companion_reads_a_characters_starships_attributes():
    rules = ruleset_of(starters()["boots-on-deck"])
    sheet = rules.section({"starships-d20": {"presence": 16, "intuition": 14}})
    fight = Fight(rules, duel(sheet), 20, 1)
    assert fight.health("ada") == 4 + 16 // 2
    assert fight.offer("do_shoot").odds.chance == pytest.approx(15 / 20)
