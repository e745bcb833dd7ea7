import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.models import Site, User
from campaigns import treasury
from campaigns.jobs import scheduler
from campaigns.models import Job, Member
from enclave import schedule
from tests.support.table import text_of

pytestmark = pytest.mark.django_db


def test_the_status_page_shows_what_is_late_and_no_secret(table, admin_client):
    table.character("gm", "The Passenger", secret=True)
    schedule.set_to(table.by(), timezone.now(), 1, "days", "UTC")
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        page = text_of(admin_client.get("/status/").text)
    assert "Scheduler Stopped Overdue jobs 1" in page
    assert "Test GM: gm" in page
    assert "Passenger" not in page
    assert admin_client.get(table.url("crew")).status_code == 404


def test_a_transfer_is_told_to_the_whole_table(table, admin_client):
    admin_client.post("/status/campaigns/test/transfer/", {"username": "Outsider"})
    assert Member.objects.get(is_owner=True).name == "outsider"
    assert "admin hands the campaign to outsider" in table.text("iria", "chronicle")


def test_the_admin_decides_who_starts_campaigns_and_invites_one_gm_with_a_link(table, admin_client):
    admin_client.post("/people/")
    assert table.client("iria").get("/campaigns/new/").status_code == 403
    assert table.client("iria").get("/campaigns/import/").status_code == 403
    link = re.search(r"/welcome/[^/]+/", admin_client.post("/people/invite/").text)[0]
    stranger = Client()
    stranger.get(link)
    account = {"username": "marta", "password1": "a long enough phrase", "next": link}
    assert (
        stranger.post("/accounts/signup/", account, follow=True).request["PATH_INFO"]
        == "/campaigns/new/"
    )
    assert User.objects.get(username="marta").may_found
    assert table.client("iria").post(link).status_code == 404


def test_a_backup_is_asked_for_once_a_night():
    scheduler.sweep()
    with time_machine.travel(Site.current().next_backup):
        scheduler.sweep()
        scheduler.sweep()
    assert Job.objects.get().kind == "backup"


def test_a_number_is_read_as_it_is_written_in_any_of_the_languages(table):
    treasury.adjust(table.by(), -60_000, "Start afresh")
    for typed in ("7.000", "7,000", "7 000"):
        table.post("gm", "adjust_treasury", direction=1, amount=typed, reason="Pay")
    assert table.credits == 21_000
    assert (
        table.post("gm", "adjust_treasury", direction=1, amount="7,5", reason="Pay").status_code
        == 422
    )
