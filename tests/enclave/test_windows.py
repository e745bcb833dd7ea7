from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from msgspec.structs import replace

from campaigns import absence
from campaigns.jobs import scheduler
from campaigns.log.chain import chain
from enclave import buildings, harvests, labour, orders, schedule, settlement, windows
from enclave.models import WorkOrder
from rules.enclave.state import NAMES
from rules.enclave.works import Work
from rules.registry import RULESETS
from ships import shipyard
from ships.models import Ship
from tests.support.enclave import QUIET_CARD, conditions, harvest, run_on, step
from tests.support.table import D20, TINY, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
PASS = Work("pass")
# The raid is resisted, the population stays, and tempers hold.
CALM = (1, 1, 6)


def build(plan):
    return Work("build", plan=plan)


@pytest.fixture
def table(table):
    """The count will bring it to 7 resource dice."""
    settlement.override(table.by(), {"population": 5, "food": 50})
    return table


def test_a_window_closes_when_everyone_has_acted_or_passed(table):
    harvest(table, *QUIET_CARD)
    page = table.page("iria", "enclave")
    assert 'value="kind=build&amp;plan=hydroponics" data-chance="70%"' in " ".join(page.split())
    windows.roll(table.by("iria", 2, 4, 5), "build", build("hydroponics"))
    scheduler.sweep()
    assert "Waiting for okoro" in table.text("gm", "enclave")
    table.post("okoro", "roll_work", "build", choice="kind=pass")
    run_on(table, *CALM)
    assert (step(table), conditions(table)) == ("rebuild", {"Hydroponics": "working"})
    assert table.enclave.state.dice == 7 - 3 - 3
    assert "window has closed" in refusal(windows.roll, table.by("iria"), "build", build("silo"))


def test_a_player_who_asks_to_be_waited_for_rolls_again_with_one_die(table):
    harvest(table, *QUIET_CARD)
    windows.roll(table.by("okoro"), "build", PASS)
    windows.roll(table.by("iria", 1, 2, 4), "build", build("hydroponics"), more=True)
    scheduler.sweep()
    assert "a second roll takes one die" in table.text("iria", "enclave")
    windows.roll(table.by("iria", 6), "build", build("turrets"))
    assert conditions(table) == {"Hydroponics": "unfinished", "Turrets": "working"}
    assert table.enclave.state.dice == 2


@pytest.mark.parametrize(("back", "waiting"), [(True, "orders"), (False, "")])
def test_a_paused_window_waits_for_whoever_is_back_when_it_resumes(table, back, waiting):
    harvest(table, *QUIET_CARD)
    schedule.pause(table.by(), True)
    for name in ("iria", "okoro"):
        absence.be_away(table.by(name), timezone.now() + timedelta(days=3))
    if back:
        absence.be_away(table.by("iria"), None)
    schedule.pause(table.by(), False)
    assert table.enclave.unfinished().waiting == waiting


def test_a_window_closes_at_its_deadline_and_not_while_paused(table):
    harvest(table, *QUIET_CARD)
    late = timezone.now() + timedelta(hours=48)
    schedule.pause(table.by(), True)
    with time_machine.travel(late):
        scheduler.sweep()
        schedule.pause(table.by(), False)
        scheduler.sweep()
        assert step(table) == "build"
    with time_machine.travel(late + timedelta(hours=48, minutes=1)):
        run_on(table, *CALM)
    assert step(table) == "rebuild"


def test_orders_run_in_the_gms_order_and_an_impossible_one_is_skipped_with_its_reason(table):
    orders.leave(table.by("iria"), "build", build("protein-vats"))
    orders.leave(table.by("okoro"), "build", build("turrets"))
    assert "⚠ Total cost 9, of 7 resource dice expected" in table.text("okoro", "enclave")
    table.post("gm", "move_order", WorkOrder.objects.last().uid)
    harvest(table, *QUIET_CARD, 1, 1, 1, 6, *CALM)
    assert (step(table), conditions(table)) == ("rebuild", {"Turrets": "working"})
    report = table.text("iria", "harvest_report", table.enclave.harvests()[0].uid)
    assert "An order from iria is skipped. Build: Protein vats" in report
    assert "It takes 5 resource dice, and 3 can be spent." in report


def test_a_vetoed_order_does_not_run_and_its_player_is_awaited_again(table):
    orders.leave(table.by("iria"), "build", build("silo"))
    orders.leave(table.by("okoro"), "build", PASS)
    table.post("gm", "cancel_order", WorkOrder.objects.first().uid)
    harvest(table, *QUIET_CARD)
    assert "Waiting for iria " in table.text("gm", "enclave")


