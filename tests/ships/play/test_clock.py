import pytest

from campaigns.models import Character
from ships import fleet
from ships.play import clock
from tests.support.table import refusal, text_of
from tests.support.tiny import TinyTable


@pytest.fixture
def table(db):
    return TinyTable()


def busy(table):
    """A running mecha, a pistol two hours from repair, and someone with two days to live."""
    mecha = table.piloted("line-frame")
    table.do("iria", mecha, "run")
    table.do("gm", table.ada, "change-1", wear=3)
    table.do("iria", table.ada, "mend-1", 6)
    table.do("gm", table.bo, "override", 1, 1, 2, base_hp=4, radiation=4)
    return mecha


def now(table):
    table.campaign.refresh_from_db()
    return table.campaign.clock


@pytest.mark.parametrize(("days", "hours"), [(0, 1), (3, 0)])
def test_the_preview_changes_nothing_and_is_what_then_happens(table, days, hours):
    busy(table)
    before = table.last
    preview = table.client("gm").get(table.url("pass_time"), {"days": days, "hours": hours})
    assert (table.last, now(table)) == (before, 0)
    assert table.post("gm", "pass_time", days=days, hours=hours).status_code == 204
    assert now(table) == 24 * days + hours
    assert len(table.last.events) > 3
    assert text_of(preview.text) in table.text("gm", "chronicle")


def test_three_days_pass_and_are_undone(table):
    mecha = busy(table)

    def state():
        status = table.get(Character, table.bo).status
        return now(table), table.hull(mecha).energy, table.sheet(table.ada).gear["1"].wear, status

    clock.advance(table.by(), 72)
    assert state() == (72, 0, 4, "dead")
    assert "Day 4, 00:00" in table.text("iria", "overview")
    table.undo()
    assert state() == (0, 5, 3, "active")


def test_time_passes_on_the_bench_but_not_in_a_fight(table):
    mecha = busy(table)
    table.mark(table.bo, status="benched")
    table.skirmish(ships=[mecha])
    clock.advance(table.by(), 5)
    assert (table.hull(mecha).energy, table.sheet(table.ada).gear["1"].mending) == (5, 2)
    assert table.sheet(table.bo).doom == 43


def test_what_time_does_to_a_secret_machine_stays_secret(table):
    fleet.edit(table.by(), busy(table), name="Nightjar", secret=True)
    clock.advance(table.by(), 2)
    assert "Nightjar burns energy" in table.text("gm", "chronicle")
    assert "burns energy" not in table.text("iria", "chronicle")


def test_only_the_gm_moves_the_clock_and_only_forwards(table):
    assert table.post("iria", "pass_time", days=1).status_code == 403
    assert [
        table.post("gm", "pass_time", days=days).status_code for days in (0, -1, 9999, "soon")
    ] == [422] * 4
    assert "from 1 hour" in refusal(clock.advance, table.by(), -3)
    for _retry in range(2):
        table.post("gm", "pass_time", days=1, key="once")
    assert now(table) == 24
