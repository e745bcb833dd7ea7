"""What the yard offers, and what becomes of a ship's cargo."""

import pytest

from campaigns import belongings, sheets
from campaigns.models import Character
from combat import cloning, encounters, roster
from rules.engine import yard
from ships import fleet, own_designs, shipyard, trade
from ships.models import Order, Ship
from ships.play import actions
from tests.support.forms import filled
from tests.support.table import D20, TINY, Table, refusal, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.mark.parametrize("asked", [False, True])
def test_a_local_price_leaves_repairs_at_the_list_price_and_mints_nothing(table, asked):
    """The explorer lists at 14,000, and a point of structure costs 0.5% of that."""
    own_designs.set_terms(table.by(), "explorer", 1000, True)
    if asked:
        shipyard.ask_to_buy(table.by("iria"), "explorer", "Bargain")
        ship = shipyard.approve(table.by(), Order.objects.get().uid)
    else:
        ship = shipyard.buy(table.by(), "explorer", "Bargain")
    assert table.credits == 59_000
    fleet.override(table.by(), ship, {"structure": 14}, {})
    assert "Repair: 700 cr" in table.text("gm", "ship", ship)
    assert (
        "offers 1,000 credits: 50% of 14,000, less 700 for repairs. "
        "The offer is capped, since the party paid only 1,000."
    ) in table.text("gm", "sell_ship", ship)
    trade.sell(table.by(), ship)
    assert table.credits == 60_000


def test_a_ship_that_was_granted_or_bought_dear_sells_by_its_list_price(table):
    own_designs.set_terms(table.by(), "explorer", 30_000, True)
    for free in (False, True):
        ship = shipyard.buy(table.by(), "explorer", "Dear", free=free)
        assert trade.offer(table.get(Ship, ship)).price == 7000


def test_a_yard_that_pays_double_does_so_for_what_was_bought_in_full_but_not_for_scrap():
    assert yard.Quote(1000, 200, 0, paid=1000).price == 2000
    assert yard.Quote(1000, 200, 1000).price == 0


def test_what_the_party_builds_for_nothing_sells_for_nothing():
    table = Table([TINY])
    ark = actions.do(table.by("iria"), TINY, "hangar", "build-ark", {"name": "Noah"})
    assert trade.offer(table.get(Ship, ark)).price == 0
    refused = table.client("gm").get(table.url("sell_ship", ark))
    assert "Noah is incomplete" in refused.content.decode()
    actions.do(table.by(), TINY, ark, "complete")
    assert "It has no list price" in table.text("gm", "sell_ship", ark)
    trade.sell(table.by(), ark)
    assert table.credits == 60_000


@pytest.mark.parametrize(
    ("ruleset", "design", "state"),
    [
        (TINY, "tiny-ark", {"structure": 0, "fate": "destroyed"}),
        (TINY, "tiny-ark", {"missing": 1}),
        ("simulacres", "simulacres-fighter", {"shock": 0}),
    ],
)
def test_the_yard_offers_nothing_for_what_is_destroyed_or_incomplete(ruleset, design, state):
    table = Table([ruleset])
    ship = table.get(Ship, shipyard.buy(table.by(), design, "Scrap", free=True))
    ship.state |= state
    assert trade.offer(ship).price == 0


def test_a_sale_is_asked_about_again_when_the_offer_has_changed(table):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True)
    stale = filled(table.page("gm", "sell_ship", ship))
    fleet.override(table.by(), ship, {"structure": 44}, {})
    again = table.post("gm", "sell_ship", ship, **stale)
    assert "offers 24,000 credits" in text_of(again.content.decode())
    assert table.credits == 60_000
    table.post("gm", "sell_ship", ship, **filled(again))
    assert table.credits == 84_000


def laden(table, **details):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True, **details)
    belongings.add_item(table.by(), ship, "Spice", 40)
    return ship


def cargo(table, model, uid):
    return [(each.name, each.quantity) for each in table.get(model, uid).inventory.values()]


