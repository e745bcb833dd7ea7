"""Turns, weapons, actions, dying and the rolls after a fight."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.scene import ENEMY, PARTY
from rules.games.tiny_d6.cards import fight_card
from rules.games.tiny_d6.state.things import Item
from tests.rules.tiny_d6.game import (
    ADJACENT,
    FAR,
    HIT,
    ITEMS,
    MISS,
    NEAR,
    Game,
    foe,
    machine,
    person,
)

ONE, TWO, THREE = pytest.approx(1 / 3), pytest.approx(5 / 9), pytest.approx(19 / 27)


def duel(*having, band=NEAR, against=(), first=PARTY, **figures):
    return Game(person("ada", *having, **figures), foe("foe", *against)).fight(band, first)


def shot(game, actor="ada", target="foe", weapon="1"):
    return game.chance(actor, "attack", target=target, weapon=weapon)


def test_teams_roll_initiative_again_on_a_tie_and_act_in_any_order():
    game = Game(person("ada"), person("bo"), foe()).open(3, 3, 2, 5)
    assert game.awaited == ["foe"]
    assert game.why_not("ada", "move") == "Not until your side's turn"
    game.play("foe", "pass").play("bo", "evade").play("ada", "evade").play("bo", "pass")
    assert game.awaited == ["ada"]
    assert game.why_not("bo", "move") == "No actions left this turn"
    assert game.play("ada", "focus", target="foe").scene.fight.round == 2


def test_someone_alert_adds_one_to_initiative_and_lead_limbs_cost_an_action():
    game = Game(person("ada", "light-sleeper", "lead-limbs"), foe()).open(4, 4)
    assert game.play("ada", "evade").awaited == ["foe"]


@pytest.mark.parametrize(
    ("weapon", "chances", "damage"),
    [
        ("knife", [TWO, None, None], 1),
        ("breaching-axe", [TWO, ONE, None], 2),
        ("pistol", [ONE, TWO, ONE], 1),
        ("rifle", [ONE, TWO, TWO], 2),
    ],
)
def test_each_weapon_group_has_its_ranges_and_damage(weapon, chances, damage):
    assert [shot(duel(weapon, band=band)) for band in (ADJACENT, NEAR, FAR)] == chances
    game = duel(weapon, band=chances.index(5 / 9))
    # The second success adds nothing.
    assert game.attack("ada", "foe", 6, 5).sheet("foe").hp == 6 - damage


def test_proficiency_gives_one_two_or_three_dice():
    assert shot(duel("pistol", groups=())) == ONE
    assert shot(duel("pistol")) == TWO
    assert shot(duel("pistol", mastered=("pistol",))) == THREE


def test_a_heavy_weapon_bars_others_that_turn_but_not_itself():
    game = duel("rifle", "pistol").attack("ada", "foe", *MISS)
    assert (shot(game), shot(game, weapon="2")) == (TWO, None)
    assert shot(game.next_turn().next_turn(), weapon="2") == TWO
    game = duel("pistol", "rifle", "pistol").attack("ada", "foe", *MISS)
    assert (shot(game, weapon="2"), shot(game, weapon="3")) == (None, TWO)


def test_a_heavy_weapons_limit_outlasts_its_last_use():
    game = duel(replace(ITEMS["titan-lance"], uses=1), "pistol").attack("ada", "foe", *MISS)
    assert (game.gear("ada"), shot(game, weapon="2")) == (None, None)


def test_a_heavy_melee_weapon_leaves_no_hand_for_an_item():
    game = duel("breaching-axe", "stimulant", band=ADJACENT, hp=3).attack("ada", "foe", *MISS)
    assert game.why_not("ada", "use") == "Both hands are on a heavy weapon this turn"
    game.next_turn().next_turn().play("ada", "use", item="2", patient="ada")
    assert (game.sheet("ada").hp, game.gear("ada", "2")) == (4, None)


def test_an_item_used_first_bars_a_heavy_melee_weapon_and_no_other():
    game = duel("breaching-axe", "stimulant", "knife", band=ADJACENT, hp=3)
    game.play("ada", "use", item="2", patient="ada")
    assert (shot(game), shot(game, weapon="3")) == (None, TWO)
    assert shot(game.next_turn().next_turn()) == TWO


@pytest.mark.parametrize(
    ("armour", "faces", "taken"),
    [
        ("padded-suit", [5], 1),
        ("padded-suit", [4], 2),
        ("plated-suit", [6, 5], 1),
        ("plated-suit", [1, 4], 2),
    ],
)
def test_light_and_medium_armour_take_one_off_any_hit(armour, faces, taken):
    game = duel("rifle", against=[armour]).attack("ada", "foe", *HIT, *faces)
    assert game.sheet("foe").hp == 6 - taken


def test_armour_needs_its_trait_and_the_lighter_ones():
    assert shot(duel("pistol", "plated-suit", "medium-armour-training")) == ONE
    assert (
        shot(duel("pistol", "plated-suit", "medium-armour-training", "light-armour-training"))
        == TWO
    )
    assert duel("plated-suit", hp=0).chance("ada", "save") == TWO


def test_focus_lasts_until_the_next_roll_at_that_target():
    game = duel("pistol").play("ada", "focus", target="foe").next_turn().next_turn()
    assert game.attack("ada", "foe", 4, 1).sheet("foe").hp == 5
    assert shot(game) == TWO


def test_focus_is_lost_by_changing_target():
    game = Game(person("ada", "pistol"), foe(), foe("other")).fight()
    game.play("ada", "focus", target="foe").attack("ada", "other", 4, 4).next_turn()
    assert (game.sheet("other").hp, shot(game)) == (6, TWO)


def test_focus_helps_any_test_once():
    game = (
        Game(person("ada"), person("bo", hp=0), foe()).fight().play("ada", "focus", target="task")
    )
    assert game.chance("ada", "test", activity="agility") == pytest.approx(3 / 4)
    assert game.play("ada", "help", 4, 1, patient="bo").sheet("bo").hp == 1
    assert game.next_turn().next_turn().chance("ada", "test", activity="agility") == TWO


def test_evading_rolls_a_die_for_each_hit_until_the_next_turn():
    game = duel(against=["pistol"]).play("ada", "evade").next_turn()
    assert game.attack("foe", "ada", *HIT, 5).sheet("ada").hp == 6
    assert game.attack("foe", "ada", *HIT, 4).sheet("ada").hp == 5
    assert game.next_turn().attack("foe", "ada", *HIT).sheet("ada").hp == 4


def test_suppressing_fire_shoots_at_disadvantage_at_each_move_until_the_next_turn():
    game = duel("rifle", band=FAR).play("ada", "suppress", weapon="1", watching="move").next_turn()
    assert game.play("foe", "move", 5, other="ada", go="towards").sheet("foe").hp == 4
    game.play("foe", "move", 4, other="ada", go="away").next_turn()
    assert game.play("foe", "move", other="ada", go="towards").sheet("foe").hp == 4


@pytest.mark.parametrize("watching", ["move", "attack", "reload", "aid"])
def test_suppressing_fire_answers_only_the_kind_of_action_watched_for(watching):
    game = duel("rifle", band=FAR, against=("rifle",))
    game.play("ada", "suppress", weapon="1", watching=watching).next_turn()
    # The foe's two ones jam their gun. A heavy gun's answer is one die, and a 5 does 2 damage.
    game.play("foe", "attack", 1, 1, *[5] * (watching == "attack"), target="ada", weapon="1")
    assert game.sheet("foe").hp == 6 - 2 * (watching == "attack")
    game.play("foe", "reload", *[5] * (watching == "reload"))
    assert game.sheet("foe").hp == 6 - 2 * (watching in ("attack", "reload"))


def test_suppressing_fire_punishes_helping_the_dying():
    game = Game(person("ada"), person("bo", hp=2), foe("foe", "rifle")).fight(FAR, ENEMY)
    game.play("foe", "attack", 5, 5, target="bo", weapon="1")
    game.play("foe", "suppress", weapon="1", watching="aid")
    game.play("ada", "help", 5, 5, 5, patient="bo")
    assert (game.sheet("ada").hp, game.sheet("bo").hp) == (6 - 2, 1)


@pytest.mark.parametrize(("stretch", "moves"), [(1, 2), (3, 4)])
def test_far_is_a_move_from_near_unless_the_gm_sets_more(stretch, moves):
    game = Game(person("ada"), foe()).fight(FAR, stretch=stretch)
    assert game.gap("ada", "foe") == moves
    assert game.play("ada", "move", other="foe", go="towards").gap("ada", "foe") == moves - 1


def test_someone_far_from_every_enemy_can_leave():
    assert "leave" not in duel().moves("ada")
    assert duel(band=FAR).play("ada", "leave").outcome == "escaped"


def test_falling_gives_a_grave_wound_and_two_failed_saves_kill():
    game = duel(against=["rifle"], first=ENEMY, hp=2).attack("foe", "ada", *HIT).next_turn()
    assert [each.effect for each in game.sheet("ada").wounds.values()] == ["less-hp"]
    assert list(game.moves("ada")) == ["save"]
    game.play("ada", "save", *MISS).next_turn().play("ada", "save", 4)
    assert (game.scene.people["ada"].dead, game.outcome) == (True, "lost")


def test_a_hit_on_the_dying_is_a_finishing_blow_and_the_button_says_so():
    game = duel(against=["pistol"], first=ENEMY, hp=0)
    assert "finishing blow" in words.plain(game.moves("foe")["attack"].choices[0].detail)
    assert game.attack("foe", "ada", *HIT).scene.people["ada"].dead


@pytest.mark.parametrize("armour", ["padded-suit", "plated-suit", "siege-suit"])
def test_no_armour_stops_a_finishing_blow(armour):
    game = duel(armour, against=["pistol"], first=ENEMY, hp=0)
    assert game.attack("foe", "ada", *HIT).scene.people["ada"].dead
    game = Game(person("ada", armour, hp=0)).face("obstacle", name="Fire", harm=1)
    assert game.do("table", "strike-1", *MISS, 6, who="ada").scene.people["ada"].dead


def test_someone_who_falls_while_evading_evades_no_more():
    game = duel(against=["pistol"], hp=1).play("ada", "evade").next_turn()
    assert game.attack("foe", "ada", *HIT, 2).attack("foe", "ada", *HIT).scene.people["ada"].dead


def test_help_needs_an_adjacent_ally():
    game = Game(person("ada"), person("bo", hp=0), foe()).fight()
    assert game.play("ada", "help", *MISS, patient="bo").sheet("bo").hp == 0
    assert "help" not in game.play("ada", "move", other="foe", go="away").moves("ada")


def test_enemies_and_background_characters_get_no_save_but_extras_and_the_cast_do():
    assert (
        Game(person("ada", "pistol"), foe(hp=1)).fight().attack("ada", "foe", *HIT).outcome == "won"
    )
    everyone = [person(rank, rank=rank, hp=0) for rank in ("background", "extra", "cast")]
    assert Game(*everyone, foe()).fight().awaited == ["extra", "cast"]


def test_a_special_weapon_bridges_the_scales_and_a_titans_blow_can_be_evaded():
    game = Game(person("ada", "titan-lance"), machine("mech", "mecha", "arm-cannon", side=ENEMY))
    assert game.fight().attack("ada", "mech", *HIT).hull("mech").structure == 6
    game.play("ada", "evade").attack("mech", "ada", *HIT, 6, weapon="m1")
    assert game.sheet("ada").hp == 6


def test_a_pairing_that_cannot_do_harm_says_so():
    game = Game(person("ada", "rifle"), foe(titan=True)).fight()
    assert "too small" in words.plain(game.moves("ada")["attack"].choices[0].detail)


def test_only_what_was_used_rolls_for_ammunition_and_wear_afterwards():
    def fought():
        return duel("pistol", "rifle", "knife").attack("ada", "foe", *MISS)

    held = fought().finish(*HIT, 2).gear("ada")
    assert (held.ammunition, held.wear) == ("", 4)
    game = fought().finish(*MISS, 1)
    assert (game.gear("ada").ammunition, game.gear("ada").wear) == ("out", 3)
    assert shot(game.fight()) is None


def test_armour_that_took_a_hit_rolls_for_wear_and_the_last_point_destroys_it():
    rag = Item(name="Rag", kind="light-armour", wear=1)
    game = duel(rag, against=["pistol"], first=ENEMY).attack("foe", "ada", *HIT, 5)
    assert game.finish(1).sheet("ada").gear == {}


def test_a_heavy_gun_rolls_again_for_ammunition_once_in_a_game_session():
    def fight(game, *faces):
        return game.fight().attack("ada", "foe", *MISS).finish(*faces, 6).gear("ada").ammunition

    game = Game(person("ada", "rifle"), foe())
    assert fight(game, *MISS, *HIT) == ""
    assert fight(game.begin("scene"), *MISS) == "out"
    assert fight(game.do("table", "restock").begin("session"), *MISS, *HIT) == ""


def test_shared_ammunition_is_a_disadvantage_for_both_until_they_restock():
    game = Game(person("ada", "pistol", "ammunition-box"), person("bo", "pistol"), foe())
    game.do("bo", "change-1", ammunition="out").do("ada", "share-1", other="bo").fight()
    game.attack("ada", "foe", *MISS).attack("bo", "foe", *MISS).finish(5, 6, 4, 6)
    assert [game.gear(each).ammunition for each in ("ada", "bo")] == ["scarce", "out"]
    assert game.do("ada", "use-2", patient="bo").gear("bo").ammunition == ""


def test_spare_magazines_give_advantage_on_the_ammunition_roll():
    game = duel("pistol", "spare-magazines").attack("ada", "foe", *MISS)
    assert game.finish(2, 3, 5, 6).gear("ada").ammunition == ""


def test_an_enemys_traits_stay_out_of_the_working_that_players_read():
    game = duel(against=["breaching-axe", "pit-fighter"], first=ENEMY).attack("foe", "ada", 2)
    assert "Pit fighter" in game.told()
    assert "Pit fighter" not in game.told(game.player)
    assert "the target is near" in game.told(game.player)


def test_a_card_shows_the_distance_to_the_nearest_opponent_that_can_be_seen():
    game = Game(person("ana"), person("ben"), foe()).fight(FAR)
    game.play("ben", "move", other="foe", go="towards")

    def shown(uid):
        card = fight_card(game.scene, uid, game.player)
        return [words.plain(each.text) for each in card.badges][-1:]

    far, near = ["Nearest foe: far"], ["Nearest foe: near"]
    assert [shown(each) for each in ("ana", "ben", "foe")] == [far, near, near]
    game.scene = game.scene.with_person(replace(game.scene.people["foe"], hidden=True))
    assert shown("ana") == []


def test_a_remedy_used_in_a_fight_rolls_for_wear_once_and_afterwards():
    game = Game(person("ada", Item(name="Wand", effect="heals", wear=3), hp=1), foe()).fight()
    for _action in range(2):
        game.play("ada", "use", item="1", patient="ada")
    assert game.finish(1).gear("ada").wear == 2


def test_a_medical_kit_that_wears_rolls_for_it_after_a_treatment():
    game = Game(person("ada", Item(name="Scanner", effect="medkit", wear=3), hp=1))
    assert game.do("ada", "treat-ada", 1).gear("ada").wear == 2
