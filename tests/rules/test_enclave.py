from collections import defaultdict
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from rules.core.text import Name, Refusal
from rules.dice import ListedDice, SeededDice
from rules.enclave import outings, unattended, works
from rules.enclave.harvest import AUTOMATIC, Losses, draw, loot, resist, resistance
from rules.enclave.library import HOUSE, library
from rules.enclave.options import Options
from rules.enclave.schedule import due_after
from rules.enclave.state import Building, Scores, Settlement
from rules.enclave.works import Work, Worker

MADRID = ZoneInfo("Europe/Madrid")


def run(step, enclave, *faces, **options):
    dice = ListedDice(faces)
    enclave, _event, *raided = (AUTOMATIC | {"resist": resist})[step](
        enclave, Options(**options), dice
    )
    if any(raided):
        enclave = loot(enclave, Losses(), dice)[0]
    assert not dice.left
    return enclave


def having(*plans, **scores):
    buildings = tuple(
        Building(str(n), plan, HOUSE.plans[plan].effects, cost=HOUSE.plans[plan].cost)
        for n, plan in enumerate(plans)
    )
    return Settlement(Scores(**scores), buildings)


def test_a_starting_enclave_with_no_dice():
    enclave = run("population", run("resist", having(dice=0), 1), 3)
    assert (enclave.scores.population, enclave.scores.fuel) == (4, 10)
    scores = run("madness", run("food", enclave), 4).scores
    assert (scores.food, scores.population, scores.madness, scores.dice) == (0, 3, 1, 0)


def test_madness_costs_its_roll_in_population():
    scores = run("madness", having(population=5, madness=3), 2).scores
    assert (scores.population, scores.madness, scores.dice) == (3, 4, 1)


def test_threat_turns_a_held_roll_into_a_raid():
    enclave = having(defence=3, threat=1)
    assert resistance(enclave, Options()).odds().chance == pytest.approx(2 / 6)
    scores = run("resist", enclave, 3).scores
    assert (scores.fuel, scores.food) == (9, 1)


@pytest.mark.parametrize(
    ("option", "start", "threat"), [("bonus", 0, 1), ("bonus", 6, 6), ("none", 0, 0)]
)
def test_threat_rises_after_three_that_hold(option, start, threat):
    enclave = having(defence=20, threat=start)
    for _roll in range(3):
        assert enclave.scores.threat == start
        enclave = run("resist", enclave, 6, threat=option)
    assert enclave.scores.threat == threat


def test_threat_may_add_dice():
    assert run("resist", having(defence=4, threat=1), 2, 3, threat="dice").scores.fuel == 9


@pytest.mark.parametrize(
    ("famine", "population", "madness"), [("population", 4, 1), ("madness", 5, 2), ("each", 2, 1)]
)
def test_famine(famine, population, madness):
    scores = run("food", having(population=5), famine=famine).scores
    assert (scores.food, scores.population, scores.madness) == (0, population, madness)


def test_the_third_building_stops_and_yields_nothing_until_paid():
    enclave = run("upkeep", having("silo", "turrets", "hydroponics", dice=2, food=9))
    assert [each.condition for each in enclave.buildings] == ["working", "working", "unpaid"]
    assert run("food", enclave).scores.food == 6
    assert run("food", run("upkeep", run("count", enclave))).scores.food == 10


def test_storage_keeps_two_of_five():
    assert run("store", having(dice=5)).scores.dice == 2
    assert run("store", having("silo", dice=9)).scores.dice == 5


def test_the_count_adds_income_and_yields():
    scores = run("count", having("scrapyard", "refinery")).scores
    assert (scores.dice, scores.fuel) == (2 + 3 + 3, 13)
    assert run("count", having(), income="fixed", fixed_income=9).scores.dice == 11


def test_a_d4_and_a_d12_reach_each_of_48_cards():
    faces = [(suit, rank) for suit in range(1, 5) for rank in range(1, 13)]
    assert len({HOUSE.deck[draw(HOUSE.deck, ListedDice(each))[0]].id for each in faces}) == 48
    assert (len(HOUSE.plans), len(HOUSE.side_events)) == (16, 12)


