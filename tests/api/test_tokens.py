"""Who may reach every route. One that is not listed here fails the suite."""

import re
from datetime import UTC, datetime
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from api import door
from api.models import Token
from campaigns import erasure, founding, lifecycle, membership
from campaigns.models import Entry
from chronicle import parts
from game_sessions import dates, evenings
from tests.support.api import Program
from tests.support.table import D20
from tests.support.world import write

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]

# The outsider is a curator. The last two are Iria's: one only reads, and one is for elsewhere.
PEOPLE = ("nobody", "outsider", "okoro", "iria", "gm", "reader", "elsewhere")
MATRIX = {
    (401, 200, 200, 200, 200, 200, 200): ["get /campaigns"],
    (401, 404, 200, 200, 200, 200, 404): [
        f"get {each}"
        for each in (
            *("", "log", "actions", "characters", "characters/{pilot}", "ships", "ships/{ship}"),
            *("fights", "fights/{fight}", "shipyard", "ledger", "enclave", "entries"),
            *("sessions", "scenes"),
        )
    ],
    (401, 404, 404, 200, 200, 200, 404): ["get entries/{entry}", "get scenes/{scene}/posts"],
    (401, 404, 200, 200, 200, 403, 404): ["post say", "post roll", "post entries"],
    (401, 404, 404, 200, 200, 403, 404): ["patch entries/{entry}", "post scenes/{scene}/posts"],
    (401, 404, 409, 200, 200, 403, 404): ["post actions"],
    (401, 200, 403, 403, 403, 403, 403): [
        *("get /designs", "get /designs/{design}", "post /designs", "patch /designs/{design}")
    ],
}
ROUTES = [(*route.split(" "), row) for row, routes in MATRIX.items() for route in routes]


def test_every_route_is_listed():
    described = {
        (method, re.sub(r"^/api/v1(/campaigns/{slug}/?)?", "", path))
        for path, methods in door.schema()["paths"].items()
        for method in methods
    }
    assert described == {(method, re.sub("{.*}", "{id}", path)) for method, path, _row in ROUTES}


def test_the_reference_marks_as_required_only_what_must_be_sent(client):
    page = client.get(reverse("api_reference")).text
    shapes = dict(re.findall(r'<section id="(\w+)"(.*?)</section>', page, re.DOTALL))
    assert [shapes[each].count(">required<") for each in ("Taking", "Action")] == [1, 0]
    assert "With <code>since</code>" in page


def test_everyone_gets_what_the_matrix_says(table):
    User.objects.filter(username="outsider").update(is_curator=True)
    founding.change_settings(table.by(), has_enclave=True)
    things = {"fight": table.fight(), "pilot": table.pilot, "ship": table.ship, "design": "helix"}
    things["entry"] = write(table, "Diary", by="iria")
    things["scene"] = parts.begin(table.by(), "scene", cast=[table.pilot], private=True)
    other = founding.found(table.users["iria"], name="Other", rulesets=[D20], credits=0)
    programs = {each: Program(table, each) for each in ("outsider", "okoro", "iria", "gm")}
    programs["reader"] = Program(table, "iria", read_only=True)
    programs["elsewhere"] = Program(table, "iria", campaign=other)
    # Its cookie is the GM's, and must count for nothing.
    programs["nobody"] = nobody = Program(table, "gm")
    nobody.token, nobody.client = "starhold_wrong", table.client("gm")
    bodies = {
        "say": {"text": "Hi"},
        "roll": {"dice": "d6"},
        "actions": {"id": programs["iria"].action("pass")["id"]},
        "entries": {"title": "New"},
        "/designs": {"name": "Hélix", "ruleset": D20, "price": 2},
        "/designs/{design}": {"price": 2},
    }
    entries, wrong = Entry.objects.count(), []
    for method, path, row in ROUTES:
        body = None if method == "get" else bodies.get(path, {"text": "More"})
        for who, should in zip(PEOPLE, row, strict=True):
            with transaction.atomic():
                got = programs[who].send(method, path.format(**things), body).status_code
                wrote = Entry.objects.count() != entries
                transaction.set_rollback(True)
            if got != should or (wrote and (method == "get" or should != 200)):
                wrong.append(f"{method} {path} as {who}: {got}, not {should}")
    assert not wrong
    assert [each["name"] for each in programs["elsewhere"].get("/campaigns")] == ["Other"]


