import pytest
from msgspec.structs import replace

from rules.core.scene import ENEMY, PARTY, Person
from rules.dice import SeededDice
from rules.forecasts import battle
from rules.games.starships_d20.state import Wreck
from rules.registry import RULESETS
from tests.rules.forecasts.fights import SMALL, design, duel, unarmed
from tests.support.contract import random_play


@pytest.mark.parametrize("slug", ["suns-fighter", "six-star-fighter", "simulacres-fighter"])
def test_a_mirror_fight_is_even_where_both_sides_have_the_same_rules(slug):
    tally = battle.forecast(*duel(design(slug)), 500, 1)
    # An enemy that runs counts as a win, so the party's escapes belong with its losses.
    assert tally.share("won") / (1 - tally.share("drawn")) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize("slug", SMALL)
def test_the_seed_decides_the_result(slug):
    first, again, other = (battle.forecast(*duel(design(slug)), 12, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("slug", SMALL)
def test_two_unarmed_craft_draw(slug):
    tally = battle.forecast(*duel(unarmed(slug)), 10, 1)
    assert (tally.endings, tally.bill) == ({"drawn": 10}, 0)


@pytest.mark.parametrize(
    ("gun", "wall"),
    [
        # 1d6 against armour 6.
        (design("light-fighter", armour=6), unarmed("light-fighter", armour=6)),
        (design("light-fighter", armour=6), design("light-fighter", armour=6)),
        (design("tiny-rover"), unarmed("tiny-skiff")),
        # A carbine's damage is divided by 64 against a starship.
        (design("simulacres-speeder"), unarmed("simulacres-freighter")),
    ],
)
def test_guns_that_cannot_pierce_draw_for_either_side_without_playing_on(gun, wall):
    for sides in ((gun, wall), (wall, gun)):
        tally = battle.forecast(*duel(*sides), 5, 1)
        assert tally.endings == {"drawn": 5}
        assert tally.mean_rounds < 12


@pytest.mark.parametrize("slug", SMALL)
def test_driving_off_an_unarmed_craft_is_a_win_if_the_guns_could_hurt_it(slug):
    assert battle.forecast(*duel(design(slug), unarmed(slug)), 10, 1).endings == {"won": 10}


def test_armour_one_below_the_best_roll_is_no_deadlock():
    fight = duel(design("light-fighter"), unarmed("light-fighter", armour=5))
    assert battle.forecast(*fight, 5, 1).endings == {"won": 5}


def test_a_chase_between_unarmed_craft_has_a_winner():
    ruleset, scene = duel(unarmed("simulacres-fighter"))
    chase = scene.with_fight(replace(scene.fight, quarry=PARTY))
    assert battle.forecast(ruleset, chase, 20, 1).share("escaped") > 0.3


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("tiny-rover", "tiny-gunship"),
        ("light-fighter", "dominio"),
        ("suns-fighter", "suns-frigate"),
        ("six-fighter-jet", "six-star-fighter"),
        ("simulacres-freighter", "simulacres-heavy-cruiser"),
    ],
)
def test_a_ship_that_is_shot_down_is_wholly_harmed_lost_and_costly(ours, theirs):
    ruleset, scene = duel(design(ours), design(theirs))
    ends = [battle.play_out(ruleset, scene, SeededDice(seed)) for seed in range(12)]
    wrecks = [end.ships["party1"] for end, ending, _rounds in ends if ending == "lost"]
    assert wrecks
    assert {(ruleset.harm(ship), ruleset.lost(ship)) for ship in wrecks} == {(1, True)}
    bill = sum(ruleset.repair_bill(ship, scene.options) for ship in wrecks)
    # Tiny D6 repairs cost time, not credits.
    assert bool(bill) == (ruleset.id != "tiny-d6")


def test_a_starship_past_repair_costs_a_new_one():
    ruleset, scene = duel(design("light-fighter"), design("dominio"))
    doomed = scene.with_fight(replace(scene.fight, fate="catastrophe"))
    tally = battle.forecast(ruleset, doomed, 3, 1)
    assert (tally.endings, tally.bill) == ({"lost": 3}, 3 * 6_000)


