"""A campaign's own game in the app's fights."""

import json

import pytest

from campaigns import characters
from combat import encounters, roster, rulings
from combat.models import Ruling
from own_games import changes
from ships import own_designs, shipyard
from ships.models import Ship
from ships.play import actions
from tests.rules.defined.games import game
from tests.support.forms import filled
from tests.support.table import Table, refusal
from tests.transfer.test_characters import send

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.fixture
def table():
    """Ada goes first, then Bo, then the thug."""
    table, luck = Table(), {"name": "Luck", "kind": "under", "dice": "1d100"}
    ours = game(checks=[luck], enemies=[{"name": "Thug"}], rests=[{"name": "Sleep"}])
    changes.add(table.by(), ours.definition)
    party = [characters.create(table.by(), {"ours": {}}, name=each) for each in ("Ada", "Bo")]
    table.ada, table.bo = party
    table.combat = roster.prepare(table.by(), "Brawl", "ours", characters=party)
    roster.add_enemies(table.by(), table.combat, "foe:thug")
    encounters.begin(table.by(), table.combat)
    return table


def test_moving_on_from_a_turn_that_has_passed_skips_nobody_else(table):
    seen = table.stage.combat.turn
    table.play("gm", table.ada, "pass")
    assert refusal(encounters.move_on, table.by(), table.combat, seen)
    assert table.awaited == [table.bo]


def test_a_rulings_difficulty_is_rolled_under_where_the_check_is(table):
    ruling = Ruling(check="luck", difficulty=40)
    rulings.rule(table.by("gm", 12), table.combat, ruling, actor=table.ada, what="Leaps")
    assert table.last.events[0].working[0].success


def test_the_partys_rest_does_not_reach_into_a_fight(table):
    cy = characters.create(table.by(), {"ours": {}}, name="Cy")
    for uid in (table.ada, cy):
        actions.do(table.by(), "ours", uid, "set-health-", {"to": 3})
    actions.do(table.by(), "ours", cy, "rest-sleep")
    assert table.stage.rules.health(table.stage.scene, table.ada) == 3
    assert "10/10" in table.text("gm", "character", cy)


def test_a_character_file_with_gear_that_no_page_could_show_is_refused(table):
    file = json.loads(table.client("gm").get(table.url("export_character", table.ada)).getvalue())
    rope = {"key": "rope", "name": "Rope"}
    for gear, status in (
        ({"a/b": rope}, 422),
        ({str(n): rope for n in range(900)}, 422),
        ({"1": rope | {"name": "Rope" * 99}}, 422),
        ({"1": rope}, 200),
    ):
        file["sheets"]["ours"]["gear"] = gear
        assert send(table, file).status_code == status


def test_a_ships_forms_open_on_what_her_changed_fields_now_take(table):
    def with_thrust(most):
        fields = [{"name": "Thrust", "on": "ships", "most": most}, {"name": "Hold", "on": "ships"}]
        changes.add(table.by(), game(fields).definition)

    with_thrust(6)
    plans = {"name": "Dart", "price": 1, "stats": {"thrust": 5}, "weapons": ()}
    design = own_designs.save(table.by(), "", "ours", True, **plans)
    ship = shipyard.buy(table.by(), f"own-{design}", "Dart")
    with_thrust(2)
    assert filled(table.page("gm", "edit_own_design", design))["stats-thrust"] == "2"
    entering = table.dialog("gm", f"{table.url('enter_ship')}?design=own-{design}")
    assert filled(entering)["design-thrust"] == "2"
    form = filled(table.page("gm", "override", ship)) | {"design-hold": "9"}
    assert table.post("gm", "override", ship, **form).status_code == 204
    assert table.get(Ship, ship).design.stats == {"thrust": 5, "hold": 9}
