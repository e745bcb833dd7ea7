"""Initiative, posts, smart vehicles, the sheet and the default move."""

from statistics import median

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.conditions import from_the_gm
from rules.dice import ListedDice
from rules.forecasts import battle
from rules.games.mini_six.ruleset import RULESET
from rules.games.mini_six.state.fight import DODGING, LONG, MEDIUM, POINT_BLANK, Fight
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.sheet import Sheet
from tests.rules.mini_six.support import (
    DESIGNS,
    RULES,
    band_of,
    choice,
    fight,
    fire,
    person,
    play,
    vehicle,
    wait,
    working,
)
from tests.support.contract import legal


def attack_of(scene, actor, key="fire-1"):
    detail = map(words.plain, choice(scene, actor, key, plan="once").detail)
    return next(each for each in detail if each.startswith("Attack"))


def test_pilots_roll_agility_for_initiative_and_a_fight_starts_at_medium_range():
    scene = fight("car", "car", person(agility="2D")).with_fight(Fight())

    def opened(*faces):
        return RULES.settle(scene, ListedDice(faces)).scene

    assert RULES.awaited(opened(5, 5, 3, 3, 3)) == ["ann"]
    assert RULES.awaited(opened(4, 4, 3, 3, 3)) == ["theirs"]
    assert [RULES.awaited(opened(4, 5, 3, 3, 3, lot)) for lot in (1, 2)] == [["theirs"], ["ann"]]
    assert band_of(opened(5, 5, 3, 3, 3))[0] == MEDIUM


def test_a_newcomer_does_not_take_the_turn_from_whoever_is_awaited():
    scene = fight("car", "car", person())
    scene = replace(scene, ships=scene.ships | {"third": vehicle("third", "car")})
    scene = RULES.settle(scene, ListedDice([5, 5, 5])).scene
    assert (scene.fight.order[0], RULES.awaited(scene)) == ("third", ["ann"])
    assert RULES.awaited(wait(scene, 2)) == ["third"]


def test_nor_does_a_vehicle_that_the_gm_sets_going_again():
    stopped = vehicle("theirs", "car", Hull("mortally-wounded"))
    scene = play(fight("car", stopped, more=[vehicle("third", "car")]), "ours", "end-turn")[0]
    scene = RULES.settle(scene.with_hull("theirs", Hull()), ListedDice([])).scene
    assert RULES.awaited(scene) == ["third"]


def test_a_vehicle_is_handled_with_its_own_skill_and_a_turret_with_gunnery():
    sheet = {"mecha": "3D", "gunnery": "2D", "wounds": "wounded"}
    assert attack_of(fight("mecha", "mecha", person(**sheet)), "ann") == (
        "Attack 5D (Mecha 6D · Wounds −1D)"
    )
    gunner = person(post="gunner-1", **sheet)
    assert attack_of(fight("tank", "tank", gunner), "ann") == "Attack 4D (Gunnery 5D · Wounds −1D)"


def test_the_unnamed_crew_works_empty_posts_while_there_are_hands():
    assert attack_of(fight("star-yacht", "mecha", person(gunnery="5D")), "ann") == "Attack 4D"
    full = fight("star-yacht", "mecha", person(), person("bo", "aboard"))
    assert "fire-1" not in [each.key for each in legal(RULES, full, "ann")]
    scene = play(full, "bo", "take-post", post="gunner-1")[0]
    assert RULES.awaited(scene) == ["ann"]
    assert RULES.awaited(wait(scene, 2)) == ["ann", "bo"]


def test_missing_crew_and_the_gms_dice_change_every_roll():
    ours = vehicle("ours", "galleon", Hull(missing=1, modifier=3))
    assert attack_of(fight(ours, "galleon"), "ours") == (
        "Attack 6D (Crew 4D · Short-handed −1D · From the GM +3D)"
    )