@pytest.mark.parametrize(
    ("key", "changes", "hurt"),
    [
        ("tiny-d6", {}, 0),
        ("tiny-d6", {"hp": 3}, 0.5),
        ("tiny-d6", {"hp": 0}, 1),
        ("simulacres", {}, 0),
        ("simulacres", {"life_lost": 2, "breath_lost": 3}, 0.4),
        ("simulacres", {"breath_lost": 4}, 1),
        ("simulacres", {"breath_lost": 4, "nature": "robot"}, 0),
    ],
)
def test_someone_on_foot_is_wholly_hurt_when_down(key, changes, hurt):
    assert RULESETS[key].on_foot.harm(RULESETS[key].sheet_type(**changes)) == pytest.approx(hurt)


@pytest.mark.parametrize("key", ["tiny-d6", "simulacres"])
def test_a_fight_on_foot_tells_who_is_at_risk(key):
    ruleset = RULESETS[key]
    empty = battle.standard(ruleset, [], [])
    alone = empty.with_person(Person("ada", "Ada", ruleset.sheet_type()))
    scene = battle.reinforced(ruleset, alone, ruleset.on_foot.foes(empty.setting.world)[:1] * 4)
    risk = battle.forecast(ruleset, scene, 20, 1).risks["ada"]
    assert 10 <= risk.out <= risk.harm <= 20


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_next_turn_is_that_of_the_first_awaited(ruleset):
    for seed in range(4):
        for scene, _events in random_play(ruleset, seed, 25):
            first = next(iter(ruleset.combat.awaited(scene)), "")
            play = ruleset.combat.play_type(scene, SeededDice(0))
            assert (ruleset.combat.carry_on(play), play.scene, play.events) == (first, scene, [])


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_design_plays_out_against_the_next(ruleset):
    designs = ruleset.catalogue
    for pair in zip(designs, designs[1:] + designs[:1], strict=True):
        log = []
        _end, ending, rounds = battle.play_out(*duel(*pair), SeededDice(1), log)
        assert log
        assert ending in battle.ENDINGS
        assert 1 <= rounds <= battle.MOST_ROUNDS


def test_a_harder_fight_takes_more_enemies():
    ruleset, enemy = RULESETS["fading-suns"], design("suns-fighter")
    scene = battle.standard(ruleset, [enemy] * 3, [])
    assert ENEMY not in {ship.side for ship in scene.ships.values()}
    easy, even, deadly = (
        battle.balance(ruleset, scene, enemy, wanted, 40, 1, lambda *_report: None).best[0]
        for wanted in (0.95, 0.5, 0.1)
    )
    assert easy < even == 3 < deadly


@pytest.mark.parametrize(
    ("slug", "hull", "lost"),
    [
        ("helix", {"structure": 0, "wreck": Wreck("catastrophe")}, 1),
        ("helix", {"structure": 0, "wreck": Wreck("escape")}, 1),
        ("helix", {"structure": 0, "wreck": Wreck("wreck")}, 0),
        ("helix", {"structure": 0, "wreck": Wreck("weapons")}, 0),
        ("tiny-skiff", {"structure": 0, "fate": "out"}, 0),
        ("tiny-skiff", {"structure": 0, "fate": "destroyed"}, 1),
        ("six-fighter-jet", {"condition": "mortally-wounded"}, 0),
        ("six-fighter-jet", {"condition": "dead"}, 1),
        ("suns-fighter", {"vitality": 0}, 0),
        ("simulacres-freighter", {"shock": 0}, 0),
    ],
)
def test_a_ship_that_can_be_repaired_is_down_and_not_lost(slug, hull, lost):
    ruleset, scene = duel(design(slug), design(slug))
    end = scene.with_hull("party1", replace(scene.ships["party1"].hull, **hull))
    (tally := battle.Tally()).add(ruleset, scene, end, "lost", 1)
    assert (tally.risks["party1"].out, tally.risks["party1"].gone) == (1, lost)
