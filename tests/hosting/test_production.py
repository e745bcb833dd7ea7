"""The production stack, as far as it can be tried without a Docker engine."""

import json
import os
import secrets
import subprocess
from fnmatch import fnmatch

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


def started_with(service, program, folder, **variables):
    """The arguments that the service's command gives to its program."""
    config = json.loads(compose(NEEDED | variables).stdout)["services"][service]
    (folder / program).write_text('#!/bin/sh\necho "$@"\n')
    (folder / program).chmod(0o755)
    env = config.get("environment", {}) | {"PATH": f"{folder}:{os.defpath}"}
    command = [part.replace("$$", "$") for part in config.get("command") or [program]]
    return subprocess.check_output(command, env=env, text=True).split()


def test_no_two_services_build_one_tag():
    services = json.loads(compose(NEEDED).stdout)["services"]
    tags = [each.get("image", name) for name, each in services.items() if "build" in each]
    assert len(set(tags)) == len(tags) > 0


@pytest.mark.parametrize("ending", ["", "/", "//"])
def test_caddy_is_given_the_address_with_no_path(tmp_path, ending):
    address = "https://games.example.org:8443"
    given = started_with("proxy", "caddy", tmp_path, STARHOLD_URL=address + ending)
    assert given == ["reverse-proxy", "--from", address, "--to", "web:8000"]


@pytest.mark.parametrize("web", [2, 6, 64])
def test_postgresql_allows_the_connections_that_the_workers_can_open(site, tmp_path, web):
    given = started_with(
        "postgres", "docker-entrypoint.sh", tmp_path, STARHOLD_WEB_WORKERS=str(web)
    )
    site.env["DATABASE_URL"] = "postgres://postgres@127.0.0.1:1/starhold"
    options = "from django.conf import settings; options = settings.DATABASES['default']['OPTIONS']"
    pool = int(site.shell(f"{options}; print(options['pool']['max_size'])"))
    assert given[:2] == ["postgres", "-c"]
    # A web process also has one with which it watches for changes.
    assert int(given[2].removeprefix("max_connections=")) > web * (pool + 1) + len(WORKERS) * pool


@pytest.mark.parametrize(
    "path", [".env", ".env.old", "site.zip", "backups/nightly-1.zip", "data/secret-key"]
)
def test_secrets_and_backups_stay_out_of_the_repository_and_the_image(path):
    assert subprocess.run(["git", "check-ignore", "-q", path], cwd=ROOT).returncode == 0
    patterns = (ROOT / ".dockerignore").read_text().splitlines()
    assert any(fnmatch(path, each) or fnmatch(f"/{path}", each) for each in patterns)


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
