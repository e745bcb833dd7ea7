"""A sign before a number changes the figure that a form shows, and a phone can type one."""

import re

import pytest

from campaigns import belongings, extras
from campaigns.models import Character, Counter
from ships import shipyard
from tests.support.forms import filled
from tests.support.table import D20

pytestmark = pytest.mark.django_db


class Rations:
    def __init__(self, table):
        self.table, self.iria = table, table.character("iria", "Iria")
        belongings.add_item(table.by("iria"), self.iria, "Rations", 1200)
        [self.key] = table.get(Character, self.iria).inventory
        self.form = filled(table.page("iria", "change_item", self.iria, self.key))

    def type(self, typed, **more):
        data = self.form | {"quantity": typed} | more
        return self.table.post("iria", "change_item", self.iria, self.key, **data)

    @property
    def left(self):
        return self.table.get(Character, self.iria).inventory[self.key].quantity


@pytest.mark.parametrize(
    ("typed", "left"),
    [("+50", 1250), (" + 1,200", 2400), ("-50", 1150), ("−50", 1150), ("50", 50), ("-1201", 1200)],
)
def test_a_sign_adjusts_a_quantity(table, typed, left):
    rations = Rations(table)
    rations.type(typed)
    assert rations.left == left


def test_it_adjusts_what_is_there_by_now_and_once(table):
    rations = Rations(table)
    belongings.change_item(table.by(), rations.iria, rations.key, quantity=1150)
    assert [rations.type("+50").status_code for _time in range(2)] == [204, 204]
    assert rations.left == 1200


def test_a_gauge_is_adjusted_and_a_modifier_is_taken_as_typed(table):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer")
    full = table.hull(ship).structure
    for _time in range(2):
        form = filled(table.page("gm", "override", ship))
        table.post("gm", "override", ship, **form | {"hull-structure": "−3", "hull-modifier": "-2"})
    assert (table.hull(ship).structure, table.hull(ship).modifier) == (full - 6, -2)


def test_a_new_thing_has_no_figure_to_adjust(table):
    form = filled(table.page("iria", "new_character"))
    table.post("iria", "new_character", **form | {"name": "Iria", f"{D20}-agility": "+12"})
    assert Character.objects.get().state[D20]["agility"] == 12


def test_no_field_that_takes_a_sign_asks_for_a_number_pad(table):
    rations, ship = Rations(table), shipyard.buy(table.by(), "helix", "Wayfarer")
    extras.add(table.by(), name="Luck", sheets="character", start=0, most=None)

    def pad(name, *address):
        tag = re.search(f'<input[^>]* name="{name}"[^>]*>', table.page("gm", *address))[0]
        return "inputmode" in tag or 'type="number"' in tag

    assert not pad("amount", "count", rations.iria, Counter.objects.get().uid)
    assert not pad("quantity", "change_item", rations.iria, rations.key)
    assert not pad("hull-structure", "override", ship)
    assert not pad("modifier", "ask")
    assert pad("quantity", "add_item", rations.iria)
