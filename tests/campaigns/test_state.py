"""The cached state is what a fresh load would give, however it came to be."""

import json
import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils.safestring import SafeString

from campaigns import characters, founding, sheets, talk
from campaigns.live.pieces import Sent
from campaigns.log import paging, undo
from campaigns.log.write import perform
from campaigns.models import Campaign, Character, Member
from campaigns.state import versions
from campaigns.state.records import fetched
from campaigns.web import fragments
from enclave import schedule
from rules.core.text import Refusal
from ships.play.scenes import party_of
from tests.support.table import D20
from tests.support.walk import THOROUGH, through_the_demo

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def own_caches():
    """Seeded uids repeat from test to test, which real ones never do."""
    forget()
    yield
    forget()


def forget():
    versions.CACHE.clear()
    paging.TAILS.clear()
    fragments.kept.cache_clear()


def decoded(records):
    return [
        {name: json.loads(v) if isinstance(v, bytes) else v for name, v in each.items()}
        for each in records
    ]


def check_against_the_database(**which):
    campaign = Campaign.objects.get(**which)
    holdings = campaign.state.version.holdings
    for model, holding in holdings.items():
        held = list(holding.records.values())
        fresh = sorted(fetched(model, pk__in=holding.records), key=lambda each: each["id"])
        for ours, theirs in zip(decoded(held), decoded(fresh), strict=True):
            assert [name for name in ours if ours[name] != theirs[name]] == [], model
        for where in holding.complete:
            rows = model.objects.filter(campaign=campaign, **dict(where)).order_by("pk")
            assert [each["id"] for each in holding.matching(where)] == [row.pk for row in rows]
    return len(holdings)


def panels(client, page):
    reply = client.get(page, {"live": "poll"})
    return reply.json() if reply.status_code == 200 else reply.status_code


@pytest.mark.parametrize("seed", range(8 if THOROUGH else 1))
@pytest.mark.sqlite_will_do
def test_any_history_leaves_the_cache_equal_to_a_fresh_load(
    seed, monkeypatch, django_capture_on_commit_callbacks
):
    walk, seen = through_the_demo(seed, monkeypatch), Counter()
    for step in walk.stages(300 if THOROUGH else 60):
        how = walk.rng.choice(["here", "here", "elsewhere", "elsewhere", "rolled back", "unlogged"])
        # Without its commit hooks, a write is to this process what another process's would be.
        with django_capture_on_commit_callbacks(execute=how == "here"), transaction.atomic():
            if how == "unlogged":
                Member.objects.filter(pk=walk.gm).update(name=f"GM {step}")
            else:
                walk.press_something()
                if walk.rng.random() < 0.3:
                    with suppress(Refusal):
                        undo.undo(walk.by_the_gm(), walk.log.latest("number").uid)
            if how == "rolled back":
                check_against_the_database(pk=walk.campaign.pk)
                transaction.set_rollback(True)
        walk.campaign.refresh_from_db()
        if how != "rolled back":
            seen[how] += check_against_the_database(pk=walk.campaign.pk)
        if step % 6 == 5:
            client, page = walk.rng.choice(list(walk.clients.values())), walk.some_page()
            cached, kept = panels(client, page), (dict(versions.CACHE), dict(paging.TAILS))
            forget()
            assert panels(client, page) == cached, page
            versions.CACHE.update(kept[0])
            paging.TAILS.update(kept[1])
    assert min(seen["here"], seen["elsewhere"]) > 100


def names(table):
    return [each.name for each in Character.all_in(Campaign.objects.get(pk=table.campaign.pk))]


def test_a_revision_that_was_rolled_back_is_not_taken_for_the_next_of_its_number(table):
    table.character("iria", "Iria")
    table.page("gm", "overview")
    with transaction.atomic():
        table.character("gm", "Phantom")
        assert names(table) == ["Iria", "Phantom"]
        assert "Phantom" in table.text("gm", "overview")
        transaction.set_rollback(True)
    table.character("gm", "Real")
    talk.speak(table.by(), "Onwards")
    assert names(table) == ["Iria", "Real"]
    assert "Phantom" not in table.text("gm", "overview")


