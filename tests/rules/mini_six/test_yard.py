"""The catalogue, the design form, repairs and the GM's overrides."""

import pytest
from django import forms
from icepool import d6
from msgspec.structs import replace

from campaigns import words
from campaigns.web.forms.base import form_field
from rules.core.scene import Person, Scene, Setting
from rules.core.text import Refusal, _
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from rules.engine.fields import DiceCode, checked
from rules.engine.pages import offers_in
from rules.games.mini_six.ruleset import RULESET
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.scene import Options
from rules.games.mini_six.state.sheet import Sheet
from tests.rules.mini_six.support import DESIGNS, said, vehicle

# Price, scale, structure, manoeuvrability, speed, crew, passengers, kilos, and each weapon.
PRINTED = """
balloon 2000000 4D 2D 0D 1D 4 12 2000
automaton 2000000 2D 5D 0D 1D 1 0 0 1x3D
galleon 150000 2D 4D 0D 2D 70 30 15000 16x4D 8x2D+2
small-ship 10000 4D 4D 0D 2D+2 12 8 5000 6x2D+2
car 10000 2D 2D 1D 2D+1 1 4 250
fighter-jet 50000000 6D 2D 3D 3D 1 0 0 1x2D 1x4D
motorcycle 500 2D 1D+2 2D 2D+2 1 1 15
sports-car 10000 2D 2D 2D 3D 1 1 100
tank 2000000 2D 6D 1D 2D 3 1 250 1x6D 1x5D
air-cycle 500 2D 1D+2 2D 3D 1 1 25
mother-ship 5000000000 12D 6D 0D 1D 5000 500 100000000 100x3D 32x4D+1 1x8D
hover-car 10000 2D 2D 2D+2 3D+1 1 3 200
mecha 2000000 4D 5D+1 1D 2D 1 0 25 1x4D 1x5D
star-fighter 150000 4D 2D+1 3D+2 4D 1 0 25 1x4D 1x8D
star-yacht 2000000 4D 3D+1 1D 3D 2 8 50000 1x3D
"""


def warnings_of(design):
    return [words.plain(each) for each in RULESET.design_warnings(RULESET.blueprint(design))]


def test_the_fifteen_designs_are_as_printed_and_raise_no_warning():
    keys = ("scale", "structure", "manoeuvrability", "speed", "crew", "passengers", "cargo")
    assert [
        [
            slug,
            str(design.price),
            *(str(design.stats[key]) for key in keys),
            *(f"{each['count']}x{each['damage']}" for each in design.weapons),
        ]
        for slug, design in DESIGNS.items()
    ] == [line.split() for line in PRINTED.strip().splitlines()]
    assert not any(map(warnings_of, DESIGNS.values()))


def test_an_odd_design_is_warned_about():
    tank = DESIGNS["tank"]
    cannon, bfg = tank.weapons
    odd = replace(
        tank,
        price=5,
        stats=tank.stats | {"crew": 2, "skills": "5D"},
        weapons=(cannon | {"mount": "melee"}, bfg | {"count": 2, "ammunition": 1}, cannon),
    )
    assert [each[:24] for each in warnings_of(odd)] == [
        "Class $$$$ usually costs",
        "Its own skill does nothi",
        "A smart vehicle has few ",
        "The crew is too small to",
        "Cannon: a melee weapon r",
        "BFG: there is not a shot",
    ]


@pytest.mark.parametrize(("typed", "kept"), [("3d + 2", "3D+2"), ("+4D", "4D"), ("2D+4", "3D+1")])
def test_a_typed_code_is_tidied(typed, kept):
    field = DiceCode("speed", _("Speed"))
    assert form_field(field).clean(typed) == checked([field], {"speed": typed})["speed"] == kept


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("3d6", "not a dice code"),
        ("3", "as in 3D"),
        ("0D+2", "from 1D"),
        ("31D", "to 30D"),
        ("", "required"),
    ],
)
def test_a_bad_code_is_refused_with_the_reason(typed, message):
    field = DiceCode("structure", _("Structure"), "2D", "1D")
    with pytest.raises(forms.ValidationError, match=message):
        form_field(field).clean(typed)
    with pytest.raises(Refusal):
        checked([field], {"structure": typed})


def yard(hull, credits=10**6):
    """A vehicle worth 150,000, and a mechanic with 4D."""
    ann = Person("ann", "ann", Sheet(), berths={"ours": "pilot"})
    ships = {"ours": vehicle("ours", "star-fighter", hull)}
    return Scene(None, ships, {"ann": ann}, Options(), Setting(credits=credits))


