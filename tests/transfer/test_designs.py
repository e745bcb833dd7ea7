import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command

from campaigns.jobs import background
from rules.files import designs as files
from rules.files import exports, limits
from ships import catalogue
from ships.models import Design
from tests.rules.files.desk import listed
from tests.support.forms import filled
from tests.support.table import text_of
from transfer import designs

pytestmark = pytest.mark.django_db
HEADER = "name,level,size,price,piloting,matrix,gunnery,structure,shields,armour,fuel,weapons\n"
KITE = "Kite,6,1,8500,13,7,11,12,6,1,d6,Laser 1d6 (pilot)\n"
MAC = "name,level,price,Plating\nCañón,2,900,3\n".encode("mac_roman")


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
    found = designs.plan(files.read(exports.write(designs.entries(""), format)), "published")
    assert (found.problems, found.new, found.changed) == ([], [], [])
    assert found.unchanged == Design.objects.count()


def test_repeating_an_import_makes_no_duplicate_and_a_change_updates(run):
    assert json.loads(run(HEADER + KITE, "--dry-run", "--json"))[0]["slug"] == "kite"
    assert run(HEADER + KITE) == "1 new, 0 changed, 0 unchanged.\n"
    assert run(HEADER + KITE) == "0 new, 0 changed, 1 unchanged.\n"
    assert run(HEADER + KITE.replace("8500", "9000")) == "0 new, 1 changed, 0 unchanged.\n"
    kite = Design.objects.get(name="Kite")
    assert (kite.price, kite.revisions.count()) == (9000, 2)


def test_names_that_differ_by_an_accent_can_be_imported_again(run):
    both = HEADER + KITE.replace("Kite", "Pena") + KITE.replace("Kite", "Peña")
    assert run(both) == "2 new, 0 changed, 0 unchanged.\n"
    assert run(both) == "0 new, 0 changed, 2 unchanged.\n"


def test_an_export_too_large_to_import_says_so_or_comes_in_parts(
    run, admin_client, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_ROWS", 10)
    asked = ("export_ships", "--ruleset=starships-d20", f"--output={tmp_path}/all.json")
    call_command(*asked, stderr=(warned := io.StringIO()))
    assert "--split" in warned.getvalue()
    call_command(*asked, "--split", stdout=io.StringIO())
    parts = [(tmp_path / f"all-{number}.json").read_bytes() for number in (1, 2)]
    assert [run(each.decode()) for each in parts] == ["0 new, 0 changed, 6 unchanged.\n"] * 2
    reply = admin_client.get("/catalogue/export/json/", {"ruleset": "starships-d20"})
    packed = zipfile.ZipFile(io.BytesIO(reply.getvalue()))
    assert [*map(packed.read, packed.namelist())] == parts


@pytest.mark.parametrize(
    ("table", "status"),
    [
        ("name,level\nKite,6", "draft"),
        ("name,level,price,status\nKite,6,,published", "draft"),
        ("name,level,price\nKite,6,0", "published"),
        ("name,MNV,price class\nKite,2D,$$", "published"),
    ],
)
def test_a_design_without_a_price_is_not_put_on_sale(table, status):
    found = designs.plan(files.read(table), "published")
    assert [each.status for each in found.new] == [status]
    assert any("as drafts, which nobody can buy: Kite" in e for e in listed(found.warnings)) == (
        status == "draft"
    )


def test_a_table_without_prices_leaves_a_stored_design_on_sale(run):
    run("slug,level\nhelix,17")
    assert Design.objects.filter(slug="helix", price=50_000, status="published").exists()


@pytest.mark.sqlite_will_do
def test_a_price_list_finds_its_rulesets_in_the_catalogue(run):
    galleon = Design.objects.get(name="Galleon").slug
    assert run(f"slug,price\nhelix,9\n{galleon},8") == "0 new, 2 changed, 0 unchanged.\n"
    assert run("name,price\nHelix,7\nGalleon,8") == "0 new, 1 changed, 1 unchanged.\n"
    assert Design.objects.get(slug="helix").price == 7
    for flags in ((), ("--ruleset", "mini-six")):
        with pytest.raises(CommandError, match="Row 2: No design has the slug “helics”"):
            run("slug,price\nhelics,9", *flags)


def test_the_command_names_the_encoding_that_it_took_and_takes_another(tmp_path):
    (path := tmp_path / "ships.csv").write_bytes(MAC)
    call_command(
        "import_ships", path, "--dry-run", stdout=io.StringIO(), stderr=(told := io.StringIO())
    )
    assert "Read as Windows-1252 (cp1252): Ca–—n" in told.getvalue()
    assert "mac_roman: Cañón" in told.getvalue()
    call_command("import_ships", path, "--encoding", "macintosh", stdout=io.StringIO())
    assert Design.objects.filter(name="Cañón").exists()
    with pytest.raises(CommandError, match="“rot13” is unknown"):
        call_command("import_ships", path, "--encoding", "rot13")


@pytest.mark.parametrize(
    "file", [MAC, MAC + "Mère,2,5,1".encode("mac_roman")], ids=["misread", "unread"]
)
@pytest.mark.sqlite_will_do
def test_the_preview_asks_and_writes_only_what_it_has_shown(admin_client, file):
    def send(form, **answers):
        admin_client.post(address, filled(form) | answers)
        background.work()
        return admin_client.get(address).content.decode()

    sent = {"file": io.BytesIO(file), "status": "draft"}
    address = admin_client.post("/catalogue/import/", sent).url
    background.work()
    first = admin_client.get(address).content.decode()
    assert "Cañón Mac Roman" in text_of(first).replace(", Mère", "")
    second = send(first, encoding="mac_roman")
    assert "What is “Plating”?" in second
    third = send(second, column0="armour")
    assert "Nothing is written yet" in third
    # A page that was left open shows other answers than the latest.
    assert "Nothing is written yet" in send(second)
    assert "Imported." in send(send(third))
    assert Design.objects.get(name="Cañón").stats["armour"] == 3


def test_one_bad_row_stops_them_all(run):
    with pytest.raises(CommandError, match=r"Row 3.*level"):
        run(HEADER + KITE + KITE.replace("Kite,6", "Hawk,six"))
    assert not Design.objects.filter(name="Kite").exists()


def test_the_browser_shows_new_changed_and_refused_rows_before_it_writes(admin_client):
    def preview(text):
        address = admin_client.post("/catalogue/import/", {"text": text, "status": "draft"}).url
        assert "Reading the file" in admin_client.get(address).content.decode()
        background.work()
        return address, text_of(admin_client.get(address).content.decode())

    helix = "Helix,16,3,1,13,10,10,48,48,3,d12,\n"
    address, page = preview(HEADER + KITE + helix + "Bad,x,y,1,1,1,1,1,1,1,d6,\n")
    assert "New: 1. Changed: 1. Unchanged: 0. Refused: 1." in page
    assert "Price in credits: 50,000 → 1" in page
    assert "Piloting 13" in page
    again = admin_client.get("/catalogue/import/", {"again": address.split("/")[-2]})
    assert "Bad,x,y" in again.content.decode()
    admin_client.post(address)
    background.work()
    assert not Design.objects.filter(name="Kite").exists()

    admin_client.post(preview(HEADER + KITE)[0])
    background.work()
    assert Design.objects.get(name="Kite").status == "draft"
