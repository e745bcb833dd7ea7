"""The overview leads a new GM to their first fight."""

import re

from combat import encounters, roster
from ships import fleet, shipyard
from tests.support.table import D20, TINY, Table


def steps(table, who="gm"):
    return table.panels(who, "overview")["first_steps"].strip()


def next_step(table):
    """The bright button's words and address, and whether it opens over the list."""
    link, label = re.search(r'<a ([^>]*"button primary")>([^<]*)', steps(table)).groups()
    return label, re.search('href="([^"]*)', link)[1], "hx-get" in link


def test_each_step_leads_to_the_next_until_a_fight_begins(table):
    assert next_step(table) == ("Make a character", table.url("new_character"), True)
    pilot = table.character("iria", "Iria")
    assert next_step(table) == ("Get a ship from the shipyard", table.url("shipyard"), False)
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    assert next_step(table) == ("Put someone at its helm", table.url("assign", ship), True)
    fleet.assign(table.by(), ship, pilot, "pilot-1")
    assert next_step(table) == ("Prepare an encounter", table.url("prepare"), True)
    fight = roster.prepare(table.by(), "Ambush", D20, [ship])
    assert next_step(table) == ("Add an enemy to it", table.url("combat", fight), False)
    roster.add_enemies(table.by(), fight, "light-fighter", "Raider", 1)
    assert next_step(table) == ("Begin the fight", table.url("combat", fight), False)
    assert not steps(table, "iria")
    encounters.begin(table.by(), fight)
    assert not steps(table)


def test_a_ship_can_wait_where_people_fight_on_foot(db):
    table = Table(rulesets=(D20, TINY))
    table.character("iria", "Iria")
    assert next_step(table)[0] == "Prepare an encounter"
