import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.utils import timezone

from campaigns import absence, founding
from campaigns.jobs import scheduler as schedule
from campaigns.models import Entry
from combat import encounters, intents, settings, unattended
from enclave import harvests, settlement
from rules.engine import by_post
from rules.registry import RULESETS
from ships import fleet
from tests.combat.test_contract import a_fight
from tests.support.enclave import QUIET_CARD, hurried, step
from tests.support.table import refusal

pytestmark = pytest.mark.django_db
MADRID = ZoneInfo("Europe/Madrid")


@pytest.fixture
def table(table):
    table.fight()
    settings.set_to(table.by(), table.combat, by_post=True, turn_minutes=60)
    return table


def at_the_deadline(table, *faces):
    with time_machine.travel(table.stage.combat.deadline):
        unattended.play_on(table.by("gm", *faces), table.combat)
        schedule.sweep()


def log(table, who="okoro"):
    return table.text(who, "combat", table.combat)


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ((3, 24, 12), 24, (3, 25, 12)),
        # Friday evening, over a weekend on which the clocks change.
        ((3, 26, 18), 24, (3, 29, 18)),
        ((3, 27, 9), 2, (3, 29, 2)),
    ],
)
def test_weekends_can_be_skipped(start, hours, end):
    start = datetime(2027, *start, tzinfo=MADRID).astimezone(UTC)
    assert by_post.deadline(start, timedelta(hours=hours), MADRID) == datetime(
        2027, *end, tzinfo=MADRID
    )
    assert by_post.deadline(start, timedelta(hours=hours)) == start + timedelta(hours=hours)


@pytest.mark.sqlite_will_do
def test_two_of_three_act_and_the_thirds_default_runs_once_and_a_late_move_is_refused(table):
    operator = table.character("okoro", "Absent")
    fleet.assign(table.by(), table.ship, operator, "matrix-1")
    deadline = table.stage.combat.deadline
    intents.plan(table.by("okoro"), table.combat, table.gunner, "pass", {}, False)
    table.play("iria", table.pilot, "pass")
    turn = table.stage.combat.turn
    schedule.sweep()
    assert (table.awaited, table.stage.combat.deadline) == ([operator], deadline)

    at_the_deadline(table)
    assert log(table).count("Absent is absent, and makes a default move") == 1
    assert "Okoro of Wayfarer makes the move that was queued" in log(table)
    late = table.post(
        "okoro", "play", table.combat, operator, turn=turn, move="pass", narration="Wait!"
    )
    assert (late.status_code, "turn has passed" in late.text) == (409, True)
    assert "Wait!" not in log(table)


def test_a_queued_move_runs_as_soon_as_its_phase_comes_and_only_its_player_knows(table):
    form = table.page("okoro", "plan_move", table.combat, table.gunner)
    assert re.search(r'<optgroup label="Gunners">.*Open fire · 55%', form, re.S)
    assert 'value="fire?"' in form
    table.post("okoro", "plan_move", table.combat, table.gunner, move="fire?", standing="False")
    assert "queues" not in log(table, "iria")
    assert "Move Okoro" not in table.client("okoro").get("/").text
    table.play("iria", table.pilot, "pass")
    unattended.play_on(table.by("gm", 15, 4), table.combat)
    assert (table.hull(table.enemy).structure, table.awaited) == (7, [table.pilot])


def test_an_absent_player_follows_their_standing_order_at_once_when_away(table):
    intents.plan(table.by("iria"), table.combat, table.pilot, "offensive", {}, True)
    schedule.sweep()
    assert table.awaited == [table.pilot]
    absence.be_away(table.by("iria"), timezone.now() + timedelta(days=3))
    unattended.play_on(table.by("gm", 20, 1), table.combat)
    assert "follows a standing order Iria of Wayfarer takes an offensive line" in log(table)


def test_a_lent_character_is_moved_by_the_borrower_who_gets_nothing_else(table):
    absence.lend(table.by("iria"), table.pilot, table.members["okoro"].uid)
    assert table.post("okoro", "notes", table.pilot).status_code == 403
    table.play("okoro", table.pilot, "pass")
    assert table.gunner in table.awaited