def test_edits_change_hide_and_add_content():
    own = {"name": "Mine", "food": 9}
    edited = library(
        {"cards": {"stowaways": {"hidden": True}, "wedding": {"food": 5}, "own-1": own}}
    )
    cards = {card.id: card for card in edited.deck}
    assert len(cards) == 48
    assert "stowaways" not in cards
    assert (cards["wedding"].effects, cards["own-1"].effects) == (
        {"madness": -1, "food": 5},
        {"food": 9},
    )


def work(enclave, what, *faces, rolled=(), by="iria", **options):
    dice, worker = ListedDice(faces), Worker(by, Name(by), rolled)
    job = works.job(what, enclave, worker, HOUSE, Options(**options), "new")
    after = job.run(enclave, worker, dice, enclave.scores.dice)[0]
    assert not dice.left
    return after, job.odds.chance


@pytest.mark.parametrize(
    ("faces", "condition", "left"), [((2, 4, 5), "working", 4), ((1, 2, 4), "unfinished", 6)]
)
def test_cost_three_with_seven_dice(faces, condition, left):
    after, chance = work(having(dice=7), Work("build", plan="hydroponics"), *faces)
    assert (after.buildings[0].condition, after.scores.dice) == (condition, left)
    assert chance == pytest.approx(19 / 27)


def test_the_same_player_builds_again_with_one_die_at_full_cost():
    after, chance = work(having(dice=4), Work("build", plan="turrets"), 6, rolled=["build"])
    assert (after.buildings[0].condition, after.scores.dice, chance) == (
        "working",
        0,
        pytest.approx(1 / 3),
    )


@pytest.mark.parametrize(("option", "faces"), [("full", (1, 1, 5)), ("one", (5,))])
def test_another_player_finishes_a_building(option, faces):
    begun, _chance = work(having(dice=9), Work("build", plan="hydroponics"), 1, 1, 1)
    after, _chance = work(
        begun, Work("build", building="new"), *faces, by="okoro", finishing=option
    )
    assert (after.buildings[0].condition, after.scores.dice) == ("working", 5)


def test_a_repair_costs_half():
    damaged = having("protein-vats", dice=3).struck(ListedDice([]))[0]
    assert damaged.from_buildings("food") == 0
    after, _chance = work(damaged, Work("build", building="0"), 1, 1, 6)
    assert (after.from_buildings("food"), after.scores.dice) == (7, 0)


@pytest.mark.parametrize(
    ("faces", "rolled", "food"), [((1, 5), (), 4), ((4, 4), (), 3), ((6,), ["renovate"], 4)]
)
def test_a_renovation_spends_two_dice_either_way(faces, rolled, food):
    renovation = Work("renovate", building="0", score="food")
    after, _chance = work(having("greenhouse"), renovation, *faces, rolled=rolled)
    assert (after.from_buildings("food"), after.scores.dice) == (food, 0)


@pytest.mark.parametrize(("score", "value"), [("madness", 0), ("defence", 2), ("population", 4)])
def test_rebuilding_moves_one_score_by_one(score, value):
    after, _chance = work(having(dice=5), Work("rebuild", score=score, dice=3), 5, 6, 1)
    assert (getattr(after.scores, score), after.scores.dice) == (value, 2)


def test_a_second_rebuild_takes_one_die_and_one_resource():
    after, _chance = work(having(), Work("rebuild", score="food", dice=3), 4, rolled=["rebuild"])
    assert (after.scores.food, after.scores.dice) == (2, 1)


def test_work_without_the_dice_for_it_is_refused():
    with pytest.raises(Refusal):
        work(having(dice=2), Work("build", plan="hydroponics"))


@pytest.mark.parametrize(
    ("reserve", "face", "after"),
    [(25, 3, (4, 15)), (4, 3, (4, 0)), (0, 3, (4, 0)), (25, 2, (3, 25))],
)
def test_newcomers_come_from_the_reserve_first(reserve, face, after):
    scores = run("population", having(reserve=reserve), face).scores
    assert (scores.population, scores.reserve) == after


def test_rebuilding_the_population_draws_on_the_reserve():
    scores = work(having(reserve=12), Work("rebuild", score="population"), 5)[0].scores
    assert (scores.population, scores.reserve) == (4, 2)


