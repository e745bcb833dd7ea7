import pytest

from campaigns import founding
from campaigns.models import LedgerLine
from ships import fleet, shipyard, trade
from ships.models import Ship
from tests.support.forms import filled
from tests.support.table import refusal

pytestmark = pytest.mark.django_db


def test_a_ship_sells_at_the_gms_rate_and_the_ledger_sums(table):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    form = filled(table.page("gm", "house_rules", "yard"))
    table.post("gm", "house_rules", "yard", **form | {"yard-resale": 60})
    assert "sells for”: 50 → 60" in table.text("iria", "chronicle")
    assert "sells for: 60 The yard takes off" in table.text("iria", "rules")
    table.post("gm", "sell_ship", ship, **filled(table.page("gm", "sell_ship", ship)))
    assert table.credits == sum(LedgerLine.objects.values_list("amount", flat=True)) == 40_000
    table.undo()
    assert (table.credits, Ship.standing(table.campaign).count()) == (10_000, 1)


def test_a_ship_in_a_fight_cannot_be_sold(table):
    table.fight()
    assert "is in a fight" in refusal(trade.sell, table.by(), table.ship)
    assert table.url("sell_ship", table.ship) not in table.page("gm", "ship", table.ship)


def test_an_owners_player_sells_only_at_the_yards_price(table):
    ship = table.crewed_ship()
    assert table.post("iria", "sell_ship", ship).status_code == 403
    table.post("gm", "give_ship", ship, owner=table.pilot)
    assert "Owned by Iria" in table.text("okoro", "ship", ship)
    trade.sell(table.by("iria"), ship, 10**6)
    assert table.credits == 85_000


def test_a_secret_owner_is_not_named(table):
    ship = table.crewed_ship()
    trade.give(table.by(), ship, table.character("gm", "The Banker", secret=True))
    assert "Banker" not in table.page("iria", "ship", ship)


def test_a_ships_history_holds_only_what_happened_to_it(table):
    ship = table.crewed_ship()
    shipyard.buy(table.by(), "tethys", "Moth", free=True)
    founding.change_settings(table.by(), name="Renamed")
    fleet.override(table.by(), ship, {"structure": 3}, {})
    history = table.panels("iria", "ship", ship)["history"]
    assert all(words in history for words in ("joins the fleet", "takes a post", "sets Structure"))
    assert "Moth" not in history
