"""A restore is wanted when things have gone wrong, so it must work then, and add no harm."""

import zipfile

import psycopg
import pytest

from tests.support.site import PREPARE, Site, mostly_on

NAMES = "from accounts.models import User; print(*User.objects.order_by('pk'))"


def join(name):
    return f"from accounts.models import User; User.objects.create(username={name!r})\n"


def backed_up(site):
    """The backup has Marta, and the site has Noor too."""
    back_up = "from django.core.management import call_command as c; c('backup', 'site.zip')\n"
    site.shell(PREPARE + join("marta") + back_up + join("noor"))
    return site


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Not a database" * 100,
        pytest.param(lambda data: data[: len(data) // 2], marks=pytest.mark.thorough),
        pytest.param(lambda data: data[:-40_960] + b"\xff" * 40_960, marks=pytest.mark.thorough),
    ],
    ids=["overwritten", "cut short", "bad pages"],
)
def test_a_damaged_sqlite_file_is_replaced_and_kept(migrated_site, damage):
    site = migrated_site
    file = backed_up(site).folder / "data/starhold.sqlite3"
    file.write_bytes(damaged := damage(file.read_bytes()))
    restored = site.run("restore", "site.zip")
    assert restored.returncode == 0, restored.stderr
    assert site.shell(NAMES) == "marta"
    (kept,) = site.folder.glob("data/damaged-*.sqlite3")
    assert (kept.read_bytes() == damaged, kept.name in restored.stdout) == (True, True)


@pytest.mark.thorough
def test_damaged_postgresql_tables_are_replaced_and_kept(site, migrated_postgresql):
    site.env["DATABASE_URL"] = url = migrated_postgresql()
    backed_up(site)
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("DROP TABLE campaigns_entry, django_migrations CASCADE")
        restored = site.run("restore", "site.zip")
        assert restored.returncode == 0, restored.stderr
        assert site.shell(NAMES) == "marta"
        kept = next(each for each in restored.stdout.split() if each.startswith("damaged_"))
        assert database.execute(f"SELECT count(*) FROM {kept}.accounts_user").fetchone() == (2,)


@mostly_on("sqlite")
def test_it_is_refused_while_the_site_runs(either_site, tmp_path):
    site = backed_up(either_site).start()
    (tmp_path / "elsewhere").mkdir()
    elsewhere = Site(tmp_path / "elsewhere")
    own = f"sqlite:///{site.folder}/data/starhold.sqlite3"
    elsewhere.env["DATABASE_URL"] = site.env.get("DATABASE_URL", own)
    for each in (site, elsewhere):
        refused = each.run("restore", tmp_path / "site.zip")
        assert (refused.returncode, "Stop it" in refused.stderr) == (1, True), refused.stderr
    assert site.healthy()
    assert site.shell(NAMES) == "marta noor"
    assert site.stop() == 0
    assert site.run("restore", "site.zip").returncode == 0


@mostly_on("postgresql")
def test_one_that_fails_part_way_leaves_the_site_as_it_was(either_site):
    site = either_site
    older = "from django.core.management import call_command as c; c('migrate', 'notices', 'zero')"
    write = "from hosting import backups\nwith open('old.zip', 'wb') as f: backups.write(f)"
    site.shell(f"{PREPARE}{join('marta')}{older}\n{write}\n{PREPARE}{join('noor')}")
    with (
        zipfile.ZipFile(site.folder / "old.zip") as old,
        zipfile.ZipFile(site.folder / "bad.zip", "w") as bad,
    ):
        for name in old.namelist():
            bad.writestr(name, old.read(name) * (2 if name == "accounts.user.jsonl" else 1))
    assert "Nothing was restored" in site.run("restore", "bad.zip").stderr
    assert site.shell(NAMES) == "marta noor"
