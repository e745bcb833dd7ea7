"""The board, conditions and the GM's rulings."""

import pytest
from msgspec.structs import replace

from campaigns import words
from rules.core.conditions import CLAIMED, Condition
from rules.core.events import Shot
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from rules.engine.rulings import Effect, impose
from rules.games.mini_six.state.fight import DODGING, LONG, MEDIUM, SHORT
from tests.rules.mini_six.support import (
    PLAYER,
    RULES,
    band_of,
    choice,
    fight,
    fire,
    person,
    play,
    rolled,
    said,
    vehicle,
    working,
)

NOVICE = {"agility": "1D", "piloting": "0D"}
GUNS = {"count": 2, "short": "", "medium": "", "long": ""}


def opened(scene):
    return RULES.play_type(scene, ListedDice([]))


def given(scene, uid, **effect):
    (changed := opened(scene)).set_conditions(uid, {CLAIMED: Condition(once=True, **effect)})
    return changed.scene


def duel(**options):
    """Ann has 1D with her twin guns, and needs 10 against a fighter that does not dodge."""
    fighters = (vehicle(uid, "star-fighter", guns=GUNS) for uid in ("ours", "theirs"))
    return fight(*fighters, person(**NOVICE), **options)


@pytest.mark.parametrize(
    ("effect", "chance"),
    [
        # A 6, and then 4 or more.
        ({}, 1 / 12),
        ({"modifier": 5}, 2 / 6),
        # The wild die needs 4, 5, 6, 7, 8 or 9.
        ({"edge": 1}, (3 / 6 + 2 / 6 + 1 / 6 + 1 / 6 + 5 / 36 + 4 / 36) / 6),
        ({"edge": -1, "modifier": 20}, 0),
    ],
)
def test_advantage_is_a_die_and_a_modifier_is_added_to_the_total(effect, chance):
    shot = choice(given(duel(), "ann", **effect), "ann", "fire-1", guns="1", plan="once")
    assert shot.odds.chance == pytest.approx(chance, abs=1e-4)


def test_an_edge_skips_the_salvos_order_and_goes_to_the_attack():
    scene, events = fire(given(duel(), "ann", edge=1), 3, 3, 3, 3, 4, 4, actor="ann", guns=2)
    assert [len(each.dice) for each in rolled(events)] == [4, 2]
    assert "Attack 2D (Piloting 1D · advantage: claimed)" in working(events)
    assert events[0].shot == Shot("ours", "theirs", hit=False)
    assert not scene.people["ann"].conditions


def test_a_targets_condition_bears_on_its_dodge_and_on_the_chance_to_hit_it():
    scene = given(duel(stance=DODGING), "theirs", modifier=-20)
    plain, swayed = (
        choice(e, "ann", "fire-1", PLAYER, plan="once") for e in (duel(stance=DODGING), scene)
    )
    assert plain.odds.chance < swayed.odds.chance
    assert "(−20: claimed)" in words.plain(swayed.detail)
    scene, events = fire(given(scene, "theirs", modifier=-2), 1, *[3] * 7, actor="ann")
    # A dodge of 7D+2, less 2.
    assert [each.total for each in rolled(events)] == [1, 21]
    assert not scene.ships["theirs"].conditions


def test_a_ruling_counts_in_damage_levels_and_raises_no_wreck():
    ruled = opened(duel())

    def after(**effect):
        impose(RULES, ruled, Effect(("theirs",), **effect), "gm")
        return ruled.scene.ships["theirs"].hull.condition, RULES.progress(ruled.scene).outcome

    assert after(damage="2") == ("severely-wounded", "")
    assert after(damage="2") == ("mortally-wounded", "won")
    assert after(healing="9") == ("sound", "")
    assert after(damage="9") == after(healing="1") == ("dead", "won")
    assert said(ruled.events)[-2:] == [
        "theirs is destroyed",
        "theirs recovers up to 1, to no effect",
    ]
    assert [each.out for each in RULES.board(ruled.scene, PLAYER).tokens] == [False, True]


def test_the_gm_drags_one_rival_and_the_others_stay():
    scene = fight("car", "car", more=[vehicle("third", "car")])
    RULES.place(moved := opened(scene), "third", f"ours:{LONG}")
    assert [band_of(moved.scene, uid)[0] for uid in ("theirs", "third")] == [SHORT, LONG]
    assert band_of(moved.scene, "ours", eye="third")[0] == LONG
    with pytest.raises(Refusal):
        RULES.place(moved, "ours", f"ours:{LONG}")


def test_the_bands_beside_the_nearest_rival_set_the_course():
    bands = RULES.board(fight("car", "car", band=MEDIUM), PLAYER, "ours").bands
    assert [each.move for each in bands] == ["", "", "close", "", "flee"]


def test_the_order_of_play_starts_with_whoever_has_the_turn_and_leaves_out_the_unseen():
    lurker = replace(vehicle("third", "car"), hidden=True)
    scene = play(fight("car", "car", more=[lurker, vehicle("last", "car")]), "ours", "end-turn")[0]

    def order(viewer):
        return [(each.label.id, each.now) for each in RULES.board(scene, viewer).timeline]

    assert order(ALL_SEEING) == [
        ("theirs", True),
        ("third", False),
        ("last", False),
        ("ours", False),
    ]
    assert order(replace(PLAYER, visible=PLAYER.visible | {"last"})) == [
        ("theirs", True),
        ("last", False),
        ("ours", False),
    ]
