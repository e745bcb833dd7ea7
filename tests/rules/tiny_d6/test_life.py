"""The sheet between fights: health, growth, gear, obstacles and the library."""

from collections import Counter

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.text import Refusal
from rules.games.tiny_d6.mechanics import gear, health, library
from rules.games.tiny_d6.ruleset import RULESET
from rules.games.tiny_d6.state import World
from rules.games.tiny_d6.state.things import Item
from tests.rules.tiny_d6.game import HIT, ITEMS, MISS, TRAITS, Game, foe, person


def ada(*having, healing="table", **figures):
    return Game(person("ada", *having, **figures), healing=healing)


def test_there_is_house_content_enough_for_a_campaign():
    world = World()
    sizes = [
        len(each(world))
        for each in (library.traits, library.items, library.mutations, library.enemies)
    ]
    assert sizes == [24, 21, 12, 12]
    assert all(each.edge or each.effect for each in TRAITS.values())
    assert Counter(each.kind for each in library.chassis(world).values()) == {
        "ship": 5,
        "vehicle": 4,
        "mecha": 3,
        "kaiju": 3,
    }
    fits = Counter(each.fits for each in library.systems(world).values())
    assert fits["ship"] >= 12
    assert fits["mecha"] + fits["kaiju"] >= 16
    points = sorted(each.sheet.hp for each in RULESET.on_foot.foes(world))
    assert (points[0], points[-1], len(RULESET.catalogue)) == (1, 15, 15)
    for design in RULESET.catalogue:
        assert design.price
        assert not list(RULESET.design_warnings(RULESET.blueprint(design)))


def test_the_guided_form_makes_a_character_who_is_ready_to_play():
    picks = {"hp": 4, "first_trait": "thick-hide", "second_trait": "light-armour-training"}
    sheet = RULESET.new_sheet(picks | {"weapon": "rifle", "first_item": "padded-suit"}, World())
    assert (sheet.hp, sheet.groups, sheet.mastered) == (5, ("heavy-gun", "light-melee"), ("rifle",))
    assert sheet.gear["2"].worn
    with pytest.raises(Refusal, match="three different traits"):
        RULESET.new_sheet({"first_trait": "hotshot"}, World())


def test_making_a_sheet_late_keeps_what_the_gm_gave():
    late = person("ada", "archivist", "knife")
    game = Game(replace(late, sheet=replace(late.sheet, made=False))).do("ada", "make")
    assert TRAITS["archivist"] in game.sheet("ada").traits.values()
    assert game.gear("ada").item.id == "knife"


def test_a_check_has_the_right_dice_and_says_why():
    checks = {
        each.key: each
        for each in RULESET.sheet_checks(person("ada", "lookout", "glowing-veins").sheet)
    }
    assert [checks[key].expression for key in ("noticing", "stealth", "test")] == [
        "tiny 3",
        "tiny 1",
        "tiny 2",
    ]
    assert words.plain(checks["noticing"].why) == "advantage: Lookout"


def test_by_the_table_rule_a_granted_rest_heals_one_point_or_allows_one_cure():
    game = ada(hp=4).do("ada", "wound", name="Limp", edge="disadvantage", on="agility")
    assert game.barred("ada", "rest") == "The GM has not granted a rest"
    assert game.do("table", "grant-rest").barred("ada", "cure-1") == "Only at full hit points"
    assert game.do("ada", "rest").sheet("ada").hp == 5
    game.do("table", "grant-rest").do("ada", "rest").do("table", "grant-rest").do(
        "ada", "cure-1", *MISS
    )
    assert game.barred("ada", "cure-1") == "The GM has not granted a rest"
    assert game.do("table", "grant-rest").do("ada", "cure-1", *HIT).sheet("ada").wounds == {}


@pytest.mark.parametrize(
    ("length", "comfort", "hp"), [("short", 0, 2), ("short", 2, 4), ("long", 0, 6)]
)
def test_by_the_general_rule_a_long_rest_heals_everything(length, comfort, hp):
    game = ada(hp=1, healing="general").do("table", "grant-rest", length=length, comfort=comfort)
    assert game.do("ada", "rest").sheet("ada").hp == hp


def test_treatment_takes_supplies_and_gives_a_point_an_hour_or_a_test_to_cure():
    game = Game(person("ada", "medical-kit"), person("bo", hp=2, radiation=1))
    assert game.barred("bo", "treat-bo") == "Treatment takes a medical kit or a medical bay."
    assert game.do("ada", "treat-bo").sheet("bo").hp == 3
    assert game.barred("ada", "treat-bo-radiation") == "Already treated this hour"
    assert game.wait(1).do("ada", "treat-bo-radiation", *HIT).sheet("bo").radiation == 0
    assert game.gear("ada").uses == 2


