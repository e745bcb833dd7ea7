"""Where ships start, what their guns read, and how they travel."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from campaigns import words
from rules.core.chart import AU, KM, Place, Position, Route, StarChart
from rules.core.scene import PARTY
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from rules.engine.pages import offers_in
from rules.forecasts import battle
from rules.games.simulacres.mechanics.effects import effect
from rules.games.simulacres.ruleset import RULESET
from rules.games.simulacres.state import Blueprint, Gun, Options
from tests.rules.simulacres.cast import DESIGNS, RULES, Game, hulk, pirate, ship, walker


def ranges(game):
    """From the pirate to each enemy, with the badges of the two that tell of arcs."""
    board, found = RULES.board(game.scene, ALL_SEEING), {}
    for band in board.bands[1:]:
        for token in band.tokens:
            cards = (RULES.card(game.scene, uid, ALL_SEEING) for uid in ("Pirate", token.id))
            said = (words.plain(each.text) for card in cards for each in card.badges)
            found[token.id] = (words.plain(band.label), *(e for e in said if "in arc" in e))
    return [found[uid] for uid in game.scene.ships if uid in found]


CLOSE = ("close",)


def test_the_showcase_starts_as_the_source_sets_it():
    game = Game(pirate(), ship("Cruiser", "heavy-cruiser"), ship("A", "fighter"))
    assert ranges(game) == [("far", "4 guns in arc"), CLOSE]
    game.scene = game.scene.with_hull("A", replace(game.scene.ships["A"].hull, shock=0))
    assert ranges(game) == [("far", "4 guns in arc"), CLOSE]


def test_any_capital_ship_stands_off_behind_an_escort_or_from_her_like():
    barge = hulk("Barge", handling=1, weapons=(Gun("Gun", 6),))
    assert ranges(Game(pirate(), barge, hulk()))[0] == ("far", "3 guns in arc")
    assert ranges(Game(pirate(handling=1), hulk(handling=1))) == [("far", "1 gun in arc")]
    assert ranges(Game(pirate(), barge)) == [CLOSE]
    assert ranges(Game(pirate(), ship("Tank", "tank"), hulk()))[0] == CLOSE


def test_a_hidden_escort_is_not_given_away():
    game = Game(pirate(), ship("Cruiser", "heavy-cruiser"), ship("A", "fighter", hidden=True))
    assert ranges(game)[0] == CLOSE


def test_a_fight_that_was_stored_before_ships_stood_off_keeps_its_distances():
    game = Game(pirate(), ship("Cruiser", "heavy-cruiser"), ship("A", "fighter"), version=1)
    assert ranges(game) == [CLOSE, CLOSE]


def test_the_gm_brings_a_capital_ship_in():
    game = Game(pirate(), ship("Cruiser", "heavy-cruiser"), ship("A", "fighter"))
    game.do(None, "range-Cruiser", distance_Pirate="2", fires_Pirate=10)
    assert ranges(game) == [CLOSE, CLOSE]


@pytest.mark.parametrize(
    ("enemies", "least", "most"),
    [(("heavy-cruiser", "fighter", "fighter"), 0.2, 0.6), (("corvette",), 0.1, 0.4)],
)
def test_the_pirate_has_a_fair_chance_in_the_showcase_and_less_against_the_corvette(
    enemies, least, most
):
    scene = battle.standard(RULESET, [DESIGNS["pirate-ship"]], [DESIGNS[e] for e in enemies])
    assert least < battle.forecast(RULESET, scene, 60, 1).share("won") < most


@pytest.mark.parametrize(
    ("arm", "lost"),
    [("machine-gun", [6, 3]), ("rifle", [5, 4]), ("pistol", [4, 3]), ("stunner", [1, 5])],
)
def test_a_human_scale_gun_on_a_craft_does_what_the_base_games_weapon_does(arm, lost):
    gun = Gun("Gun", scale="human", automatic=True, value=11, arm=arm)
    game = Game(walker("Ada", life=9, breath=9), ship("Foe", "speeder", weapons=(gun,), speed=0))
    # Margin 9 − 5, and 8 on the dice: a total of 12.
    game.play("Foe", "hold", 2, 3, 4, 4)
    assert game.gauges("Ada")[:2] == [9 - each for each in lost]


@pytest.mark.parametrize(
    ("column", "read"),
    [
        ("B", [0, 0, 0, 1, 1, 1, 1, 2, 4, 5]),
        ("E", [0, 1, 1, 2, 3, 3, 4, 6, 8, 10]),
        ("F", [0, 1, 2, 2, 3, 4, 4, 6, 8, 10]),
        ("G", [0, 1, 2, 3, 3, 4, 5, 7, 9, 12]),
    ],
)
def test_the_base_games_other_columns(column, read):
    assert [effect(column, total) for total in (2, 3, 6, 7, 10, 12, 18, 19, 26, 27)] == read


@pytest.mark.parametrize(("column", "points"), [("H", 4), ("D", 2), ("B", 1)])
def test_a_house_rule_makes_ships_guns_read_a_milder_column(column, points):
    game = Game(pirate(weapons=(), speed=0), ship("Foe", "fighter", speed=0))
    game.scene = replace(game.scene, options=Options(column=column))
    game.until("manoeuvres", 2).play("Foe", "hold")
    game.play("Pirate", "hold", 2, 3, 5, 4)
    assert game.shock("Pirate") == 12 - points


def voyage(craft, length, unit):
    chart = StarChart((Place("a", "A"), Place("b", "B")), (Route(("a", "b"), length, unit),))
    scene = Game(
        replace(craft, hull=replace(craft.hull, position=Position("a"))), fight=False
    ).scene
    scene = replace(scene, setting=replace(scene.setting, chart=chart))
    offers = {each.key: each for each in offers_in(RULESET.page(scene, craft.id, ALL_SEEING))}
    if (cruise := offers.get("cruise-b")) and not cruise.barred:
        return RULESET.act(scene, cruise, {}, ListedDice([])).hours
    return None


def test_a_craft_goes_at_her_drive_for_as_long_as_her_endurance():
    fighter, tank = ship("Ship", "fighter", PARTY), ship("Tank", "tank", PARTY)
    assert [voyage(fighter, far, AU) for far in (1200, 57_600, 57_601)] == [1, 48, None]
    assert [voyage(tank, 120, unit) for unit in (KM, AU)] == [2, None]


def test_a_design_that_was_stored_without_those_figures_travels_too():
    assert voyage(replace(pirate(), blueprint=convert({"shock": 12}, Blueprint)), 5000, AU) == 10
