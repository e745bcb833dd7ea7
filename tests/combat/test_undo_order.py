"""Undo takes a fight's own entries last first, and leaves alone what only brushed against it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import absence
from campaigns.log.chain import chain
from combat import intents, settings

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
