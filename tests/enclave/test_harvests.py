from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns import founding, hooks
from campaigns.jobs import scheduler
from campaigns.models import Entry
from enclave import buildings, harvests, schedule, settlement
from enclave.models import Building, Harvest
from ships.play import clock
from tests.support.enclave import harvest, hurried
from tests.support.forms import filled
from tests.support.table import refusal

pytestmark = pytest.mark.django_db
# The card on which nothing happens; the raid is resisted; no growth; no madness.
QUIET = (1, 12, 1, 1, 6)


@pytest.fixture
def table(table):
    return hurried(table)


@pytest.fixture
def thriving(table):
    settlement.override(table.by(), {"population": 30, "food": 900, "madness": 0})
    return table


def plan(table, days=1):
    first = timezone.now() + timedelta(days=days)
    schedule.set_to(table.by(), first, 20, "days", "UTC")
    return first


def standing():
    return Harvest.objects.filter(archived=False)


def test_a_harvest_runs_its_steps_and_shows_its_working(table):
    settlement.override(table.by(), {"population": 4, "food": 10})
    buildings.add(table.by(), "hydroponics")
    harvests.run_now(table.by("gm", *QUIET), table.enclave.turn)
    # Dice: 2 stored + 4 income − 3 rolls − 1 upkeep.
    assert [getattr(table.enclave.state, key) for key in ("food", "dice", "population")] == [
        10,
        2,
        4,
    ]
    page = table.text("iria", "enclave")
    assert "+4 grown, 4 eaten" in page
    assert "card 1–12 Quiet weeks" in page


def test_the_sweep_opens_one_harvest_when_due_and_one_after_an_outage(thriving):
    first = plan(thriving)
    for days, count in ((-0.01, 0), (0, 1), (1, 1), (65, 2)):
        with time_machine.travel(first + timedelta(days=days)):
            scheduler.sweep()
            scheduler.sweep()
        assert standing().filter(step="").count() == count
    assert thriving.enclave.next_harvest == first + timedelta(days=80)


@pytest.mark.parametrize("how", ["paused", "switched off", "fallen"])
def test_no_harvest_comes(thriving, how):
    first = plan(thriving)
    if how == "paused":
        schedule.pause(thriving.by(), True)
    elif how == "fallen":
        settlement.override(thriving.by(), {"population": 0})
    else:
        founding.change_settings(thriving.by(), has_enclave=False)
    with time_machine.travel(first + timedelta(days=1)):
        scheduler.sweep()
    assert not standing()


def test_an_enclave_falls_at_once_and_its_schedule_stops(table):
    plan(table)
    settlement.override(table.by(), {"population": 1, "food": 0})
    harvests.run_now(table.by("gm", 1, 12, 1, 1, 1), table.enclave.turn)
    assert (table.enclave.next_harvest, standing().get().step) == (None, "")
    assert "has fallen" in table.text("iria", "enclave")
    assert "The stores keep" not in table.text("iria", "enclave")


def test_the_sweep_finishes_a_harvest_that_was_cut_short(thriving):
    harvests.open_by_hand(thriving.by(), thriving.enclave.turn)
    assert "not finished" in refusal(harvests.run_now, thriving.by(), thriving.enclave.turn)
    scheduler.sweep()
    assert standing().get().step == ""


def test_an_undone_harvest_waits_for_the_gm_and_then_runs_afresh(thriving):
    first = plan(thriving)
    before, number = thriving.enclave.state, thriving.last.number
    with time_machine.travel(first):
        scheduler.sweep()
        thriving.rewind(Entry.objects.get(number=number + 1))
        scheduler.sweep()
        assert (thriving.enclave.state, thriving.enclave.paused, standing().count()) == (
            before,
            True,
            0,
        )
        schedule.pause(thriving.by(), False)
        scheduler.sweep()
    assert (standing().get().number, standing().get().step) == (1, "")


def test_an_undone_step_waits_for_the_gm(thriving):
    harvests.run_now(thriving.by(), thriving.enclave.turn)
    thriving.undo()
    scheduler.sweep()
    assert standing().get().step == "store"
    thriving.post("gm", "pause_harvests", resume="1")
    scheduler.sweep()
    assert standing().get().step == ""


def test_one_failing_job_does_not_hold_up_the_rest(thriving, monkeypatch, caplog):
    monkeypatch.setattr(hooks, "DUE", [lambda now: [lambda: 1 / 0], *hooks.DUE])
    plan(thriving, days=0)
    scheduler.sweep()
    assert standing().count() == 1
    assert "ZeroDivisionError" in caplog.text


def test_saving_the_schedule_again_does_not_repeat_the_harvest(thriving):
    first = plan(thriving, days=0)
    scheduler.sweep()
    schedule.set_to(thriving.by(), first, 10, "days", "UTC")
    assert thriving.enclave.next_harvest == first + timedelta(days=10)


@time_machine.travel(datetime(2027, 3, 1, tzinfo=UTC))
def test_the_schedule_form_reads_a_local_hour(table):
    form = filled(table.page("gm", "schedule")) | {"time_zone": "Europe/Madrid"}
    skipped = table.post("gm", "schedule", **form | {"date": "2027-03-28", "hour": "02:30"})
    assert "clocks skip" in skipped.content.decode()
    table.post("gm", "schedule", **form | {"date": "2027-03-15"})
    page = table.text("iria", "enclave")
    assert "Next harvest Mon 15 Mar 2027, 19:00, your time" in page
    assert "Sun 4 Apr 2027, 18:00" in page


