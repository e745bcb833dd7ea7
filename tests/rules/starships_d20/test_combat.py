import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.scene import ENEMY
from rules.core.viewer import Viewer
from rules.dice import ListedDice
from rules.games.starships_d20.mechanics.damage import Salvo
from rules.games.starships_d20.mechanics.destruction import destruction
from rules.games.starships_d20.mechanics.fuel import burn
from rules.games.starships_d20.state import Play, Wreck
from rules.games.starships_d20.state.options import Options
from tests.support.d20 import ABLE, DESIGNS, RULES, Battle, vessel
from tests.support.table import refusal

FULL_CREW = ("pilot-1", "matrix-1", "gunner-1")
PLAYER = Viewer(visible=frozenset({"ship", "raider", *FULL_CREW}), known=frozenset({"ship"}))
AT_RAIDER = {"target": "raider", "gun": "gunner-1"}


def hit(ship, damage, armour):
    salvo = Salvo(ship, Options(armour=armour))
    salvo.hit(damage)
    return salvo.hull


@pytest.mark.parametrize(
    ("slug", "price", "figures", "weapons", "posts"),
    [
        ("tethys", 7000, (3, 1, 14, 10, 0, 6, 3, 0, "d6"), [], 1),
        ("light-fighter", 6000, (5, 1, 12, 8, 10, 10, 15, 1, "d6"), ["1d6"], 1),
        ("interceptor", 5000, (7, 1, 10, 0, 13, 14, 21, 0, "d4"), ["1d4"], 1),
        ("orion", 2400, (10, 1, 14, 10, 0, 20, 10, 0, "d6"), [], 2),
        ("eirene", 10000, (11, 2, 11, 12, 4, 22, 22, 2, "1"), ["1d6"], 2),
        ("explorer", 14000, (12, 2, 12, 16, 5, 24, 24, 0, "d10"), ["1d6"], 2),
        ("transport", 20000, (13, 2, 15, 12, 10, 26, 26, 1, "d8"), ["1d8"], 4),
        ("corvette", 35000, (14, 2, 11, 11, 9, 28, 28, 2, "d8"), ["1d6", "1d8"], 3),
        ("helix", 50000, (16, 3, 13, 10, 10, 48, 48, 3, "d12"), ["1d12", "1d4"], 6),
        ("freighter", 75000, (18, 3, 10, 12, 6, 54, 54, 3, "d10"), ["1d6"], 5),
        ("frigate", 200000, (22, 4, 9, 13, 11, 66, 88, 4, "d10"), ["1d8", "2d10", "1d10"], 12),
        ("dominio", 1000000, (27, 5, 7, 15, 14, 108, 135, 7, "d20"), ["1d10", "3d12", "2d6"], 26),
    ],
)
def test_the_catalogue_has_the_printed_figures(slug, price, figures, weapons, posts):
    design = DESIGNS[slug]
    keys = (
        "level",
        "size",
        "piloting",
        "matrix",
        "gunnery",
        "structure",
        "shields",
        "armour",
        "fuel",
    )
    assert (design.price, tuple(design.stats[key] for key in keys)) == (price, figures)
    assert [weapon["damage"] for weapon in design.weapons] == weapons
    assert len(RULES.posts(RULES.blueprint(design))) == posts + 1


def test_only_the_known_oddities_draw_warnings():
    odd = {slug for slug, d in DESIGNS.items() if list(RULES.design_warnings(RULES.blueprint(d)))}
    assert odd == {"light-fighter", "interceptor", "orion", "eirene", "corvette"}


@pytest.mark.parametrize(("face", "stance"), [(6, ""), (7, "offensive")])
def test_the_lower_of_ship_and_pilot_counts(face, stance):
    battle = Battle().play("pilot-1", "offensive", face)
    assert battle.scene.fight.bearings["ship"].stance == stance


def test_a_poor_pilot_drags_a_good_ship_down():
    assert Battle(sheet=replace(ABLE, agility=8)).chance("pilot-1", "offensive") == 0.45


def test_offensive_and_locked_on_hits_on_a_6():
    battle = Battle(posts=FULL_CREW).play("pilot-1", "offensive", 7).play("matrix-1", "lock-on", 10)
    assert battle.chance("gunner-1", "fire") == 0.75
    assert battle.play("gunner-1", "fire", 6, 4, **AT_RAIDER).hull("raider").structure == 7


@pytest.mark.parametrize(
    ("raised", "armour", "shields", "structure"),
    [(True, "everything", 0, 25), (False, "everything", 4, 21), (True, "structure", 0, 25)],
)
def test_nine_damage_on_armour_two(raised, armour, shields, structure):
    ship = vessel("ship", "corvette", shields=4, shields_up=raised)
    hull = hit(ship, 9, armour)
    assert (hull.shields, hull.structure) == (shields, structure)


