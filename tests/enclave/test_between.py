"""Side events, cards, residents and the GM's library."""

import pytest

from campaigns.models import Character
from enclave import buildings, cards, outings, residents, settlement, stores, story
from enclave.models import Outing, Resident
from ships.models import Ship
from tests.support.enclave import QUIET_CARD, conditions, harvest, hurried
from tests.support.forms import filled
from tests.support.table import D20, TINY, Table, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
CALM = (1, 1, 6)


def seated(rulesets):
    table = hurried(Table(rulesets))
    table.iria, table.okoro = table.character("iria", "Iria"), table.character("okoro", "Okoro")
    return table


@pytest.fixture
def table(db):
    return seated([TINY])


def test_a_group_rolls_three_dice_for_one_reward(table):
    table.post("iria", "choose_outing", choice="strip-wreck", character=table.iria, how="wait")
    uid = Outing.objects.get().uid
    table.post("okoro", "join_outing", uid, table.okoro)
    assert "Set out 70%" in table.text("okoro", "enclave")
    outings.go(table.by("okoro", 1, 1, 5), uid)
    assert (table.enclave.state.dice, table.enclave.state.fuel) == (6, 9)
    gear = table.get(Character, table.iria).state[TINY]["gear"].values()
    assert "scrap" in [each["item"]["id"] for each in gear]


def test_an_expedition_brings_back_an_incomplete_machine(table):
    outings.choose(table.by("iria", 6, 1), "old-battlefield", table.iria)
    ship = Ship.objects.get()
    assert ship.rules.unfit(ship.vessel())
    table.undo()
    assert not Ship.standing(table.campaign)


def test_without_tiny_d6_finds_are_inventory_and_scrap(db):
    table = seated([D20])
    outings.choose(table.by("iria", 6, 1), "old-battlefield", table.iria)
    outings.choose(table.by("iria", 6, 1), "black-market", table.iria)
    assert table.enclave.state.dice == 2 + 1 + 2 + 1
    assert "Stimulant" in table.text("iria", "character", table.iria)


def test_each_side_event_is_taken_once_and_each_character_takes_two(table):
    outings.choose(table.by("iria"), "duct-hunt", table.iria)
    assert "no longer open" in refusal(outings.choose, table.by("okoro"), "duct-hunt", table.okoro)
    outings.choose(table.by("iria"), "ice-run", table.iria)
    assert "no time" in refusal(outings.choose, table.by("iria"), "black-market", table.iria)
    harvest(table, *QUIET_CARD, *CALM)
    outings.choose(table.by("iria"), "duct-hunt", table.iria)


def test_an_expedition_needs_fuel(table):
    settlement.override(table.by(), {"fuel": 0})
    assert "1 fuel" in refusal(outings.choose, table.by("iria"), "ice-run", table.iria)
    assert not Outing.objects.exists()


def test_the_gm_enters_the_reward_of_one_that_is_played_out(table):
    outings.choose(table.by("iria"), "ice-run", table.iria, outings.PLAY)
    uid = Outing.objects.get().uid
    form = filled(table.page("gm", "reward_outing", uid)) | {"effects-fuel": 2, "item": "A map"}
    table.post("gm", "reward_outing", uid, **form)
    assert (table.enclave.state.fuel, table.enclave.state.dice) == (11, 3)
    assert "A map" in table.text("iria", "character", table.iria)


def test_the_harvest_sends_off_those_who_wait_and_tells_the_secret_story(table):
    outings.choose(table.by("iria"), "duct-hunt", table.iria, outings.WAIT)
    story.set_to(table.by(), "The envoy", "She is not alone.", secret=True)
    assert "envoy" not in table.page("iria", "enclave")
    harvest(table, 5, 5, *QUIET_CARD, *CALM)
    report = table.text("iria", "harvest_report", table.enclave.harvests()[0].uid)
    assert "Hunt in the ducts goes well for Iria" in report
    assert "The period closes: The envoy She is not alone." in report


def test_telling_the_story_closes_the_period(table):
    story.set_to(table.by(), "The envoy")
    table.post("gm", "tell_story")
    assert "closed this period" in refusal(outings.choose, table.by("iria"), "ice-run", table.iria)


def test_a_redraw_takes_back_what_the_card_did(table):
    buildings.add(table.by(), "silo")
    cards.draw(table.by(), card="saboteur")
    assert (table.enclave.state.madness, conditions(table)) == (2, {"Silo": "damaged"})
    cards.draw(table.by("gm", 2, 1), cards.INSTEAD)
    assert (table.enclave.state.madness, conditions(table)) == (1, {"Silo": "working"})
    assert table.enclave.state.food == 5


def test_a_card_edited_and_stacked_in_secret_opens_the_next_harvest(table):
    form = filled(table.page("gm", "edit_piece", "cards", "vermin"))
    table.post("gm", "edit_piece", "cards", "vermin", **form | {"name": "Space mice", "fuel": 5})
    cards.draw(table.by(), cards.NEXT, "vermin")
    assert "mice" not in table.page("iria", "enclave")
    harvest(table, *CALM)
    assert (table.enclave.state.fuel, table.enclave.next_card) == (15, "")
    table.post("gm", "restore_piece", "cards", "vermin")
    assert "Space mice" not in table.text("gm", "enclave_library")


def test_the_gms_own_building_can_be_built_and_its_facility_works(table):
    form = filled(table.page("gm", "new_piece", "buildings"))
    table.post("gm", "new_piece", "buildings", **form | {"name": "Clinic", "medical_bay": "on"})
    assert "Clinic" in table.text("iria", "enclave")
    buildings.add(table.by(), "own-1")
    assert stores.of(table.campaign)["medical-bay"] == 1


def test_the_gm_is_offered_a_death_and_a_newcomer(table):
    pike = residents.add(table.by("iria"), name="Pike")
    harvest(table, *QUIET_CARD, 1, 3, 6)
    page = table.text("gm", "enclave")
    assert "Did Pike die?" in page
    assert "newcomer worth naming" in page
    assert table.get(Resident, pike).alive
    table.post("gm", "mourn", pike)
    table.post("gm", "add_resident", name="Wren", rank="cast")
    page = table.text("gm", "enclave")
    assert "Pike has died" in page
    assert "die?" not in page
    assert "newcomer" not in page
    assert table.post("iria", "change_resident", Resident.objects.last().uid).status_code == 403
