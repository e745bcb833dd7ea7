from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns import founding, jobs, registry
from campaigns.models import Entry
from enclave import harvests, settlement
from enclave.models import Building, Harvest
from tests.support.forms import filled
from tests.support.table import refusal

pytestmark = pytest.mark.django_db
# The card on which nothing happens; the raid is resisted; no growth; no madness.
QUIET = (1, 12, 1, 1, 6)


@pytest.fixture
def thriving(table):
    settlement.override(table.by(), {"population": 30, "food": 900, "madness": 0})
    return table


def schedule(table, days=1):
    first = timezone.now() + timedelta(days=days)
    harvests.schedule(table.by(), first, 20, "days", "UTC")
    return first


def standing():
    return Harvest.objects.filter(archived=False)


def test_a_harvest_runs_its_steps_and_shows_its_working(table):
    settlement.override(table.by(), {"population": 4, "food": 10})
    settlement.add_building(table.by(), "hydroponics")
    harvests.run_now(table.by("gm", *QUIET), table.enclave.turn)
    # Dice: 2 stored + 4 income − 3 rolls − 1 upkeep.
    assert [table.enclave.state[key] for key in ("food", "dice", "population")] == [9, 2, 4]
    page = table.text("iria", "enclave")
    assert "+3 grown, 4 eaten Food 10 → 9" in page
    assert "card 1–12 Quiet weeks" in page


def test_the_sweep_opens_one_harvest_when_due_and_one_after_an_outage(thriving):
    first = schedule(thriving)
    for days, count in ((-0.01, 0), (0, 1), (1, 1), (65, 2)):
        with time_machine.travel(first + timedelta(days=days)):
            jobs.sweep()
            jobs.sweep()
        assert standing().filter(step="").count() == count
    assert thriving.enclave.next_harvest == first + timedelta(days=80)


@pytest.mark.parametrize("how", ["paused", "switched off", "fallen"])
def test_no_harvest_comes(thriving, how):
    first = schedule(thriving)
    if how == "paused":
        harvests.pause(thriving.by(), True)
    elif how == "fallen":
        settlement.override(thriving.by(), {"population": 0})
    else:
        founding.change_settings(thriving.by(), has_enclave=False)
    with time_machine.travel(first + timedelta(days=1)):
        jobs.sweep()
    assert not standing()


def test_an_enclave_falls_at_once_and_its_schedule_stops(table):
    schedule(table)
    settlement.override(table.by(), {"population": 1, "food": 0})
    harvests.run_now(table.by("gm", 1, 12, 1, 1, 1), table.enclave.turn)
    assert (table.enclave.next_harvest, standing().get().step) == (None, "")
    assert "has fallen" in table.text("iria", "enclave")
    assert "The stores keep" not in table.text("iria", "enclave")


def test_the_sweep_finishes_a_harvest_that_was_cut_short(thriving):
    harvests.open_by_hand(thriving.by(), thriving.enclave.turn)
    assert "not finished" in refusal(harvests.run_now, thriving.by(), thriving.enclave.turn)
    jobs.sweep()
    assert standing().get().step == ""


def test_an_undone_harvest_waits_for_the_gm_and_then_runs_afresh(thriving):
    first = schedule(thriving)
    before, number = thriving.enclave.state, thriving.last.number
    with time_machine.travel(first):
        jobs.sweep()
        thriving.rewind(Entry.objects.get(number=number + 1))
        jobs.sweep()
        assert (thriving.enclave.state, thriving.enclave.paused, standing().count()) == (
            before,
            True,
            0,
        )
        harvests.pause(thriving.by(), False)
        jobs.sweep()
    assert (standing().get().number, standing().get().step) == (1, "")


def test_an_undone_step_waits_for_the_gm(thriving):
    harvests.run_now(thriving.by(), thriving.enclave.turn)
    thriving.undo()
    jobs.sweep()
    assert standing().get().step == "store"
    thriving.post("gm", "pause_harvests", resume="1")
    jobs.sweep()
    assert standing().get().step == ""


def test_one_failing_job_does_not_hold_up_the_rest(thriving, monkeypatch, caplog):
    monkeypatch.setattr(registry, "DUE_JOBS", [lambda now: [lambda: 1 / 0], *registry.DUE_JOBS])
    schedule(thriving, days=0)
    jobs.sweep()
    assert standing().count() == 1
    assert "ZeroDivisionError" in caplog.text


def test_saving_the_schedule_again_does_not_repeat_the_harvest(thriving):
    first = schedule(thriving, days=0)
    jobs.sweep()
    harvests.schedule(thriving.by(), first, 10, "days", "UTC")
    assert thriving.enclave.next_harvest == first + timedelta(days=10)


@time_machine.travel(datetime(2027, 3, 1, tzinfo=UTC))
def test_the_schedule_form_reads_a_local_hour(table):
    form = filled(table.page("gm", "schedule")) | {"time_zone": "Europe/Madrid"}
    skipped = table.post("gm", "schedule", **form | {"date": "2027-03-28", "hour": "02:30"})
    assert "clocks skip" in skipped.content.decode()
    table.post("gm", "schedule", **form | {"date": "2027-03-15"})
    assert "Mon 15 Mar, 19:00, your time then Sun 4 Apr, 18:00" in table.text("iria", "enclave")


def test_anyone_pays_for_a_stopped_building(table):
    settlement.add_building(table.by(), "turrets")
    building = Building.objects.get().uid
    settlement.change_building(table.by(), building, {}, condition="unpaid")
    assert "Defence 1 17% to resist" in table.text("iria", "enclave")
    table.post("iria", "pay_upkeep", building)
    assert "Defence 3 50% to resist" in table.text("iria", "enclave")
    assert table.enclave.state["dice"] == 1


def test_a_step_is_not_reopened_under_an_enclave_that_has_since_fallen(thriving):
    harvests.run_now(thriving.by(), thriving.enclave.turn)
    last_step = thriving.last
    settlement.override(thriving.by(), {"population": 0})
    assert "stands on it" in refusal(thriving.undo, last_step)
