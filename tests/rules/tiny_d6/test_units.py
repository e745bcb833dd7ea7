"""Mechas and kaiju, the hangar, and the devastation track."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.scene import ENEMY, PARTY
from rules.games.tiny_d6.ruleset import RULESET
from tests.rules.tiny_d6.game import ADJACENT, COMBAT, HIT, MISS, Game, foe, machine, person

BEAST = machine("beast", "kaiju", "rending-claws", side=ENEMY)


def piloted(*systems, kind="mecha", others=(BEAST,), stores=None, **hull):
    pilot = person("ada", "tool-roll", "scrap", at=("mech", "helm"))
    return Game(machine("mech", kind, *systems, **hull), pilot, *others, stores=stores)


def in_agony():
    game = piloted(structure=2).fight(ADJACENT, ENEMY)
    return game.attack("beast", "mech", *HIT, weapon="m1").next_turn()


def test_in_agony_one_action_a_turn_and_three_saves_at_disadvantage_restore_a_point():
    game = in_agony()
    for face in (5, 4, 6, 5):
        assert game.hull("mech").structure == 0
        assert game.play("ada", "test", *MISS, face, activity="agility").awaited == ["beast"]
        game.next_turn()
    assert game.hull("mech").structure == 1


def test_in_agony_keeping_still_risks_nothing_and_each_point_of_damage_is_a_failure():
    game = in_agony().play("ada", "pass").attack("beast", "mech", *HIT, weapon="m1").next_turn()
    assert (game.hull("mech").failures, game.hull("mech").fate) == (2, "")
    assert game.play("ada", "evade", 4).hull("mech").fate == "destroyed"


def stricken():
    game = piloted("arc-blade", others=[replace(BEAST, hull=replace(BEAST.hull, structure=2))])
    return game.fight(ADJACENT).attack("ada", "beast", *HIT, weapon="m1")


def test_an_enemy_in_agony_keeps_still_by_default_and_can_then_be_captured():
    game = stricken()
    card = COMBAT.card(game.scene, "beast", game.player)
    assert (game.outcome, words.plain(card.badges[0].text)) == ("", "Agony")
    assert COMBAT.default_move(game.scene, "ada").move == "pass"
    assert COMBAT.default_move(game.next_turn().scene, "beast").move == "pass"
    assert game.play("beast", "pass").outcome == "won"
    assert game.finish(*HIT).hull("beast").fate == "out"
    assert RULESET.captured(game.scene.ships["beast"]).missing == 4


def test_an_enemy_in_agony_can_fight_on_and_is_then_destroyed_by_three_failures():
    game = stricken().next_turn().attack("beast", "mech", *HIT, 4, weapon="m1")
    assert (game.hull("mech").structure, game.hull("beast").failures) == (6, 1)
    assert COMBAT.default_move(game.scene, "ada").move == "attack"
    game.attack("ada", "beast", *HIT, weapon="m1")
    assert (game.hull("beast").fate, game.outcome) == ("destroyed", "won")


def test_a_running_unit_spends_an_energy_an_hour_and_its_pilot_then_saves_against_radiation():
    game = piloted(others=()).do("mech", "run").wait(3)
    assert game.hull("mech").energy == 2
    assert game.begin("scene", *MISS).sheet("ada").radiation == 1
    assert game.wait(9).do("mech", "stop", *HIT).hull("mech").energy == 0
    assert game.wait(9).barred("mech", "run") == "It has no energy"


def test_a_unit_stops_at_no_energy_and_its_pilot_saves_once():
    game = piloted(others=()).do("mech", "run").wait(5)
    assert "mech has no energy left, and stops" in game.told()
    card = RULESET.ship_card(game.scene.ships["mech"], game.player)
    assert [words.plain(each.text) for each in card.badges] == ["Out of energy"]
    assert game.begin("scene", *MISS).begin("scene").sheet("ada").radiation == 1
    assert game.barred("mech", "run") == "It has no energy"


def test_a_unit_stops_however_its_energy_went():
    drained = machine("mech", "mecha", activity="running", energy=0)
    assert RULESET.overridden(drained).activity == "stalled"
    game = piloted("courier-mode", others=(), energy=2).do("mech", "run").do("mech", "sub-form")
    assert game.hull("mech").activity == "stalled"


@pytest.mark.parametrize("state", [{"energy": 0}, {"structure": 0, "fate": "destroyed"}])
def test_a_unit_that_a_fight_has_stopped_exposes_its_pilot_no_further(state):
    game = piloted(activity="running").fight()
    game.scene = game.scene.with_hull("mech", replace(game.hull("mech"), **state))
    assert game.finish(*HIT).begin("scene").hull("mech").activity == ""


def test_a_mecha_recovers_a_point_an_hour_and_only_in_a_workshop():
    game = piloted(others=(), structure=3, energy=1)
    assert game.barred("mech", "workshop") == "The party has no workshop"
    assert game.wait(5).figures("mech") == (3, 1)
    assert game.do("table", "facilities", workshop=True).do("mech", "workshop").wait(2).figures(
        "mech"
    ) == (5, 3)
    assert game.do("mech", "hurry-ada", *HIT).wait(1).figures("mech") == (7, 4)
    assert (game.wait(9).figures("mech"), game.hull("mech").activity) == ((8, 5), "")


def test_a_ship_or_the_enclave_can_be_the_workshop():
    assert not piloted(others=[machine("ship", "ship", "machine-shop")], structure=3).barred(
        "mech", "workshop"
    )
    assert not piloted(stores={"workshop": 1}, structure=3).barred("mech", "workshop")


def test_a_ship_recharges_by_itself_and_is_repaired_slower_for_want_of_tools_and_materials():
    def after(hours, *having):
        game = Game(
            machine("ship", "ship", structure=0, energy=0, fate="out"), person("ada", *having)
        )
        return game.do("ship", "repair-ada", *[6] * ("tool-roll" in having)).wait(hours)

    assert after(4, "tool-roll", "scrap").figures("ship") == (4, 4)
    assert [after(4, *having).hull("ship").structure for having in (["scrap"], [])] == [2, 1]
    assert not RULESET.unfit(after(1, "tool-roll", "scrap").scene.ships["ship"])
    assert Game(machine("ship", "ship", energy=0)).wait(3).hull("ship").energy == 3


def test_a_kaiju_heals_on_the_enclaves_stores_until_it_fights_again():
    game = piloted(kind="kaiju", stores={"food": 0, "fuel": 2}, structure=2, energy=0)
    assert game.barred("mech", "feed-food") == "The enclave has none left"
    assert game.do("mech", "feed-fuel").wait(3).figures("mech") == (5, 3)
    assert game.scene.setting.stores == {"food": 0, "fuel": 1}
    assert game.fight().finish(*HIT).wait(3).figures("mech") == (5, 3)


def test_a_kaiju_mutates_at_random_until_its_slots_are_full_and_sheds_with_difficulty():
    game = piloted(kind="kaiju", others=(), stores={"food": 9})
    for _slot in range(5):
        game.do("mech", "mutate", 2)
    assert (game.barred("mech", "mutate"), game.scene.setting.stores) == (
        "Its slots are full",
        {"food": 4},
    )
    assert game.do("mech", "shed-1-ada", 4, viewer=game.player).hull("mech").structure == 7
    assert len(game.do("mech", "shed-1-ada", 5, viewer=game.player).hull("mech").systems) == 4


def test_a_second_form_has_its_own_systems_and_the_first_new_one_is_free():
    game = piloted("shifting-frame", "arc-blade").do("mech", "transform")
    for system, missing in (("arm-cannon", 0), ("jump-jets", 1)):
        assert (
            game.do("mech", f"install-{system}", viewer=game.player).hull("mech").missing == missing
        )
    assert [each.id for each in game.do("mech", "transform").hull("mech").systems.values()] == [
        "shifting-frame",
        "arc-blade",
    ]


@pytest.mark.parametrize("in_second_form", [True, False])
def test_removing_the_frame_keeps_the_first_form_and_says_what_goes(in_second_form):
    game = piloted("shifting-frame", "arc-blade")
    assert not game.buttons("mech")["remove-1"].warning
    game.do("mech", "transform").do("mech", "remove-2")
    for system in ("arm-cannon", "jump-jets"):
        game.do("mech", f"install-{system}", viewer=game.player)
    if not in_second_form:
        game.do("mech", "transform")
    assert words.plain(game.buttons("mech")["remove-1"].warning) == (
        "Its second form is lost, with: Arm cannon · Jump jets."
    )
    hull = game.do("mech", "remove-1").hull("mech")
    assert [each.id for each in hull.systems.values()] == ["arc-blade"]
    assert (hull.second_form, hull.other_form, hull.missing) == (False, {}, 0)
    assert "mech loses Jump jets" in game.told()


def test_a_system_of_one_form_is_not_mistaken_for_one_of_the_other():
    game = piloted("shifting-frame", "arc-blade", disabled=("2",)).do("mech", "transform")
    game.do("mech", "remove-2").do("mech", "install-arm-cannon")
    assert game.hull("mech").systems.keys() & game.hull("mech").other_form.keys() == {"1"}
    assert game.do("mech", "transform").hull("mech").disabled == ("2",)


def test_a_sub_form_keeps_a_point_one_weapon_and_one_other_system_and_is_mortal():
    systems = ("courier-mode", "arm-cannon", "arc-blade", "jump-jets", "tower-shield")
    game = piloted(*systems, others=[foe("foe", "pistol")], structure=2).fight(ADJACENT)
    assert game.play("ada", "sub-form").hull("mech").structure == 1
    assert {each.inputs["weapon"] for each in game.moves("ada")["attack"].choices} == {"m2", "bare"}
    # Jump jets evade with two dice, and there is no shield to roll.
    game.play("ada", "evade").attack("foe", "mech", 5, *MISS)
    assert game.hull("mech").structure == 0


def test_combined_units_act_once_each_share_systems_and_part_in_proportion_once():
    two = machine("two", "mecha", "docking-spine", "tower-shield", full=(4, 3))
    game = piloted("docking-spine", others=[two, person("bo", at=("two", "helm")), BEAST])
    game.fight(ADJACENT).play("bo", "combine", host="mech")
    assert game.play("ada", "focus", target="task").awaited == ["beast"]
    for _blow in range(5):
        if "beast" not in game.awaited:
            game.next_turn()
        game.attack("beast", "mech", *HIT, 2, weapon="m1")
    # 4 + 8 + 4 − 10 leaves 6, to be shared 8 to 4.
    game.next_turn().play("ada", "separate")
    assert (game.figures("mech"), game.figures("two")) == ((4, 4), (2, 2))
    assert "combine" not in game.moves("bo")


def test_what_a_player_builds_is_incomplete_and_made_a_part_at_a_time():
    game = piloted(others=(), missing=1)
    built = game.do("hangar", "build-rover", viewer=game.player, name="Beetle").done.launched[0]
    assert (built.hull.structure, built.hull.missing) == (5, 3)
    assert RULESET.laid_up(game.scene.ships["mech"])
    assert game.do("mech", "part-ada", *MISS, 6).hull("mech").missing == 1
    assert game.do("mech", "part-ada", *HIT, 6).hull("mech").missing == 0
    assert game.gear("ada", "2").uses == 2


def test_installing_checks_slots_and_energy_and_only_an_unbuilt_system_gives_its_parts_back():
    game = piloted("arc-blade", "arm-cannon", others=(), full=(8, 2), missing=1)
    assert game.do("mech", "install-siege-beam", viewer=game.player).hull("mech").missing == 3
    assert game.barred("mech", "install-siege-beam") == "Slots: it takes 2, with 1 free"
    assert (
        game.do("mech", "remove-1").barred("mech", "install-siege-beam")
        == "Energy: it draws 2, with 0 spare"
    )
    assert game.hull("mech").missing == 3
    assert game.do("mech", "remove-3").do("mech", "install-jump-jets").hull("mech").missing == 1


@pytest.mark.parametrize(("defence", "start"), [(1, 1), (7, 3), (-5, -3)])
def test_devastation_starts_at_the_defence_score_within_three(defence, start):
    game = piloted(stores={"defence": defence}).fight()
    ruling = next(each for each in COMBAT.rulings(game.scene) if each.key == "devastation")
    assert RULESET.act(game.scene, ruling, {}, None).scene.fight.devastation == start


def test_devastation_follows_defeats_blocks_and_blows_to_the_place():
    everyone = [person("ada", "pistol"), person("bo", hp=1), foe("foe", "pistol"), foe("rat", hp=1)]
    game = Game(*everyone).fight(defender=PARTY)

    def track():
        return game.scene.fight.devastation

    game.attack("ada", "rat", *HIT)
    assert track() == 1
    game.play("ada", "evade").play("bo", "defend", *HIT)
    assert (track(), game.why_not("bo", "defend")) == (
        2,
        "The defences have had their +1 this round",
    )
    game.next_turn().attack("foe", "ada", *HIT, 6)
    assert track() == 2
    game.attack("foe", "bo", *HIT)
    assert track() == 1
    game.play("ada", "evade").next_turn().attack("foe", "ada", *HIT, 6)
    assert track() == 2
    game.play("foe", "ravage", *HIT)
    assert track() == 1


def test_a_failed_defence_costs_a_point():
    game = Game(person("ada"), foe()).fight(defender=PARTY)
    assert game.play("ada", "defend", *MISS).scene.fight.devastation == -1


def test_a_defender_can_take_a_hit_in_the_places_stead_until_their_next_turn():
    game = piloted().fight(defender=PARTY).play("ada", "guard").play("ada", "evade")
    assert "mech would take the hit" in words.plain(game.moves("beast")["ravage"].detail)
    game.play("beast", "ravage", *HIT).play("beast", "ravage", *HIT)
    assert (game.hull("mech").structure, game.scene.fight.devastation) == (8 - 2 - 2, 1)
    game.next_turn().play("beast", "ravage", *HIT)
    assert (game.hull("mech").structure, game.scene.fight.devastation) == (4, 0)


@pytest.mark.parametrize(
    ("defender", "first", "move", "start", "outcome"),
    [
        (PARTY, PARTY, "defend", 8, "won"),
        (PARTY, ENEMY, "ravage", -8, "lost"),
        (ENEMY, PARTY, "ravage", -8, "won"),
        (ENEMY, ENEMY, "defend", 8, "lost"),
    ],
)
def test_nine_either_way_decides_a_defence_or_an_assault(defender, first, move, start, outcome):
    game = piloted().fight(first=first, defender=defender, devastation=start)
    assert game.play(game.awaited[0], move, *HIT).outcome == outcome


def test_by_the_house_rule_only_the_gm_moves_devastation():
    game = Game(person("ada"), foe(), devastation="manual").fight(defender=PARTY)
    assert game.play("ada", "defend", *HIT).scene.fight.devastation == 0