def test_anyone_pays_for_a_stopped_building(table):
    buildings.add(table.by(), "turrets")
    building = Building.objects.get().uid
    buildings.change(table.by(), building, {}, condition="unpaid")
    assert "Defence 1 17% to resist" in table.text("iria", "enclave")
    table.post("iria", "pay_upkeep", building)
    assert "Defence 4 67% to resist" in table.text("iria", "enclave")
    assert table.enclave.state.dice == 1


def test_a_step_is_not_reopened_under_an_enclave_that_has_since_fallen(thriving):
    harvests.run_now(thriving.by(), thriving.enclave.turn)
    last_step = thriving.last
    settlement.override(thriving.by(), {"population": 0})
    assert "stands on it" in refusal(thriving.undo, last_step)


def test_stepping_through_by_hand_runs_one_step_a_press(thriving):
    thriving.post("gm", "run_harvest", turn=thriving.enclave.turn, by_hand="1")
    seen = []
    while step := standing().get().step:
        scheduler.sweep()
        seen.append(step)
        turn = thriving.enclave.turn
        assert thriving.post("gm", "next_step", turn=turn).status_code == 204
        assert thriving.post("gm", "next_step", turn=turn).status_code == 409
    steps = "event count build renovate resist population food madness rebuild upkeep store"
    assert seen == steps.split()


def test_postponing_moves_only_the_next_harvest(thriving):
    first = plan(thriving)
    thriving.post("gm", "postpone", minutes=2, minutes_unit="days")
    with time_machine.travel(first + timedelta(days=1)):
        scheduler.sweep()
    assert not standing()
    with time_machine.travel(first + timedelta(days=2)):
        scheduler.sweep()
    assert (standing().count(), thriving.enclave.next_harvest) == (1, first + timedelta(days=20))


def test_harvests_can_follow_the_campaigns_clock(thriving):
    schedule.set_to(thriving.by(), None, 20, "game-days", "UTC")
    preview = thriving.client("gm").get(thriving.url("pass_time"), {"days": 45})
    assert "2 harvests fall due" in preview.content.decode()
    for days, count in ((19, 0), (1, 1), (25, 2)):
        clock.advance(thriving.by(), days * 24)
        scheduler.sweep()
        scheduler.sweep()
        assert standing().count() == count


def test_the_report_holds_every_die_and_undoes_the_whole(table):
    before = table.enclave.state
    harvest(table, *QUIET)
    report = table.text("iria", "harvest_report", standing().get().uid)
    for words in (
        "Food 2 → 0",
        "Event: Quiet weeks",
        "The defences hold",
        "Famine",
        "Harvest 1 is over",
    ):
        assert words in report
    table.rewind(Entry.objects.get(changes__kind="created", changes__row=standing().get().uid))
    assert (table.enclave.state, table.enclave.card, standing().count()) == (before, None, 0)


@pytest.mark.parametrize(("answer", "scores"), [("madness", (3, 2)), (None, (2, 1))])
def test_the_gm_rules_on_a_famine_or_it_costs_one_population(table, answer, scores):
    founding.change_house_rules(table.by(), {"enclave": {"famine": "gm"}})
    schedule.set_to(table.by(), None, 20, "days", "UTC", gm_minutes=60)
    harvest(table, 1, 12, 1, 1)
    assert "The GM decides what that costs" in table.text("iria", "enclave")
    if answer:
        harvests.next_step(table.by("gm", 6), table.enclave.turn, answer)
    else:
        with time_machine.travel(timezone.now() + timedelta(hours=1)):
            harvests.run_steps(table.by("gm", 6))
    assert (table.enclave.state.population, table.enclave.state.madness) == scores


@pytest.mark.parametrize("opened", ["before", "after"])
def test_saving_the_schedule_around_a_postponement_moves_no_harvest(thriving, opened):
    first = plan(thriving)
    form = filled(thriving.page("gm", "schedule"))
    schedule.postpone(thriving.by(), timedelta(days=2))
    if opened == "after":
        form = filled(thriving.page("gm", "schedule"))
    assert thriving.post("gm", "schedule", **form | {"gm_minutes": 3}).status_code == 204
    enclave = thriving.enclave
    assert (enclave.next_harvest, enclave.gm_minutes) == (first + timedelta(days=2), 3 * 24 * 60)
    assert enclave.harvest_after(enclave.next_harvest) == first + timedelta(days=20)


def test_postponing_on_the_campaigns_clock_moves_only_the_next_harvest(thriving):
    schedule.set_to(thriving.by(), None, 20, "game-days", "UTC")
    schedule.postpone(thriving.by(), timedelta(days=5))
    thriving.post("gm", "schedule", **filled(thriving.page("gm", "schedule")))
    assert [schedule.falling_due(thriving.enclave, 24 * days) for days in (24, 25, 40)] == [0, 1, 2]
    for days, count in ((24, 0), (1, 1), (14, 1), (1, 2), (19, 2), (1, 3)):
        clock.advance(thriving.by(), days * 24)
        scheduler.sweep()
        assert standing().count() == count


def test_saving_the_schedule_restarts_it_once_a_fallen_enclave_has_people_again(table):
    schedule.set_to(table.by(), None, 20, "game-days", "UTC")
    schedule.postpone(table.by(), timedelta(days=5))
    for population in (0, 3):
        settlement.override(table.by(), {"population": population})
    table.post("gm", "schedule", **filled(table.page("gm", "schedule")))
    assert (table.enclave.next_hour, table.enclave.hour_after(20 * 24)) == (20 * 24, 40 * 24)