def test_someone_with_no_supplies_is_told_so_once_and_can_still_help_the_dying():
    def rows(hp):
        game = Game(person("ada"), person("bo", hp=hp), person("cy", hp=1))
        return [
            words.plain(row.label)
            for row in RULESET.sections(game.scene, "ada", game.player)[1].rows
        ]

    assert (rows(1), rows(0)) == ([], ["bo"])


def test_a_day_of_radiation_calls_for_everyones_save():
    game = Game(person("ada"), person("bo"), person("cy"))
    game.do("table", "radiation", *HIT, *MISS, for_cy=False)
    assert [game.sheet(each).radiation for each in ("ada", "bo", "cy")] == [0, 1, 0]


def doomed():
    game = ada("chelation-dose", hp=4, base_hp=4).do("ada", "override", 1, radiation=3)
    return game.do("ada", "expose", *MISS, 1, 2)


def test_radiation_at_maximum_hit_points_kills_in_a_d6_of_days():
    game = doomed().wait(47)
    assert not game.scene.people["ada"].dead
    assert game.wait(1).scene.people["ada"].dead


def test_a_cure_removes_a_point_and_its_mutation_and_only_a_full_one_stops_the_countdown():
    game = doomed().do("table", "grant-rest").do("ada", "cure-radiation", *HIT)
    sheet = game.sheet("ada")
    assert (sheet.radiation, len(sheet.mutations), sheet.doom) == (3, 1, 48)
    assert game.do("ada", "override", radiation=1).do("ada", "use-1").sheet("ada").doom == 0


def test_experience_has_three_purchases():
    game = ada(groups=()).do("table", "award", points=28).do("ada", "buy-hp")
    game.do("ada", "buy-trait", trait="lookout").do("ada", "buy-weapon", skill="light-gun")
    sheet = game.do("ada", "buy-weapon", skill="pistol").sheet("ada")
    assert (sheet.xp, health.max_hp(sheet), sheet.groups, sheet.mastered) == (
        0,
        7,
        ("light-gun",),
        ("pistol",),
    )
    assert list(sheet.traits.values()) == [TRAITS["lookout"]]
    assert game.barred("ada", "buy-hp") == "Not enough experience"


def test_money_is_handed_out_and_paid_but_never_overdrawn():
    game = Game(person("ada"), person("bo")).do("table", "money", amount=10)
    game.do("ada", "pay", amount=4, other="bo")
    assert [game.sheet(each).money for each in ("ada", "bo")] == [6, 14]
    with pytest.raises(Refusal, match="cannot go below"):
        game.do("ada", "pay", amount=7)


def test_carrying_room_is_five_and_whatever_containers_hold():
    game = Game(person("ada", "rifle", "satchel"), person("bo", "rifle", "siege-suit"))
    assert [gear.room(game.sheet(each)) for each in ("ada", "bo")] == [10, 5]
    rifle, satchel = (each.figures for each in RULESET.kit.carried(game.sheet("ada")).values())
    assert RULESET.kit.taking(game.sheet("bo"), rifle, 1, must_fit=True) is None
    with_a_bag = RULESET.kit.taking(game.sheet("bo"), satchel, 1, must_fit=True)
    assert gear.load(RULESET.kit.taking(with_a_bag, rifle, 1, must_fit=True)) == 6


def test_hit_points_follow_the_maximum_however_an_item_arrives():
    curse = Item(name="Idol", effect="less-hp")
    game = Game(person("ada", curse, hp=5), person("bo"))
    assert RULESET.careers.bequeath(game.sheet("ada"), game.sheet("bo"))[1].hp == 5
    idol = RULESET.kit.carried(game.sheet("ada"))["1"].figures
    assert RULESET.kit.taking(game.sheet("bo"), idol, 1, must_fit=True).hp == 5


def test_a_remedy_is_not_wasted():
    assert ada("stimulant").barred("ada", "use-1") == "Nobody needs it"
    assert ada("stimulant", hp=2).do("ada", "use-1").sheet("ada").hp == 3


def test_crafting_needs_tools_and_uses_materials_either_way():
    assert ada("scrap").barred("ada", "craft") == "It takes tools and materials"
    game = (
        ada("scrap", "tool-roll")
        .do("ada", "craft", *MISS, 1, item="knife")
        .do("ada", "craft", *HIT, 2, item="knife")
    )
    assert (game.gear("ada").uses, game.gear("ada", "2").wear) == (2, 4)
    assert [each.item.id for each in game.sheet("ada").gear.values()] == [
        "scrap",
        "tool-roll",
        "knife",
    ]
    assert (
        not {"scrap", "singing-shard"} & dict(game.buttons("ada")["craft"].fields[0].choices).keys()
    )