def test_a_token_is_shown_once_kept_as_a_digest_and_can_be_revoked(table):
    client, program = table.client("iria"), Program(table, "iria")
    data = {"name": "Bot", "campaign": table.campaign.slug}
    page = client.post(reverse("tokens"), data, follow=True).text
    (program.token,) = re.findall(r"starhold_[\w-]+", page)
    assert program.token not in client.get(reverse("tokens")).text
    assert program.token[9:] not in str([*Token.objects.values(), *client.session.items()])
    assert program.get("")["you"]["name"] == "iria"
    revoke = reverse("revoke_token", args=[Token.objects.get(name="Bot").pk])
    table.client("gm").post(revoke)
    program.post("say", text="Still here")
    client.post(revoke)
    assert program.error("get", "")[:2] == (401, "unauthenticated")


def test_a_new_password_revokes_its_owners_tokens_and_no_others(table):
    iria, okoro, user = Program(table, "iria"), Program(table, "okoro"), table.users["iria"]
    user.language = "es"
    user.save()
    assert iria.get("")["you"]["name"] == "iria"
    user.set_password("a new one")
    user.save()
    assert iria.error("get", "")[:2] == (401, "unauthenticated")
    assert okoro.get("")["you"]["name"] == "okoro"


def test_a_token_is_worth_no_more_than_its_owners_seat_and_account(table):
    iria, okoro = Program(table, "iria"), Program(table, "okoro")
    membership.remove(table.by(), table.members["iria"].uid, False)
    User.objects.filter(username="okoro").update(is_active=False)
    assert (iria.error("get", "log")[0], okoro.error("get", "log")[0]) == (404, 401)
    assert iria.get("/campaigns") == []


def test_a_token_goes_with_its_campaign_or_its_account(table):
    limited, okoro = Program(table, "iria", campaign=table.campaign), Program(table, "okoro")
    lifecycle.delete_account(table.users["okoro"])
    lifecycle.delete(table.by())
    assert (limited.get("/campaigns"), limited.error("get", "log")[0]) == ([], 404)
    erasure.erase(table.campaign.pk)
    assert [each.error("get", "/campaigns")[0] for each in (limited, okoro)] == [401, 401]


def test_words_are_in_the_owners_language_and_times_in_their_zone(table):
    User.objects.filter(username="iria").update(language="fr", time_zone="Asia/Tokyo")
    starts = datetime(timezone.now().year + 1, 1, 15, 10, tzinfo=UTC)
    dates.settle(table.by(), evenings.plan(table.by()), starts)
    iria = Program(table, "iria")
    (line,) = iria.items("log", reverse=True, limit=1)
    assert re.search("Séance 1.*19:00 JST", line["events"][0]["text"])


def test_the_command_prints_a_token_last(table, monkeypatch):
    monkeypatch.setattr("campaigns.management.base.prepare_database", lambda: None)
    program, out = Program(table, "iria"), StringIO()
    call_command("api_token", "IRIA", "--read-only", stdout=out)
    program.token = out.getvalue().split()[-1]
    assert program.error("post", "say", text="Hi")[:2] == (403, "read-only")
    with pytest.raises(CommandError, match="outsider has no seat"):
        call_command("api_token", "outsider", campaign=table.campaign.slug)


def test_an_account_is_held_to_its_rate_across_its_tokens(table, settings):
    settings.MOST_PER_ACCOUNT = settings.MOST_PER_ACCOUNT | {"api": 3}
    one, other = Program(table, "iria"), Program(table, "iria")
    with time_machine.travel(timezone.now().replace(second=20), tick=False) as clock:
        replies = [each.send("get", "") for each in (one, other, one, other)]
        assert [each.status_code for each in replies] == [200, 200, 200, 429]
        assert (replies[-1].json()["code"], replies[-1]["Retry-After"]) == ("too-fast", "40")
        assert Program(table, "gm").get("")
        clock.shift(40)
        assert one.get("")


def test_every_failure_is_json_and_any_site_may_call(table):
    iria = Program(table, "iria")
    assert iria.error("get", "/nowhere")[:2] == (404, "not-found")
    assert iria.error("get", "/campaigns/a%00b")[:2] == (404, "not-found")
    assert iria.error("post", "log")[:2] == (405, "wrong-method")
    for body in ("{", '{"text": "\\ud800"}', "[" * 100_000):
        assert iria.send("post", "say", body).json()["code"] == "unreadable"
    asked = Client().options(iria.base + "log")
    assert "Authorization" in asked["Access-Control-Allow-Headers"]
    assert iria.send("get", "log")["Access-Control-Allow-Origin"] == "*"
