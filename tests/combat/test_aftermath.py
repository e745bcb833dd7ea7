"""Cloning encounters, ending them, and the spoils."""

import pytest

from campaigns import founding
from campaigns.models import Character, LedgerLine
from combat import cloning, encounters, spoils
from ships import fleet
from ships.models import Ship
from tests.support.forms import filled
from tests.support.table import D20, TINY, refusal

pytestmark = pytest.mark.django_db


def test_a_clone_of_a_fought_encounter_has_fresh_secret_enemies(table):
    table.fight(enemies=2)
    full = table.hull(table.enemy).structure
    fleet.override(table.by(), table.enemy, {"structure": 1}, {})
    encounters.end(table.by(), table.combat)
    table.combat = cloning.clone(table.by(), table.combat, "Second wave")
    ships = table.stage.scene.ships.values()
    assert [(each.name, each.hull.structure) for each in ships if each.side == "enemy"] == [
        ("Raider 1", full),
        ("Raider 2", full),
    ]
    assert table.ship in table.stage.ships
    assert "Second wave" not in table.page("iria", "combats") + table.page("iria", "chronicle")


@pytest.mark.parametrize(
    ("ending", "words", "outcome"),
    [
        ("enemy-surrenders", "The enemy surrenders", "won"),
        ("party-escapes", "The party escapes", "escaped"),
        ("truce", "The sides agree a truce", "drawn"),
    ],
)
def test_a_fight_ends_in_surrender_escape_or_truce(table, ending, words, outcome):
    table.post("gm", "end_combat", table.fight(), ending=ending)
    assert words in table.text("iria", "combat", table.combat)
    assert table.stage.combat.outcome == outcome


def test_one_screen_awards_credits_experience_cargo_and_a_ship_and_one_undo_takes_all_back(table):
    founding.change_settings(table.by(), rulesets=[D20, TINY])
    table.fight()
    assert "not over" in refusal(spoils.award, table.by(), table.combat, 5)
    encounters.end(table.by(), table.combat, "enemy-surrenders")
    form = filled(table.page("gm", "spoils", table.combat))
    given = {
        "credits": 900,
        "experience": 2,
        "cargo": "Ore",
        "quantity": 4,
        "captured": table.enemy,
    }
    table.post("gm", "spoils", table.combat, **form | given)
    assert table.credits == sum(LedgerLine.objects.values_list("amount", flat=True)) == 60_900
    assert table.get(Character, table.gunner).state[TINY]["xp"] == 2
    assert "Ore × 4" in table.text("iria", "ship", table.ship)
    assert "Raider" in table.text("iria", "fleet")
    table.undo()
    assert (table.credits, table.get(Ship, table.enemy).party) == (60_000, False)
