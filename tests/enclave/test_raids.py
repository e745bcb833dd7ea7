from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns import founding
from campaigns.jobs import scheduler
from combat import encounters, moves, roster
from combat.models import Combat
from enclave import buildings, raids, residents, schedule, settlement
from enclave.models import Resident
from rules.engine.actions import Command
from tests.support.enclave import QUIET_CARD, conditions, harvest, run_on, sent, step
from tests.support.table import D20, TINY, Table, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
# The population stays, and tempers hold.
CALM = (1, 6)


@pytest.fixture
def table(db):
    table = Table([TINY, D20])
    table.character("iria", "Iria")
    settlement.override(table.by(), {"food": 20, "defence": 3, "threat": 1})
    schedule.set_to(table.by(), None, 20, "days", "UTC", build_minutes=0, rebuild_minutes=0)
    return table


def raided(table):
    harvest(table, *QUIET_CARD, 3)
    table.combat = table.enclave.unfinished().raid
    return table.stage


def stores(table):
    return table.enclave.state.fuel, table.enclave.state.food


def test_defence_three_and_threat_one_on_a_three_is_a_raid_from_plus_three(table):
    stage = raided(table)
    assert stage.rules.progress(stage.scene).track.value == 3
    raiders = [each.sheet.hp for each in stage.scene.people.values() if each.side == "enemy"]
    assert raiders == [2, 2, 2]
    assert "Raiders are at the gates" in table.text("iria", "enclave")


@pytest.mark.parametrize(
    ("ending", "left"), [("enemy-escapes", (10, 17)), ("party-surrenders", (9, 16))]
)
def test_the_harvest_waits_for_the_fight_and_takes_its_result(table, ending, left):
    raided(table)
    encounters.begin(table.by(), table.combat)
    with time_machine.travel(timezone.now() + timedelta(days=30)):
        scheduler.sweep()
    assert step(table) == "resist"
    encounters.end(table.by(), table.combat, ending)
    ended = table.last
    run_on(table, *CALM)
    assert (step(table), stores(table)) == ("", left)

    table.rewind(ended)
    scheduler.sweep()
    assert (step(table), stores(table), table.stage.combat.running) == ("resist", (10, 20), True)


def test_a_raid_not_begun_by_its_deadline_is_unfought_and_costs_what_the_gm_entered(table):
    silo = buildings.add(table.by(), "silo")
    raids.plan(table.by(), "", fuel=3, food=0, madness=1, building=silo)
    raided(table)
    with time_machine.travel(timezone.now() + timedelta(hours=48)):
        run_on(table, *CALM)
    assert (stores(table), table.enclave.state.madness) == ((7, 17), 2)
    assert conditions(table) == {"Silo": "damaged"}
    assert not Combat.standing(table.campaign)


def test_a_raid_copies_the_prepared_roster_and_leaves_it_secret(table):
    prepared = roster.prepare(table.by(), "The red sails", TINY)
    roster.add_enemies(table.by(), prepared, "foe:marksman", "Sniper", 2)
    raids.plan(table.by(), prepared)
    names = {each.name for each in raided(table).scene.people.values()}
    assert names == {"Iria", "Sniper 1", "Sniper 2"}
    assert "Sniper" not in table.page("iria", "enclave") + table.page("iria", "chronicle")
    assert table.get(Combat, prepared).status == "draft"


@pytest.mark.parametrize("how", ["option", "no ruleset", "by hand"])
def test_a_raid_can_be_settled_without_combat(table, how):
    if how == "by hand":
        raided(table)
        table.post("gm", "settle_raid")
        run_on(table, *CALM)
    else:
        founding.change_house_rules(
            table.by(), {"enclave": {"raid": "settled"}} if how == "option" else {}
        )
        founding.change_settings(table.by(), rulesets=[D20] if how == "no ruleset" else [TINY])
        harvest(table, *QUIET_CARD, 3, *CALM)
    assert (step(table), stores(table)) == ("", (9, 16))


def test_a_running_raid_cannot_be_stepped_past(table):
    raided(table)
    encounters.begin(table.by(), table.combat)
    assert "being fought" in refusal(raids.settle, table.by(), raids.LOST)
    assert table.post("gm", "next_step", turn=table.enclave.turn).status_code == 409


def test_a_hit_on_the_housing_ship_damages_a_building_and_may_cost_its_worker(table):
    table.fight()
    settlement.override(table.by(), {}, ship=table.ship)
    residents.add(table.by(), name="Dov")
    residents.add(table.by(), name="Pike", building=buildings.add(table.by(), "silo"))
    while table.enemy not in table.awaited:
        encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    fire = Command(table.enemy, "fire", {"target": table.ship})
    moves.play(table.by("gm", 1, 6, 6, 6), table.combat, table.stage.combat.turn, fire)
    assert conditions(table) == {"Silo": "damaged"}
    assert "Did Pike die?" in table.text("gm", "enclave")
    assert "die?" not in table.text("iria", "enclave")
    assert all(each.alive for each in Resident.objects.all())
    table.undo()
    assert conditions(table) == {"Silo": "working"}


def test_discarding_a_raids_encounter_loses_only_the_encounter(table):
    raided(table)
    table.post("gm", "discard", table.combat)
    scheduler.sweep()
    assert (step(table), stores(table)) == ("resist", (10, 20))
    page = table.text("gm", "enclave")
    assert "Nobody met the raid" not in page
    assert "Begin the raid" not in page

    assert table.post("gm", "prepare_raid").status_code == 204
    assert table.post("gm", "prepare_raid").status_code == 409
    table.combat = table.enclave.unfinished().raid
    encounters.begin(table.by(), table.combat)
    encounters.end(table.by(), table.combat, "enemy-escapes")
    run_on(table, *CALM)
    assert (step(table), stores(table)) == ("", (10, 17))


@pytest.mark.parametrize(("how", "left"), [("repelled", (10, 17)), ("deadline", (9, 16))])
def test_a_raid_with_no_encounter_is_still_settled_or_missed(table, how, left):
    raided(table)
    encounters.discard(table.by(), table.combat)
    if how == "repelled":
        assert table.post("gm", "settle_raid", repelled="1").status_code == 204
    with time_machine.travel(timezone.now() + timedelta(hours=48)):
        run_on(table, *CALM)
    assert stores(table) == left
    assert ("Nobody met the raid" in table.text("iria", "enclave")) == (how == "deadline")


def test_looted_tells_the_gm_alone_what_it_costs_and_costs_no_more(table):
    raided(table)
    assert "Looting costs −1 Food · −1 Fuel" in table.text("gm", "enclave")
    assert "Looting costs" not in table.text("iria", "enclave")
    tap = sent(table.page("gm", "enclave"), "looted")
    raids.plan(table.by(), "", fuel=9)
    assert table.post("gm", "settle_raid", **tap).status_code == 409
    tap = sent(table.page("gm", "enclave"), "looted")
    assert table.post("gm", "settle_raid", **tap).status_code == 204
