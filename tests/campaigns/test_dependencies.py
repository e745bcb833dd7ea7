"""A service that declares nothing is still undone with whatever it refers to."""

import pytest

from campaigns.log.chain import chain
from campaigns.log.write import operation
from campaigns.models import Character
from campaigns.sheets import NOTES
from ships import shipyard
from ships.models import Ship

pytestmark = pytest.mark.django_db


@operation
def change(op, model, uid, **values):
    row = model.find(op.campaign, uid)
    op.update(row, **values)
    op.tell(NOTES(who=op.who, sheet=row.named))


@pytest.mark.parametrize("place", ["column", "value", "key", "nested"])
def test_a_reference_of_any_kind_ties_an_entry_to_the_row_that_it_names(table, place):
    iria = table.character("iria", "Iria")
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    bought = table.last
    values = {
        "column": {"picture": ship},
        "value": {"state": {"new": {"home": ship}}},
        "key": {"counters": {ship: 1}},
        "nested": {"state": {"new": {"homes": [{"first": [ship]}]}}},
    }[place]
    change(table.by(), Character, iria, **values)
    refers = table.last
    change(table.by(), Character, iria, notes=f"Words that only speak of {ship}")
    assert chain(bought) == [refers, bought]


def test_an_entry_that_only_mentions_a_ship_is_not_in_its_history(table):
    iria = table.character("iria", "Iria")
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    change(table.by(), Character, iria, state={"new": {"aims_at": ship}})
    assert "writes in the notes" not in table.panels("okoro", "ship", ship)["history"]


def test_changes_to_a_ships_figures_are_undone_last_first_whichever_they_are(table):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    hull = table.get(Ship, ship).state
    change(table.by(), Ship, ship, state=hull | {"structure": 1})
    first = table.last
    change(table.by(), Ship, ship, name="Petrel")
    change(table.by(), Ship, ship, party=False)
    assert chain(first) == [table.last, first]
