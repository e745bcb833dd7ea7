"""The chase track."""

import pytest

from campaigns import words
from rules.core.viewer import ALL_SEEING
from rules.dice import ListedDice
from rules.games.mini_six.state.fight import LONG, MEDIUM, POINT_BLANK, SHORT
from rules.games.mini_six.state.hull import Hull
from tests.rules.mini_six.support import (
    RULES,
    band_of,
    fight,
    person,
    play,
    rule,
    said,
    vehicle,
    working,
)


def chase(band, theirs="car", decisive=True, **options):
    """The party's car is behind, and Ann's roll is awaited."""
    scene = fight("car", theirs, person(), **options)
    scene = rule(scene, "chase", quarry="enemy", range=str(band), decisive=decisive)
    return play(play(scene, "ann", "end-turn")[0], "theirs", "end-turn")[0]


def race(scene, ours, theirs):
    return play(scene, "ann", "chase", *[ours] * 7, *[theirs] * 7)


def band(scene):
    return band_of(scene)[0]


def test_the_pursuer_who_wins_at_short_range_catches_the_quarry():
    scene, events = race(chase(SHORT), 3, 2)
    assert said(events)[-1] == "ours catches theirs"
    assert RULES.progress(scene).outcome == "won"


def test_the_quarry_who_wins_at_long_range_escapes():
    scene, events = race(chase(LONG), 2, 3)
    assert said(events)[-1] == "theirs gets away"
    assert words.plain(RULES.progress(scene).result) == "The enemy got away"


@pytest.mark.parametrize(("ours", "theirs", "after"), [(3, 2, SHORT), (2, 3, LONG), (2, 2, MEDIUM)])
def test_the_higher_roll_moves_the_range_one_step_and_a_tie_changes_nothing(ours, theirs, after):
    scene = race(chase(MEDIUM), ours, theirs)[0]
    assert (band(scene), scene.fight.round) == (after, 2)


def test_a_chase_may_go_on_as_a_fight_at_point_blank():
    scene = race(chase(SHORT, decisive=False), 3, 2)[0]
    assert (band(scene), RULES.progress(scene).result) == (POINT_BLANK, None)


def test_the_roll_is_the_pilots_with_speed_and_by_house_rule_class():
    sources = "Driving 4D · Manoeuvrability +1D · Speed +2D+1"
    assert working(race(chase(MEDIUM), 1, 1)[1])[0] == f"Chase 7D+1 ({sources})"
    events = play(chase(MEDIUM, "star-yacht", chase="class"), "ann", "chase", *[1] * (9 + 18))[1]
    assert working(events) == [
        f"Chase 9D+1 ({sources} · Class +2D)",
        "Chase 18D (Crew 4D · Manoeuvrability +1D · Speed +3D · Class +10D)",
    ]


def test_a_vehicle_without_propulsion_rolls_nothing():
    wreck = vehicle("theirs", "car", Hull(lost={"propulsion": 3}, destroyed=("propulsion",)))
    assert band(play(chase(MEDIUM, wreck), "ann", "chase", *[1] * 7)[0]) == SHORT


def test_a_pilot_in_a_full_dodge_gives_up_the_chase_roll():
    scene = rule(fight("car", "car", person()), "chase", quarry="party")
    scene = play(play(scene, "ann", "full-dodge")[0], "theirs", "dodging", *[1] * 7)[0]
    assert band(scene) == SHORT


def test_two_who_want_the_same_need_no_roll_and_a_course_is_no_action():
    scene = play(fight("car", "car", band=LONG), "ours", "close")[0]
    assert RULES.awaited(scene) == ["ours"]
    scene = play(play(scene, "ours", "end-turn")[0], "theirs", "close")[0]
    assert band(play(scene, "theirs", "end-turn")[0]) == MEDIUM


def test_the_party_gets_away_only_when_clear_of_every_enemy():
    scene = fight("car", "car", band=LONG, more=[vehicle("third", "car")])
    scene = play(rule(scene, "range", pair="ours/third", range="2"), "ours", "flee")[0]
    outcomes = []
    for rollers in (2, 1):
        scene = play(play(scene, "ours", "end-turn")[0], "theirs", "end-turn")[0]
        scene = play(scene, "third", "end-turn", *[5] * 7, *[1] * 7 * rollers)[0]
        outcomes.append(RULES.progress(scene).outcome)
    assert outcomes == ["", "escaped"]


def test_a_skipped_pilot_is_rolled_for():
    scene = RULES.settle(RULES.skip(chase(MEDIUM), "ann"), ListedDice([*[3] * 7, *[2] * 7])).scene
    assert band(scene) == SHORT
    stops = tuple(each.label for each in RULES.board(scene, ALL_SEEING).bands[1:])
    assert words.plain(stops) == "Caught · Short · Medium · Long · Escaped"
