"""A Tiny D6 focus, on the checks that a sheet offers and the GM asks for."""

import pytest

from campaigns import talk
from campaigns.models import CheckRequest
from tests.support.table import TINY
from tests.support.tiny import TinyTable

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def test_it_counts_once_on_a_check_of_that_activity_and_an_undo_gives_it_back():
    table = TinyTable()

    def succeeds(activity):
        talk.roll_from_sheet(table.by("iria", 4, 1), table.ada, f"{TINY}.{activity}")
        return table.last.events[0].working[0].success

    table.do("iria", table.ada, "focus", activity="agility")
    page = table.text("iria", "character", table.ada)
    assert "75% Agility" in page
    assert "56% 8 tests Strength, Stealth," in page
    assert (succeeds("stealth"), succeeds("agility")) == (False, True)
    assert "56% 9 tests Strength, Agility," in table.text("iria", "character", table.ada)
    table.undo()
    assert (succeeds("agility"), succeeds("agility")) == (True, False)


def test_it_counts_on_one_asked_check_though_they_focus_after_being_asked():
    table = TinyTable()
    for _twice in range(2):
        talk.ask(table.by(), [table.ada], talk.Ask(f"{TINY}.agility", edge=-1))
    assert "33% Ada is asked" in table.text("iria", "overview")
    table.do("iria", table.ada, "focus", activity="agility")
    assert "50% Ada is asked" in table.text("iria", "overview")
    first, second = CheckRequest.objects.all()
    talk.answer(table.by("iria", 4), first.uid)
    assert table.last.events[0].working[0].success
    assert "33% Ada is asked" in table.text("iria", "overview")
    talk.answer(table.by("iria", 4), second.uid)
    assert not table.last.events[0].working[0].success