@pytest.mark.parametrize(
    ("having", "deed", "faces", "hours"),
    [
        (["tool-roll", "scrap"], "mend-1", [6], 4),
        (["tool-roll", "scrap"], "rush-1", [*HIT, 6], 2),
        (["tool-roll", "scrap"], "rush-1", [*MISS, 6], 4),
        (["scrap"], "mend-1", [], 8),
        ([], "mend-1", [], 16),
    ],
)
def test_a_repair_takes_an_hour_a_point(having, deed, faces, hours):
    game = ada("knife", *having).do("ada", "change-1", wear=1).do("ada", deed, *faces)
    assert not game.wait(hours - 1).gear("ada").usable
    assert game.wait(1).gear("ada") == gear.fresh(ITEMS["knife"])


def test_a_charge_takes_an_hour_and_xenotech_cannot_be_repaired():
    game = ada("shock-baton", Item(name="Relic", wear=3, xenotech=True)).do(
        "ada", "change-2", wear=1
    )
    assert "mend-2" not in game.buttons("ada")
    assert game.do("ada", "change-1", uses=4).do("ada", "mend-1").wait(2).gear("ada").uses == 6


def test_xenotech_can_have_a_price_in_radiation():
    assert ada("singing-shard").do("ada", "use-1", *MISS).sheet("ada").radiation == 1


def test_an_incomplete_item_does_nothing_until_it_is_finished():
    game = ada("tool-roll", "scrap", "frame-pack").do("ada", "change-3", incomplete=True)
    assert gear.room(game.sheet("ada")) == 5
    assert gear.room(game.do("ada", "finish-3", *HIT, 6).sheet("ada")) == 15


def test_a_passive_obstacle_takes_its_successes_and_an_active_one_rolls_back():
    game = ada("padded-suit", "light-armour-training").face("obstacle", name="Door", needed=2)
    assert game.do("table", "try-1-ada", *MISS).do("table", "try-1-ada", *HIT).sheet("ada").hp == 6
    assert game.do("table", "try-1-ada", *HIT).scene.setting.world.obstacles == {}
    game.face("obstacle", name="Fire", needed=0, harm=2).do("table", "try-1-ada", *HIT)
    assert game.do("table", "try-1-ada", *MISS, *HIT, 5, 1).sheet("ada").hp == 5
    assert game.gear("ada").wear == 2
    assert game.do("table", "strike-1", *MISS, 2, 6, who="ada").sheet("ada").hp == 3


@pytest.mark.parametrize(("firewall", "dice"), [("advantage", 3), ("", 2), ("disadvantage", 1)])
@pytest.mark.parametrize("feedback", [1, 3])
def test_a_firewall_sets_the_dice_and_feedback_the_damage(firewall, dice, feedback):
    game = ada().face("hack", name="Vault", edge=firewall, feedback=str(feedback))
    assert game.do("table", "try-1-ada", *[4] * dice).sheet("ada").hp == 6 - feedback


@pytest.mark.parametrize("trait", ["lookout", "archivist"])
def test_noticing_and_knowledge_traits_help_a_hack_and_no_other_obstacle(trait):
    for kind, chance in (("hack", 19 / 27), ("obstacle", 5 / 9)):
        game = ada(trait).face(kind, name="Vault")
        assert game.buttons("table")["try-1-ada"].odds.chance == pytest.approx(chance)


def test_focus_outside_a_fight_makes_a_four_count_on_the_next_test_of_that_activity():
    game = ada("tool-roll", "scrap").face("hack", name="Vault", needed=2)
    game.do("ada", "focus", activity="hacking")
    assert game.buttons("table")["try-1-ada"].odds.chance == pytest.approx(3 / 4)
    assert "wastes" in game.do("ada", "craft", 4, 4, 6, item="knife").told()
    assert "gets somewhere" in game.do("table", "try-1-ada", 4, 1).told()
    assert "fails" in game.do("table", "try-1-ada", 4, 1).told()


def test_a_focus_is_lost_by_a_change_of_mind_or_a_fight():
    game = Game(person("ada"), foe()).do("ada", "focus", activity="agility")
    assert game.do("ada", "focus", activity="stealth").sheet("ada").focus == "stealth"
    assert game.fight().sheet("ada").focus == ""


