"""Actions, Speed, manoeuvres and the chase."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Refusal
from rules.dice import ListedDice, SeededDice
from rules.games.simulacres.state import Gun
from tests.rules.simulacres.cast import MISS, RULES, Game, crew, hulk, pirate, ship
from tests.support.contract import rolls_in


def actions(game, actor):
    """Those that are free, and the most that Speed can make them."""
    free = sum(actor in entry for row in game.timeline().values() for entry in row)
    offer = game.moves(actor).get("extra-actions")
    return free, free + max(int(each.inputs["points"]) for each in offer.choices) if offer else free


@pytest.mark.parametrize(
    ("talent", "handling", "expected"),
    [
        (-2, 4, (1, 4)),
        (0, 2, (1, 2)),
        (1, 4, (2, 4)),
        (1, 1, (1, 1)),
        (2, 4, (3, 5)),
        (2, 1, (1, 2)),
        (3, 4, (4, 6)),
        (3, 2, (2, 4)),
        (3, 1, (1, 2)),
    ],
)
def test_a_pilots_actions(talent, handling, expected):
    pilot = crew("Ada", "pilot", piloting_talent=talent, speed=3)
    assert actions(Game(pirate(handling=handling, weapons=()), pilot, hulk()), "Ada") == expected


@pytest.mark.parametrize(
    ("talent", "calibre", "expected"),
    [
        (0, "normal", (1, 2)),
        (1, "light", (2, 3)),
        (2, "normal", (2, 3)),
        (3, "light", (3, 5)),
        (3, "heavy", (1, 2)),
    ],
)
def test_a_gunners_actions(talent, calibre, expected):
    cast = crew("Ada", "pilot"), crew("Bo", "gunner-1", gunnery_talent=talent, speed=3)
    game = Game(pirate(weapons=(Gun("Gun", calibre=calibre),)), *cast, hulk())
    assert actions(game, "Bo") == expected


def test_speed_is_limited_by_the_score_and_never_takes_the_last_point():
    game = Game(pirate(weapons=()), crew("Ada", "pilot", speed=2, breath_lost=2), hulk())
    offers = [words.plain(each.label) for each in game.moves("Ada")["extra-actions"].choices]
    assert offers == ["+1 for 1 PS", "+1 for 1 EP", "+2 for 2 EP"]
    game.play("Ada", "extra-actions", post="pilot", points=2, pay="psyche")
    assert (game.gauges("Ada"), game.scene.fight.rank) == ([5, 2, 2], 3)
    game.until("speed")
    assert actions(game, "Ada") == (1, 2)


def test_stock_crew_run_out_of_breath():
    game = Game(pirate(weapons=()), crew("Ada", "pilot"), hulk(speed=1))
    for _pass in range(3):
        game.until("speed").play("Hulk", "extra-actions", post="pilot", points=1, pay="breath")
    while game.scene.fight.round == 3:
        game.play(game.awaited[0], "hold")
    assert game.scene.fight.phase == "manoeuvres"


def dogfight(**options):
    cast = crew("Ada", "pilot", piloting=10, piloting_talent=2), crew("Bo", "gunner-1")
    guns = (Gun("Gun"),)
    return Game(
        pirate(weapons=guns), *cast, hulk("A", weapons=guns), hulk("B", weapons=guns), **options
    )


def terms(game, actor, target):
    return words.plain(game.choice(actor, "fire", target=target).detail[1:])


@pytest.mark.parametrize(("option", "aim"), [("best", 3), ("add", 4)])
def test_manoeuvres_last_the_pass_against_the_foes_named(option, aim):
    game = dogfight(manoeuvres=option)
    game.play("Ada", "aim", 3, 3, 4, 4, against="A", risk=0)
    game.play("Ada", "aim", 4, 5, 1, 2, against="A", risk=0)
    game.play("A", "hold")
    game.play("B", "hold")
    game.play("Ada", "evade", 3, 3, 3, 3, against="B", risk=0)
    assert terms(game, "Bo", "A") == f"Gunnery 9 · −2 distance · +{aim} aim"
    assert terms(game, "Bo", "B") == "Gunnery 9 · −2 distance"
    assert terms(game, "A", "Pirate") == "Gunnery 10 · −2 distance"
    assert terms(game, "B", "Pirate") == "Gunnery 10 · −2 distance · −2 evasion"
    game.until("manoeuvres").until("salvo", 1)
    assert terms(game, "Bo", "A") == "Gunnery 9 · −2 distance"


def test_a_fumble_turns_the_manoeuvre_against_the_pilot_with_its_risk_counted_once():
    game = dogfight()
    # 12 misses 10 − 3 by 5. With the risk and the dice that is 5 + 3 + 6 = 14.
    game.play("Ada", "evade", 6, 6, 3, 3, against="A", risk=3)
    assert rolls_in(game.events)[1].total == 14
    game.play("Ada", "aim", 6, 6, 4, 4, against="A", risk=0)
    game.until("salvo", 1)
    assert terms(game, "A", "Pirate").endswith("+3 evasion")
    assert terms(game, "Bo", "A").endswith("−2 aim")


def test_a_critical_adds_its_dice_to_the_margin():
    game = dogfight()
    said = game.play("Ada", "aim", 2, 2, 6, 6, 6, 1, 2, against="A", risk=0)
    assert said == ["Ada lines up on A: +8 to hit"]


def test_a_crowd_of_foes_is_offered_singly_and_nearest_first():
    foes = [hulk(name) for name in "ABCDE"]
    game = Game(pirate(weapons=()), crew("Ada", "pilot"), *foes, distances={"Pirate:A": 6})
    offered = [key for key, _label in game.moves("Ada")["evade"].controls[0].options]
    assert offered == [*"BCDEA", "B.C", "B.C.D", "B.C.D.E", "B.C.D.E.A"]


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((3, 4, 3, 4), "escaped"), ((4, 4, 3, 4), ""), ((5, 4, *MISS), "escaped"), (MISS * 2, "")],
)
def test_the_greater_margin_wins_a_chase_and_a_tie_is_no_escape(faces, outcome):
    game = Game(
        pirate(handling=2, weapons=()), crew("Ada", "pilot", piloting=10), hulk(), quarry=PARTY
    )
    game.play("Ada", "flee", *faces)
    assert game.outcome == outcome
    assert outcome or game.said[-1] == "Pass 1"


def test_the_partys_advantage_counts_against_an_enemy_that_runs():
    game = Game(pirate(handling=2), hulk(), quarry=ENEMY, chase_modifier=3)
    assert words.plain(game.choice("Hulk", "flee").detail[1:]) == "Piloting 9 · −3 GM's modifier"
    assert game.play("Hulk", "stand") == ["Hulk turns to fight", "Pass 1"]


def test_in_a_fight_a_pilot_breaks_away_only_at_rank_one():
    game = dogfight()
    with pytest.raises(Refusal, match="Only at rank 1"):
        game.play("Ada", "flee")
    game.until("manoeuvres", 1).play("A", "flee", 2, 3, *MISS)
    assert "A" not in RULES.actors(game.scene)
    assert not game.outcome


def test_changing_post_idles_both_posts_and_then_stock_crew_fly():
    game = Game(pirate(weapons=(Gun("Gun"),), pilot_talent=0), crew("Ada", "pilot"), hulk())
    game.play("Ada", "change-post", post="gunner-1")
    assert game.awaited == ["Hulk"]
    assert game.play("Hulk", "hold", *MISS)[1:] == ["Pass 2", "Pirate fails to line up on Hulk"]


def test_something_else_takes_the_next_action_and_no_more():
    game = dogfight()
    game.scene = RULES.settle(RULES.spend_action(game.scene, "Ada"), ListedDice([])).scene
    assert (game.awaited, game.scene.fight.rank) == (["Ada"], 2)
    game.scene = RULES.spend_action(game.scene, "Bo")
    assert RULES.has_acted(game.scene, "Bo")
    assert game.until("salvo", 1).awaited == ["A", "B"]


def test_a_hidden_ship_adds_no_rank_to_a_players_timeline():
    lurker = ship("Lurker", "interceptor", hidden=True)
    game = Game(pirate(weapons=()), crew("Ada", "pilot"), hulk(), lurker)
    assert list(game.timeline(game.player)) == ["1 · Manoeuvres"]
    game.until("manoeuvres", 3)
    assert list(game.timeline(game.player)) == ["1 · Manoeuvres"]
    assert "3 · Manoeuvres" in game.timeline()


@pytest.mark.parametrize("design", ["fighter", "pirate-ship", "corvette"])
def test_the_rules_and_the_default_move_treat_both_sides_alike(design):
    def winner(seed, first, second):
        scene, dice = (
            Game(ship("A", design, first), ship("B", design, second)).scene,
            SeededDice(seed),
        )
        while awaited := RULES.awaited(scene):
            scene = RULES.play(scene, RULES.default_move(scene, awaited[0]), dice).scene
        return {name: each.hull.shock for name, each in scene.ships.items()}

    for seed in range(5):
        assert winner(seed, PARTY, ENEMY) == winner(seed, ENEMY, PARTY)


def test_the_gms_modifiers_apply_and_lapse():
    game = dogfight()
    before = game.scene.ships["Pirate"].hull
    granted = replace(before, piloting_modifier=-1, gunnery_modifier=2, damage_modifier=5)
    game.scene = game.scene.with_hull("Pirate", granted)
    assert "under 9" in words.plain(game.choice("Ada", "aim", risk=0).detail)
    game.until("salvo", 1).play("Bo", "fire", 4, 4, 1, 1, target="A")
    assert [roll.total for roll in rolls_in(game.events)] == [9 + 2 - 2 - 8, 2 + 1 + 5 - 2]
    assert RULES.finish(game.scene, ListedDice([])).scene.ships["Pirate"].hull == before
