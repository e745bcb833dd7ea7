"""Sheets, designs and life between fights."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.conditions import from_the_gm
from rules.core.text import Refusal
from rules.dice import parse
from rules.games.fading_suns.ruleset import RULESET
from rules.games.fading_suns.state import Options, Sheet, Weapon
from tests.rules.fading_suns.table import PLAYER, deed, do, fighter, freighter, port


def test_a_sheet_rolls_dexterity_with_each_skill():
    checks = RULESET.sheet_checks(Sheet(7, 4, 5))
    assert [parse(each.expression).check.goal for each in checks] == [11, 12]
    assert (
        parse(RULESET.sheet_checks(Sheet(7, 4, 5), from_the_gm(1, -3))[0].expression).check.goal
        == 10
    )


def test_a_post_shows_the_goal_of_its_roll():
    blueprint, sheet = freighter().blueprint, Sheet(7, 4, 5)
    assert RULESET.at_post(blueprint, "pilot", sheet).value == 7 + 4 + 1
    assert RULESET.at_post(blueprint, "gunner-1", sheet).value == 7 + 5 + 4


def test_the_catalogue_raises_no_warning():
    assert len(RULESET.catalogue) >= 6
    for design in RULESET.catalogue:
        assert not list(RULESET.design_warnings(RULESET.blueprint(design)))


@pytest.mark.parametrize(
    ("codes", "warning"),
    [
        ({"crew": 1}, "crew of 2"),
        ({"vitality": 4}, "sunk even when new"),
        ({"weapons": ()}, "without a gun"),
        ({"weapons": (Weapon("Gun", 1, 1, "pilot", 2),)}, "adds nothing"),
    ],
)
def test_an_odd_design_is_warned_of(codes, warning):
    (found,) = RULESET.design_warnings(freighter(**codes).blueprint)
    assert warning in words.plain(found)


def test_a_repair_costs_a_hundredth_of_the_price_and_an_hour_a_point():
    ship = freighter(hull={"vitality": 10})
    assert RULESET.repair_bill(ship, Options()) == 6 * 200
    done = do(port(ship), "repair")
    assert [amount for amount, _line in done.credits] == [-6 * 200]
    assert do(done.scene, "wait").hours == 6

    scene = RULESET.pass_time(done.scene, 4).scene
    assert scene.ships["ship"].hull.vitality == 14
    assert RULESET.laid_up(scene.ships["ship"])
    scene = RULESET.pass_time(scene, 24).scene
    assert scene.ships["ship"] == freighter()
    assert not deed(scene, "repair")


def test_leaving_the_yard_early_pays_back_the_rest():
    scene = do(port(freighter(hull={"vitality": 0})), "repair", points=5).scene
    scene = RULESET.pass_time(scene, 2).scene
    assert "600 credits" in words.plain(deed(scene, "leave-yard").detail)
    done = do(scene, "leave-yard")
    assert done.credits[0][0] == 3 * 200
    assert done.scene.ships["ship"] == freighter(hull={"vitality": 2})


def test_a_repair_is_refused_beyond_the_damage_or_the_treasury():
    ship = freighter(hull={"vitality": 10})
    for credits, points in ((10_000, 7), (10_000, 0), (399, 2)):
        with pytest.raises(Refusal):
            do(port(ship, credits), "repair", points=points)
    assert deed(port(ship, 199), "repair").barred


def test_a_house_rule_keeps_repairs_to_the_gm():
    scene = port(freighter(hull={"vitality": 10}))
    assert PLAYER.is_in(deed(scene, "repair").by)
    assert not PLAYER.is_in(deed(replace(scene, options=Options(repairs="gm")), "repair").by)


def test_an_override_stays_within_full_vitality_and_trims_the_yards_work():
    with pytest.raises(Refusal):
        RULESET.overridden(freighter(hull={"vitality": 17}))
    assert RULESET.overridden(freighter(hull={"vitality": 15, "mending": 6})).mending == 1


def test_a_ship_at_0_is_out():
    wreck = fighter(hull={"vitality": 0})
    assert RULESET.lost(wreck)
    assert RULESET.unfit(wreck)


def test_a_lesser_target_has_its_dodge_its_armour_and_its_range():
    asked = {"target": "A sentry", "shots": "3", "range": "1", "armour": 2, "dodge": 9}
    # Goal 10. A miss, a hit that is dodged, then 9 + 2 − 1 damage dice against two of armour.
    done = do(port(freighter()), "strafe-gunner-1-0", 11, 4, 6, 7, *[1] * 10, 4, 5, **asked)
    assert [words.plain(each.text) for each in done.events] == [
        "gunner fires from ship and misses: A sentry",
        "gunner fires from ship and is dodged: A sentry",
        "gunner fires from ship and deals 9 wounds: A sentry",
    ]


def test_nobody_strafes_with_an_unmanned_gun():
    assert not deed(replace(port(freighter()), people={}), "strafe-gunner-1-0")
