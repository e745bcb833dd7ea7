"""A campaign's own game in the app's fights."""

import pytest

from campaigns import characters
from combat import encounters, roster, rulings
from combat.models import Ruling
from own_games import changes
from tests.rules.defined.games import game
from tests.support.table import Table, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.fixture
def table():
    """Ada goes first, then Bo, then the thug."""
    table, luck = Table(), {"name": "Luck", "kind": "under", "dice": "1d100"}
    changes.add(table.by(), game(checks=[luck], enemies=[{"name": "Thug"}]).definition)
    party = [characters.create(table.by(), {"ours": {}}, name=each) for each in ("Ada", "Bo")]
    table.ada, table.bo = party
    table.combat = roster.prepare(table.by(), "Brawl", "ours", characters=party)
    roster.add_enemies(table.by(), table.combat, "foe:thug")
    encounters.begin(table.by(), table.combat)
    return table


def test_moving_on_from_a_turn_that_has_passed_skips_nobody_else(table):
    seen = table.stage.combat.turn
    table.play("gm", table.ada, "pass")
    assert "has passed" in refusal(encounters.move_on, table.by(), table.combat, seen)
    assert table.awaited == [table.bo]


def test_a_rulings_difficulty_is_rolled_under_where_the_check_is(table):
    ruling = Ruling(check="luck", difficulty=40)
    rulings.rule(table.by("gm", 12), table.combat, ruling, actor=table.ada, what="Leaps")
    assert table.last.events[0].working[0].success
