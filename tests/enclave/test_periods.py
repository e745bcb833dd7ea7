"""What is done between two harvests stands on the first, and stops when the period closes."""

from importlib import import_module

import pytest
from django.apps import apps

from campaigns import characters
from campaigns.models import Change, Character
from enclave import cards, orders, outings, settlement, story
from enclave.models import Outing, Story, WorkOrder
from rules.enclave.works import Work
from tests.support.enclave import QUIET_CARD, harvest, hurried, opening, sent, set_state
from tests.support.forms import filled
from tests.support.table import TINY, Table, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
QUIET = (*QUIET_CARD, 1, 1, 6)
WIN, LOSE = (6, 6), (1, 1)


@pytest.fixture
def table(db):
    table = hurried(Table([TINY]))
    table.iria, table.okoro = table.character("iria", "Iria"), table.character("okoro", "Okoro")
    settlement.override(table.by(), {"food": 50})
    return table


def take_four(table):
    outings.choose(table.by("iria", *WIN), "duct-hunt", table.iria)
    outings.choose(table.by("iria", *WIN), "ice-run", table.iria)
    outings.choose(table.by("okoro", *WIN), "hear-grievances", table.okoro)
    outings.choose(table.by("okoro", *LOSE), "black-market", table.okoro)


def calm_things(table):
    """It changes no score that a quiet harvest changed."""
    outings.choose(table.by("iria", *WIN), "hear-grievances", table.iria)


def group(table):
    outings.choose(table.by("iria"), "duct-hunt", table.iria, outings.WAIT)
    uid = Outing.objects.get().uid
    outings.join(table.by("okoro"), uid, table.okoro)
    return uid


def lay_low(table, uid):
    set_state(table, Character, uid, {TINY: {"hp": 0}})


def test_undoing_a_harvest_undoes_the_side_events_taken_after_it(table):
    before = table.enclave.state
    harvest(table, *QUIET)
    calm_things(table)
    outings.choose(table.by("okoro", *LOSE), "black-market", table.okoro)
    outings.choose(table.by("iria", *WIN), "duct-hunt", table.iria)
    outings.choose(table.by("okoro", *WIN), "ice-run", table.okoro)
    table.rewind(opening(table))
    assert (table.enclave.state, Outing.standing(table.campaign).count()) == (before, 0)
    harvest(table, *QUIET)
    take_four(table)


def test_orders_a_story_and_a_stacked_card_go_with_their_harvest(table):
    harvest(table, *QUIET)
    orders.leave(table.by("iria"), "build", Work("build", plan="silo"))
    cards.draw(table.by(), cards.NEXT, "vermin")
    story.set_to(table.by(), "The envoy")
    table.post("gm", "tell_story")
    table.rewind(opening(table))
    assert (table.enclave.story, table.enclave.next_card) == (None, "")
    assert not WorkOrder.standing(table.campaign)


def test_a_harvest_is_not_reopened_under_the_side_events_that_followed_it(table):
    harvest(table, *QUIET)
    last_step = table.last
    calm_things(table)
    assert "stands on it" in refusal(table.undo, last_step)


def test_a_group_is_not_called_back_into_a_period_that_is_over(table):
    outings.go(table.by("iria", 1, 1, 1), group(table))
    gone = table.last
    harvest(table, *QUIET)
    assert "stands on it" in refusal(table.undo, gone)


def test_a_side_event_stands_on_the_character_who_took_it(table):
    newcomer = table.character("iria", "Wren")
    made = table.last
    outings.choose(table.by("iria", *LOSE), "duct-hunt", newcomer)
    assert "stands on it" in refusal(table.undo, made)


@pytest.mark.parametrize("undone_before", [False, True])
def test_the_upgrade_ties_earlier_side_events_to_their_harvest(table, undone_before):
    harvest(table, *QUIET)
    calm_things(table)
    Change.objects.filter(entry=table.last, kind__in=["uses", "in-order"]).delete()
    if undone_before:
        table.rewind(opening(table))
    assert Outing.standing(table.campaign)
    import_module("enclave.migrations.0002_periods").tie_outings(apps, None)
    if not undone_before:
        table.rewind(opening(table))
    assert not Outing.standing(table.campaign)


def test_those_who_wait_set_out_before_the_story_closes_the_period(table):
    uid = group(table)
    story.set_to(table.by(), "The envoy")
    table.post("gm", "tell_story")
    assert [each.text.key for each in table.last.events][-1] == "story.told"
    assert table.post("iria", "set_out", uid).status_code == 409
    assert "Set out" not in table.text("iria", "enclave")


def test_a_group_left_over_in_a_closed_period_cannot_set_out(table):
    uid = group(table)
    told = Story("The envoy", "", secret=False, told=True)
    type(table.enclave).objects.update(story=told)
    assert "closed this period" in refusal(outings.go, table.by("iria"), uid)
    assert "Set out" not in table.text("iria", "enclave")


@pytest.mark.parametrize("title", ["The envoys", ""])
def test_editing_a_told_story_does_not_reopen_the_period(table, title):
    story.set_to(table.by(), "The envoy")
    form = filled(table.page("gm", "set_story"))
    table.post("gm", "tell_story")
    assert table.post("gm", "set_story", **form | {"name": title}).status_code == 422
    assert "closed this period" in refusal(calm_things, table)


def test_a_dying_character_goes_nowhere(table):
    lay_low(table, table.iria)
    assert "no state to go" in refusal(outings.choose, table.by("iria"), "ice-run", table.iria)
    page = table.text("iria", "enclave")
    assert "Go alone" not in page
    assert "Iria is in no state to go" in page


def test_someone_struck_down_in_a_played_expedition_still_brings_the_find_home(table):
    outings.choose(table.by("iria"), "ice-run", table.iria, outings.PLAY)
    lay_low(table, table.iria)
    outings.reward(table.by(), Outing.objects.get().uid, {}, "A map", "")
    assert "A map" in table.text("iria", "character", table.iria)


@pytest.mark.parametrize("how", ["stays", "benched", "removed", "dying"])
def test_a_groups_odds_follow_who_can_still_go(table, how):
    uid = group(table)
    page = table.page("iria", "enclave")
    assert "Set out 70%" in table.text("iria", "enclave")
    if how == "stays":
        outings.join(table.by("okoro"), uid, table.okoro)
    elif how == "benched":
        characters.edit(table.by(), table.okoro, {}, status="benched")
    elif how == "removed":
        characters.remove(table.by(), table.okoro)
    else:
        lay_low(table, table.okoro)
    assert "Set out 56%" in table.text("iria", "enclave")
    assert table.post("iria", "set_out", uid, **sent(page, f"go-{uid}")).status_code == 409
    page = table.page("iria", "enclave")
    assert table.post("iria", "set_out", uid, **sent(page, f"go-{uid}")).status_code == 204
