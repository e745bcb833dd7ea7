"""The production stack, as far as it can be tried without a Docker engine."""

import json
import os
import secrets
import subprocess

import pytest

from accounts import links
from bench.stack import WORKERS
from tests.support import programs
from tests.support.site import ROOT

NEEDED = {
    "STARHOLD_URL": "https://games.example.org",
    "STARHOLD_SECRET_KEY": secrets.token_urlsafe(48),
    "POSTGRES_PASSWORD": "letters",
}


def compose(variables):
    program = programs.need(
        ["docker-compose"], "docker-compose", installer="micromamba install -c conda-forge"
    )
    command = [program, "--env-file", os.devnull, "--profile", "tls", "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def test_the_compose_file_runs_the_commands_that_the_fault_tests_run():
    services = json.loads(compose(NEEDED).stdout)["services"]
    assert {name: services[name]["command"] for name in WORKERS} == WORKERS
    assert services["web"]["command"][0] == "web"
    assert services["upgrade"]["command"] == ["upgrade"]
    for name in ("web", *WORKERS):
        waits = services[name]["depends_on"]["upgrade"]["condition"]
        assert waits == "service_completed_successfully"
        assert services[name]["healthcheck"]["test"]


@pytest.mark.parametrize("name", NEEDED)
def test_no_secret_has_a_default(name):
    refused = compose({key: value for key, value in NEEDED.items() if key != name})
    assert refused.returncode
    assert name in refused.stderr


def test_the_deployment_check_is_clean(site):
    site.env |= NEEDED
    checked = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr


@pytest.mark.parametrize(
    ("host", "expected"),
    [("localhost:8000", "192.168.1.20:8000"), ("table.local:8000", "table.local:8000")],
)
def test_a_link_made_on_the_server_itself_can_be_opened_from_a_phone(rf, settings, host, expected):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "http://192.168.1.20:8000", ["*"]
    assert links.absolute(rf.get("/", HTTP_HOST=host), "/join/") == f"http://{expected}/join/"
