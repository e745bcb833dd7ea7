"""What a GM may change: a weapon's figures, a trait's effects, costs and the list of tests."""

import random

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.scene import ENEMY, Person
from rules.core.text import Refusal
from rules.dice import SeededDice
from rules.games.tiny_d6.mechanics import health
from rules.games.tiny_d6.state.things import GROUPS, Item
from rules.games.tiny_d6.state.vocabulary import REACHES
from tests.rules.tiny_d6.game import ADJACENT, COMBAT, FAR, HIT, NEAR, RULESET, Game, foe, person

ONE, TWO, THREE = (pytest.approx(each) for each in (1 / 3, 5 / 9, 19 / 27))
LONG_GUN = Item(
    name="Long gun", kind="heavy-gun", damage=3, adjacent="no", near="no", far="advantage"
)
RULES = "house-rules"


def chances(weapon):
    games = (Game(person("ada", weapon), foe()).fight(band) for band in (ADJACENT, NEAR, FAR))
    return [each.chance("ada", "attack", target="foe", weapon="1") for each in games]


def checks(game):
    found = RULESET.checks_in(game.scene.setting.world, game.sheet("ada"))
    return {words.plain(each.label): each.expression for each in found}


def test_a_weapon_states_its_ranges_and_leaves_the_rest_to_its_group():
    assert chances(LONG_GUN) == [None, None, THREE]
    assert chances(Item(name="Whip", kind="light-melee", near="yes")) == [TWO, TWO, None]
    assert chances(Item(name="Sawn-off", kind="light-gun", far="no")) == [ONE, TWO, None]


def test_it_deals_its_own_damage_and_a_brute_adds_to_it():
    maul = Item(name="Maul", kind="heavy-melee", damage=4)
    game = Game(person("ada", maul, "heavy-hands"), foe(hp=6)).fight(ADJACENT)
    assert game.attack("ada", "foe", *HIT).sheet("foe").hp == 1
    assert "5 damage" in game.told()


def test_the_gm_changes_one_carried_weapon():
    game = Game(person("ada", "pistol"), person("bo", "pistol"), foe())
    game.do("ada", "change-1", damage=3, far="yes")
    assert "Damage: 0 → 3 · Far target: as its group → in reach" in game.told()
    game.fight(FAR)
    assert [game.chance(e, "attack", target="foe", weapon="1") for e in ("ada", "bo")] == [TWO, ONE]
    assert game.attack("ada", "foe", *HIT).sheet("foe").hp == 3


def test_by_default_they_back_off_to_their_range_unless_that_takes_the_whole_turn():
    def move(band):
        command = COMBAT.default_move(Game(person("ada", LONG_GUN), foe()).fight(band).scene, "ada")
        return command.inputs.get("go") or command.inputs["weapon"]

    assert [move(each) for each in (ADJACENT, NEAR, FAR)] == ["bare", "away", "1"]


@pytest.mark.parametrize("seed", range(3))
def test_fights_end_whatever_the_ranges(seed):
    rng, dice = random.Random(seed), SeededDice(seed)

    def armed():
        ranges = {band: rng.choice([*REACHES, "no", "no"]) for band in ("adjacent", "near", "far")}
        weapon = Item(name="Odd", kind=rng.choice(GROUPS), damage=rng.randrange(4), **ranges)
        armour = ["siege-suit"] * (rng.random() < 0.5)
        return replace(weapon, hurts_titans=True), *armour

    for _fight in range(15):
        foes = [
            foe(f"foe{n}", *armed(), titan=rng.random() < 0.2) for n in range(rng.randint(1, 2))
        ]
        scene = Game(person("ada", *armed()), *foes).fight(rng.randrange(3)).scene
        while not (COMBAT.progress(scene).result or COMBAT.deadlocked(scene)):
            assert scene.fight.round < 150
            move = COMBAT.default_move(scene, COMBAT.awaited(scene)[0])
            scene = COMBAT.play(scene, move, dice).scene


def test_every_edge_and_effect_of_a_trait_counts():
    ogre = {"edge": "advantage", "on": "strength", "edge2": "disadvantage", "on2": "stealth"}
    ogre |= {"edge3": "advantage", "on3": "knowledge"}
    ogre |= {"effect": "more-hp", "effect2": "more-hp", "effect3": "brute"}
    game = Game(person("ada"), foe()).do("library", "new-traits", name="Ogre", **ogre)
    game.do("ada", "give-trait", trait="own-1").face("hack", name="Lock")
    dice = checks(game)
    assert (dice["Strength"], dice["Stealth"], dice["Agility"]) == ("tiny 3", "tiny 1", "tiny 2")
    assert game.buttons("table")["try-1-ada"].odds.chance == THREE
    assert health.max_hp(game.sheet("ada")) == 8
    assert game.fight(ADJACENT).attack("ada", "foe", *HIT, weapon="bare").sheet("foe").hp == 4