@pytest.mark.parametrize(
    ("reserve", "losses", "after"),
    [
        (25, "reserve", (4, 5)),
        (40, "reserve", (5, 10)),
        (9, "reserve", (2, 9)),
        (25, "active", (2, 25)),
    ],
)
def test_each_ten_in_reserve_is_lost_in_place_of_a_point(reserve, losses, after):
    enclave = having(population=5, madness=3, reserve=reserve)
    for left in (
        run("madness", enclave, 3, casualties=losses),
        run("food", enclave, famine="each", casualties=losses),
    ):
        assert (left.scores.population, left.scores.reserve) == after


def test_a_forecast_counts_the_reserve_among_the_lost():
    harvests = unattended.Unattended(unattended.Conditions(quiet=True), ListedDice([1, 1, 6]))
    assert harvests.run(having(reserve=10))[1] == {"food": 10}


def test_a_canteen_calms_people_before_the_roll():
    assert run("madness", having("canteen", madness=1), 1).scores.population == 3


@pytest.mark.parametrize(
    ("goers", "faces", "dice"), [(1, (1, 5), 6), (1, (4, 4), 2), (3, (1, 1, 6), 6)]
)
def test_an_expedition_costs_one_fuel_and_a_group_shares_one_reward(goers, faces, dice):
    after = outings.rolled(having(), HOUSE.side_events["strip-wreck"], goers, ListedDice(faces))[0]
    assert (after.scores.fuel, after.scores.dice) == (9, dice)


def test_a_sensibly_played_starting_enclave_usually_survives_ten_harvests():
    def survives(given, dice):
        enclave, harvests = Settlement(), unattended.Unattended(given, dice)
        for _harvest in range(10):
            enclave = harvests.run(enclave)[0]
            assert min(enclave.values.values()) >= 0
            if enclave.fallen:
                return False
        return True

    dice = SeededDice(1)
    tended, untended = (
        sum(survives(unattended.Conditions(players=players), dice) for _game in range(200))
        for players in (3, 0)
    )
    assert tended > 150 > 100 > untended


def test_the_exact_chance_that_an_untended_enclave_falls():
    def every_way(step, chances):
        rolls = [()] if step == "food" else [(face,) for face in range(1, 7)]
        following = defaultdict(float)
        for key, chance in chances.items():
            scores = Scores(*key)
            for faces in rolls:
                after = (
                    run(step, Settlement(scores), *faces).scores if scores.population else scores
                )
                following[after.population, after.food, after.madness] += chance / len(rolls)
        return following

    chances, fallen = {(3, 2, 1): 1.0}, []
    for _harvest in range(10):
        for step in ("population", "food", "madness"):
            chances = every_way(step, chances)
        fallen.append(round(100 * sum(p for s, p in chances.items() if not s[0]), 1))
    assert [fallen[n - 1] for n in (1, 2, 3, 5, 10)] == [0, 4.8, 13.5, 35.5, 76.1]


def dates(first, every, unit, count):
    found = [first.astimezone(UTC)]
    while len(found) < count:
        found.append(due_after(found[-1], found[0], every, unit, MADRID))
    return found


def test_days_keep_the_local_hour_across_a_clock_change():
    assert dates(datetime(2027, 3, 15, 20, tzinfo=MADRID), 20, "days", 2)[1] == datetime(
        2027, 4, 4, 18, tzinfo=UTC
    )


@pytest.mark.parametrize(("month", "day"), [(3, 27), (10, 30)])
def test_a_skipped_or_repeated_hour_fires_once_and_shifts_nothing(month, day):
    first = datetime(2027, month, day, 2, 30, tzinfo=MADRID)
    local = [each.astimezone(MADRID) for each in dates(first, 1, "days", 3)]
    assert [each.date() for each in local] == [first.date() + timedelta(days=n) for n in range(3)]
    assert local[2].time() == first.time()


def test_minutes_are_real_minutes_through_a_clock_change():
    found = dates(datetime(2027, 10, 31, 1, 30, tzinfo=MADRID), 45, "minutes", 5)
    assert found[-1] - found[0] == timedelta(minutes=180)


def test_after_an_outage_the_next_is_in_the_future():
    first = datetime(2027, 1, 1, 19, tzinfo=UTC)
    assert due_after(first + timedelta(days=65), first, 20, "days", MADRID) == first + timedelta(
        days=80
    )
