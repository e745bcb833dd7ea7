"""The write path under real threads, each on its own connection."""

from functools import partial

import pytest
from django.utils import timezone

from campaigns import characters, extras, treasury, words
from campaigns.log import undo
from campaigns.log.write import WriteRequest
from campaigns.models import Character, Counter, Entry, LedgerLine
from combat import moves
from enclave import harvests, orders, schedule, settlement
from enclave.models import Harvest
from rules.core.events import Die
from rules.core.text import Refusal
from rules.enclave.works import Work
from ships import shipyard
from ships.models import Order, Ship
from tests.support.enclave import NO_WAITING
from tests.support.table import Table, together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(transactional_db):
    return Table()


def refusals(results):
    return [words.plain(each.reason) for each in results if isinstance(each, Refusal)]


@pytest.mark.parametrize(("keys", "refused"), [(("same", "same"), 0), (("one", "other"), 1)])
def test_one_attack_sent_twice_is_one_roll_and_one_action(table, keys, refused):
    table.fight()
    table.to_the_gunners()
    turn, before = table.stage.combat.turn, table.last.number
    attacks = [
        partial(moves.play, table.by("okoro", 15, 4, key=key), table.combat, turn, table.shot())
        for key in keys
    ]
    assert len(refusals(together(*attacks))) == refused
    assert (table.last.number, table.hull(table.enemy).structure) == (before + 1, 7)


def test_two_requests_with_credits_for_one_give_one_ship_and_a_reason(table):
    for who in ("iria", "okoro"):
        shipyard.ask_to_buy(table.by(who), "helix", f"{who}'s")
    results = together(
        *(partial(shipyard.approve, table.by(), order.uid) for order in Order.objects.all())
    )
    assert refusals(results) == ["That takes 50,000 credits, and the treasury holds 10,000."]
    assert (Ship.objects.count(), table.credits) == (1, 10_000)
    unlucky = Order.objects.get(archived=False).member.name
    assert "The treasury is 40,000 cr short" in table.text(unlucky, "shipyard")


class QuietDice:
    """Card 1–12, on which nothing happens, then 3s: held at defence 3, no growth, no madness."""

    def roll(self, count, sides, by=""):
        return (Die(sides, {4: 1, 12: 12, 6: 3}[sides]),) * count


def test_two_gm_tabs_and_the_worker_resolve_one_harvest(table):
    settlement.override(table.by(), {"food": 10, "population": 4, "defence": 3})
    schedule.set_to(table.by(), timezone.now(), 20, "days", "UTC", **NO_WAITING)
    campaign, gm, turn = table.campaign.pk, table.members["gm"].pk, table.enclave.turn
    tabs = [
        partial(harvests.run_now, WriteRequest(campaign, gm, dice=QuietDice()), turn)
        for _tab in range(2)
    ]
    worker = partial(harvests.run_due, WriteRequest(campaign, None, "due", QuietDice()))
    together(*tabs, worker, worker)
    assert (table.enclave.state.food, Harvest.objects.get().step) == (6, "")


def test_twelve_writers_lose_nothing(table):
    uid = table.character("iria", "Iria")
    extras.add(table.by(), name="Scrap", sheets="character", start=0, most=None)
    counter = Counter.objects.get().uid

    def work():
        for _turn in range(5):
            extras.count(table.by("iria"), uid, counter, 1)
            treasury.adjust(table.by(), -1000, "Fees")

    assert not refusals(together(*[work] * 12))
    assert (table.get(Character, uid).counters[counter], table.credits) == (60, 0)
    assert sum(LedgerLine.objects.values_list("amount", flat=True)) == 0
    assert table.last.number == Entry.objects.count()


def test_one_undo_sent_twice_refunds_once(table):
    shipyard.buy(table.by(), "helix", "Wayfarer")
    results = together(*(partial(undo.undo, table.by(), table.last.uid) for _tab in range(2)))
    assert (len(refusals(results)), table.credits) == (1, 60_000)


def test_two_players_claim_one_character(table):
    uid = table.character("gm", "Envoy", ready_made=True)
    results = together(
        *(partial(characters.claim, table.by(who), uid) for who in ("iria", "okoro"))
    )
    assert refusals(results) == ["Envoy is not free to claim."]


def test_the_gm_closes_a_window_at_its_deadline_as_the_worker_does(table):
    settlement.override(table.by(), {"food": 10, "population": 4, "defence": 3})
    orders.leave(table.by("iria"), "build", Work("build", plan="silo"))
    campaign, gm = table.campaign.pk, table.members["gm"].pk
    harvests.run_now(WriteRequest(campaign, gm, dice=QuietDice()), table.enclave.turn)
    Harvest.objects.update(deadline=timezone.now())
    together(
        partial(
            harvests.next_step, WriteRequest(campaign, gm, dice=QuietDice()), table.enclave.turn
        ),
        partial(harvests.run_steps, WriteRequest(campaign, None, dice=QuietDice())),
    )
    assert (table.enclave.state.food, Harvest.objects.get().step) == (6, "rebuild")
    assert len(table.enclave.buildings()) == 1
