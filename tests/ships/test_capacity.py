"""A Fading Suns ship carries no more people or cargo than her sheet says."""

import pytest

from campaigns import belongings, characters, worlds
from combat import encounters, roster
from rules.engine.pages import CHART
from ships import fleet, shipyard, trade
from ships.models import Ship
from ships.play import actions
from tests.support.table import D20, Table, refusal, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
SUNS = "fading-suns"


@pytest.fixture
def table():
    return Table([SUNS, D20])


def bought(table, slug="suns-pilgrim-shuttle", name="Psalm"):
    """The shuttle has a crew of 2, 24 berths and a hold of 10 tonnes."""
    return shipyard.buy(table.by(), slug, name, free=True)


def test_nobody_boards_once_the_berths_are_full_but_those_aboard_change_posts(table):
    ship = bought(table)
    actions.do(table.by("iria"), SUNS, ship, "embark", {"count": 24})
    spy = characters.create(table.by(), {SUNS: {}}, name="Spy", secret=True)
    ada, bo, cy = (characters.create(table.by("iria"), {SUNS: {}}, name=each) for each in "ABC")
    fleet.assign(table.by(), ship, spy, "aboard")
    fleet.assign(table.by("iria"), ship, ada, "pilot")
    fleet.assign(table.by("iria"), ship, bo, "aboard")
    assert refusal(fleet.assign, table.by("iria"), ship, cy, "aboard") == "Psalm has no berth left."
    fleet.assign(table.by("iria"), ship, bo, "gunner-1")
    actions.do(table.by("iria"), SUNS, ship, "land", {"count": 1})
    fleet.assign(table.by("iria"), ship, cy, "aboard")
    assert "Passengers 24/24" in table.text("iria", "ship", ship)


def test_the_hold_takes_its_tonnes_and_no_more(table):
    ship = bought(table)
    table.post("iria", "add_item", ship, name="Grain", quantity=10, weight=1000)
    assert "Cargo: 10,000 of 10,000 kg" in table.text("iria", "ship", ship)
    refused = table.post("iria", "add_item", ship, name="Relic", quantity=1, weight=1)
    assert "at most 10,000 kg, and that would make 10,001 kg" in text_of(refused.content.decode())
    (key,) = table.get(Ship, ship).inventory
    assert refusal(belongings.change_item, table.by("iria"), ship, key, quantity=11)


def test_an_overloaded_ship_can_be_lightened(table):
    belongings.add_item(table.by(), ship := bought(table), "Grain", 10, weight=1000)
    fleet.override(table.by(), ship, {}, {"cargo": 1})
    (key,) = table.get(Ship, ship).inventory
    belongings.change_item(table.by("iria"), ship, key, quantity=9)
    assert table.get(Ship, ship).load == 9000


def test_a_sold_ships_cargo_goes_only_where_it_fits(table):
    fighter, freighter = bought(table, "suns-fighter", "A"), bought(table, "suns-light-freighter")
    belongings.add_item(table.by(), ship := bought(table, name="B"), "Grain", 10, weight=1000)
    assert refusal(fleet.remove, table.by(), ship, fighter)
    trade.sell(table.by(), ship)
    assert [table.get(Ship, each).load for each in (fighter, freighter)] == [0, 10_000]


def test_nothing_is_weighed_in_a_game_with_no_holds(table):
    ship = bought(table, "helix")
    assert "kg" not in table.text("iria", "add_item", ship)


def test_an_inventory_that_undos_have_overfilled_can_be_thinned(table, monkeypatch):
    ship = bought(table)
    for name in "ABC":
        belongings.add_item(table.by(), ship, name, 1)
    monkeypatch.setattr(belongings, "MOST_ITEMS", 1)
    assert refusal(belongings.add_item, table.by(), ship, "D", 1)
    belongings.change_item(
        table.by(), ship, next(iter(table.get(Ship, ship).inventory)), quantity=0
    )
    assert len(table.get(Ship, ship).inventory) == 2


def crewed(table, ship):
    for name, post in (("Ada", "pilot"), ("Bo", "gunner-1")):
        person = characters.create(table.by("iria"), {SUNS: {}}, name=name)
        fleet.assign(table.by("iria"), ship, person, post)
    return ship


def test_a_ship_that_an_undo_has_overloaded_stays_until_she_is_lightened(table):
    ship = crewed(table, bought(table))
    actions.do(table.by(), SUNS, CHART, "add-place", {"name": "Home"})
    home = worlds.chart_of(table.get(Ship, ship).campaign).places[0].id
    route = {"name": "Far", "other": home, "length": 600, "unit": "au"}
    actions.do(table.by(), SUNS, CHART, "add-place", route)
    cruise = f"cruise-{worlds.chart_of(table.get(Ship, ship).campaign).places[1].id}"
    actions.do(table.by(), SUNS, ship, "put", {"where": home})
    belongings.add_item(table.by(), ship, "Grain", 10, weight=1000)
    (key,) = table.get(Ship, ship).inventory
    belongings.change_item(table.by(), ship, key, quantity=9)
    lightened = table.last
    belongings.add_item(table.by(), ship, "Relic", 1, weight=1000)
    table.undo(lightened)
    assert "She carries 11,000 kg, and her hold takes 10,000" in table.text("iria", "ship", ship)
    assert refusal(actions.do, table.by(), SUNS, ship, cruise)
    belongings.change_item(table.by("iria"), ship, key, quantity=9)
    actions.do(table.by(), SUNS, ship, cruise)


def test_every_post_has_a_berth_whatever_crew_the_design_names(table):
    fleet.override(table.by(), ship := bought(table), {}, {"crew": 1, "passengers": 0})
    page = table.text("iria", "ship", crewed(table, ship))
    assert "Passengers 0/0" in page
    assert "Overcrowded" not in page


def test_her_page_counts_her_crew_while_they_are_in_a_fight(table):
    ship = crewed(table, bought(table))
    fight = roster.prepare(table.by(), "Toll", SUNS, [ship])
    roster.add_enemies(table.by(), fight, "suns-fighter")
    encounters.begin(table.by(), fight)
    assert "Crew 2/2" in table.text("iria", "ship", ship)
    assert refusal(actions.do, table.by("iria"), SUNS, ship, "embark") == "Not during a fight"


def test_a_stowaway_changes_nothing_that_a_player_reads_of_her_or_her_fight(table):
    ship = bought(table, "suns-patrol-cutter")
    fight = roster.prepare(table.by(), "Toll", SUNS, [crewed(table, ship)])
    roster.add_enemies(table.by(), fight, "suns-fighter")
    spy = characters.create(table.by(), {SUNS: {}}, name="Spy", secret=True)
    before = table.text("iria", "ship", ship)
    fleet.assign(table.by(), ship, spy, "gunner-2")
    assert table.text("iria", "ship", ship) == before
    encounters.begin(table.by(), fight)
    table.combat = fight
    assert "−2 short-handed" in table.whole_fight("iria")
    assert "Spy" not in table.whole_fight("iria")
    assert "Spy" in table.cards("gm")
