"""The worked examples, with their own dice and figures."""

import pytest

from rules.core.scene import ENEMY
from rules.games.tiny_d6.mechanics.rolls import Edge, Test
from tests.rules.tiny_d6.game import ADJACENT, HIT, Game, foe, machine, person


def with_edges(*kinds, focus=False):
    return Test(tuple(Edge(each, "") for each in kinds), focus)


@pytest.mark.parametrize(
    ("edges", "plain", "focused"),
    [(["disadvantage"], 1 / 3, 1 / 2), ([], 5 / 9, 3 / 4), (["advantage"], 19 / 27, 7 / 8)],
)
def test_the_chance_with_one_two_and_three_dice(edges, plain, focused):
    assert with_edges(*edges).odds().chance == pytest.approx(plain)
    assert with_edges(*edges, focus=True).odds().chance == pytest.approx(focused)


@pytest.mark.parametrize(
    ("edges", "dice"),
    [
        ("advantage disadvantage", 1),
        ("advantage advantage advantage disadvantage", 1),
        ("advantage+ disadvantage", 3),
        ("advantage advantage+ disadvantage", 3),
        ("advantage+ disadvantage+", 1),
    ],
)
def test_precedence(edges, dice):
    assert with_edges(*edges.split()).pool.count == dice


def test_a_mastered_light_gun_at_an_adjacent_target_fumbles_on_one_die():
    game = Game(person("ada", "pistol", mastered=("pistol",)), foe()).fight(ADJACENT)
    game.attack("ada", "foe", 1)
    assert "ada misses foe" in game.told()
    assert game.chance("ada", "attack", target="foe", weapon="1") is None
    game.play("ada", "reload").next_turn()
    assert game.chance("ada", "attack", target="foe", weapon="1") == pytest.approx(1 / 3)


@pytest.mark.parametrize(("face", "taken"), [(5, 0), (4, 1)])
def test_two_damage_on_heavy_armour(face, taken):
    game = Game(person("ada", "rifle"), foe("foe", "siege-suit")).fight()
    assert game.attack("ada", "foe", *HIT, face).sheet("foe").hp == 6 - taken


def test_at_no_hit_points_two_turns_running():
    game = Game(person("ada", hp=0), foe()).fight()
    assert game.play("ada", "save", 2, 3).sheet("ada").hp == 0
    assert game.next_turn().play("ada", "save", 5).sheet("ada").hp == 1
    assert game.awaited == ["foe"]


def test_a_strong_firewall_with_medium_feedback():
    game = Game(person("ada")).face("hack", name="Vault", edge="disadvantage", feedback="2")
    assert game.do("table", "try-1-ada", 4).sheet("ada").hp == 4


def test_radiation_three_of_six_after_piloting():
    game = Game(person("ada", at=("mech", "helm")), machine("mech", "mecha"), foe())
    game.do("ada", "override", 1, radiation=3)
    sheet = game.fight().finish(2, 4, 1).sheet("ada")
    assert (sheet.radiation, len(sheet.mutations), sheet.doom) == (4, 2, 0)


def test_mechas_combine_and_are_beaten():
    game = Game(
        machine("one", "mecha", "docking-spine", full=(6, 5)),
        machine("two", "mecha", "docking-spine", full=(8, 3)),
        person("ada", at=("one", "helm")),
        person("bo", at=("two", "helm")),
        machine("beast", "kaiju", "rending-claws", side=ENEMY),
    ).fight(ADJACENT)
    union = game.play("bo", "combine", host="one").scene.fight.unions["one"]
    assert (union.structure, union.energy) == (18, 10)
    for _blow in range(9):
        if "beast" not in game.awaited:
            game.next_turn()
        game.attack("beast", "one", *HIT, weapon="m1")
    assert (game.figures("one"), game.figures("two"), game.scene.fight.unions) == (
        (1, 1),
        (1, 1),
        {},
    )


def test_eight_and_five_take_a_sub_form():
    game = Game(machine("mech", "mecha", "courier-mode", full=(8, 5)))
    assert game.do("mech", "sub-form").figures("mech") == (2, 1)
    assert game.do("mech", "sub-form").figures("mech") == (8, 5)


def test_a_rifle_does_nothing_to_a_mecha_whose_hit_puts_a_person_out():
    game = Game(person("ada", "rifle"), machine("mech", "mecha", "arm-cannon", side=ENEMY)).fight()
    assert game.attack("ada", "mech", *HIT).hull("mech").structure == 8
    game.next_turn().attack("mech", "ada", *HIT, weapon="m1")
    assert (game.sheet("ada").hp, game.scene.people["ada"].dead) == (0, False)
