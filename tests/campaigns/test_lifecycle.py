from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns import lifecycle, talk
from campaigns.jobs import background, scheduler
from campaigns.models import Campaign, Entry, Member
from enclave import schedule
from enclave.models import Harvest
from tests.support.table import refusal

pytestmark = pytest.mark.django_db


def test_an_archived_campaign_is_read_and_nothing_in_it_moves(table):
    schedule.set_to(table.by(), timezone.now(), 1, "days", "UTC")
    table.post("gm", "archive_campaign")
    scheduler.sweep()
    assert not Harvest.objects.exists()
    assert "is archived" in table.text("iria", "overview")
    assert "archived" in refusal(talk.speak, table.by("iria"), "Hello")
    table.post("gm", "archive_campaign", reopen="1")
    talk.speak(table.by("iria"), "Hello")


@pytest.mark.parametrize(("days", "recovered"), [(29, True), (31, False)])
def test_a_deleted_campaign_can_be_recovered_for_thirty_days(table, days, recovered):
    table.fight()
    assert table.post("gm", "delete_campaign", name="Wrong").status_code == 422
    table.post("gm", "delete_campaign", name="test")
    assert table.client("iria").get(table.url("overview")).status_code == 404
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        scheduler.sweep()
        background.work()
        table.post("gm", "recover_campaign")
    assert Campaign.objects.filter(deleted=None).exists() == Entry.objects.exists() == recovered


@pytest.mark.sqlite_will_do
def test_a_player_deletes_their_account_and_the_fight_and_its_log_go_on(table):
    table.fight()
    talk.speak(table.by("iria"), "Farewell")
    table.users["iria"].set_password("secret")
    table.users["iria"].save()
    assert (
        "not your password"
        in table.client("iria").post("/accounts/delete/", {"password": "x"}).content.decode()
    )
    table.client("iria").post("/accounts/delete/", {"password": "secret"})
    assert not Member.objects.get(name="iria").user
    assert "iria: “Farewell”" in table.text("okoro", "chronicle")
    assert table.awaited == [table.gunner]


def test_a_founders_campaign_passes_to_a_co_gm_or_is_archived(table):
    Member.objects.filter(name="iria").update(role="gm")
    lifecycle.delete_account(table.users["gm"])
    assert Member.objects.get(is_owner=True).name == "iria"
    lifecycle.delete_account(table.users["iria"])
    assert "is archived" in table.text("okoro", "overview")


def test_the_last_admin_cannot_leave(admin_user):
    assert "only admin" in refusal(lifecycle.delete_account, admin_user)
