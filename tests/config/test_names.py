"""Lists in the reader's alphabet, and downloads under the name of what they hold."""

import re
from email.message import Message

import pytest
from django.utils import translation

from accounts.models import User
from campaigns import belongings, founding
from campaigns.models import Campaign
from ships import catalogue, own_designs, shipyard
from ships.models import Design
from tests.support.table import D20, TINY, Table
from tests.support.world import write

pytestmark = pytest.mark.django_db
SPANISH = ["ábaco", "Bruma", "Élodie", "Nube", "Ñandú", "Oca"]
JUMBLED = sorted(SPANISH)


def in_order(page):
    return list(dict.fromkeys(re.findall("|".join(SPANISH), page)))


@pytest.fixture(autouse=True)
def english_afterwards():
    with translation.override("en"):
        yield


@pytest.fixture
def gm(table):
    User.objects.filter(username="gm").update(language="es", is_staff=True)
    return table.client("gm")


def test_people_and_campaigns(table, gm):
    for name in JUMBLED:
        founding.found(User.objects.create(username=name), name=name, rulesets=[D20])
    for address in ("/people/", "/status/", "/admin/accounts/user/"):
        assert in_order(gm.get(address).text) == SPANISH, address
    assert in_order(gm.get("/admin/campaigns/campaign/?o=-0").text) == SPANISH[::-1]


def test_entries_and_cargo(table, gm):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    for name in JUMBLED:
        belongings.add_item(table.by(), ship, name, 1, "")
        write(table, name)
    assert in_order(table.panels("gm", "ship", ship)["sheet"]) == SPANISH
    assert in_order(table.page("gm", "sell_ship", ship)) == SPANISH
    assert in_order(gm.get(table.url("world_branch"), {"kind": "note"}).text) == SPANISH


def test_designs_of_the_catalogue_and_the_campaigns_own(table, gm):
    plans = Design.objects.get(slug="tethys").copy
    for name in JUMBLED[::2]:
        catalogue.draft_of(plans, "", name=name, status="published")
    for name in JUMBLED[1::2]:
        own_designs.save(table.by(), "", D20, name=name, price=1, stats=plans.stats)
    assert in_order(gm.get(table.url("shipyard"), {"order": "name"}).text) == SPANISH


@pytest.mark.parametrize(
    ("language", "names"),
    [("en", ["Interceptor", "Light fighter"]), ("es", ["Caza ligero", "Interceptor"])],
)
def test_a_shipped_design_sorts_by_its_translation(table, gm, language, names):
    User.objects.filter(username="gm").update(language=language)
    for address in (table.url("shipyard"), "/catalogue/"):
        page = gm.get(address, {"order": "name", "ruleset": D20}).text
        assert [
            each for each in re.findall(r"<h2[^>]*>(?:<a [^>]*>)?([^<]*)", page) if each in names
        ] == names


def saved_as(response):
    (headers := Message())["Content-Disposition"] = response["Content-Disposition"]
    return headers.get_filename()


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Ирина Волк", "Ирина Волк.json"),
        ("Zoe\u0301", "Zoé.json"),
        ('AC/DC: "the\\end"?', "AC DC the end.json"),
        ("..", "Starhold.json"),
        ("星" * 80, "星" * 66 + ".json"),
    ],
)
def test_a_character_is_exported_under_her_own_name(table, name, file):
    address = table.url("export_character", table.character("iria", name))
    assert saved_as(table.client("iria").get(address)) == file


def test_every_other_download_is_named_for_its_reader():
    table = Table([TINY])
    User.objects.filter(username="gm").update(language="es", is_staff=True, calendar_token="a")
    Campaign.objects.update(name="Звёздный путь")
    names = {
        "/calendar/a.ics": "Starhold.ics",
        table.url("export_campaign"): "Звёздный путь.starhold.zip",
        table.url("export_table", TINY, "traits", "csv"): "Звёздный путь - Tiny D6 - Rasgos.csv",
        f"/catalogue/export/xlsx/?ruleset={TINY}": "Tiny D6 - Catálogo.xlsx",
    }
    assert {each: saved_as(table.client("gm").get(each)) for each in names} == names
