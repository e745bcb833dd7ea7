import os
import random
import shutil
from collections import defaultdict
from functools import partial
from itertools import count

import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import translation
from filelock import FileLock
from hypothesis import settings as hypothesis

from campaigns.web import rationing, real_dice
from rules.dice import SeededDice, SystemDice
from tests.support import programs
from tests.support.site import PREPARE, Site
from tests.support.table import Table

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


# They start first, or one would still be running long after the other workers had finished.
LONGEST = ("tests/browser/test_pages.py", "tests/browser/test_evening.py")


def pytest_make_parametrize_id(val, argname):
    """Workers must agree on every name, and a file's bytes can hold the time of its making."""
    if isinstance(val, bytes):
        return argname
    return ascii(val[:60])[1:-1] if isinstance(val, str) else None


def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda each: not each.nodeid.startswith(LONGEST))
    if not os.environ.get("STARHOLD_TEST_THOROUGH"):
        marks = ["thorough", *["sqlite_will_do"] * settings.ON_POSTGRESQL]
        spared = {each for each in items if any(map(each.get_closest_marker, marks))}
        config.hook.pytest_deselected(items=list(spared))
        items[:] = [each for each in items if each not in spared]


@pytest.fixture(scope="session")
def postgresql():
    with programs.postgresql() as server:
        yield server


@pytest.fixture
def redis():
    with programs.Redis() as server:
        yield server.url


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    database = settings.DATABASES["default"]
    if settings.ON_POSTGRESQL:
        database["PORT"] = request.getfixturevalue("postgresql").port
        database["TEST"]["TEMPLATE"] = request.getfixturevalue("postgresql_template")
    else:
        migrated = request.getfixturevalue("migrated_data") / "starhold.sqlite3"
        shutil.copy(migrated, database["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Or Django would delete the copy and migrate again. It goes with its folder."""
    return True


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()
    rationing.RATIONS.clear()


@pytest.fixture(autouse=True)
def in_english():
    """Django's test client leaves its last request's language on the thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """A request that is given no dice would otherwise play another game each time."""
    generator = random.Random(1)
    monkeypatch.setattr(SystemDice, "__init__", lambda dice: setattr(dice, "generator", generator))
    # Beside real dice, the server's own are seeded from a member's uid, which is random.
    numbered = defaultdict(count().__next__)
    monkeypatch.setattr(real_dice, "SeededDice", lambda seed: SeededDice(numbered[seed]))


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def site(tmp_path):
    """A real `starhold serve`, not yet started, on an empty data folder."""
    with Site(tmp_path) as site:
        site.env["STARHOLD_TEST_QUICK_PASSWORDS"] = "1"
        yield site


@pytest.fixture
def migrated_site(site, migrated_data):
    """The same, with its tables made already: migrating takes seconds."""
    shutil.copytree(migrated_data, site.folder / "data")
    return site


@pytest.fixture
def demo_site(site, demo_data):
    """The same, with the demo in its folder already: playing that takes seconds."""
    shutil.copytree(demo_data, site.folder / "data")
    return site


@pytest.fixture(params=["sqlite", "postgresql"])
def either_site(request, site):
    """Migrated already."""
    if request.param == "sqlite":
        return request.getfixturevalue("migrated_site")
    site.env["DATABASE_URL"] = request.getfixturevalue("migrated_postgresql")()
    site.env["REDIS_URL"] = request.getfixturevalue("redis")
    return site


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Gives a folder that the first worker to ask has filled, through a site that stands in it."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def folder(name, fill):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                with Site(tmp_path_factory.mktemp(name)) as site:
                    site.env["STARHOLD_TEST_QUICK_PASSWORDS"] = "1"
                    fill(site)
                site.folder.rename(shared / name)
        return shared / name

    return folder


@pytest.fixture(scope="session")
def migrated_data(once):
    return once("migrated", lambda site: site.shell(PREPARE)) / "data"


@pytest.fixture(scope="session")
def demo_data(once, migrated_data):
    def play(site):
        shutil.copytree(migrated_data, site.folder / "data")
        site.shell(f"{PREPARE}\nfrom hosting import demo\ndemo.install()")

    return once("played", play) / "data"


@pytest.fixture(scope="session")
def postgresql_template(once, postgresql):
    def migrate(site):
        site.env["DATABASE_URL"] = url = postgresql.new_database()
        site.shell(PREPARE)
        postgresql.dump(url, site.folder / "dump")

    return postgresql.load(once("dumped", migrate) / "dump")


@pytest.fixture(scope="session")
def migrated_postgresql(postgresql, postgresql_template):
    """Each call gives the address of a new database that has its tables."""
    return partial(postgresql.new_database, postgresql_template)
