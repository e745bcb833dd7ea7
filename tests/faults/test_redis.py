"""Redis that is down, that hangs, or that is not who it says."""

import signal
import subprocess

import pytest

from tests.support import programs
from tests.support.site import PREPARE
from tests.support.table import D20
from tests.support.visitor import Visitor

PASSWORD = "a long enough phrase"
PEOPLE = f"""{PREPARE}
from accounts.models import User
for name in ("gm", "iria"):
    User.objects.create_user(name, password="{PASSWORD}", is_staff=True)
"""


@pytest.mark.parametrize(
    "fault",
    [pytest.param(signal.SIGKILL, marks=pytest.mark.thorough), signal.SIGSTOP],
    ids=["down", "hanging"],
)
def test_without_redis_the_site_works_and_still_counts(migrated_site, fault):
    site = migrated_site

    def sign_in(name, password):
        return Visitor(site.port).submit("/accounts/login/", login=name, password=password)

    with programs.Redis() as redis:
        site.env["REDIS_URL"] = redis.url
        site.shell(PEOPLE)
        site.start()
        for _guess in range(3):
            sign_in("iria", "wrong")
        redis.process.send_signal(fault)

        gm = Visitor(site.port)
        assert "New campaign" in gm.submit("/accounts/login/", login="gm", password=PASSWORD).text
        form = gm.form("/campaigns/new/", name="Drift", rulesets=D20)
        assert [gm.open("/campaigns/new/", form).location for _click in range(2)] == [
            "/c/drift/"
        ] * 2
        assert gm.get("/status/").status == 200
        site.shell(
            "import signal; signal.alarm(60); from campaigns.jobs import background; "
            "background.dispatch()"
        )
        for _guess in range(2):
            assert "not correct" in sign_in("iria", "wrong").text
        assert "Too many failed" in sign_in("iria", PASSWORD).text

        redis.restart()
        site.shell("from campaigns.models import Heartbeat; Heartbeat.objects.all().delete()")
        programs.wait_until(site.healthy, "the scheduler to come back", 120)


def test_the_cache_is_shared_again_once_redis_is_back(site):
    with programs.Redis() as redis:
        site.env["REDIS_URL"] = redis.url
        redis.__exit__()
        script = """
from django.core.cache import cache
print(cache.add("count", 1), cache.add("count", 1), cache.incr("count"), flush=True)
import time
while not cache.get("from another"):
    time.sleep(0.1)
"""
        command = [*site.command, "shell", "--no-imports", "-c", script]
        with subprocess.Popen(command, env=site.env, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout.readline().split() == ["True", "False", "2"]
                redis.__enter__()
                site.shell("from django.core.cache import cache; cache.set('from another', 1)")
                assert process.wait(timeout=60) == 0
            finally:
                process.kill()


REACH = """
from django.core.cache import cache
from config.celery import app
try:
    app.connection_for_write().ensure_connection(max_retries=0)
    print("broker")
except Exception as error:
    assert "CERTIFICATE_VERIFY_FAILED" in str(error), error
cache.set("reached", 1)
"""


@pytest.mark.parametrize(
    ("name", "trusted_by", "reached"),
    [
        ("IP:127.0.0.1", None, False),
        ("DNS:other.example.org", "system", False),
        ("DNS:other.example.org", "address", False),
        ("IP:127.0.0.1", "system", True),
        ("IP:127.0.0.1", "address", True),
    ],
)
def test_rediss_reaches_only_a_server_that_proves_its_name(site, name, trusted_by, reached):
    certificate, key, port = site.folder / "cert.pem", site.folder / "key.pem", programs.free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    files = ["-addext", f"subjectAltName={name}", "-keyout", key, "-out", certificate]
    subprocess.run([programs.need(["openssl"], "openssl"), *request.split(), *files], check=True)
    site.env["REDIS_URL"] = f"rediss://127.0.0.1:{port}/0"
    if trusted_by == "system":
        site.env["SSL_CERT_FILE"] = str(certificate)
    elif trusted_by == "address":
        site.env["REDIS_URL"] += f"?ssl_ca_certs={certificate}"
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key]
    with programs.Redis(*tls, "--tls-auth-clients", "no") as redis:
        assert (site.shell(REACH) == "broker") == reached
        site.env["REDIS_URL"] = redis.url
        found = site.shell("from django.core.cache import cache; print(cache.get('reached'))")
        assert (found == "1") == reached
