"""Designs, repairs, recovery and the GM's overrides."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.conditions import from_the_gm
from rules.core.events import GM
from rules.core.text import Refusal
from rules.games.simulacres.ruleset import RULESET
from rules.games.simulacres.state import Gun, Hull, Options, Sheet
from tests.rules.simulacres.cast import Game, pirate, walker


def docked(shock, price=45_000):
    return Game(replace(pirate(price=price), hull=Hull(shock)), fight=False)


def test_a_repair_costs_a_hundredth_of_the_price_and_an_hour_for_each_point():
    game = docked(7)
    assert RULESET.repair_bill(game.scene.ships["Pirate"], Options()) == 2_250
    assert game.do("Pirate", "repair-some", points=2).credits[0][0] == -900
    assert game.do("Pirate", "repair").credits[0][0] == -1_350
    assert list(game.buttons("Pirate")) == ["wait"]
    game.wait(4)
    assert game.shock("Pirate") == 11
    assert words.plain(RULESET.laid_up(game.scene.ships["Pirate"])).endswith("for 1 hour.")
    game.wait(9)
    assert game.shock("Pirate") == 12
    assert not RULESET.laid_up(game.scene.ships["Pirate"])


def test_a_repair_needs_the_money_and_a_wreck_needs_the_gm():
    assert docked(1, price=400_000).buttons("Pirate")["repair"].barred
    assert [docked(shock).buttons("Pirate")["repair"].by for shock in (1, 0)] == ["Pirate", GM]
    with pytest.raises(Refusal):
        docked(7).do("Pirate", "repair-some", points=6)


def test_an_override_cannot_pass_the_full_figure_and_trims_the_time_in_the_yard():
    assert RULESET.overridden(replace(pirate(), hull=Hull(10, mending=5))) == Hull(10, mending=2)
    with pytest.raises(Refusal):
        RULESET.overridden(replace(pirate(), hull=Hull(13)))


def test_breath_life_and_psyche_come_back_by_the_hour_the_day_and_the_week():
    cast = walker("Ada", life_lost=2, breath_lost=3, psyche_lost=2)
    game = Game(cast, walker("Bot", nature="robot", life_lost=2), fight=False)
    for hours, expected in ((2, [3, 3, 2]), (22, [4, 4, 2]), (143, [5, 4, 2]), (1, [5, 4, 3])):
        game.wait(hours)
        assert game.gauges("Ada") == expected
    assert game.gauges("Bot") == [3]


def test_the_force_never_stacks_on_a_talent_or_takes_the_last_ep():
    game = Game(walker("Ada", force=3, gunnery=10, gunnery_talent=2, psyche=3), fight=False)
    game.do("Ada", "force-gunnery")
    game.wait(20)
    game.do("Ada", "force-gunnery")
    game.wait(20)
    assert game.checks("Ada")["gunnery"] == "under 13 talent 3"
    assert game.buttons("Ada")["force-breath"].barred


def test_the_gm_sets_a_characters_pools_and_modifier():
    game = Game(walker("Ada"), fight=False)
    game.do("Ada", "override", life=2, breath=9, modifier=-3)
    assert (game.gauges("Ada"), game.checks("Ada")["combat"]) == ([2, 9, 4], "under 6")
    with pytest.raises(Refusal):
        game.do("Ada", "override", psyche=5)


def test_a_check_takes_the_gms_modifier_and_advantage():
    check = RULESET.sheet_checks(Sheet(piloting=10, piloting_talent=1), from_the_gm(1, -3))[0]
    assert check.expression == "under 10-3+2 talent 1"


@pytest.mark.parametrize(
    ("refit", "warning"),
    [
        ({"shock": 13}, "Handling 4"),
        ({"absorption": 10}, "Absorption"),
        ({"weapons": (Gun("Gun", 7),)}, "this many guns"),
        ({"weapons": (Gun("Gun", automatic=True, value=13),)}, "8 to 12"),
        ({"weapons": (Gun("Gun", automatic=True, talent=1),)}, "no talent"),
        ({"weapons": (Gun("Gun", automatic=True, calibre="light"),)}, "normal calibre"),
        ({"scale": "heavy", "weapons": (Gun("Gun"),)}, "larger scale"),
    ],
)
def test_an_odd_design_gets_a_warning(refit, warning):
    (found,) = RULESET.design_warnings(pirate(**refit).blueprint)
    assert warning in words.plain(found)


def test_the_catalogue_needs_no_warning():
    blueprints = map(RULESET.blueprint, RULESET.catalogue)
    assert [each for built in blueprints for each in RULESET.design_warnings(built)] == []