@pytest.mark.parametrize(("armour", "shields"), [("everything", 28), ("structure", 27)])
def test_armour_may_leave_shields_bare_and_never_heals(armour, shields):
    ship = vessel("ship", "corvette", shields_up=True)
    hull = hit(ship, 1, armour)
    assert (hull.shields, hull.structure) == (shields, 28)


def test_shields_rise_even_as_fuel_drops():
    hull = (
        Battle("light-fighter").play("pilot-1", "pass").play("pilot-1", "raise-shields", 2).hull()
    )
    assert (hull.shields_up, hull.fuel) == (True, "d4")


@pytest.mark.parametrize(
    ("fuel", "faces", "left"),
    [
        ("d20", [1], "d12"),
        ("d12", [2], "d10"),
        ("d6", [3], "d6"),
        ("d4", [2], "empty"),
        ("1", [], "empty"),
    ],
)
def test_the_usage_die(fuel, faces, left):
    assert burn(fuel, 1, ListedDice(faces), "")[0] == left


def test_a_drifting_ship_can_only_shoot():
    battle = Battle(posts=FULL_CREW, hull={"fuel": "empty"})
    assert battle.scene.fight.phase == "gunners"
    assert (
        battle.pass_until("enemy").play("raider", "fire", 6, target="ship").hull().structure == 45
    )


def test_a_failed_scan_costs_the_first_round_and_the_evasion():
    battle = Battle(posts=FULL_CREW, scan=9)
    assert battle.awaited == ["raider"]
    battle.play("raider", "fire", 5, target="ship")
    assert (battle.hull().structure, battle.awaited) == (46, ["pilot-1"])


def test_phases_run_in_order_and_empty_ones_are_skipped():
    battle, order = Battle(posts=(*FULL_CREW, "aboard"), hull={"shields": 3}), []
    while battle.scene.fight.round == 1:
        order.append((battle.scene.fight.phase, battle.awaited[0]))
        battle.play(battle.awaited[0], "pass")
    assert order == [
        ("pilots", "pilot-1"),
        ("matrix", "matrix-1"),
        ("gunners", "pilot-1"),
        ("gunners", "gunner-1"),
        ("others", "aboard"),
        ("enemy", "raider"),
    ]


@pytest.mark.parametrize(
    ("slug", "phase"), [("corvette", "matrix"), ("helix", "gunners"), ("freighter", "enemy")]
)
def test_only_a_small_ships_pilot_covers_empty_posts(slug, phase):
    assert Battle(slug).play("pilot-1", "pass").scene.fight.phase == phase


def test_a_lone_pilot_works_a_small_ships_turret():
    battle = Battle("transport").pass_until("gunners")
    assert battle.play("pilot-1", "fire", 10, 8, **AT_RAIDER).hull("raider").structure == 3


def test_locking_on_needs_a_manoeuvre():
    battle = Battle(posts=FULL_CREW).play("pilot-1", "offensive", 2)
    assert "successful offensive or defensive" in refusal(battle.play, "matrix-1", "lock-on", 20)


def test_a_defensive_ship_cannot_be_picked_and_shoots_worse():
    battle = Battle(posts=FULL_CREW).play("pilot-1", "defensive", 7).pass_until("gunners")
    assert battle.chance("gunner-1", "fire") == 0.45
    assert "slipped out" in refusal(
        battle.pass_until("enemy").play, "raider", "fire", target="ship"
    )


def test_suppression_offsets_an_offensive_line_once_for_each_enemy():
    battle = (
        Battle(posts=(*FULL_CREW, "gunner-2")).play("pilot-1", "offensive", 7).pass_until("gunners")
    )
    assert battle.chance("gunner-1", "suppress") == 0.75
    battle.play("gunner-1", "suppress", 6, target="raider")
    assert battle.move("gunner-2", "suppress").barred
    # The pilot needs 7 with −2 and +2, so 30% of volleys land.
    assert battle.pass_until("enemy").chance("raider", "fire") == 0.3


def test_one_evasion_avoids_every_gun_and_armour_counts_for_each():
    evaded = Battle(enemy="corvette").pass_until("enemy").play("raider", "fire", 7, target="ship")
    hit = (
        Battle(enemy="corvette")
        .pass_until("enemy")
        .play("raider", "fire", 6, 6, 2, 8, target="ship")
    )
    assert (evaded.hull().structure, hit.hull().structure) == (48, 48 - 3 - 0 - 5)


def test_size_four_cannot_evade():
    assert (
        Battle("frigate")
        .pass_until("enemy")
        .play("raider", "fire", 6, target="ship")
        .hull()
        .structure
        == 64
    )


def test_enemies_raise_shields_in_their_first_phase():
    battle = Battle()
    assert not battle.hull("raider").shields_up
    assert battle.pass_until("enemy").hull("raider").shields_up


