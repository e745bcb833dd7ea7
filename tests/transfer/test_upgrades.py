"""Notes, residents, places and house rules, as the last release to have notes stored them."""

import pytest

from campaigns.models import Member
from tests.support.archives import unpacked
from tests.transfer.test_released import RELEASED, check_nothing_is_lost
from tests.transfer.upgraded import CHECKS, Upgraded
from transfer.archive.importing import import_campaign

CHECK = """
from django.test.utils import setup_test_environment
from campaigns.models import Campaign
from tests.transfer.upgraded import CHECKS, Upgraded
setup_test_environment()
table = Upgraded(Campaign.objects.get())
for check in CHECKS:
    check(table)
"""


def test_from_an_archive(table):
    with (path := RELEASED / "notes-campaign-2.zip").open("rb") as file:
        campaign = import_campaign(file, table.users["gm"])
    Member.of(campaign).filter(name="iria").update(user=table.users["iria"])
    check_nothing_is_lost(unpacked(path.read_bytes()), campaign)
    upgraded = Upgraded(campaign)
    for check in CHECKS:
        check(upgraded)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_through_the_migrations(site, database, request):
    """A restore makes that release's tables, fills them, and migrates as an upgrade does."""
    if database == "postgresql":
        site.env["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        site.env["REDIS_URL"] = request.getfixturevalue("redis")
    assert site.run("restore", RELEASED / "notes-backup-2.zip").returncode == 0
    site.shell(CHECK)