def test_a_tool_rolls_one_die_unlearned_two_with_proficiency_and_three_with_mastery():
    def chance():
        return game.buttons("ada")["craft"].odds.chance

    game = ada("makeshift-tools", "scrap", xp=16)
    assert chance() == pytest.approx(1 / 3)
    game.do("ada", "buy-weapon", skill="makeshift-tools")
    assert chance() == pytest.approx(5 / 9)
    game.do("ada", "buy-weapon", skill="makeshift-tools")
    assert (chance(), game.sheet("ada").xp) == (pytest.approx(19 / 27), 0)


def test_a_tool_made_for_its_task_needs_no_learning_and_is_preferred():
    game = ada("makeshift-tools", "tool-roll", "scrap", "medical-kit", xp=8, radiation=1)
    assert game.do("ada", "craft", *HIT, 1, item="knife").gear("ada", "2").wear == 4
    game.do("ada", "buy-weapon", skill="medical-kit")
    assert game.buttons("ada")["treat-ada-radiation"].odds.chance == pytest.approx(19 / 27)


def test_a_mastered_tool_of_the_gms_helps_its_activity_while_it_is_carried():
    picks = Item(id="own-1", name="Picks", effect="tool", on="agility")
    game = ada(picks, mastered=("own-1",)).face("obstacle", name="Lock", on="agility")
    assert game.buttons("table")["try-1-ada"].odds.chance == pytest.approx(19 / 27)
    game = ada(mastered=("own-1",)).face("obstacle", name="Lock", on="agility")
    assert game.buttons("table")["try-1-ada"].odds.chance == pytest.approx(5 / 9)


def test_an_improvised_weapon_rolls_one_die_whatever_its_group():
    game = Game(person("ada", Item(id="own-1", kind="light-gun", improvised=True)), foe()).fight()
    assert game.chance("ada", "attack", target="foe", weapon="1") == pytest.approx(1 / 3)


def test_feedback_can_go_to_the_gear_and_the_winner_may_pick_a_reward():
    hack = {
        "name": "Vault",
        "feedback": "2",
        "harms_gear": True,
        "rewards": "Codes\nMaps",
        "choose": True,
    }
    game = ada("intrusion-deck").face("hack", **hack).do("table", "try-1-ada", 2, 3, 4, 6)
    assert (game.sheet("ada").hp, game.gear("ada").wear) == (6, 2)
    assert (
        game.do("table", "try-1-ada", 2, 3, 5, 6).do("table", "reward-1", reward="1").told()
        == "ada gets: Maps"
    )


def test_the_gm_of_a_crowd_gets_one_form_to_roll_for_any_of_them():
    game = Game(*map(person, ("ada", "bo", "cy", "di"))).face("hack", name="Vault")
    assert [key for key in game.buttons("table") if key.startswith("try")] == ["try-1"]
    assert game.do("table", "try-1", *MISS, uid="cy").sheet("cy").hp == 5


def test_the_gms_own_content_works_as_the_houses_does_and_sheets_keep_their_copy():
    game = ada(xp=6).do("library", "new-traits", name="Giant", effect="more-hp")
    game.do("library", "new-enemies", name="Ooze", hp=9).do(
        "library", "new-chassis", name="Barge", kind="ship"
    )
    game.do("ada", "buy-trait", trait="own-1").do("library", "edit-1", effect="less-hp")
    world = game.scene.setting.world
    assert (health.max_hp(game.sheet("ada")), world.traits["1"].effect) == (7, "less-hp")
    assert RULESET.on_foot.foes(world)[-1].sheet.hp == 9
    assert RULESET.library.designs(world)[0].name == "Barge"
    assert "build-own-3" in game.buttons("hangar", game.player)


def test_the_gm_can_change_or_remove_a_mutation_and_it_is_not_rolled_again():
    def mutations():
        return [each.id for each in game.sheet("ada").mutations.values()]

    first, *_others, last = library.mutations(World())
    game = ada(base_hp=12).do("ada", "override", 1, radiation=2)
    assert mutations() == [first]
    assert not [key for key in game.buttons("ada", game.player) if "mutation" in key]
    game.do("ada", "change-mutation-1", mutation=last)
    assert mutations() == [last]
    game.do("ada", "remove-mutation-1").do("ada", "override", radiation=3)
    assert mutations() == []
    game.do("ada", "override", 1, radiation=4)
    assert mutations() == [first]
    # A full cure wipes the slate.
    game.do("ada", "override", radiation=0).do("ada", "override", 1, radiation=2)
    assert mutations() == [first]


def test_the_gm_can_lift_a_countdown_that_a_mistyped_radiation_began():
    game = ada(base_hp=3, hp=3).do("ada", "override", 1, 4, radiation=3)
    assert game.sheet("ada").doom == 4 * 24
    assert game.do("ada", "override", radiation=2, doom=0).sheet("ada").doom == 0
