"""Ships, their crews, boarding and vehicles."""

import msgspec
import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.events import Roll
from rules.core.scene import ENEMY, PARTY, Vessel
from rules.engine.design import Design
from rules.games.tiny_d6.ruleset import RULESET
from tests.rules.tiny_d6.game import ADJACENT, FAR, HIT, MISS, NEAR, Game, foe, machine, person


def ships(*posts, systems=("pulse-turret",), theirs=None, crew=(), options=None, **hull):
    """Each of the crew is named after their post."""
    return Game(
        machine("ours", "ship", *systems, **hull),
        machine(
            "theirs", "ship", "pulse-turret", "deep-sensors", side=ENEMY, crew=1, **theirs or {}
        ),
        *(person(post, "rifle", at=("ours", post)) for post in posts),
        *crew,
        **options or {},
    )


def test_the_side_that_alone_spots_picks_the_distance():
    game = ships("helm").open(*HIT, 1, 2, 3)
    assert game.awaited == ["helm"]
    game.play("helm", "distance", 6, 1, band="0")
    assert (game.gap("ours", "theirs"), game.awaited) == (ADJACENT, ["helm"])
    assert game.play("helm", "evade").awaited == ["helm"]
    assert ships("helm").open(*MISS, 1, 2, 5).awaited == ["theirs"]


def test_ships_that_spot_each_other_begin_far_apart_and_communications_tries_twice():
    assert ships("comms").open(*MISS, *HIT, 5, 1, 1, 6, 1).gap("ours", "theirs") == FAR
    assert ships("helm").open(*MISS, 1, 1, 1, 6, 1).gap("ours", "theirs") == NEAR


def test_the_captain_gives_two_actions_for_one_even_to_someone_who_has_finished():
    game = ships("captain", "helm").fight().play("helm", "pass")
    assert game.play("captain", "order", other="helm").awaited == ["helm"]
    assert game.play("helm", "evade").awaited == ["theirs"]


def test_the_captain_fills_any_role():
    assert {"repair", "boost", "evade"} <= ships("captain", "helm").fight().moves("captain").keys()


def test_the_engineer_mends_a_point_or_a_system_with_each_action():
    game = ships("engineer", structure=5, disabled=("1",)).fight()
    game.play("engineer", "repair").play("engineer", "repair", system="1")
    assert (game.hull("ours").structure, game.hull("ours").disabled) == (6, ())


def test_by_the_house_rule_a_ship_is_repaired_once_a_round():
    game = ships("engineer", structure=5, options={"repairs": "once-a-round"}).fight()
    game.play("engineer", "repair")
    assert game.why_not("engineer", "repair") == "The ship has been repaired this round"
    assert game.next_turn().next_turn().play("engineer", "repair").hull("ours").structure == 7


def test_tactical_adds_one_damage_to_one_shot():
    game = ships("tactical", "helm").fight().play("tactical", "boost")
    assert game.attack("helm", "theirs", *HIT, weapon="m1").hull("theirs").structure == 6
    assert game.attack("helm", "theirs", *HIT, weapon="m1").hull("theirs").structure == 5


def test_heavy_weapons_cost_energy_and_are_tacticals_while_someone_holds_that_post():
    def chance(game, actor):
        return game.chance(actor, "attack", target="theirs", weapon="m1")

    game = ships("tactical", "helm", systems=["torpedo-bay"]).fight()
    assert game.why_not("helm", "attack") == "That is for the post: Tactical"
    game.attack("tactical", "theirs", *HIT, weapon="m1")
    assert (game.hull("theirs").structure, game.hull("ours").energy) == (5, 2)
    assert game.why_not("tactical", "attack") == "Torpedo bay needs 3 energy"
    assert chance(ships("helm", systems=["torpedo-bay"]).fight(), "helm") == pytest.approx(5 / 9)


def test_the_helm_steers_and_rolls_a_failed_evasion_again():
    game = ships("helm", "comms").fight()
    assert game.why_not("comms", "evade") == "That is for the post: Helm"
    game.play("helm", "evade").next_turn().attack("theirs", "ours", *HIT, 2, 5, weapon="m1")
    assert game.hull("ours").structure == 8


def test_the_doctor_heals_one_more_in_the_bay_with_no_kit():
    hurt = [person("ada", hp=1, at=("ours", "helm"))]
    game = ships("doctor", systems=["medical-bay"], crew=hurt)
    assert game.do("doctor", "treat-ada").sheet("ada").hp == 3
    assert game.wait(1).fight().play("doctor", "treat", *HIT, patient="ada").sheet("ada").hp == 5


@pytest.mark.parametrize(("faces", "gap"), [(MISS, NEAR), (HIT + HIT, NEAR), (HIT + MISS, FAR)])
def test_a_chase_opens_the_distance_if_the_pursuer_fails(faces, gap):
    game = ships("helm").fight().play("helm", "move", *faces, other="theirs", go="away")
    assert game.gap("ours", "theirs") == gap


