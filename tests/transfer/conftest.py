import io

import pytest
from PIL import Image

from accounts.models import User
from campaigns import belongings, membership, pictures, sheets
from campaigns.models import Invitation
from tests.support.archives import packed
from tests.support.enclave import QUIET_CARD, harvest
from tests.support.world import furnished

pytest.register_assert_rewrite("tests.transfer.upgraded")


@pytest.fixture
def archive(table):
    """In mid-combat, with a harvest pending, a secret, a picture, a world and something undone."""
    table.fight()
    table.character("gm", "The Passenger", secret=True)
    png = io.BytesIO()
    Image.new("RGB", (8, 8)).save(png, "PNG")
    png.seek(0)
    pictures.change(table.by("iria"), table.pilot, pictures.shrunk(png, 1))
    sheets.write_notes(table.by("iria"), table.pilot, "My own notes", "")
    belongings.add_item(table.by(), table.pilot, "Rope", 1)
    table.undo()
    table.world = furnished(table)
    harvest(table, *QUIET_CARD)
    table.to_the_gunners()
    User.objects.filter(username="iria").update(email="iria@example.com")
    table.token = table.get(Invitation, membership.invite(table.by(), "player", 7)).token
    return packed(table.campaign)