def test_a_refused_operation_leaves_nothing_in_the_state(table, monkeypatch):
    uid = table.character("iria", "Iria")

    def refuse(op):
        raise Refusal(founding.OPENING_BALANCE())

    monkeypatch.setattr("campaigns.log.write.AFTER_WRITE", [refuse])
    with suppress(Refusal):
        sheets.write_notes(table.by("iria"), uid, "Never saved", "")
    assert Character.find(Campaign.objects.get(), uid).notes == ""


def test_a_deleted_account_empties_its_seat_in_the_state(table):
    uid = table.character("iria", "Iria")
    assert Character.find(Campaign.objects.get(), uid).player.present
    table.users["iria"].delete()
    assert not Character.find(Campaign.objects.get(), uid).player.present


def test_a_removed_member_is_out_whatever_is_cached(table):
    table.page("iria", "overview")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE campaigns_member SET removed = '2020-01-01' WHERE name = 'iria'")
    assert table.client("iria").get(table.url("overview")).status_code == 404


def test_a_name_is_plain_text_in_the_state_as_in_the_database(
    table, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        characters.create(table.by(), {}, name=SafeString("<b>Bold</b>"))
    assert [type(each) for each in names(table)] == [str]


def test_a_time_is_in_utc_as_in_the_database(table, django_capture_on_commit_callbacks):
    first = datetime(2090, 3, 25, 12, tzinfo=ZoneInfo("Europe/Madrid"))
    with django_capture_on_commit_callbacks(execute=True):
        schedule.set_to(table.by(), first, 20, "days", "Europe/Madrid")
    assert table.enclave.first_harvest.isoformat() == "2090-03-25T11:00:00+00:00"


def test_what_a_caller_does_to_a_row_reaches_nobody_else(table):
    uid = table.character("iria", "Iria")
    Character.find(Campaign.objects.get(), uid).inventory["x"] = {}
    assert Character.find(Campaign.objects.get(), uid).inventory == {}


def test_a_fight_is_redrawn_from_the_state(table, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        table.fight()
    table.panels("iria", "combat", table.combat)
    with django_capture_on_commit_callbacks(execute=True):
        talk.speak(table.by(), "Onwards", topic=table.combat)
    with CaptureQueriesContext(connection) as queries:
        assert "Onwards" in table.panels("iria", "combat", table.combat)["log"]
    read = {re.search(r'FROM "(\w+)"', each["sql"])[1] for each in queries}
    assert read == {"django_session", "accounts_user", "campaigns_member"}


def test_the_cache_keeps_to_its_size(table, monkeypatch):
    monkeypatch.setattr(versions, "MOST_BYTES_EACH", 20_000)
    uid = table.character("iria", "Iria")
    assert names(table) == ["Iria"]
    assert table.campaign.pk in versions.CACHE
    sheets.write_notes(table.by("iria"), uid, "x" * 20_000, "")
    assert len(Character.find(Campaign.objects.get(), uid).notes) == 20_000
    assert versions.CACHE.currsize < 20_000


def test_a_stream_sends_only_the_new_line_of_a_log():
    lines = [f'<li id="{number}">Line {number}</li>' for number in range(4)]
    sent = Sent()
    sent.update("".join(["<ol>", lines[2], lines[1], lines[0]]))
    update = sent.update("".join(["<ol>", lines[3], lines[2], lines[1]]))
    assert update == [0, 'li id="3">Line 3</li>', 1, 2]


def test_a_scene_cast_after_a_payment_sees_the_new_balance(table):
    def pay(op):
        before = party_of(op.campaign).settings[D20].credits
        op.book(-100, founding.OPENING_BALANCE())
        assert party_of(op.campaign).settings[D20].credits == before - 100

    perform(table.by(), True, pay)