def test_the_faster_ship_has_advantage_in_a_chase():
    game = ships("helm", speed=3).fight()
    assert game.chance("helm", "move", other="theirs", go="away") == pytest.approx(19 / 27 * 4 / 9)


@pytest.mark.parametrize(("second", "gap"), [(HIT, NEAR), (MISS, FAR)])
def test_every_pursuer_rolls_and_one_that_keeps_up_is_enough(second, gap):
    game = ships("helm", crew=[machine("other", "ship", side=ENEMY)]).fight()
    away = {"other": "theirs", "go": "away"}
    assert game.chance("helm", "move", **away) == pytest.approx(5 / 9 * (4 / 9) ** 2)
    assert game.play("helm", "move", *HIT, *MISS, *second, **away).gap("ours", "theirs") == gap


def test_making_for_a_friend_is_a_chase_too_and_the_fastest_alone_has_advantage():
    others = [machine("swift", "ship", side=ENEMY, speed=3), machine("friend", "ship")]
    game = ships("helm", crew=others, speed=2).fight()
    game.place(who="friend", moves=2, beside="ours")
    chance = game.chance("helm", "move", other="friend", go="towards")
    assert chance == pytest.approx(5 / 9 * 4 / 9 * 8 / 27)


@pytest.mark.parametrize("system", ["pulse-turret", "jump-drive"])
def test_any_escape_takes_all_the_energy_and_a_turn_of_only_evading(system):
    game = ships("helm", systems=[system]).fight().play("helm", "escape")
    assert (game.hull("ours").energy, set(game.moves("helm"))) == (0, {"evade", "pass"})
    assert game.next_turn().outcome == ""
    assert game.next_turn().outcome == "escaped"


def test_only_a_jump_drive_escapes_with_no_energy():
    assert ships("helm", energy=0).fight().why_not("helm", "escape") == "It has no energy"
    assert (
        not ships("helm", systems=["jump-drive"], energy=0).fight().moves("helm")["escape"].barred
    )


def test_an_aimed_shot_has_disadvantage_and_stops_the_system_aimed_at_instead_of_doing_damage():
    game = ships("helm").fight().play("helm", "aim", 5, target="theirs", weapon="m1", aim="2")
    assert (game.hull("theirs").structure, game.hull("theirs").disabled) == (8, ("2",))


def test_players_aim_at_the_weapons_that_have_fired_and_at_what_a_scan_shows():
    def aims():
        return [each["aim"] for each in game.inputs("comms", "aim", game.player)]

    game = ships("comms").fight()
    assert aims() == []
    game.next_turn().attack("theirs", "ours", *MISS, weapon="m1").next_turn()
    assert aims() == ["1"]
    game.play("comms", "scan", *MISS, *HIT, target="theirs")
    assert (aims(), "Deep sensors" in game.told(game.player)) == (["1", "2"], True)


def test_a_ship_at_no_structure_loses_a_system_and_is_out_at_the_next_hit():
    game = (
        ships("helm", theirs={"structure": 1})
        .fight()
        .attack("helm", "theirs", *HIT, 2, weapon="m1")
    )
    assert (game.hull("theirs").disabled, game.outcome) == (("2",), "")
    assert game.attack("helm", "theirs", *HIT, weapon="m1").outcome == "won"


def boarded(*posts, **options):
    game = (
        ships("helm", *posts, options=options)
        .fight(ADJACENT)
        .play("helm", "grapple", *HIT, *MISS, target="theirs")
    )
    game.play(posts[0] if posts else "helm", "board")
    return game, next(uid for uid, each in game.scene.people.items() if each.side == ENEMY)


def test_a_grapple_needs_adjacent_ships_can_be_resisted_and_stops_both():
    assert "grapple" not in ships("helm").fight().moves("helm")
    game = ships("helm").fight(ADJACENT).play("helm", "grapple", *HIT, *HIT, target="theirs")
    assert "board" not in game.moves("helm")
    game.play("helm", "grapple", *HIT, *MISS, target="theirs")
    assert game.why_not("theirs", "escape") == "It is grappled"
    assert not game.play("theirs", "break-free", *HIT).moves("theirs")["escape"].barred


def test_boarding_leads_to_a_fight_between_the_crews_that_takes_the_ship():
    game, raider = boarded()
    assert game.awaited == [raider]
    game.next_turn().attack("helm", raider, *HIT)
    assert (game.hull("theirs").fate, game.outcome) == ("out", "won")


def test_a_ship_that_beats_its_boarders_fights_on():
    game, raider = boarded("aboard")
    game.do("aboard", "override", hp=0).next_turn().attack(raider, "aboard", *HIT)
    assert "theirs" in game.awaited


@pytest.mark.parametrize(
    ("options", "rounds"),
    [({}, [4, 7]), ({"deck_rounds": 2}, [3, 5, 7]), ({"deck_rounds": 1}, None)],
)
def test_a_fight_on_deck_runs_three_rounds_for_each_of_the_ships(options, rounds):
    game, _raider = boarded("aboard", **options)
    helmed = []
    while game.next_turn().next_turn().scene.fight.round <= 7:
        helmed += [game.scene.fight.round] * ("helm" in game.awaited)
    assert helmed == (rounds or [2, 3, 4, 5, 6, 7])


