"""Undo takes a fight's own entries last first, and leaves alone what only brushed against it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import absence
from campaigns.log.chain import chain
from combat import encounters, intents, moves, settings, spoils
from rules.registry import RULESETS
from tests.combat.test_contract import a_fight

pytestmark = pytest.mark.django_db


def a_plan_by_post(table):
    table.fight()
    settings.set_to(table.by(), table.combat, by_post=True, turn_minutes=60)
    intents.plan(table.by("okoro"), table.combat, table.gunner, "pass", {}, True)
    return table.last


def test_a_loan_that_changes_who_is_awaited_is_not_undone_with_an_earlier_plan(table):
    plan = a_plan_by_post(table)
    absence.lend(table.by("iria"), table.pilot, table.members["okoro"].uid)
    assert chain(plan) == [plan]


def test_the_timekeeping_after_one_undo_does_not_block_the_next(table):
    plan = a_plan_by_post(table)
    table.play("iria", table.pilot, "pass")
    move = table.last
    absence.be_away(table.by("iria"), timezone.now() + timedelta(days=3))
    table.undo(move)
    assert not table.last.events
    assert chain(plan) == [plan]


@pytest.mark.parametrize("over", [False, True])
def test_the_end_of_a_loan_is_no_part_of_the_fight_whose_plans_it_drops(table, over):
    table.fight()
    absence.lend(table.by("iria"), table.pilot, table.members["okoro"].uid)
    intents.plan(table.by("okoro"), table.combat, table.pilot, "pass", {}, True)
    plan = table.last
    if over:
        encounters.end(table.by(), table.combat)
        spoils.award(table.by(), table.combat, credits=5)
    else:
        table.play("okoro", table.pilot, "pass")
    latest = table.last
    absence.lend(table.by("iria"), table.pilot, "")
    assert chain(latest) == [latest]
    assert table.last in chain(plan)


def test_a_ruling_that_changes_only_a_ship_takes_its_place_among_the_moves():
    table = a_fight(RULESETS["mini-six"])
    stage = table.stage
    command = stage.rules.default_move(stage.scene, table.awaited[0])
    moves.play(table.by(), table.combat, stage.combat.turn, command)
    move = table.last
    stage = table.stage
    ship = next(each for each in stage.scene.ships.values() if each.hidden)
    values = {
        "part": f"{ship.id}/{next(iter(ship.blueprint.parts))}",
        "lost": 1,
        "destroyed": False,
    }
    encounters.do(table.by(), table.combat, "part", values)
    assert table.stage.combat.state == stage.combat.state
    assert chain(move) == [table.last, move]