@pytest.mark.parametrize("how", ["sell_ship", "remove_ship"])
def test_the_cargo_of_a_ship_that_leaves_goes_to_another(table, how):
    table.character("iria", "Iria")
    ship, other = laden(table), shipyard.buy(table.by(), "tethys", "Moth", free=True)
    assert "40 × Spice" in table.text("gm", how, ship)
    form = filled(table.page("gm", how, ship))
    assert [table.post("gm", how, ship, **form).status_code for _tap in range(2)] == [200, 200]
    assert cargo(table, Ship, other) == [("Spice", 40)]
    assert "The cargo of Wayfarer goes to Moth" in table.text("iria", "chronicle")
    table.undo()
    assert (cargo(table, Ship, ship), cargo(table, Ship, other)) == ([("Spice", 40)], [])


@pytest.mark.parametrize("how", ["sell_ship", "remove_ship"])
def test_cargo_that_was_stacked_meanwhile_is_not_lost_unseen(table, how):
    table.character("iria", "Iria")
    form = filled(table.page("gm", how, ship := laden(table))) | {"hold": "aboard"}
    belongings.add_item(table.by("iria"), ship, "Spice", 60)
    again = table.post("gm", how, ship, **form)
    assert (again.status_code, "100 × Spice" in again.text) == (422, True)


def test_with_no_other_ship_the_sellers_own_character_takes_the_cargo(table):
    ship = laden(table)
    table.character("okoro", "Okoro")
    trade.give(table.by(), ship, iria := table.character("iria", "Iria"))
    assert cargo(table, Ship, ship) == [("Spice", 40)]
    trade.sell(table.by("iria"), ship)
    assert cargo(table, Character, iria) == [("Spice", 40)]


def test_cargo_is_left_aboard_only_by_choice_or_after_a_warning(table):
    ship = laden(table)
    sheets.write_notes(table.by(), ship, "The code is 1234", "")
    warned = table.text("gm", "sell_ship", ship)
    assert "so it is lost: 40 × Spice. The ship's notes go with it." in warned
    iria = table.character("iria", "Iria")
    form = filled(table.page("gm", "sell_ship", ship))
    table.post("gm", "sell_ship", ship, **form | {"hold": "aboard"})
    assert (table.credits, cargo(table, Character, iria)) == (85_000, [])


def test_a_secret_ships_cargo_does_not_turn_up_where_players_look(table):
    ship, other = laden(table, secret=True), shipyard.buy(table.by(), "tethys", "Moth", free=True)
    assert "Moth" not in table.page("gm", "remove_ship", ship)
    fleet.remove(table.by(), ship)
    assert cargo(table, Ship, other) == []


def test_cargo_is_not_moved_to_a_hold_that_has_gone(table):
    ship, other = laden(table), shipyard.buy(table.by(), "tethys", "Moth", free=True)
    fleet.remove(table.by(), other)
    assert "Say where the cargo goes" in refusal(trade.sell, table.by(), ship, None, other)


def test_a_secret_ships_cargo_does_not_go_to_a_players_secret_character(table):
    spy = table.character("gm", "Spy", secret=True, player=table.members["okoro"])
    agent = table.character("gm", "Agent", secret=True)
    trade.sell(table.by(), laden(table, secret=True))
    assert [cargo(table, Character, each) for each in (spy, agent)] == [[], [("Spice", 40)]]


def test_the_cargoes_of_an_enemy_and_of_its_clone_both_fit_in_one_hold(table):
    fight = roster.prepare(table.by(), "Ambush", D20, [own := table.crewed_ship()])
    roster.add_enemies(table.by(), fight, "light-fighter", "Raider", 1)
    belongings.add_item(table.by(), Ship.objects.get(party=False).uid, "Ore", 5)
    for each in (fight, cloning.clone(table.by(), fight, "Again")):
        encounters.begin(table.by(), each)
        encounters.end(table.by(), each)
    for prize in Ship.objects.filter(party=False):
        fleet.capture(table.by(), prize.uid)
        trade.sell(table.by(), prize.uid)
    assert cargo(table, Ship, own) == [("Ore", 10)]
