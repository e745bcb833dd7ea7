"""What the move panel tells a player who has nothing to do."""

import re

import pytest

from combat import encounters, roster
from tests.combat.test_own_dice import SUNS, manned
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def test_their_own_sealed_orders_are_in_view_and_not_only_in_a_menu():
    table = Table([SUNS])
    ship, ada = manned(table, SUNS, "suns-fighter", "gunner-1")
    uid = table.combat = roster.prepare(table.by(), "Duel", SUNS, [ship])
    roster.add_enemies(table.by(), uid, "suns-fighter", "Corsair")
    encounters.begin(table.by(), uid)
    table.play("iria", ada, "declare", shots="2")
    panel = table.panels("iria", "combat", uid)["moves"]
    assert "Sealed until all are in: 2 shots" in re.search(r'why-idle help">(.*?)<', panel)[1]