def buttons(scene):
    return {each.key: each for each in offers_in(RULESET.sections(scene, "ours", ALL_SEEING))}


def press(scene, key, *faces, **values):
    return RULESET.act(scene, buttons(scene)[key], values, ListedDice(faces))


def repair(scene, part, *faces):
    return press(scene, f"repair-{part}-ann", *faces)


@pytest.mark.parametrize(
    ("hull", "part", "difficulty", "cost", "hours"),
    [
        (Hull(lost={"sensors": 1}), "sensors", 10, 15_000, 1),
        (Hull(lost={"manoeuvrability": 2}), "manoeuvrability", 15, 22_500, 4),
        (Hull(lost={"weapon-2": 4}), "weapon-2", 20, 30_000, 24),
        (
            Hull(lost={"manoeuvrability": 1}, destroyed=("manoeuvrability",)),
            "manoeuvrability",
            20,
            30_000,
            24,
        ),
        (Hull("wounded"), "structure", 10, 0, 4),
    ],
)
def test_a_repair_has_a_difficulty_a_cost_and_a_time(hull, part, difficulty, cost, hours):
    scene, passes = yard(hull), 3 @ d6 + d6.explode(depth=9) >= difficulty
    button = buttons(scene)[f"repair-{part}-ann"]
    assert button.odds.chance == pytest.approx(passes.probability(True))
    assert RULESET.repair_bill(scene.ships["ours"], Options()) == cost
    # The button is confirmed by its detail, so a bill that has grown is asked about again.
    assert not cost or f"{cost:,} credits" in words.plain(button.detail)
    done = repair(scene, part, 5, 5, 5, 5)
    assert sum(amount for amount, _line in done.credits) == -cost
    assert f"repair-{part}-ann" not in buttons(done.scene)
    almost = RULESET.pass_time(done.scene, hours - 1).scene
    assert "under repair for 1 hour" in words.plain(RULESET.laid_up(almost.ships["ours"]))
    assert RULESET.pass_time(almost, 1).scene.ships["ours"].hull == Hull()


def test_a_failed_repair_wastes_its_time_and_the_next_waits_for_it():
    failed = repair(yard(Hull(lost={"armour": 2})), "armour", 4, 4, 4, 2)
    assert failed.credits == []
    scene = repair(failed.scene, "armour", 4, 4, 4, 3).scene
    assert press(scene, "wait").hours == 8
    assert RULESET.pass_time(scene, 7).scene.ships["ours"].hull.lost == {"armour": 2}
    assert said(RULESET.pass_time(scene, 8).events) == ["A repair on ours is finished: Armour"]


def test_the_hull_is_mended_a_level_at_a_time_and_a_wreck_not_at_all():
    scene = yard(Hull("mortally-wounded"))
    assert RULESET.unfit(scene.ships["ours"])
    scene = press(repair(scene, "structure", 3, 3, 3, 3).scene, "finish").scene
    assert scene.ships["ours"].hull == Hull("incapacitated")
    assert not [key for key in buttons(yard(Hull("dead", {"armour": 1}))) if "repair" in key]


def test_a_repair_that_the_treasury_cannot_pay_for_rolls_nothing():
    with pytest.raises(Refusal, match="cannot pay"):
        repair(yard(Hull(lost={"armour": 1}), credits=14_999), "armour")


def test_the_load_keeps_within_the_design_and_rearming_refills():
    scene = yard(Hull(spent={"weapon-2": 2}))
    with pytest.raises(Refusal):
        press(scene, "load", cargo=26)
    scene = press(scene, "load", cargo=25).scene
    assert press(scene, "rearm").scene.ships["ours"].hull == Hull(cargo=25)


def test_the_gm_sets_any_part_and_ammunition():
    def after(hull, key, **values):
        return press(yard(hull), key, **values).scene.ships["ours"].hull

    ruined = Hull(lost={"mind": 3}, destroyed=("mind",))
    assert after(Hull(), "part", part="ours/mind", destroyed=True) == ruined
    assert after(ruined, "part", part="ours/mind", lost=1) == Hull(lost={"mind": 1})
    assert after(ruined, "part", part="ours/mind") == Hull()
    assert after(Hull(), "ammunition", left=1) == Hull(spent={"weapon-2": 1})
