"""Nothing is rolled on other figures than those shown, or lost without a word beforehand."""

import pytest
from django.utils import timezone

from enclave import buildings, cards, harvests, library, orders, schedule, settlement, windows
from enclave.models import Outing, WorkOrder
from rules.enclave.works import Work
from ships import shipyard
from ships.models import Ship
from tests.support.enclave import QUIET_CARD, conditions, harvest, sent, set_state
from tests.support.forms import filled
from tests.support.table import D20, TINY, Table, refusal, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
SILO = {"choice": "kind=build&plan=silo"}


@pytest.fixture
def table(db):
    table = Table([D20, TINY])
    settlement.override(table.by(), {"population": 9, "food": 50})
    return table


def renovation(table):
    silo = buildings.add(table.by(), "silo")
    return lambda: filled(table.page("iria", "renovate")) | {"what": silo, "change": "A mural"}


@pytest.mark.parametrize("address", ["roll_work", "leave_order"])
def test_a_work_is_refused_when_its_own_cost_has_changed(table, address):
    if address == "roll_work":
        harvest(table, *QUIET_CARD)
    form = sent(table.page("iria", "enclave"), "work-build-build")
    library.write(table.by(), "buildings", "silo", {"cost": 5})
    assert table.post("iria", address, "build", **form | SILO).status_code == 409
    other = {"choice": "kind=build&plan=greenhouse", "key": "once"}
    for _retry in range(2):
        assert table.post("iria", address, "build", **form | other).status_code == 204
    assert len(conditions(table)) + WorkOrder.objects.count() == 1


def test_a_roll_shown_with_two_dice_is_not_made_with_one(table):
    harvest(table, *QUIET_CARD)
    form = sent(table.page("iria", "enclave"), "work-build-build") | SILO
    windows.roll(table.by("iria"), "build", Work("build", plan="canteen"), more=True)
    assert table.post("iria", "roll_work", "build", **form).status_code == 409
    form = sent(table.page("iria", "enclave"), "work-build-build") | SILO
    assert table.post("iria", "roll_work", "build", **form).status_code == 204


def test_a_side_event_that_has_come_to_cost_fuel_is_not_taken(table):
    table.character("iria", "Iria")
    form = sent(table.page("iria", "enclave"), "outing") | {"choice": "duct-hunt"}
    library.write(table.by(), "side-events", "duct-hunt", {"expedition": True})
    assert table.post("iria", "choose_outing", **form).status_code == 409
    assert not Outing.objects.exists()
    assert table.post("iria", "choose_outing", **form | {"choice": "ice-run"}).status_code == 204


def test_a_renovation_sent_after_its_window_asks_before_it_becomes_an_order(table):
    form = renovation(table)
    harvest(table, *QUIET_CARD)
    late = form()
    assert "56%" in table.text("iria", "renovate")
    harvests.force_step(table.by(), table.enclave.turn, "")
    asked = table.post("iria", "renovate", **late)
    assert (asked.status_code, WorkOrder.objects.count()) == (422, 0)
    assert "so this waits as an order" in asked.content.decode()
    assert table.post("iria", "renovate", **filled(asked)).status_code == 204
    assert WorkOrder.objects.get().details.change == "A mural"


def test_an_order_to_renovate_is_not_rolled_because_the_window_has_opened(table):
    early = renovation(table)()
    harvest(table, *QUIET_CARD)
    assert table.post("iria", "renovate", **early).status_code == 422
    assert table.enclave.state.dice == 2 + 9


def test_a_destroyed_mecha_is_not_renovated(table):
    mecha = shipyard.buy(table.by(), "tiny-scout-frame", "Heron", free=True)
    work = Work("renovate", ship=mecha, change="A mural")
    orders.leave(table.by("okoro"), "build", work)
    set_state(table, Ship, mecha, {"structure": 0, "fate": "destroyed"})
    harvest(table, *QUIET_CARD)
    assert "Heron" not in table.panels("iria", "enclave")["rolls"] + table.page("iria", "renovate")
    assert "no longer there" in refusal(windows.roll, table.by("iria"), "build", work)
    for _step in ("build", "renovate"):
        harvests.force_step(table.by(), table.enclave.turn, "")
    assert (table.enclave.state.dice, table.get(Ship, mecha).renovations) == (2 + 9, [])


def test_an_extension_sent_after_its_window_does_not_postpone_the_next_harvest(table):
    schedule.set_to(table.by(), timezone.now(), 20, "days", "UTC")
    harvest(table, *QUIET_CARD)
    form, due = filled(table.page("gm", "postpone")), table.enclave.next_harvest
    harvests.force_step(table.by(), table.enclave.turn, "")
    assert table.post("gm", "postpone", **form).status_code == 422
    assert table.enclave.next_harvest == due


def test_taking_a_card_back_never_ends_the_enclave(table):
    schedule.set_to(table.by(), None, 20, "game-days", "UTC")
    library.write(table.by(), "cards", "vermin", {"population": 2})
    cards.draw(table.by(), card="vermin")
    settlement.override(table.by(), {"population": 2})
    cards.draw(table.by("gm", *QUIET_CARD), cards.INSTEAD)
    assert (table.enclave.state.population, table.enclave.next_hour) == (1, 20 * 24)


def test_a_redraw_says_what_it_takes_back_and_which_cards_would_end_the_enclave(table):
    library.write(table.by(), "cards", "vermin", {"population": 2})
    library.write(table.by(), "cards", "saboteur", {"name": "The plague", "population": -7})
    cards.draw(table.by(), card="vermin")
    form = table.page("gm", "redraw_card")
    assert "Population 11 → 9" in text_of(form)
    assert "would end the enclave" not in form
    settlement.override(table.by(), {"population": 9})
    asked = table.post("gm", "redraw_card", **filled(form))
    assert "would end the enclave: The plague" in text_of(asked.content.decode())
    assert table.post("gm", "redraw_card", **filled(asked) | {"card": "vermin"}).status_code == 204
    assert table.enclave.state.population == 9


def test_a_draw_that_could_end_the_enclave_asks_first(table):
    library.write(table.by(), "cards", "vermin", {"population": -1})
    tap = sent(table.page("gm", "enclave"), "draw")
    settlement.override(table.by(), {"population": 1})
    asked = table.post("gm", "draw_card", **tap)
    assert "would end the enclave" in asked.content.decode()
    assert table.enclave.card is None
    settlement.override(table.by(), {"population": 9})
    assert table.post("gm", "draw_card", **tap).status_code == 204


def test_a_redraw_leaves_alone_a_building_that_has_moved_on(table):
    silo = buildings.add(table.by(), "silo")
    cards.draw(table.by(), card="saboteur")
    buildings.change(table.by(), silo, {}, condition="unpaid")
    cards.draw(table.by("gm", *QUIET_CARD), cards.INSTEAD)
    assert conditions(table) == {"Silo": "unpaid"}


@pytest.mark.parametrize("parting", ["sell_ship", "remove_ship"])
def test_parting_with_the_ship_that_houses_it_warns(table, parting):
    ship = table.crewed_ship()
    assert "houses the enclave" not in table.text("gm", parting, ship)
    settlement.override(table.by(), {}, ship=ship)
    assert "houses the enclave" in table.text("gm", parting, ship)
