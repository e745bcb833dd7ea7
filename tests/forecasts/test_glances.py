import html
import re

import pytest

from campaigns import conditions
from campaigns.jobs import background
from campaigns.models import Job
from combat import encounters, roster
from forecasts import runs
from game_sessions import evenings, plans
from ships import fleet
from tests.support.table import D20, HTMX, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(table, monkeypatch):
    for name in ("FIGHTS", "BALANCE_FIGHTS", "GLANCE_FIGHTS"):
        monkeypatch.setattr(runs, name, 20)
    table.ship = table.crewed_ship()
    table.combat = roster.prepare(table.by(), "Toll", D20, [table.ship])
    add_one(table)
    return table


def add_one(table):
    roster.add_enemies(table.by(), table.combat, "light-fighter")


def panel(table):
    return table.panels("gm", "combat", table.combat)["foresight"]


def ask(table, markup, who="gm"):
    """What the page does by itself, for as long as it has no figures."""
    address = html.unescape(re.search(r'hx-post="([^"]*/glance/[^"]*)"', markup)[1])
    return table.client(who).post(address, headers=HTMX)


def worked_out(table, markup):
    waiting = ask(table, markup).text
    background.work()
    return ask(table, waiting).text


def statuses():
    return list(Job.objects.order_by("pk").values_list("status", flat=True))


def test_figures_come_unasked_go_with_any_change_and_return_with_its_undo(table):
    number, shown = table.last.number, worked_out(table, panel(table))
    assert re.search(r"\d+% to win.*Wayfarer", text_of(shown))
    assert ("hx-post" in shown, table.last.number) == (False, number)
    assert "From 20 runs" in table.text("gm", "forecast", Job.objects.get().uid)
    for change in (add_one, lambda t: fleet.override(t.by(), t.ship, {"structure": 1}, {})):
        change(table)
        assert "%" not in text_of(panel(table))
        table.undo()
        assert text_of(panel(table)) == text_of(shown)
    assert statuses() == ["done"]


def test_a_new_lineup_cancels_the_last_and_a_page_that_is_behind_gets_nothing(table):
    behind = ask(table, panel(table)).text
    ask(table, behind)
    add_one(table)
    worked_out(table, panel(table))
    assert (ask(table, behind).status_code, statuses()) == (204, ["cancelled", "done"])


def test_it_waits_for_what_the_gm_asked_for(table):
    table.post("gm", "balance_fight", table.combat, design="helix", wanted=90)
    waiting = ask(table, panel(table)).text
    assert statuses() == ["waiting"]
    background.cancel(Job.objects.get())
    assert "to win" in worked_out(table, waiting)


def test_a_plans_two_fights_take_turns(table):
    other = roster.prepare(table.by(), "Second toll", D20, [table.ship])
    roster.add_enemies(table.by(), other, "corvette")
    session = evenings.plan(table.by())
    plans.add(table.by(), session, [{"target": table.combat}, {"target": other}])
    _head, *boxes = table.panels("gm", "sessions")["plan"].split('id="glance-')
    for _turn in boxes:
        for each in boxes:
            ask(table, each)
        background.work()
    plan = text_of(table.panels("gm", "sessions")["plan"])
    assert (len(re.findall(r"Win \d+%", plan)), statuses()) == (2, ["done", "done"])


def test_it_leaves_the_last_of_the_hours_time_to_the_gm(table):
    Job.objects.create(kind=runs.FIGHT, campaign=table.campaign, status="done", seconds=250)
    resting = ask(table, panel(table)).text
    assert ("no longer start by themselves" in resting, "/glance/" in resting) == (True, False)
    table.post("gm", "forecast_fight", table.combat)
    background.work()
    assert "to win" in panel(table)


def test_one_that_has_no_figures_in_its_time_is_not_tried_again(table, monkeypatch):
    monkeypatch.setattr(runs, "GLANCE_SECONDS", 0)
    shown = worked_out(table, panel(table))
    assert ("too large" in shown, "/glance/" in shown, statuses()) == (True, False, ["done"])


def test_players_get_none_and_it_ends_when_the_fight_begins(table):
    asking = panel(table)
    worked_out(table, asking)
    assert ask(table, asking, "iria").status_code == 403
    encounters.begin(table.by("gm", 20), table.combat)
    assert (panel(table), table.panels("iria", "combat", table.combat)["foresight"]) == ("", "")
    assert ask(table, asking).status_code == 204


def test_a_forecast_takes_in_the_conditions_of_ships_and_people(table):
    for uid in (table.ship, table.gunner):
        conditions.add_edge(table.by(), uid, "advantage")
    assert re.search(r"\d+% to win", text_of(worked_out(table, panel(table))))
