import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from accounts.models import User
from ships import catalogue, own_designs, shipyard
from ships.models import Design, OwnDesign, Ship
from tests.support.forms import filled
from tests.support.table import D20, refusal, text_of

pytestmark = pytest.mark.django_db
HELIX = "/catalogue/designs/helix/"


@pytest.fixture
def curator():
    client = Client()
    client.force_login(User.objects.create(username="curator", is_curator=True))
    return client


def edit(client, address, **changed):
    form = filled(client.get(address)) | {key.replace("__", "-"): v for key, v in changed.items()}
    return client.post(address, form, follow=True)


def listed(table, who="iria", **query):
    page = table.client(who).get(table.url("shipyard"), query).content.decode()
    return re.findall(r'<article id="design-([-\w]+)"', page)


def test_a_design_is_saved_with_warnings_and_sold_only_while_published(table, curator):
    reply = edit(curator, f"/catalogue/new/{D20}/", name="Cañón", price=9, stats__level=20)
    assert "Level 20 is usually size 3." in text_of(reply.content.decode())
    for status, shown in (("draft", []), ("published", ["canon"]), ("retired", [])):
        curator.post("/catalogue/designs/canon/status/", {"status": status})
        assert [each for each in listed(table, search="CANON") if each == "canon"] == shown
    assert "no longer in the catalogue" in refusal(
        shipyard.ask_to_buy, table.by("iria"), "canon", "X"
    )


def test_the_designer_derives_from_level_and_previews_without_saving(curator):
    figures = filled(edit(curator, HELIX, stats__level=22, derive="average"))
    assert [figures[f"stats-{key}"] for key in ("size", "structure", "shields")] == [
        "4",
        "66",
        "88",
    ]
    preview = curator.post(f"{HELIX}?preview", figures | {"name": "Renamed", "price": "oops"})
    assert "Renamed" in preview.content.decode()
    assert not Design.objects.get(slug="helix").edited


def test_history_shows_differences_and_reverts_and_bought_ships_stay(table, curator):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    edit(curator, HELIX, stats__armour=9)
    assert "Armour: 3 → 9" in text_of(curator.get(f"{HELIX}history/").content.decode())
    assert table.get(Ship, ship).design.stats["armour"] == 3
    curator.post(f"{HELIX}revert/{Design.objects.get(slug='helix').revisions.first().pk}/")
    assert Design.objects.get(slug="helix").stats["armour"] == 3


def test_a_revert_that_changes_nothing_is_not_offered_and_says_so(curator):
    curator.post(f"{HELIX}status/", {"status": "retired"}, follow=True)
    assert "Revert to this" not in curator.get(f"{HELIX}history/").content.decode()
    first = Design.objects.get(slug="helix").revisions.first().pk
    said = text_of(curator.post(f"{HELIX}revert/{first}/", follow=True).content.decode())
    assert "Nothing changed" in said
    assert "Saved" not in said


def a_picture():
    png = io.BytesIO()
    Image.new("RGB", (900, 300), "red").save(png, "PNG")
    return SimpleUploadedFile("a.png", png.getvalue())


@pytest.mark.parametrize("detour", [{"price": "many"}, {"derive": "average"}, {"seen": "earlier"}])
def test_a_chosen_picture_outlasts_a_form_that_comes_back(curator, detour):
    back = edit(curator, HELIX, picture=a_picture(), **detour)
    assert not Design.objects.get(slug="helix").picture
    back = curator.post(HELIX, filled(back) | {"price": "still many"})
    curator.post(HELIX, filled(back) | {"price": 5})
    picture = Design.objects.get(slug="helix").picture
    assert f"/catalogue/pictures/{picture}/" in back.content.decode()
    edit(curator, HELIX, no_picture="on")
    assert not Design.objects.get(slug="helix").picture


@pytest.mark.sqlite_will_do
def test_a_picture_that_is_none_is_refused_beside_the_other_mistakes(curator):
    back = edit(curator, HELIX, picture=SimpleUploadedFile("a.png", b"words"), price="many")
    assert "That is not a whole JPEG" in back.content.decode()
    edit(curator, HELIX, kept_picture="no such", price=5)
    assert not Design.objects.get(slug="helix").picture


def test_an_upgrade_corrects_shipped_designs_and_never_an_edit(curator):
    edit(curator, HELIX, price=1)
    Design.objects.filter(slug="tethys").update(price=1)
    catalogue.stock()
    prices = dict(Design.objects.values_list("slug", "price"))
    assert (prices["helix"], prices["tethys"]) == (1, 7000)


def test_a_save_over_someone_elses_is_refused_once_and_keeps_what_was_typed(curator):
    stale = filled(curator.get(HELIX)) | {"name": "Mine"}
    edit(curator, HELIX, price=1)
    refused = curator.post(HELIX, stale)
    assert "saved this design meanwhile" in refused.content.decode()
    curator.post(HELIX, filled(refused))
    assert Design.objects.get(slug="helix").name == "Mine"


