"""A pair's distance, and the band that it gives each weapon."""

import pytest
from msgspec import convert, to_builtins

from campaigns import words
from rules.games.mini_six.mechanics import lengths
from rules.games.mini_six.ruleset import RULESET
from rules.games.mini_six.state.fight import CLEAR, LONG, MEDIUM, POINT_BLANK, SHORT, Fight
from tests.rules.mini_six.support import (
    PLAYER,
    RULES,
    band_of,
    choice,
    fight,
    fire,
    move,
    play,
    rule,
    vehicle,
    working,
)


def needed(scene, weapon):
    """The difficulty against a target that is not dodging, or why it cannot fire."""
    offer = move(scene, "ours", f"fire-{weapon}")
    if offer.barred:
        return words.plain(offer.barred)
    shot = choice(scene, "ours", offer.key, guns="1", plan="once")
    return 10 + next(
        int(each.params["modifier"].replace("−", "-"))
        for each in shot.detail
        if "modifier" in each.params
    )


def at(distance, ours="star-fighter", theirs="star-fighter", **unit):
    return rule(fight(ours, theirs), "distance", distance=distance, **unit)


@pytest.mark.parametrize(
    ("band", "guns", "torpedoes"),
    [
        (POINT_BLANK, 5, 5),
        (SHORT, 15, 10),
        (MEDIUM, "Out of range: it reaches 5", 15),
        (LONG, "Out of range: it reaches 5", 20),
        (CLEAR, "Out of range: it reaches 5", "Out of range: it reaches 50"),
    ],
)
def test_guns_of_reach_5_and_torpedoes_of_reach_50_each_have_their_own_band(band, guns, torpedoes):
    scene = fight("star-fighter", "star-fighter", band=band)
    assert (needed(scene, 1), needed(scene, 2)) == (guns, torpedoes)


def test_the_roll_takes_the_weapons_own_band():
    events = fire(fight("star-fighter", "star-fighter"), 4, 4, 4, 2)[1]
    assert working(events) == ["Attack 4D", "no dodge: 10", "range: Medium +5"]
    assert words.plain(events[0].working[0].needed) == "needed 15+"


@pytest.mark.parametrize(
    ("distance", "band", "guns", "torpedoes"),
    [(1, SHORT, 10, 10), (2, SHORT, 15, 10), (3, SHORT, 15, 10), (5, MEDIUM, 20, 15)],
)
def test_the_gm_sets_an_exact_distance(distance, band, guns, torpedoes):
    scene = at(distance)
    assert (needed(scene, 1), needed(scene, 2)) == (guns, torpedoes)
    assert band_of(scene) == (band, f"Distance: {distance}")


def test_the_distance_runs_from_point_blank_to_clear():
    assert band_of(at(0)) == (POINT_BLANK, "difficulty −5")
    assert band_of(at(51)) == (CLEAR, "Out of range")


def test_a_pair_without_range_figures_has_no_distance():
    scene = fight("car", "automaton", band=LONG)
    assert band_of(scene) == (LONG, "difficulty +10")
    assert "distance" not in [each.key for each in RULES.rulings(scene)]


def test_an_exact_distance_holds_until_the_track_moves():
    def chased(ours, theirs):
        scene = play(play(at(4), "ours", "close")[0], "ours", "end-turn")[0]
        return band_of(play(scene, "theirs", "end-turn", *[ours] * 11, *[theirs] * 11)[0])

    assert chased(1, 2) == (MEDIUM, "Distance: 4")
    assert chased(2, 1) == (SHORT, "Distance: 3")
    assert band_of(rule(at(4), "range", range=str(MEDIUM))) == (MEDIUM, "Distance: 10")


def test_the_longer_reach_can_stand_off_whichever_side_has_it():
    tank, mecha = fight("tank", "mecha", band=LONG), fight("mecha", "tank", band=LONG)
    assert band_of(tank) == band_of(mecha) == (LONG, "Distance: 3 km")
    assert (needed(tank, 1), needed(mecha, 1)) == (20, "Out of range: it reaches 1.5 km")


