"""An enclave is entered as it stands, and its reports stay within reach."""

import re

import pytest

from campaigns import founding
from enclave import buildings, entering
from enclave.models import Resident, settlement_of
from rules.enclave.state import Scores
from tests.support.enclave import QUIET_CARD, conditions, harvest, hurried
from tests.support.forms import filled
from tests.support.table import TINY, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]

FIFTH = {
    "name": "Last Light",
    "harvests": 5,
    "scores-population": 5,
    "scores-food": 4,
    "scores-madness": 3,
    "scores-defence": 3,
    "scores-held": 2,
    "people": "Mara Voss, doctor\n\nOld Tam\nmara voss",
    "own-TOTAL_FORMS": 2,
    "own-0-name": "Algae vats",
    "own-0-condition": "working",
    "own-0-cost": 3,
    **{f"own-0-{key}": 0 for key in ("fuel", "dice", "madness", "defence", "storage")},
    "own-0-food": 2,
}


def page(table):
    return filled(table.page("gm", "enter_enclave"))


def send(table, form):
    return table.client("gm").post(table.url("enter_enclave"), form)


def residents(table):
    return {each.name: each.post for each in Resident.listed(table.campaign)}


def test_the_next_harvest_is_the_sixth_and_follows_the_rules(table):
    plan = next(iter(hurried(table).enclave.library.plans.values()))
    ticked = {f"plan-{plan.id}": "on", f"plan-{plan.id}-condition": "damaged"}
    assert send(table, page(table) | FIFTH | ticked).status_code == 302
    assert conditions(table) == {plan.name: "damaged", "Algae vats": "working"}
    assert residents(table) == {"Mara Voss": "doctor", "Old Tam": ""}
    assert (table.enclave.grown, table.enclave.bereaved) == (False, False)
    report = table.text("iria", "harvest_report", table.enclave.latest_harvest().uid)
    assert "enters Last Light as it stands after 5 harvests" in report
    assert "Other changes" not in report

    # The third raid resisted raises the threat. Nobody joins, 2 food grow and 5 are eaten.
    harvest(table, *QUIET_CARD, 3, 4, 4)
    sixth, scores = table.enclave.latest_harvest(), table.enclave.state
    assert (sixth.number, sixth.step) == (6, "")
    assert (scores.population, scores.food, scores.madness, scores.threat) == (5, 1, 3, 1)


def test_undoing_it_takes_back_everything_with_the_harvests_since(table):
    send(hurried(table), page(table) | FIFTH)
    entered = table.last
    harvest(table, *QUIET_CARD, 3, 4, 4)
    table.rewind(entered)
    assert (table.enclave.state, table.enclave.harvests()) == (Scores(), [])
    assert (conditions(table), residents(table)) == ({}, {})


def test_a_second_visit_corrects_it_and_doubles_nothing(table):
    send(table, page(table) | FIFTH)
    entered = table.last
    send(table, page(table) | {"people": FIFTH["people"]})
    assert table.last == entered
    assert "Harvest 5 is on record" in send(table, page(table) | {"harvests": 4}).text
    form = page(table)
    del form[f"has-{table.enclave.buildings()[0].uid}"]
    send(table, form | {"scores-fuel": 1})
    assert (conditions(table), table.enclave.state.fuel) == ({}, 1)
    assert [each.number for each in table.enclave.harvests()] == [5]


def test_what_was_built_meanwhile_is_asked_about_and_kept(table):
    form = page(table) | FIFTH
    buildings.add(table.by(), next(iter(table.enclave.library.plans)), "Barn")
    again = send(table, form)
    assert "This has changed since you looked" in again.text
    send(table, filled(again))
    assert conditions(table).keys() == {"Barn", "Algae vats"}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"scores-population": 0}, "greater than or equal to 1"),
        ({"people": "Tam\n, cook"}, "Line 2 needs a short name"),
        ({"own-0-food": "lots"}, "Nothing was saved"),
    ],
)
def test_a_mistake_saves_nothing_and_keeps_what_was_typed(table, typed, said):
    reply = send(table, page(table) | FIFTH | typed)
    assert said in text_of(reply.text)
    assert filled(reply)["own-0-name"] == "Algae vats"
    assert table.enclave.state == Scores()


def test_it_waits_for_a_harvest_under_way(table):
    harvest(table, *QUIET_CARD)
    assert "The last harvest is not finished" in send(table, page(table) | FIFTH).text


def test_a_campaign_without_one_gains_an_enclave(table):
    campaign = founding.found(table.users["gm"], name="Bare", rulesets=[TINY], has_enclave=False)
    table.campaign = campaign
    send(table, page(table) | FIFTH)
    assert settlement_of(table.enclave).food_grown == 2


def test_every_report_is_listed(table):
    for number in range(1, 28):
        entering.enter(table.by(), number, {}, {})
    assert table.url("harvest_reports") in table.page("iria", "enclave")
    client, address = table.client("iria"), table.url("harvest_reports")
    pages = [client.get(address, {"page": number}).text for number in (1, 2)]
    listed = [re.findall(r'href="([^"]+)">Harvest (\d+)<', each) for each in pages]
    assert [int(number) for each in listed for _link, number in each] == [*range(27, 0, -1)]
    assert ["?page=2" in each for each in pages] == [True, False]
    assert "after 1 harvest" in text_of(client.get(listed[1][-1][0]).text)
