"""By post, nobody loses a turn that they had no time or word to take."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns import absence, decisions
from campaigns.jobs import scheduler
from campaigns.models import Entry, Member
from combat import intents, moves, roster, rulings, settings, unattended
from combat.models import Intent
from rules.registry import RULESETS
from ships import fleet, shipyard
from tests.combat.test_contract import a_fight
from tests.support.table import refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
TURN = timedelta(hours=1)


@pytest.fixture
def fight(table):
    table.fight()
    settings.set_to(table.by(), table.combat, by_post=True, turn_minutes=60)
    return table


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


def run_out(table, clock):
    clock.move_to(table.stage.combat.deadline)
    unattended.play_on(table.by(), table.combat)


def log(table, who="gm"):
    return table.text(who, "combat", table.combat)


def go_away(table, who):
    absence.be_away(table.by(who), timezone.now() + timedelta(days=9))


def lend(table, to):
    absence.lend(table.by("iria"), table.pilot, table.members[to].uid if to else "")


def order(table, who, move):
    intents.plan(table.by(who), table.combat, table.pilot, move, {}, True)


def asked_to_move(table, name):
    return {
        Member.objects.get(pk=need.member).name
        for need in decisions.of(table.campaign)
        if need.member and need.text.params["actor"].name.startswith(name)
    }


def test_an_absent_pilot_does_not_cost_the_gunner_a_move(clock, fight):
    run_out(fight, clock)
    assert "Iria of Wayfarer is absent" in log(fight)
    assert "Okoro of Wayfarer is absent" not in log(fight)
    assert (fight.awaited, fight.stage.combat.deadline) == ([fight.gunner], timezone.now() + TURN)
    run_out(fight, clock)
    assert "Okoro of Wayfarer is absent" in log(fight)


@pytest.mark.parametrize(("taken", "left"), [(10, 50), (59, 60)])
def test_a_slow_pilot_leaves_the_gunner_at_least_half_a_turn(clock, fight, taken, left):
    clock.shift(timedelta(minutes=taken))
    fight.play("iria", fight.pilot, "pass")
    assert fight.stage.combat.deadline == timezone.now() + timedelta(minutes=left)


def with_a_wingman(table):
    """Okoro also flies a fighter, and so is awaited in three phases of a round."""
    ship = shipyard.buy(table.by(), "light-fighter", "Wasp", free=True)
    wingman = table.character("okoro", "Wingman")
    fleet.assign(table.by(), ship, wingman, "pilot-1")
    roster.add_party(table.by("gm", 20), table.combat, [ship])
    return wingman


def test_whoever_missed_the_deadline_is_not_waited_for_again_in_that_round(clock, fight):
    wingman = with_a_wingman(fight)
    fleet.assign(fight.by(), fight.ship, operator := fight.character("iria", "Op"), "matrix-1")
    fight.play("iria", fight.pilot, "pass")
    run_out(fight, clock)
    assert fight.awaited == [operator], "Iria moved in time, so she gets time again."
    assert asked_to_move(fight, "Wingman") == set()
    fight.play("iria", operator, "pass")
    scheduler.sweep()
    assert not {wingman, fight.gunner} & set(fight.awaited)


def test_whoever_turns_up_late_is_waited_for_again(clock, fight):
    with_a_wingman(fight)
    fleet.assign(fight.by(), fight.ship, operator := fight.character("iria", "Op"), "matrix-1")
    fight.play("iria", fight.pilot, "pass")
    run_out(fight, clock)
    intents.plan(fight.by("okoro"), fight.combat, fight.gunner, "pass", {}, True)
    fight.play("iria", operator, "pass")
    scheduler.sweep()
    assert fight.gunner in fight.awaited


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_player_who_always_answers_is_never_played_as_absent(clock, ruleset):
    table = a_fight(ruleset)
    settings.set_to(table.by(), table.combat, by_post=True, enemies_play_themselves=True)
    for _step in range(10):
        unattended.play_on(table.by(), table.combat)
        stage = table.stage
        if not stage.combat.running or stage.combat.paused:
            break
        if own := [each for each in table.awaited if stage.player(each) == table.members["okoro"]]:
            command = stage.rules.default_move(stage.scene, own[0])
            table.play("okoro", own[0], command.move, **command.inputs)
        else:
            run_out(table, clock)
    assert "Okoro is absent" not in log(table)


def test_an_owner_who_is_back_is_waited_for_though_the_borrower_is_away(fight):
    lend(fight, "okoro")
    assert asked_to_move(fight, "Iria") == {"iria", "okoro"}
    go_away(fight, "okoro")
    scheduler.sweep()
    assert (fight.awaited, asked_to_move(fight, "Iria")) == ([fight.pilot], {"iria"})
    assert "Your move" in log(fight, "iria")
    go_away(fight, "iria")
    scheduler.sweep()
    assert "Iria of Wayfarer is absent" in log(fight)


@pytest.mark.parametrize("themselves", [False, True])
def test_a_character_lent_to_the_gm_keeps_their_standing_order(clock, fight, themselves):
    settings.set_to(fight.by(), fight.combat, enemies_play_themselves=themselves)
    order(fight, "iria", "offensive")
    lend(fight, "gm")
    scheduler.sweep()
    assert fight.awaited == [fight.pilot]
    go_away(fight, "iria")
    if not themselves:
        scheduler.sweep()
        assert asked_to_move(fight, "Iria") == {"gm"}
        clock.move_to(fight.stage.combat.deadline)
    scheduler.sweep()
    assert "Iria of Wayfarer is absent, and follows a standing order" in log(fight)


def test_the_newest_standing_order_comes_first_and_replaces_one_for_the_same_move(clock, fight):
    for move in ("offensive", "pass", "offensive", "pass"):
        order(fight, "iria", move)
    page = log(fight, "iria")
    assert "Standing order Pass Drop Standing order Offensive" in page
    assert (page.count("Drop"), "the first of these" in page) == (2, True)
    run_out(fight, clock)
    assert "follows a standing order Iria of Wayfarer passes" in log(fight)


def test_a_borrower_neither_sees_nor_drops_the_owners_plans(fight):
    order(fight, "iria", "offensive")
    lend(fight, "okoro")
    assert "Standing order" not in fight.whole_fight("okoro")
    assert "Standing order" in fight.whole_fight("iria")
    assert (
        fight.post("okoro", "drop_plan", fight.combat, Intent.objects.get().uid).status_code == 403
    )
    order(fight, "okoro", "offensive")
    assert (log(fight, "okoro").count("Drop"), log(fight, "iria").count("Drop")) == (1, 2)


def test_a_borrowers_plans_end_with_the_loan(clock, fight):
    order(fight, "iria", "pass")
    lend(fight, "okoro")
    order(fight, "okoro", "offensive")
    lend(fight, "")
    run_out(fight, clock)
    assert "follows a standing order Iria of Wayfarer passes" in log(fight)


def test_playing_all_of_the_gms_leaves_a_borrowed_character_alone(fight):
    lend(fight, "gm")
    turn = fight.stage.combat.turn
    assert "Nobody of yours" in refusal(moves.play_defaults, fight.by(), fight.combat, turn)
    assert "Play all mine" not in log(fight)


def test_a_player_whose_idea_went_unjudged_is_not_called_absent(clock, fight):
    rulings.attempt(fight.by("iria"), fight.combat, fight.pilot, "I hail them.")
    run_out(fight, clock)
    assert "Iria of Wayfarer is absent" not in log(fight)
    assert "the GM has not judged their idea" in log(fight)


def test_undoing_a_default_gives_the_absent_player_their_turn_back(clock, fight):
    number = fight.last.number
    run_out(fight, clock)
    fight.rewind(Entry.objects.get(number=number + 1))
    settings.pause(fight.by(), fight.combat, False)
    scheduler.sweep()
    assert (fight.awaited, asked_to_move(fight, "Iria")) == ([fight.pilot], {"iria"})


def test_an_unjudged_idea_does_not_cost_its_player_a_later_move(clock, fight):
    fleet.assign(fight.by(), fight.ship, operator := fight.character("iria", "Op"), "matrix-1")
    rulings.attempt(fight.by("iria"), fight.combat, fight.pilot, "I hail them.")
    run_out(fight, clock)
    assert (fight.awaited, fight.stage.combat.deadline) == ([operator], timezone.now() + TURN)


def test_a_second_loan_does_not_bring_back_the_plans_of_the_first(fight):
    order(fight, "iria", "pass")
    lend(fight, "okoro")
    order(fight, "okoro", "offensive")
    lend(fight, "")
    fight.undo()
    assert log(fight, "iria").count("Drop") == 2
    lend(fight, "")
    lend(fight, "okoro")
    assert log(fight, "iria").count("Drop") == 1