def test_a_waiting_ship_keeps_evading_and_acts_again_once_the_deck_is_quiet():
    game, _raider = boarded("aboard")
    game.play("helm", "evade").next_turn().next_turn()
    assert "fight on deck" in game.why_not("helm", "attack")
    assert game.scene.fight.stances["ours"].evading
    assert "helm" in game.play("aboard", "get-in").next_turn().awaited


def test_a_crew_left_alone_on_a_wreck_does_not_hold_up_the_fight():
    game, raider = boarded("aboard")
    game.play("aboard", "get-in")
    game.scene = game.scene.with_hull("theirs", machine("", "ship", structure=0).hull)
    game.attack("helm", "theirs", 5, weapon="m1")
    assert (game.sheet(raider).hp, game.outcome) == (2, "won")


def test_a_passenger_is_awaited_only_when_nobody_holds_a_post():
    assert ships("helm", "aboard").fight().awaited == ["helm"]
    game = ships("aboard").fight().play("aboard", "change-post", post="helm")
    assert game.chance("aboard", "attack", target="theirs", weapon="m1") == pytest.approx(5 / 9)


def driving(target, band=NEAR, first=PARTY, **car):
    return Game(machine("car", "vehicle", **car), person("ada", at=("car", "helm")), target).fight(
        band, first
    )


def test_a_ram_needs_a_near_target_and_deals_each_its_own_d3():
    other = machine("other", "vehicle", side=ENEMY)
    assert driving(other, FAR).why_not("ada", "ram") == "Nothing is near"
    game = driving(other).play("ada", "ram", *HIT, 3, 2, target="other")
    assert (game.hull("other").structure, game.hull("car").structure, game.gap("car", "other")) == (
        5,
        6,
        0,
    )


def test_an_evaded_ram_hurts_nobody():
    game = driving(foe(), first=ENEMY).play("foe", "evade").next_turn()
    game.play("ada", "ram", *HIT, 3, 5, target="foe")
    assert (game.sheet("foe").hp, game.hull("car").structure) == (6, 8)


def test_scale_counts_for_both_in_a_ram():
    def rammed(target, titan):
        game = driving(target, titan=titan).play("ada", "ram", *HIT, 3, 2, target="foe")
        return game.sheet("foe").hp, game.hull("car").structure

    assert rammed(foe(titan=True), titan=False) == (6, 6)
    assert rammed(foe(titan=True), titan=True) == (3, 6)
    assert rammed(foe(), titan=True) == (0, 8)


def test_an_outrider_is_a_mortal_whose_cannon_hurts_titans():
    design = next(each for each in RULESET.catalogue if each.slug == "tiny-outrider")
    plan = RULESET.blueprint(design)
    car = Vessel("car", "car", plan, RULESET.commission(plan))
    mech = machine("mech", "mecha", "arm-cannon", side=ENEMY)
    game = Game(car, person("ada", at=("car", "helm")), mech).fight()
    assert game.attack("ada", "mech", *HIT, weapon="m1").hull("mech").structure == 6
    assert game.next_turn().attack("mech", "car", *HIT, weapon="m1").hull("car").fate == "out"


def test_the_crew_of_a_wrecked_vehicle_fight_on_foot():
    game = driving(foe("foe", "rifle"), first=ENEMY, structure=2).attack("foe", "car", *HIT)
    assert game.attack("foe", "ada", *HIT).sheet("ada").hp == 4


def test_the_log_tells_the_defence_against_a_grapple_from_the_attempt():
    game = ships("helm").fight(ADJACENT).play("helm", "grapple", *HIT, *HIT, target="theirs")
    labels = [each.label for each in game.events[0].working if isinstance(each, Roll)]
    assert [label and words.plain(label) for label in labels] == [None, "to slip away"]


@pytest.mark.parametrize("built", [False, True])
def test_an_outrider_stored_as_a_titan_is_a_mortal_whose_cannon_hurts_titans(built):
    cannon = {"name": "Harpoon cannon", "effect": "", "damage": 2, "group": "heavy-gun"}
    stats = {"kind": "vehicle", "crew": 2, "titan": True}
    old = Design("tiny-outrider", "Outrider", "tiny-d6", 14000, stats, () if built else (cannon,))
    systems = {"1": cannon | {"id": "harpoon-cannon" * built}}
    hull = msgspec.convert({"structure": 6, "energy": 4, "systems": systems}, RULESET.hull_type)
    ours = replace(machine("ours", "vehicle"), blueprint=RULESET.blueprint(old), hull=hull)
    beast = machine("beast", "kaiju", "spine-volley", side=ENEMY)
    game = Game(ours, person("ada", at=("ours", "helm")), beast).fight()
    assert game.attack("ada", "beast", *HIT, weapon="m1").hull("beast").structure == 6
    assert game.next_turn().attack("beast", "ours", *HIT, weapon="m1").hull("ours").fate == "out"