def test_a_player_is_told_no_distance_that_is_one_of_an_enemys_figures():
    def seen(scene):
        return band_of(scene, viewer=PLAYER)[1]

    outranged = fight("star-yacht", "star-fighter")
    assert seen(outranged) == ""
    assert words.plain(choice(outranged, "ours", "fire-1", PLAYER).detail[1]) == "range: Long +10"
    assert seen(fight("star-fighter", "star-yacht")) == "Distance: 3"
    assert seen(at(7, "star-yacht")) == "Distance: 7"


def test_a_bare_figure_is_a_metre_on_a_jet_and_a_kilometre_in_space():
    assert needed(at(50, "fighter-jet", "car"), 1) == 15
    assert needed(at(101, "fighter-jet", "car"), 1) == "Out of range: it reaches 100 m"
    assert needed(at(1500, "star-yacht", "mecha", unit="1"), 1) == 15


def test_an_abstract_distance_is_shown_in_the_unit_that_the_gm_named():
    for ours, shown in (("star-yacht", "4 leagues"), ("tank", "3 km")):
        shot = choice(fight(ours, "car", band=LONG, unit="leagues"), "ours", "fire-1")
        assert f"range: Long +10, at {shown}" in words.plain(shot.detail)


def written(short, medium, long):
    guns = {"short": short, "medium": medium, "long": long}
    return vehicle("ours", "star-yacht", guns=guns, genre="modern")


@pytest.mark.parametrize(
    ("boxes", "metres"),
    [
        (("300m", "800 M", "1,5 km"), (300, 800, 1500)),
        (("1 000 m", "1.500 metros", "2,000 metres"), (1000, 1500, 2000)),
        (("1", "3", "8 kilomètres"), (1000, 3000, 8000)),
        (("300", "800", "1.5 km"), (300, 800, 1500)),
        (("100 ft", "100 yards", "1 mile"), (30.48, 91.44, 1609.344)),
        (("0-10", "11–30", "up to 50 hexes"), (10, 30, 50)),
        (("1/3/5", "", ""), (1, 3, 5)),
        (("", "", "15"), (5, 10, 15)),
        (("10", "", "50"), (10, 30, 50)),
        (("10", "-", "0"), (10, 20, 30)),
        (("50", "30", "10"), (10, 30, 50)),
    ],
)
def test_ranges_are_read_as_people_write_them(boxes, metres):
    assert written(*boxes).blueprint.weapons[0].reach == metres


def test_a_range_in_words_takes_the_tracks_band_and_is_warned_about():
    ours = written("close", "", "line of sight")
    for theirs in ("car", "star-fighter"):
        assert [needed(fight(ours, theirs, band=each), 1) for each in (SHORT, LONG)] == [10, 20]
    (warning,) = RULESET.design_warnings(ours.blueprint)
    assert "has no figure" in words.plain(warning)


def test_a_fight_stored_before_distances_plays_on():
    scene = fight("star-fighter", "star-fighter")
    stored = to_builtins(scene.fight) | {"ranges": {"ours/theirs": LONG}}
    del stored["distances"], stored["places"]["ours"]["standing_by"]
    assert band_of(scene.with_fight(convert(stored, Fight))) == (LONG, "Distance: 50")


@pytest.mark.parametrize(
    ("boxes", "metres"),
    [
        (("½ mile", "2¼ miles", "5 miles"), (805, 3621, 8047)),
        (("1/2 mile", "1 1/2 miles", "2 ½ miles"), (805, 2414, 4023)),
        (("400 yards/1/2 mile/1 mile", "", ""), (366, 805, 1609)),
        (("1/4 km / 1/3 km / 3/4 km", "", ""), (250, 333, 750)),
        (("1/2/4 km", "", ""), (1000, 2000, 4000)),
        (("1,5/3/4 km", "", ""), (1500, 3000, 4000)),
        (("1/2,5/4 km", "", ""), (1000, 2500, 4000)),
    ],
)
def test_a_fraction_is_one_figure_and_three_bands_are_three(boxes, metres):
    assert tuple(map(round, lengths.reach(lengths.stated(boxes), 1))) == metres
