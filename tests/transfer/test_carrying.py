"""Imports, exports and erasures as jobs."""

import io
from datetime import timedelta
from itertools import pairwise

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from bench.games import grow
from campaigns import erasure, lifecycle
from campaigns.jobs import background, scheduler
from campaigns.models import Campaign, Change, Entry, Member
from tests.support.archives import unpacked
from tests.support.table import refusal, text_of
from transfer.archive import carrying, layout, reading
from transfer.archive.importing import import_campaign

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def upload(table, data, who="gm"):
    return table.client(who).post("/campaigns/import/", {"file": io.BytesIO(data)})


def shown(table, address):
    return text_of(table.client("gm").get(address).text)


def rows():
    return {label: apps.get_model(label).objects.count() for label in layout.MODELS}


def later(**wait):
    return time_machine.travel(timezone.now() + timedelta(**wait))


def test_an_upload_is_answered_at_once_and_imported_by_a_job(table, archive):
    page = upload(table, archive).url
    assert Campaign.objects.count() == 1
    assert "Waiting for its turn" in shown(table, page)
    assert "is being imported" in shown(table, "/campaigns/import/")
    assert table.client("iria").get(page).status_code == 404
    background.work()
    assert "Test is imported" in shown(table, page)
    assert Member.objects.filter(user=table.users["gm"], campaign__archived=False).count() == 2
    assert not [*carrying.folder().iterdir()]


@pytest.mark.sqlite_will_do
def test_a_truncated_archive_is_refused_in_the_browser(table, archive):
    page = upload(table, archive[:-100]).url
    background.work()
    assert "may have been cut short" in shown(table, page)
    assert (Campaign.objects.count(), [*carrying.folder().iterdir()]) == (1, [])


@pytest.mark.sqlite_will_do
def test_imports_stop_at_the_accounts_limit_on_campaigns(table, archive, settings):
    settings.MOST_PER_ACCOUNT = settings.MOST_PER_ACCOUNT | {"campaigns": 2}
    pages = [upload(table, archive).url for _ in range(2)]
    background.work()
    assert ["can found 2 campaigns" in shown(table, each) for each in pages] == [False, True]
    assert (upload(table, archive).status_code, Campaign.objects.count()) == (409, 2)


def test_a_cancelled_import_leaves_nothing(table, archive, monkeypatch):
    before, page = rows(), upload(table, archive).url
    monkeypatch.setattr(background, "REPORT_SECONDS", 0)
    monkeypatch.setattr(scheduler, "give_way", lambda: table.client("gm").post(page))
    background.work()
    assert ("Cancelled" in shown(table, page), rows()) == (True, before)


def test_half_a_campaign_is_never_seen_and_is_erased_after_a_kill(table, archive, admin_client):
    def die(share):
        if share > 0.5:
            raise Killed

    before = rows()
    with pytest.raises(Killed):
        import_campaign(io.BytesIO(archive), table.users["gm"], die)
    half = Campaign.objects.latest("pk")
    assert Entry.of(half).exists()
    for page in ("/status/", "/admin/campaigns/campaign/"):
        assert half.slug not in admin_client.get(page).text
    assert half.slug not in table.client("gm").get("/").text
    transfer = f"/status/campaigns/{half.slug}/transfer/"
    assert admin_client.post(transfer, {"username": "iria"}).status_code == 404
    with later(minutes=11):
        for job in erasure.due(timezone.now()):
            job()
        background.work()
    assert rows() == before


@pytest.mark.sqlite_will_do
def test_an_import_that_slept_until_erasure_could_begin_is_given_up(table, archive):
    with later() as clock:
        sleep = lambda share: clock.shift(timedelta(minutes=11))  # noqa: E731
        assert "Try again" in refusal(
            import_campaign, io.BytesIO(archive), table.users["gm"], sleep
        )
    assert Campaign.objects.count() == 1


@pytest.mark.sqlite_will_do
def test_no_transaction_grows_with_the_campaign(table, archive, monkeypatch):
    """Between two pauses, in which other tables write, so many rows come or go at most."""
    monkeypatch.setattr(reading, "BATCH_ROWS", 5)
    monkeypatch.setattr(erasure, "BATCH", 5)
    counts = [Entry.objects.count() + Change.objects.count()]
    monkeypatch.setattr(
        scheduler, "give_way", lambda: counts.append(Entry.objects.count() + Change.objects.count())
    )
    before, shares = rows(), []
    erasure.erase(import_campaign(io.BytesIO(archive), table.users["gm"]).pk, shares.append)
    assert max(abs(a - b) for a, b in pairwise(counts)) == 5
    assert (rows(), shares[-1]) == (before, 1)
    assert shares == sorted(shares)


def test_an_erasure_that_was_killed_goes_on_and_cannot_be_recovered(table, archive, monkeypatch):
    def die():
        if Change.objects.count() < changes:
            raise Killed

    changes = Change.objects.count()
    lifecycle.delete(table.by())
    with later(days=31) as clock:
        scheduler.sweep()
        monkeypatch.setattr(scheduler, "give_way", die)
        with pytest.raises(Killed):
            background.work()
        monkeypatch.undo()
        assert "too late" in table.post("gm", "recover_campaign").text
        clock.shift(timedelta(minutes=3))
        for _noticed_then_begun_again in range(3):
            scheduler.sweep()
        assert background.pending().filter(kind=erasure.JOB).count() == 1
        background.work()
    assert not any(rows().values())


def test_a_long_campaign_is_exported_by_a_job_for_whoever_asked(table):
    grow(table.campaign.slug, 1200, 0, 0, 0)
    page = table.client("gm").get(table.url("export_campaign")).url
    assert table.client("gm").get(table.url("export_campaign")).url == page
    background.work()
    assert "is ready" in shown(table, page)
    data = table.client("gm").get(f"{page}?download").getvalue()
    assert unpacked(data)["tables/campaigns.entry.jsonl"].count(b"\n") == Entry.objects.count()
    assert table.client("iria").get(f"{page}?download").status_code == 403
    with later(hours=3):
        scheduler.sweep()
    assert "no longer on the server" in shown(table, f"{page}?download")
