"""Behind PgBouncer in transaction mode, where each transaction may get another session."""

import os
import subprocess
import urllib.request
from contextlib import contextmanager

import pytest

from tests.support import programs
from tests.support.site import PREPARE, loopback
from tests.support.table import D20
from tests.support.visitor import Visitor

PASSWORD = "a long enough phrase"
FOUND = f"""{PREPARE}
from accounts.models import User
from campaigns import founding
gm = User.objects.create_user("gm", password="{PASSWORD}")
founding.found(gm, name="Test", rulesets=["{D20}"])
"""
CREATE = f"""
from campaigns import characters
from campaigns.log.write import WriteRequest
from campaigns.models import Member
gm = Member.objects.get()
characters.create(WriteRequest(gm.campaign_id, gm.pk), {{"{D20}": {{}}}}, name="%s")
"""


@contextmanager
def pgbouncer(server, url, folder):
    program, port = programs.need(["pgbouncer"], "pgbouncer", ["/usr/sbin"]), programs.free_port()
    (folder / "pgbouncer.ini").write_text(f"""
[databases]
* = host=127.0.0.1 port={server.port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
; Whatever relies on a session then fails always, and not now and then.
server_reset_query_always = 1
""")
    # It refuses to run as root.
    user = ["--user", "nobody"] * (os.geteuid() == 0)
    with subprocess.Popen([program, "--quiet", *user, folder / "pgbouncer.ini"]) as process:
        try:
            programs.wait_until(lambda: programs.accepts(port), "PgBouncer")
            yield url.replace(f":{server.port}/", f":{port}/")
        finally:
            process.kill()


@pytest.fixture
def site(site, request, postgresql, migrated_postgresql, tmp_path):
    url = postgresql.new_database() if hasattr(request, "param") else migrated_postgresql()
    with pgbouncer(postgresql, url, tmp_path) as site.env["DATABASE_URL"]:
        site.shell(FOUND)
        yield site


@pytest.fixture
def gm(site):
    gm = Visitor(site.start().port)
    gm.submit("/accounts/login/", login="gm", password=PASSWORD)
    return gm


def test_an_open_page_follows_what_another_process_writes(site, gm):
    cookie = {"Cookie": f"sessionid={gm.cookies['sessionid']}"}
    request = urllib.request.Request(f"{site.url}/c/test/crew/?live=stream", headers=cookie)
    with loopback.open(request, timeout=60) as stream:
        data = (line.decode() for line in stream if line.startswith(b"data:"))
        next(data)
        for name in ("Iria", "Okoro"):
            site.shell(CREATE % name)
            # A quiet stream is sent a ping, so this never waits for good.
            assert name in next(data) or name in next(data)


@pytest.mark.parametrize("site", ["empty"], indirect=True)
@pytest.mark.thorough
def test_migrations_and_long_reads_need_no_session(site, gm):
    site.shell(CREATE % "Iria")
    assert gm.get("/c/test/chronicle/search/?q=Iria").status == 200
    reading = "from campaigns.models import Entry; print(len(list(Entry.objects.iterator(1))))"
    assert site.shell(reading) == "2"
    assert site.run("backup", "site.zip").returncode == 0


def test_a_direct_connection_is_not_taken_for_a_pooled_one(site, postgresql):
    asking = "from django.db import connection; print(connection.is_direct())"
    assert site.shell(asking) == "False"
    site.env["DATABASE_URL"] = postgresql.new_database()
    assert site.shell(asking) == "True"
