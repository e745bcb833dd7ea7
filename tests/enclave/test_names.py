"""Each reader gets the names that we give in their own language, whoever caused them."""

import pytest
from django.utils import translation

from combat.models import Combat
from enclave import buildings, outings, schedule
from enclave.models import Enclave, Outing
from ships.models import Ship
from tests.support.enclave import QUIET_CARD, harvest
from tests.support.forms import filled
from tests.support.table import TINY, Table

pytestmark = pytest.mark.django_db


def read(table, who, language, name, *args):
    headers = {"Accept-Language": language}
    return table.client(who).get(table.url(name, *args), headers=headers).content.decode()


@pytest.mark.parametrize("stored", ["The enclave", "El enclave", "L’enclave"])
def test_the_default_name_whichever_language_the_released_version_stored(table, stored):
    Enclave.objects.update(name=stored)
    buildings.add(table.by(), "silo")
    for language, name in (("en", "The enclave"), ("es", "El enclave"), ("fr", "L’enclave")):
        page = read(table, "iria", language, "enclave")
        assert f"<h1>{name}</h1>" in page
        assert f"<b>{name}</b>" in page
        assert stored == name or stored not in page + read(table, "iria", language, "overview")


def test_saving_the_enclave_in_spanish_keeps_its_stock_name(table):
    form = filled(read(table, "gm", "es", "edit_enclave"))
    assert form["name"] == "El enclave"
    table.post("gm", "edit_enclave", **form | {"scores-fuel": 3})
    assert (table.enclave.name, table.enclave.state.fuel) == ("The enclave", 3)


def test_what_a_french_gm_causes_is_stored_in_english(db):
    with translation.override("fr"):
        table = Table([TINY])
        iria = table.character("iria", "Iria")
        schedule.set_to(table.by(), None, 20, "days", "UTC", build_minutes=0)
        outings.choose(table.by("iria", 6, 6), "old-battlefield", iria)
        harvest(table, *QUIET_CARD, 6)
    assert (table.enclave.name, Combat.objects.get().name) == ("The enclave", "Raid on the enclave")
    ship = Ship.objects.get()
    assert ship.name == ship.design.name


def test_a_reward_offers_its_item_in_the_gms_language_and_still_gives_real_gear(db):
    table = Table([TINY])
    iria = table.character("iria", "Iria")
    outings.choose(table.by("iria"), "hospital-ship", iria, outings.PLAY)
    uid = Outing.objects.get().uid
    form = filled(read(table, "gm", "es", "reward_outing", uid))
    assert form["item"] != "Medical kit"
    table.client("gm").post(
        table.url("reward_outing", uid), form, headers={"Accept-Language": "es"}
    )
    assert "brings back: Medical kit" in table.text("iria", "enclave")
