"""Bombs, the navigation AI, lost systems, and shots between the party's ships."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.events import Note, Roll
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from tests.support.chances import exact_chance
from tests.support.d20 import RULES, Battle, vessel
from tests.support.table import refusal
from tests.support.tour import Step

BOMB = {"target": "raider", "bomb": "bomb-1"}
AT_RIVAL = {"target": "rival", "gun": "gunner-1"}


def test_a_bomb_takes_a_matrix_check_and_is_spent_even_on_a_miss():
    battle = Battle("frigate", ("matrix-1",), "freighter").play(
        "matrix-1", "bomb", 7, 10, 5, **BOMB
    )
    assert battle.hull("raider").structure == 54 - 12
    battle.next_round().play("matrix-1", "bomb", 6, **BOMB).next_round()
    assert refusal(battle.play, "matrix-1", "bomb", **BOMB) == "No bombs are left"
    assert "Neutron bomb 0 of 2" in battle.card()


def test_an_enemy_bombs_only_when_the_gm_says_so():
    battle = Battle(enemy="frigate").pass_until("enemy")
    assert RULES.combat.default_move(battle.scene, "raider").move == "fire"
    battle.play("raider", "bomb", 6, 10, 5, target="ship", bomb="bomb-1")
    assert (battle.hull().structure, battle.hull("raider").bombs_dropped) == (36, {"bomb-1": 1})


def test_twenty_enemy_turrets_make_one_short_event():
    battle = Battle("frigate", enemy="dominio").pass_until("enemy")
    battle.play("raider", "fire", 5, *[3, 3] * 20, target="ship")
    working = battle.events[0].working
    assert [len(step.dice) for step in working if isinstance(step, Roll)] == [1, 40]
    assert [words.plain(step.text) for step in working if isinstance(step, Note)] == [
        "too large to evade",
        "−4 armour on each hit",
        "structure 66 → 25",
    ]


def test_the_ai_fires_twenty_turrets_in_one_step_with_the_ships_gunnery():
    battle = Battle("dominio", enemy="frigate").refit(navigation_ai=True).pass_until("gunners")
    battle.play("pilot-1", "pass", *[6, 5] * 10, *[4, 4] * 10)
    assert battle.told[1] == "The AI of ship fires 20 guns at raider and scores 10 hits"
    assert (battle.hull("raider").structure, len(battle.events[1].working)) == (66 - 10 * 4, 6)


def test_the_ai_leaves_manned_guns_alone_and_takes_orders():
    battle = Battle(posts=("pilot-1", "gunner-1")).refit(navigation_ai=True)
    battle.add(vessel("other", "explorer", "enemy")).play("gunner-1", "direct-ai", target="other")
    battle.pass_until("gunners").play("pilot-1", "pass").play("gunner-1", "pass", 10, 9, 9, 4)
    assert battle.hull("other").structure == 20
    battle.play("pilot-1", "direct-ai", target="hold").next_round().next_round()
    assert battle.hull("other").structure == 20


def test_lost_weapons_and_computers_stay_lost_in_the_next_fight():
    crew = ("matrix-1", "gunner-1")
    battle = Battle("frigate", crew, hull={"offline": "weapons"})
    assert "offline" in refusal(battle.play, "matrix-1", "bomb", **BOMB)
    assert not battle.move("matrix-1", "jump").barred
    assert battle.play("matrix-1", "pass").awaited == ["raider"]
    blind = Battle("frigate", crew, hull={"offline": "systems"})
    assert blind.awaited == ["raider"]
    assert "computers are dead" in refusal(blind.next_round().play, "matrix-1", "jump")


def destroyed(*faces, **rows):
    battle = Battle(hull={"structure": 1}).rule("tables", **rows).pass_until("enemy")
    return battle.play("raider", "fire", 1, 6, *faces, target="ship")


def test_the_destruction_table_is_applied():
    assert destroyed(2).scene.people["pilot-1"].dead
    assert not destroyed(3).scene.people["pilot-1"].dead
    assert destroyed(9, 1, 2, 3, 4, 3).card() == (
        "Wreck repairs take 6 days and 25,000 credits life support fails in 7 Intervals"
    )
    assert destroyed(15, 1, 1).hull().offline == "systems"
    assert "Weapons offline repairs take 5 days and 6,000" in destroyed(19, 5).card()
    assert destroyed(5, fate="weapons").hull().offline == "weapons"


@pytest.mark.parametrize(("lull", "shields"), [("at-once", 48), ("played", 1)])
def test_shields_drop_after_a_fight_and_refill_with_the_interval(lull, shields):
    battle = Battle(hull={"shields": 1, "shields_up": True}, lull=lull)
    hull = RULES.combat.finish(battle.scene, ListedDice([])).scene.ships["ship"].hull
    assert (hull.shields_up, hull.shields) == (False, shields)


def duel(**hull):
    """The gunner needs a 10, and the explorer's pilot an 8."""
    battle = Battle(posts=("gunner-1",)).add(vessel("rival", "explorer", **hull), "pilot-1")
    battle.rule("rivals", rival=True)
    battle.scene = replace(
        battle.scene, ships={uid: battle.scene.ships[uid] for uid in ("ship", "rival")}
    )
    return battle


@pytest.mark.parametrize(
    ("faces", "structure"), [((10, 7, 4), 20), ((13, 10, 4), 20), ((12, 10), 24), ((9, 1), 24)]
)
def test_a_shot_between_the_partys_ships_is_opposed(faces, structure):
    assert duel().play("gunner-1", "fire", *faces, **AT_RIVAL).hull("rival").structure == structure


def test_the_chance_of_an_opposed_shot(monkeypatch):
    monkeypatch.setattr("tests.support.chances.MOST_FALLS", 9000)
    # Margins 0 to 10 each beat the 7 failures, and as many of the successes as the margin.
    assert duel().chance("gunner-1", "fire") == sum(7 + margin for margin in range(11)) / 400
    battle = duel(edge="advantage")
    offers = RULES.combat.offers(battle.scene, "gunner-1", ALL_SEEING)
    offer = next(each for each in offers if each.key == "fire")
    choice = next(each for each in offer.choices if each.inputs == AT_RIVAL)
    exact, _runs = exact_chance(Step(RULES, battle.scene, offer, choice, "gunner-1"), budget=9000)
    assert battle.chance("gunner-1", "fire") == pytest.approx(exact[0])


def test_a_quarrel_ends_when_one_side_is_left_or_nobody_can_act():
    assert (
        duel(structure=1).play("gunner-1", "fire", 10, 7, 4, 3, **AT_RIVAL).result
        == "d20.result.settled"
    )
    scene = RULES.combat.settle(replace(duel().scene, people={}), ListedDice([])).scene
    assert RULES.combat.progress(scene).result.key == "d20.result.stalled"


def test_a_rivals_crew_can_spoil_the_other_pilots_chase():
    battle = duel().rule("chase", goal="escape", successes=3)
    battle.play("gunner-1", "covering-fire", 10, target="rival").next_round()
    assert battle.chance("rival-pilot-1", "chase") == round(0.65**2, 9)
