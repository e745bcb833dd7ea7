from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns.jobs import background, scheduler
from campaigns.models import Job
from tests.support.programs import wait_until
from tests.support.table import refusal, text_of


@pytest.fixture
def order(monkeypatch):
    """Who had a job done, in order."""
    done = []
    monkeypatch.setitem(background.KINDS, "idle", lambda job, _: done.append(str(job.user)))
    return done


def test_an_account_has_ten_pending_and_others_get_their_turn(table, order):
    gm = table.users["gm"]
    for _ in range(9):
        background.start("idle", user=gm)
    # A new forecast takes the place of the campaign's last.
    for harvests in (1, 2):
        assert table.post("gm", "forecast_enclave", harvests=harvests).status_code == 200
    assert "can have 10 forecasts" in refusal(background.start, "idle", user=gm)
    assert "can have 10 forecasts" in table.client("gm").get("/campaigns/import/").text

    background.cancel(Job.objects.last())
    background.start("idle", user=gm)
    assert "can have 10 forecasts" in table.post("gm", "forecast_enclave", harvests=3).text
    background.start("idle", user=table.users["iria"])
    background.work()
    assert order[:3] == ["gm", "iria", "gm"]
    background.start("idle", user=gm)


def test_health_fails_when_jobs_wait_and_nothing_does_them(db, client, admin_client, order):
    first = background.start("idle")
    background.start("idle")
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        scheduler.sweep()
        assert (reply := client.get("/healthz")).status_code == 503
        assert "backups, imports and forecasts are not running" in reply.text
        assert "Long jobs Stopped" in text_of(admin_client.get("/status/").text)
        # A wait behind a long one is no fault.
        Job.objects.filter(pk=first.pk).update(status="running")
        background.Report(first)(0.5)
        assert client.get("/healthz").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_one_that_cannot_write_still_shows_progress_and_can_be_cancelled(monkeypatch):
    def silent(job, report):
        report.note(0.4)
        wait_until(Job.objects.filter(percent=40).exists, "its progress")
        background.cancel(job)
        wait_until(lambda: report.note(0.5), "it to be stopped")

    monkeypatch.setattr(background, "PULSE_SECONDS", 0.05)
    monkeypatch.setitem(background.KINDS, "silent", silent)
    job = Job.objects.create(kind="silent", status="running")
    background.run(job)
    job.refresh_from_db()
    assert (job.status, job.result) == ("cancelled", None)
