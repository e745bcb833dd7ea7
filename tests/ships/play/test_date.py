"""Setting the date lets no time pass."""

import pytest

from enclave import schedule
from rules.core.clock import Calendar, Month
from ships import fleet, shipyard
from ships.play import clock
from tests.support.enclave import NO_WAITING
from tests.support.forms import filled
from world import calendars, traces

pytestmark = pytest.mark.django_db


def now(table):
    table.campaign.refresh_from_db()
    return table.campaign.clock


def test_what_is_due_stays_as_far_off(table):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True)
    fleet.override(table.by(), ship, {"structure": 1, "yard_hours": 30}, {})
    schedule.set_to(table.by(), None, 20, "game-days", "UTC", **NO_WAITING)
    clock.advance(table.by(), 24)
    before = table.hull(ship)
    table.post("gm", "set_clock", day=101, hour=6)
    assert (now(table), table.hull(ship), before.yard_hours) == (2406, before, 6)
    assert (table.enclave.next_hour, table.enclave.due) == (2406 + 19 * 24, False)
    assert schedule.falling_due(table.enclave, 39 * 24) == 2
    table.post("gm", "set_clock", day=1, hour=0)
    assert table.enclave.next_hour == 19 * 24
    table.undo()
    assert (now(table), table.enclave.next_hour) == (2406, 2406 + 19 * 24)
    assert not table.enclave.paused


def test_the_date_is_given_in_the_campaigns_calendar(table):
    calendars.change(table.by(), Calendar((Month("Thaw", 30), Month("Dust", 20)), "AE", 412, 35))
    form = filled(table.page("gm", "set_clock"))
    assert (form["day"], form["month"], form["year"]) == ("6", "1", "412")
    table.post("gm", "set_clock", day=2, month=0, year=414, hour=9)
    assert now(table) == (15 + 50 + 1) * 24 + 9
    for day, year, said in ((21, 414, "last day of Dust is 20"), (5, 412, "from 6 Dust 412 AE")):
        assert said in table.post("gm", "set_clock", day=day, month=1, year=year, hour=0).text


def test_undoing_a_clock_set_back_restores_the_timelines_dates(table):
    clock.set_to(table.by(), 2400)
    shipyard.buy(table.by(), "light-fighter", "Gnat")
    bought = table.last.number

    def dated():
        table.campaign.refresh_from_db()
        return traces.trail_of(table.campaign).hour_of(bought)

    clock.set_to(table.by(), 24)
    assert dated() == 24
    table.undo()
    assert dated() == 2400