def test_a_smart_vehicle_carries_on_when_its_pilot_is_down_or_away():
    alone = "Attack 2D"
    for pilot in (person(wounds="incapacitated"), person(post="aboard")):
        scene = fight("star-fighter", "mecha", pilot)
        assert (RULES.awaited(scene), attack_of(scene, "ours")) == (["ours"], alone)
    dead = replace(fight("star-fighter", "mecha", person()), people={})
    empty = fight(vehicle("ours", "star-fighter", Hull(missing=1)), "mecha")
    assert attack_of(dead, "ours") == attack_of(empty, "ours") == alone


def test_any_other_drifts_undefended_until_someone_takes_the_helm():
    crew = person(wounds="incapacitated"), person("bo", "aboard")
    scene = fight("car", "tank", *crew, stance=DODGING)
    assert [each.key for each in legal(RULES, scene, "bo")] == ["end-turn", "take-post"]
    drifting = play(scene, "bo", "end-turn")[0]
    assert "no dodge: 10" in working(fire(drifting, *[1] * 4, actor="theirs", target="ours")[1])
    taken = play(scene, "bo", "take-post", post="pilot")[0]
    assert [each.post for each in taken.people.values()] == ["aboard", "pilot"]


def test_the_sheet_adds_a_skill_to_its_attribute():
    sheet = Sheet(wit="2D+2", repair="1D+2", wounds="wounded")

    def expression(modifier=0, edge=0):
        checks = RULESET.sheet_checks(sheet, from_the_gm(edge, modifier))
        return next(each.expression for each in checks if each.key == "repair")

    assert [expression(), expression(-2, 1), expression(0, -1)] == ["3D+1", "4D+1-2", "2D+1"]


def test_by_default_the_armed_close_in_the_unarmed_run_and_nobody_rams():
    assert RULES.default_move(fight("mecha", "car"), "ours").move == "close"
    assert RULES.default_move(fight("car", "mecha"), "ours").move == "flee"
    scene = fight("car", "car", band=POINT_BLANK)
    pursuit = scene.with_fight(replace(scene.fight, quarry="enemy"))
    assert RULES.default_move(pursuit, "ours").move == "dodging"


def test_by_default_a_vehicle_that_can_no_longer_aim_runs():
    blind = vehicle("ours", "mecha", Hull("wounded", {"sensors": 3}, ("sensors",)))
    assert RULES.default_move(fight(blind, "mecha"), "ours").move == "flee"


def test_by_default_a_chosen_range_is_kept_only_while_a_weapon_reaches():
    def default(theirs):
        scene = play(fight("star-yacht", theirs, band=MEDIUM), "ours", "close")[0]
        return RULES.default_move(play(scene, "ours", "keep")[0], "ours").move

    assert (default("star-yacht"), default("star-fighter")) == ("dodging", "close")


@pytest.mark.parametrize(
    ("slug", "rules"), [("tank", {}), ("mecha", {}), ("automaton", {"extra_damage": 2})]
)
def test_a_duel_of_heavy_armour_is_brisk_and_decided(slug, rules):
    design = [DESIGNS[slug]]
    start = battle.standard(RULESET, design, design, RULESET.options_type(**rules))
    tally = battle.forecast(RULESET, start, 30, 1)
    assert 3 <= median(tally.rounds.elements()) <= 12
    assert tally.share("drawn") < 0.05


def test_by_default_a_pursuer_does_not_give_up_the_chase_roll_for_a_full_dodge():
    scene = fight("mother-ship", "car", band=LONG, stance=DODGING)
    scene = play(scene, "ours", "close")[0]
    assert RULES.default_move(scene, "ours").move == "full-dodge"
    assert RULES.default_move(play(scene, "theirs", "flee")[0], "ours").move == "dodging"


def test_by_default_slow_guns_are_spread_over_their_reloading_time():
    scene = play(fight("small-ship", "galleon", stance=DODGING), "ours", "close")[0]
    assert RULES.default_move(play(scene, "ours", "dodging")[0], "ours").inputs["guns"] == "1"