def test_a_later_edge_counts_on_ammunition():
    game = Game(person("ada", Item(name="Gun", kind="light-gun")), foe())
    game.do("ada", "wound", name="Hoarder", edge2="advantage", on2="ammunition")
    assert not game.fight().attack("ada", "foe", *HIT).finish(1, 2, 5).gear("ada").ammunition


def test_an_enemy_has_the_same():
    sniper = {"hp": 2, "group": "light-gun", "damage": 4, "far": "yes", "effect2": "more-hp"}
    world = Game().do("library", "new-enemies", name="Sniper", **sniper).scene.setting.world
    enemy = Person("foe", "foe", RULESET.on_foot.foes(world)[-1].sheet, ENEMY)
    game = Game(person("ada"), enemy).fight(FAR, first=ENEMY).attack("foe", "ada", *HIT)
    assert (game.sheet("ada").hp, game.sheet("foe").hp) == (2, 3)


def test_experience_costs_what_the_house_rules_say():
    game = Game(person("ada", xp=19), xp_hit_point=10, xp_trait=2, xp_training=5)
    assert words.plain(game.buttons("ada")["buy-hp"].label) == "+1 hit point: 10 XP"
    assert game.do("ada", "buy-hp").sheet("ada").xp == 9
    assert game.barred("ada", "buy-hp") == "Not enough experience"
    assert game.do("ada", "buy-trait", trait="lookout").sheet("ada").xp == 7
    assert game.do("ada", "buy-weapon", skill="pistol").sheet("ada").xp == 2


def press(game, stem, test, **values):
    found = (e for e in game.buttons(RULES).values() if e.key.startswith(stem))
    key = next(each.key for each in found if words.plain(each.detail) == test)
    return game.do(RULES, key, **values)


def cook():
    game = Game(person("ada"), foe()).do(RULES, "new-test", name="Cooking")
    game.do("library", "new-traits", name="Chef", edge="advantage", on="“Cooking”")
    return game.do("ada", "give-trait", trait="own-1")


def test_all_that_names_a_test_follows_its_new_name():
    game = cook().face("obstacle", name="Banquet", on="“Cooking”")
    game.do("ada", "focus", activity="“Cooking”")
    press(game, "rename", "Cooking", name="Cuisine")
    assert game.told() == "The GM renames a test: Cooking → Cuisine"
    assert (checks(game)["Cuisine"], "Cooking" in checks(game)) == ("tiny 3", False)
    assert game.buttons("table")["try-1-ada"].odds.chance == pytest.approx(7 / 8)
    game.fight().play("ada", "test", 1, 2, 5, activity="“Cooking”")
    assert "succeeds at a test: Cuisine" in game.told()


def test_a_removed_test_is_not_offered_and_what_names_it_still_works():
    game = cook().face("obstacle", name="Banquet", on="“Cooking”")
    press(game, "unlist", "Cooking")
    assert "Cooking" not in checks(game)
    assert game.buttons("table")["try-1-ada"].odds.chance == THREE
    with pytest.raises(Refusal):
        game.do("table", "obstacle", name="Lunch", on="“Cooking”")
    game.do("library", "edit-1", text="Still", on="“Cooking”")
    assert checks(game.do(RULES, "new-test", name=" cooking "))["Cooking"] == "tiny 3"


def test_the_rules_still_roll_a_house_test_that_is_off_the_list():
    game = press(Game(person("ada", "duct-crawler"), foe()), "unlist", "Stealth").fight(FAR)
    assert {"activity": "stealth"} not in game.inputs("ada", "test")
    assert game.chance("ada", "hide") == THREE


def test_with_only_the_save_left_there_is_nothing_to_focus_on():
    game = Game(person("ada"))
    for key in [key for key in game.buttons(RULES) if key.startswith("unlist")]:
        game.do(RULES, key)
    assert list(checks(game)) == ["Saving throw", "Other test"]
    assert "focus" not in game.buttons("ada")


@pytest.mark.parametrize(
    "name", ["cooking", "STRENGTH", "Fuerza", "Shooting", "Other test", "?!", "x" * 31]
)
def test_a_name_that_is_taken_or_unfit_is_refused(name):
    game = cook()
    for key in ("new-test", "rename-test-agility"):
        with pytest.raises(Refusal) as caught:
            game.do(RULES, key, name=name)
        assert caught.value.field == "name"


def test_an_empty_name_gives_a_test_its_first_one_back():
    game = Game(person("ada")).do(RULES, "rename-test-piloting", name="Sailing")
    assert "Piloting" not in checks(game)
    assert game.do(RULES, "rename-test-piloting", name="").scene.setting.world.tests == {}
