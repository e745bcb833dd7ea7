import io
import json

import pytest
from django.core.management import CommandError, call_command

from campaigns import chores
from rules.files import designs as files
from ships import catalogue
from ships.models import Design
from tests.support.table import text_of
from transfer import designs

pytestmark = pytest.mark.django_db
HEADER = "name,level,size,price,piloting,matrix,gunnery,structure,shields,armour,fuel,weapons\n"
KITE = "Kite,6,1,8500,13,7,11,12,6,1,d6,Laser 1d6 (pilot)\n"


@pytest.fixture
def run(tmp_path):
    def import_ships(text, *flags):
        (path := tmp_path / "ships.csv").write_text(text)
        call_command("import_ships", str(path), *flags, stdout=(output := io.StringIO()))
        return output.getvalue()

    return import_ships


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_export_then_import_changes_nothing(format):
    catalogue.draft_of(Design.objects.get(slug="helix").copy, "", name="=SUM(A1)", source="Me")
    found = designs.plan(files.read(designs.exported("", format)), "published")
    assert (found.problems, found.new, found.changed) == ([], [], [])
    assert found.unchanged == Design.objects.count()


def test_repeating_an_import_makes_no_duplicate_and_a_change_updates(run):
    assert json.loads(run(HEADER + KITE, "--dry-run", "--json"))[0]["slug"] == "kite"
    assert run(HEADER + KITE) == "1 new, 0 changed, 0 unchanged.\n"
    assert run(HEADER + KITE) == "0 new, 0 changed, 1 unchanged.\n"
    assert run(HEADER + KITE.replace("8500", "9000")) == "0 new, 1 changed, 0 unchanged.\n"
    kite = Design.objects.get(name="Kite")
    assert (kite.price, kite.revisions.count()) == (9000, 2)


def test_one_bad_row_stops_them_all(run):
    with pytest.raises(CommandError, match=r"Row 3.*level"):
        run(HEADER + KITE + KITE.replace("Kite,6", "Hawk,six"))
    assert not Design.objects.filter(name="Kite").exists()


def test_the_browser_shows_new_changed_and_refused_rows_before_it_writes(admin_client):
    def preview(text):
        address = admin_client.post("/catalogue/import/", {"text": text, "status": "draft"}).url
        assert "Reading the file" in admin_client.get(address).content.decode()
        chores.work()
        return address, text_of(admin_client.get(address).content.decode())

    helix = "Helix,16,3,1,13,10,10,48,48,3,d12,\n"
    address, page = preview(HEADER + KITE + helix + "Bad,x,1,1,1,1,1,1,1,1,d6,\n")
    assert "New: 1. Changed: 1. Unchanged: 0. Refused: 1." in page
    assert "Price in credits: 50,000 → 1" in page
    admin_client.post(address)
    chores.work()
    assert not Design.objects.filter(name="Kite").exists()

    admin_client.post(preview(HEADER + KITE)[0])
    chores.work()
    assert Design.objects.get(name="Kite").status == "draft"