def test_the_gm_pauses_and_extends(table):
    first = table.stage.combat.deadline
    settings.extend(table.by(), table.combat, timedelta(hours=5))
    assert table.stage.combat.deadline == first + timedelta(hours=5)
    settings.pause(table.by(), table.combat, True)
    at_the_deadline(table)
    assert table.awaited == [table.pilot]


def test_an_undone_default_is_not_made_again_until_the_gm_resumes(table):
    number = table.last.number
    at_the_deadline(table)
    table.rewind(Entry.objects.get(number=number + 1))
    at_the_deadline(table)
    assert (table.awaited, table.stage.combat.paused) == ([table.pilot], True)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_with_nobody_there_a_fight_plays_some_rounds_and_then_pauses(
    ruleset, django_user_model, table
):
    django_user_model.objects.all().delete()
    table = a_fight(ruleset)
    founding.change_house_rules(table.by(), {"by-post": {"idle_rounds": 1}})
    settings.set_to(table.by(), table.combat, by_post=True, enemies_play_themselves=True)
    assert (
        table.client("iria")
        .get(table.url("plan_move", table.combat, next(iter(table.stage.characters))))
        .status_code
        == 200
    )
    for _turn in range(5):
        if (combat := table.stage.combat).running and not combat.paused:
            at_the_deadline(table)
    combat = table.stage.combat
    assert combat.paused or not combat.running
    assert "by_post.default" in str(list(Entry.of(table.campaign).values_list("events")))


def doomed(table):
    """The raider's next shot destroys the ship, and the destruction table says catastrophe."""
    fleet.override(table.by(), table.ship, {"structure": 1}, {"armour": 0})
    while table.enemy not in table.awaited:
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    at_the_deadline(table, 1, 6, 1)


def test_unattended_play_stops_short_of_a_loss_keeps_the_dice_and_asks(table):
    doomed(table)
    assert table.hull(table.ship).structure == 1
    assert "would be the end of" in log(table, "gm")
    assert "would be the end of" not in log(table)
    assert "first" in refusal(settings.pause, table.by(), table.combat, False)
    # No dice are listed for this: the kept ones must be enough.
    unattended.rule_on_halt(table.by("gm", 0), table.combat, True)
    assert table.hull(table.ship).structure == 0


def test_the_gm_can_allow_it(table):
    founding.change_house_rules(table.by(), {"by-post": {"lethal": True}})
    doomed(table)
    assert table.hull(table.ship).structure == 0


def test_an_unattended_harvest_stops_short_of_the_fall(table):
    settlement.override(hurried(table).by(), {"population": 2, "food": 9, "madness": 3})
    harvests.open_by_hand(table.by(), table.enclave.turn)
    scheduler = table.by("gm", *QUIET_CARD, 1, 1, 3)
    harvests.run_steps(type(scheduler)(scheduler.campaign, None, dice=scheduler.dice))
    schedule.sweep()
    assert (step(table), table.enclave.state.population) == ("madness", 2)
    assert "would fall" in table.client("gm").get("/").text
    settlement.override(table.by(), {"population": 5})
    harvests.next_step(table.by("gm", 0), table.enclave.turn)
    assert table.enclave.state.population == 5 - 3


def test_a_move_carries_its_narration(table):
    table.post(
        "iria",
        "play",
        table.combat,
        table.pilot,
        turn=table.stage.combat.turn,
        move="pass",
        narration="<b>I wait.",
    )
    assert "&lt;b&gt;I wait." in table.page("okoro", "combat", table.combat)


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.sqlite_will_do
def test_playing_all_of_the_gms_carries_the_narration(table, hidden):
    while table.enemy not in table.awaited:
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    fleet.edit(table.by(), table.enemy, secret=hidden)
    assert re.search(
        r'id="defaults"[^>]*hx-include="#narration"', table.page("gm", "combat", table.combat)
    )
    table.post("gm", "play_defaults", table.combat, turn=table.stage.combat.turn, narration="Dive!")
    assert "Raider: Dive!" in log(table, "gm")
    assert ("Dive!" in log(table)) != hidden
