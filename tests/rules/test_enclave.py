from collections import defaultdict
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from rules.dice import ListedDice, SeededDice
from rules.enclave.buildings import PLANS
from rules.enclave.cards import DECK
from rules.enclave.harvest import STEPS, resistance
from rules.enclave.options import Options
from rules.enclave.schedule import due_after
from rules.enclave.state import Building, Scores, Settlement

MADRID = ZoneInfo("Europe/Madrid")


def run(step, enclave, *faces, **options):
    dice = ListedDice(faces)
    enclave, _event = STEPS[step].run(enclave, Options(**options), dice)
    assert not dice.left
    return enclave


def having(*plans, **scores):
    buildings = tuple(Building(str(n), plan, PLANS[plan].effects) for n, plan in enumerate(plans))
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
    assert run("food", run("upkeep", run("count", enclave))).scores.food == 9


def test_storage_keeps_two_of_five():
    assert run("store", having(dice=5)).scores.dice == 2
    assert run("store", having("silo", dice=5)).scores.dice == 4


def test_the_count_adds_income_and_yields():
    scores = run("count", having("scrapyard", "refinery")).scores
    assert (scores.dice, scores.fuel) == (2 + 3 + 2, 12)
    assert run("count", having(), income="fixed", fixed_income=9).scores.dice == 11


def test_a_d4_and_a_d12_reach_each_of_48_cards():
    drawn = {
        STEPS["event"].run(having(), Options(), ListedDice([suit, rank]))[1].text.params["card"]
        for suit in range(1, 5)
        for rank in range(1, 13)
    }
    assert len(drawn) == len(DECK) == 48


def test_no_score_goes_below_zero():
    dice = SeededDice(1)
    for _game in range(50):
        enclave = having("greenhouse", "turrets")
        for step in list(STEPS.values()) * 10:
            enclave, _event = step.run(enclave, Options(), dice)
            assert min(getattr(enclave.scores, key) for key in Scores.__struct_fields__) >= 0


def test_the_exact_chance_that_an_untended_enclave_falls():
    def every_way(step, chances):
        rolls = [()] if step == "food" else [(face,) for face in range(1, 7)]
        following = defaultdict(float)
        for scores, chance in chances.items():
            for faces in rolls:
                after = (
                    run(step, Settlement(scores), *faces).scores if scores.population else scores
                )
                following[after] += chance / len(rolls)
        return following

    chances, fallen = {Scores(): 1.0}, []
    for _harvest in range(10):
        for step in ("population", "food", "madness"):
            chances = every_way(step, chances)
        fallen.append(round(100 * sum(p for s, p in chances.items() if not s.population), 1))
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