def test_spending_warns_of_unpaid_upkeep_and_a_reserve_forbids_it(table):
    buildings.add(table.by(), "silo")
    harvest(table, *QUIET_CARD)
    # 7 dice, less 3 for the rolls to come, less the cost, against two buildings.
    assert "+4 Food · 3 dice · lose 1 if it fails · ⚠ leaves upkeep 1 short" in table.page(
        "iria", "enclave"
    )
    assert '+3 Food · 2 dice · lose 1 if it fails"' in table.page("iria", "enclave")
    orders.reserve(table.by(), 2)
    assert "and 2 can be spent" in refusal(
        windows.roll, table.by("iria"), "build", build("hydroponics")
    )


def test_an_order_pays_a_stopped_building_once_the_dice_come_in(table):
    uid = buildings.add(table.by(), "greenhouse")
    buildings.change(table.by(), uid, {}, condition="unpaid")
    table.post("iria", "leave_order", "build", choice=f"kind=pay&building={uid}")
    orders.leave(table.by("okoro"), "build", PASS)
    harvest(table, *QUIET_CARD, *CALM)
    assert table.enclave.state.food == 50 + 3 - 5


def test_a_renovation_changes_a_vehicle(table):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True)
    harvest(table, *QUIET_CARD)
    windows.roll(table.by("iria", 5, 1), "build", Work("renovate", ship=ship, score="armour"))
    windows.roll(table.by("okoro", 6, 6), "build", Work("renovate", ship=ship, change="A sauna"))
    assert table.get(Ship, ship).design.stats["armour"] == 3 + 1
    card = table.panels("iria", "ship", ship)["vessel"]
    assert all(words in card for words in ("Armour better by 1", "A sauna"))


def test_undoing_the_roll_that_closed_a_window_reopens_it_for_the_gm_to_resume(table):
    harvest(table, *QUIET_CARD)
    windows.roll(table.by("okoro"), "build", PASS)
    windows.roll(table.by("iria", 5, 5), "build", build("silo"))
    table.undo()
    scheduler.sweep()
    assert (step(table), conditions(table), table.enclave.state.dice) == ("build", {}, 7)
    assert table.enclave.unfinished().held


@pytest.mark.parametrize(
    "choice",
    [
        "",
        "kind=build&plan=moon",
        "kind=rebuild&score=food&dice=9",
        "kind=x&dice=y",
        "kind=build&plan=%00",
    ],
)
def test_a_nonsense_order_is_refused(table, choice):
    for window in ("build", "rebuild"):
        assert table.post("iria", "leave_order", window, choice=choice).status_code == 409
    assert not WorkOrder.objects.exists()


def test_twenty_unattended_harvests_with_all_content_break_no_bound(table):
    """Every card is played, every building stands, and every deadline simply passes."""
    library, now = table.enclave.library, timezone.now()
    for plan in library.plans:
        buildings.add(table.by(), plan)
    settlement.override(table.by(), {"population": 12})
    schedule.set_to(table.by(), now, 20, "days", "UTC")
    deck = [card.id for card in library.deck]
    for number in range(20):
        for card in deck[number::20]:
            table.post("gm", "draw_card", when="now", card=card)
        orders.leave(table.by("iria"), "rebuild", Work("rebuild", score="madness", dice=3))
        for days in (0, 3, 6):
            with time_machine.travel(now + timedelta(days=20 * number + days, minutes=1)):
                harvests.run_due(table.by("gm"))
        state = table.enclave.state
        assert min(getattr(state, key) for key in NAMES) >= 0
        assert state.threat <= 6
        assert state.dice <= table.enclave.harvests()[0].after["storage"]
    assert [each.number for each in table.enclave.harvests() if not each.step] == [
        *range(20, 0, -1)
    ]


@pytest.mark.parametrize(
    ("act", "how"), [(schedule.pause, True), (schedule.postpone, timedelta(1))]
)
def test_a_roll_is_undone_without_the_pause_or_extension_that_came_after(table, act, how):
    harvest(table, *QUIET_CARD)
    windows.roll(table.by("iria", 2, 4, 5), "build", build("hydroponics"))
    roll = table.last
    act(table.by(), how)
    assert chain(roll) == [roll]


def test_a_ship_stored_before_one_of_her_figures_existed_is_renovated_from_its_default(table):
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True)
    design = table.get(Ship, ship).design
    older = {key: each for key, each in design.stats.items() if key != "armour"}
    Ship.objects.filter(uid=ship).update(design=replace(design, stats=older))
    harvest(table, *QUIET_CARD)
    windows.roll(table.by("iria", 5, 1), "build", Work("renovate", ship=ship, score="armour"))
    assert table.get(Ship, ship).design.stats["armour"] == 0 + 1


@pytest.mark.parametrize(("game", "figure"), [(TINY, "endurance"), (D20, "jump_range")])
def test_a_renovation_cannot_turn_a_usual_figure_into_one(table, game, figure):
    ship = Ship(campaign=table.campaign, ruleset=game, design=RULESETS[game].catalogue[0])
    assert figure not in labour.figures(ship)