def test_a_save_by_another_is_noticed_after_a_mistake_too(table, curator):
    mine = filled(curator.get(HELIX))
    edit(curator, HELIX, name="Theirs")
    mistaken = curator.post(HELIX, mine | {"price": "many"})
    mended = curator.post(HELIX, filled(mistaken) | {"price": 5})
    assert "saved this design meanwhile" in mended.content.decode()
    assert Design.objects.get(slug="helix").name == "Theirs"


def test_a_clone_is_a_draft_whose_picture_only_curators_get(table, curator):
    curator.post(f"{HELIX}clone/")
    edit(curator, "/catalogue/designs/copy-of-helix/", picture=a_picture())
    address = f"/catalogue/pictures/{Design.objects.get(slug='copy-of-helix').picture}/"
    assert Image.open(io.BytesIO(curator.get(address).content)).format == "WEBP"
    assert table.client("iria").get(address).status_code == 404


@pytest.mark.parametrize(
    ("name", "typed"), [("Ñandú", "nandu"), ("Pégase", "pegase"), ("Cœur", "coeur")]
)
def test_search_ignores_accents(table, name, typed):
    plans = Design.objects.get(slug="tethys").copy
    found = catalogue.draft_of(plans, "", name=name, status="published")
    assert listed(table, search=typed) == listed(table, search=name.upper()) == [found.slug]


def test_local_prices_and_availability_decide_order_filters_and_purchases(table):
    own_designs.set_terms(table.by(), "dominio", 3000, True)
    own_designs.set_terms(table.by(), "interceptor", None, False)
    assert listed(table, most=6000) == ["orion", "dominio", "light-fighter"]
    assert listed(table, "gm", most=6000, order="dearest")[:2] == ["light-fighter", "interceptor"]
    assert table.post("iria", "ask_to_buy", "interceptor", name="X").status_code == 409
    shipyard.buy(table.by(), "dominio", "Bargain")
    assert table.credits == 57_000


def test_pages_of_a_long_catalogue_miss_and_repeat_nothing(table):
    plans = Design.objects.get(slug="tethys").copy
    for number in range(30):
        catalogue.draft_of(plans, "", name=f"Copy {number}", status="published", price=number % 3)
    own_designs.set_terms(table.by(), "helix", 1, True)
    seen = listed(table) + listed(table, page=2)
    assert len(seen) == len(set(seen)) == 42


def test_a_gms_own_design_is_secret_until_sold_and_can_be_offered(table):
    edit(table.client("gm"), table.url("clone_own_design", "helix"), name="Black Swan")
    own = OwnDesign.objects.get()
    assert "Swan" not in table.page("iria", "shipyard") + table.page("iria", "chronicle")
    own_designs.set_terms(table.by(), own.details.slug, None, True)
    assert listed(table, search="swan") == [own.details.slug]
    own_designs.offer(table.by(), own.uid)
    assert "already" in refusal(own_designs.offer, table.by(), own.uid)
    offered = Design.objects.get(name="Black Swan")
    assert (offered.status, offered.offered_by) == ("draft", "gm")


def test_up_to_four_designs_compare_side_by_side(table):
    def compare(*slugs):
        return table.client("iria").get(table.url("compare"), {"design": slugs})

    assert "Armour 3 0" in text_of(compare("helix", "tethys").content.decode())
    five = text_of(compare("helix", "tethys", "orion", "eirene", "dominio").content.decode())
    assert "the first four" in five
    assert "Dominio" not in five


def test_ticks_outlast_a_search_but_name_nothing_withheld(table):
    own_designs.set_terms(table.by(), "orion", None, False)
    asked = {"design": ["helix", "tethys", "orion"], "search": "tethys"}
    page = table.client("iria").get(table.url("shipyard"), asked).content.decode()
    assert re.findall(r'name="design" value="(\w+)" checked', page) == ["tethys", "helix"]


def test_a_gm_puts_a_design_on_sale_as_it_is_saved_and_finds_those_on_local_terms(table):
    edit(table.client("gm"), table.url("clone_own_design", "helix"), publish="")
    own = OwnDesign.objects.get()
    assert listed(table, search="copy of helix") == [own.details.slug]
    own_designs.set_terms(table.by(), own.details.slug, 5, False)
    own_designs.set_terms(table.by(), "orion", None, False)
    edit(table.client("gm"), table.url("edit_own_design", own.uid), publish="")
    assert listed(table, most=5) == [own.details.slug]
    found = [listed(table, "gm", only=each) for each in ("own", "repriced", "withheld")]
    assert found == [[own.details.slug], [own.details.slug], ["orion"]]


def test_a_curator_finds_what_changed_last(curator):
    edit(curator, HELIX, price=1)
    edit(curator, "/catalogue/designs/tethys/", price=2)
    page = curator.get("/catalogue/", {"order": "latest"}).content.decode()
    assert re.findall(r'<article id="design-([-\w]+)"', page)[:2] == ["tethys", "helix"]