def test_fleeing_silences_guns_and_ends_after_the_second_rounds_fire():
    battle = Battle(posts=("pilot-1", "gunner-1")).play("pilot-1", "fleeing", 7)
    assert battle.awaited == ["raider"]
    battle.play("raider", "fire", 1, 7, target="ship").play("pilot-1", "fleeing", 7)
    assert not battle.result
    battle.play("raider", "fire", 2, 3, 6, target="ship")
    assert (battle.result, battle.hull().structure) == ("d20.result.fled", 45)


def test_a_round_without_fleeing_starts_the_count_again():
    battle = Battle().play("pilot-1", "fleeing", 7).play("raider", "pass")
    battle.pass_until("enemy").play("raider", "pass").play("pilot-1", "fleeing", 7)
    assert not battle.play("raider", "pass").result


@pytest.mark.parametrize(("critical", "structure"), [("normal", 7), ("double", 3)])
def test_a_critical_shot(critical, structure):
    battle = Battle(posts=("gunner-1",), critical=critical).play(
        "gunner-1", "fire", 20, 4, **AT_RAIDER
    )
    assert battle.hull("raider").structure == structure


@pytest.mark.parametrize(
    ("superior", "true", "shown", "marked"),
    [("none", 0.55, 0.55, False), ("size", 0.5, 0.5, False), ("level", 0.25, 0.55, True)],
)
def test_a_chance_that_needs_a_hidden_level_is_shown_without_it(superior, true, shown, marked):
    battle = Battle(posts=("gunner-1",), enemy="frigate", superior=superior)
    odds = battle.move("gunner-1", "fire", PLAYER).choices[0].odds
    assert (battle.chance("gunner-1", "fire"), odds.chance, odds.partial) == (true, shown, marked)


def test_a_gun_that_cannot_hurt_says_so_to_those_who_know():
    battle = Battle(posts=("gunner-1",), enemy="frigate")
    assert "cannot pierce" in words.plain(battle.move("gunner-1", "fire").choices[0].detail)
    assert "cannot pierce" not in words.plain(
        battle.move("gunner-1", "fire", PLAYER).choices[0].detail
    )


def test_the_aiming_aid_is_a_standing_lock():
    assert Battle("interceptor").pass_until("gunners").chance("pilot-1", "fire") == 0.75


def test_a_diplomat_rallies_once_for_the_next_round():
    battle = Battle(posts=("pilot-1", "aboard"), sheet=replace(ABLE, diplomat=True))
    battle.pass_until("others").play("aboard", "rally", 6).play("raider", "pass")
    assert battle.chance("pilot-1", "offensive") == 0.75
    battle.pass_until("enemy").play("raider", "pass")
    assert battle.chance("pilot-1", "offensive") == 0.7


def test_shields_are_restored_once():
    battle = Battle(posts=("aboard",), hull={"shields": 0}).play("aboard", "restore-shields", 1)
    assert (battle.hull().shields, battle.hull().fuel) == (48, "d10")
    assert battle.play("raider", "pass").awaited == ["raider"]


def test_changing_post_takes_the_round():
    battle = Battle(posts=("pilot-1", "aboard")).play("aboard", "change-post", post="gunner-2")
    assert battle.pass_until("gunners").awaited == ["pilot-1"]
    assert battle.pass_until("pilots").pass_until("gunners").awaited == ["pilot-1", "aboard"]


@pytest.mark.parametrize(
    ("faces", "wreck"),
    [
        ([2], Wreck("catastrophe")),
        ([3], Wreck("escape")),
        ([9, 1, 2, 3, 4, 4], Wreck("wreck", 25_000, 6)),
        ([15, 6, 6], Wreck("systems", 12_500, 12)),
        ([19, 5], Wreck("weapons", 6_000, 5)),
    ],
)
def test_the_destruction_table(faces, wreck):
    dice = ListedDice(faces)
    destruction(play := Play(Battle().scene, dice), play.scene.ships["ship"])
    assert (play.hull("ship").wreck, list(dice.left)) == (wreck, [])


def test_the_party_rolls_for_its_fate_and_enemies_do_not():
    lost = (
        Battle(hull={"structure": 1})
        .pass_until("enemy")
        .play("raider", "fire", 1, 6, 4, target="ship")
    )
    assert (lost.hull().wreck.fate, lost.result) == ("escape", "d20.result.lost")
    won = (
        Battle()
        .pass_until("gunners")
        .play("pilot-1", "fire", 10, 11, target="raider", gun="cannon-1")
    )
    assert (won.hull("raider").wreck, won.result) == (None, "d20.result.won")


def test_a_hidden_enemy_cannot_be_shot_at():
    battle = Battle(posts=("gunner-1",))
    lurker = replace(vessel("lurker", "tethys", ENEMY), hidden=True)
    battle.scene = replace(battle.scene, ships={**battle.scene.ships, "lurker": lurker})
    assert "no longer open" in refusal(
        battle.play, "gunner-1", "fire", target="lurker", gun="gunner-1"
    )
