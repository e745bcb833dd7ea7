"""Requests drawn from the API's own description get replies that fit it."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings, strategies
from schemathesis.specs.openapi import checks

from accounts.models import User
from campaigns import founding
from chronicle import parts, posts
from game_sessions import evenings
from tests.support.api import Program
from tests.support.world import write

pytestmark = pytest.mark.django_db

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def application(settings):
    settings.MOST_PER_ACCOUNT = dict.fromkeys(settings.MOST_PER_ACCOUNT, 10_000)
    # As Django's own test client does, or a request would close the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize(
    ("who", "examples"),
    [("gm", 5), *(pytest.param(who, 50, marks=pytest.mark.thorough) for who in ("gm", "iria"))],
)
def test_no_request_gets_a_500_or_a_reply_outside_the_schema(table, application, who, examples):
    User.objects.filter(username=who).update(is_curator=True)
    founding.change_settings(table.by(), has_enclave=True)
    real = {"fights": table.fight(), "characters": table.pilot, "ships": table.ship}
    real |= {
        "entries": write(table, "Port", "Busy.", to="all", open_to_edit=True),
        "designs": "helix",
    }
    real["scenes"] = parts.begin(table.by(), "scene", title="Quay")
    posts.write(table.by(), real["scenes"], "Hello [[d6]]", "narrator")
    evenings.plan(table.by())
    headers = {
        "Authorization": f"Bearer {Program(table, who).token}",
        "Accept-Encoding": "identity",
    }
    schema, answered = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application), set()
    operations = [each.ok() for each in schema.get_all_operations()]

    for operation in operations:
        uid = next((uid for name, uid in real.items() if f"/{name}/" in operation.path), "")
        known = {"slug": table.campaign.slug, "id": uid}
        known = {name: value for name, value in known.items() if f"{{{name}}}" in operation.path}
        modes = [schemathesis.GenerationMode.POSITIVE]
        modes += [schemathesis.GenerationMode.NEGATIVE] * (operation.method.lower() != "get")

        @settings(
            max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(strategies.one_of(operation.as_strategy(generation_mode=each) for each in modes))
        def send(operation, known, case):
            case.path_parameters = known
            with transaction.atomic():
                reply = case.call_and_validate(headers=headers, checks=CHECKS)
                transaction.set_rollback(True)
            answered.update([operation.label] * (reply.status_code == 200))

        send(operation, known)

    assert {each.label for each in operations if each.method.lower() == "get"} <= answered
