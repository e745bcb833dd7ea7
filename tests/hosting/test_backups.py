"""Against real processes, and from one database to the other."""

import io
import zipfile

import psycopg
import pytest

from tests.support.site import PREPARE, Site

FACTS = """
import hashlib, io, zipfile
from accounts.models import User
from campaigns.models import Campaign
from transfer.archive.writing import export
import json
def content(archive, name):
    data = archive.read(name)
    if "pictures" in name:
        return data.hex()
    return json.dumps([*map(json.loads, data.splitlines())], sort_keys=True)
game = ""
for campaign in Campaign.objects.order_by("slug"):
    export(campaign, file := io.BytesIO())
    archive = zipfile.ZipFile(file)
    game += "".join(content(archive, n) for n in archive.namelist() if n != "manifest.json")
from campaigns.models import Member
from world import index
for name in ("gm", "iria"):
    member = Member.objects.get(name=name, campaign__slug="demo")
    print([each.title for each in index.matching(member, "sold route")])
print(hashlib.sha256(game.encode()).hexdigest(), User.objects.first().get_session_auth_hash())
"""
PLAY = """
from campaigns import pictures
from campaigns.log.write import WriteRequest
from campaigns.models import Character, Member
gm = Member.objects.get(name="gm", campaign__slug="demo")
write = WriteRequest(gm.campaign_id, gm.pk)
pictures.change(write, Character.objects.first().uid, b"\\x00\\xff picture")
from tests.support.world import webp
from campaigns.redrawing import Tiles
from world import maps, models
drawn = maps.Drawing(webp(), Tiles(4000, 3000, {"0/0/0": webp()}))
maps.change(write, models.Article.objects.first().uid, drawn)
"""


@pytest.mark.thorough
def test_a_running_site_moves_from_sqlite_to_postgresql_and_back(demo_site, postgresql, tmp_path):
    facts = demo_site.shell(PLAY + FACTS)
    assert facts.startswith("['Harbour master Venn']\n[]\n")
    assert demo_site.start().run("backup", "site.zip").returncode == 0
    demo_site.stop()
    (tmp_path / "moved").mkdir()
    with Site(tmp_path / "moved") as moved:
        moved.env["DATABASE_URL"] = postgresql.new_database()
        # As a database has that was not upgraded yet, though neither the backup nor the code does.
        with psycopg.connect(moved.env["DATABASE_URL"]) as database:
            database.execute("CREATE TABLE chronicle_note (id int)")
        assert "Restored the backup" in moved.run("restore", "../site.zip").stdout
        assert moved.shell(FACTS) == facts
        # New rows get new numbers.
        changed = moved.shell(PLAY + FACTS)
        assert moved.run("backup", "../back.zip").returncode == 0
    assert "before-restore" in demo_site.run("restore", "back.zip").stdout
    assert demo_site.shell(FACTS) == changed != facts

    (tmp_path / "cut.zip").write_bytes((tmp_path / "site.zip").read_bytes()[:-200])
    refused = demo_site.run("restore", "cut.zip")
    assert (refused.returncode, "Nothing was restored" in refused.stderr) == (1, True)


def test_an_upgrade_backs_up_first_and_that_older_backup_restores(migrated_site):
    site = migrated_site
    older = """
from django.core.management import call_command
from accounts.models import User
User.objects.create(username="marta")
call_command("migrate", "notices", "zero", verbosity=0)
"""
    site.shell(PREPARE + older)
    assert site.run("upgrade").returncode == 0
    (kept,) = (site.folder / "data/backups").glob("before-upgrade-*")
    assert "notices.notice.jsonl" not in zipfile.ZipFile(io.BytesIO(kept.read_bytes())).namelist()
    assert site.run("restore", kept).returncode == 0
    check = "from accounts.models import User; from notices.models import Notice"
    assert site.shell(f"{check}; print(User.objects.get(), Notice.objects.count())") == "marta 0"


def test_only_the_latest_nightly_backups_are_kept(migrated_site):
    site = migrated_site
    site.env["STARHOLD_BACKUPS_KEPT"] = "2"
    (folder := site.folder / "data/backups").mkdir(parents=True)
    for day in (1, 2):
        (folder / f"nightly-2020010{day}-030000.zip").touch()
    site.shell(
        PREPARE
        + "from campaigns import models\nfrom campaigns.jobs import background\n"
        + "models.Job.objects.create(kind='backup')\nbackground.work()"
    )
    kept = sorted(folder.iterdir())
    assert [each.stat().st_size > 0 for each in kept] == [False, True]
    assert "20200102" in kept[0].name
