import io
import json

import pytest
from django.core.management import CommandError, call_command

from campaigns import founding
from campaigns.jobs import background
from campaigns.models import Job
from combat import roster
from enclave import library
from forecasts import questions, runs, shown
from rules.dice import parse
from rules.dice.distribution import distribution
from rules.forecasts import battle
from rules.forecasts.battle import in_the_open
from rules.forecasts.enclave import Outlook
from rules.registry import RULESETS
from ships import fleet
from tests.combat.test_contract import a_fight
from tests.support.table import D20, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    for name in ("FIGHTS", "BALANCE_FIGHTS", "FUTURES", "WHAT_IF_FUTURES"):
        monkeypatch.setattr(runs, name, 20)


def worked_out(table, name, *args, **data):
    address = table.post("gm", name, *args, **data)["HX-Redirect"]
    background.work()
    return text_of(table.client("gm").get(address).text)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_running_fight_is_forecast_from_its_very_state_and_nothing_is_written(ruleset):
    table = a_fight(ruleset)
    stored = json.loads(json.dumps(questions.about_fight(table.stage), sort_keys=True))
    assert questions.fight_of(stored)[1] == in_the_open(table.stage.scene)
    number, page = table.last.number, worked_out(table, "forecast_fight", table.combat)
    assert all(
        words in page for words in ("Win", "Wayfarer", "From 20 runs", "Read one sample fight")
    )
    assert table.last.number == number


def test_it_is_cached_until_the_state_changes(table):
    table.fight()
    for _time in range(2):
        worked_out(table, "forecast_fight", table.combat)
    assert Job.objects.count() == 1
    fleet.override(table.by(), table.ship, {"structure": 1}, {})
    worked_out(table, "forecast_fight", table.combat)
    assert Job.objects.count() == 2


def test_one_that_is_cancelled_while_it_runs_stops(table, monkeypatch):
    table.post("gm", "forecast_fight", table.fight())
    fight_of = questions.fight_of

    def cancelled_meanwhile(question):
        table.post("gm", "forecast", Job.objects.get().uid)
        return fight_of(question)

    monkeypatch.setattr(questions, "fight_of", cancelled_meanwhile)
    background.work()
    assert (Job.objects.get().status, Job.objects.get().result) == ("cancelled", None)


def test_a_campaign_has_a_budget(table):
    spent = {"kind": runs.FIGHT, "status": "done", "seconds": runs.SECONDS_AN_HOUR}
    Job.objects.create(campaign=table.campaign, **spent)
    assert "used its time" in table.post("gm", "forecast_fight", table.fight()).text


def test_balancing_suggests_a_number_and_adds_them(table):
    table.combat = roster.prepare(table.by(), "Trap", D20, [table.crewed_ship()])
    assert "× Corvette" in worked_out(
        table, "balance_fight", table.combat, design="corvette", wanted=50
    )
    table.post("gm", "add_balanced", Job.objects.get().uid)
    added = [each.name for each in table.stage.ships.values() if not each.party]
    assert added
    assert all(name.startswith("Raider") for name in added), "The design would give its figures."


def test_the_enemies_are_added_once_and_again_only_after_an_undo(table):
    uid = balanced(table, (0, 0.9), (1, 0.7), (2, 0.5))
    assert [table.post("gm", "add_balanced", uid).status_code for _tap in "12"] == [200, 409]
    page = table.text("gm", "forecast", uid)
    assert (len(table.stage.ships), "Add them" in page, "has changed" in page) == (4, False, True)
    table.undo()
    assert "Add them" in table.text("gm", "forecast", uid)
    assert table.post("gm", "add_balanced", uid).status_code == 200


def test_a_search_that_is_cut_off_says_so_and_is_not_stored(table, monkeypatch):
    table.fight()
    # The clock jumps once the fights with no enemy added, and with one, have been played.
    played, play_out = [], battle.play_out
    monkeypatch.setattr(battle, "play_out", lambda *args: played.append(1) or play_out(*args))
    monkeypatch.setattr(background.Report, "seconds", property(lambda _: 31 * (len(played) > 40)))
    asked = {"design": "light-fighter", "wanted": 25}
    page = worked_out(table, "balance_fight", table.combat, **asked)
    assert "It ran out of time at 1 × Light fighter" in page
    assert not any(words in page for words in ("Finished", "stronger enemy", "Add them"))
    assert table.post("gm", "add_balanced", Job.objects.get().uid).status_code == 409
    table.post("gm", "balance_fight", table.combat, **asked)
    assert Job.objects.count() == 2


def test_a_forecast_knows_nothing_of_the_players_sealed_orders():
    table = a_fight(RULESETS["fading-suns"])
    pilot, seen = next(iter(table.stage.characters)), []
    for course, actions in (("open", "0-3"), ("close", "0-1")):
        table.play("iria", pilot, course, actions=actions, only="all")
        seen.append((questions.about_fight(table.stage), plans_offered(table, pilot)))
        table.undo()
    assert seen[0] == seen[1]


def plans_offered(table, actor):
    return table.text("gm", "plan_move", table.combat, actor)


def test_an_account_has_one_budget_for_all_its_campaigns(table):
    other = founding.found(table.users["gm"], name="Other", rulesets=[D20])
    spent = {"kind": runs.FIGHT, "status": "done", "seconds": runs.SECONDS_AN_HOUR}
    Job.objects.create(campaign=other, user=table.users["gm"], **spent)
    assert "time for forecasts" in table.post("gm", "forecast_fight", table.fight()).text


def balanced(table, *chances):
    figures = {"runs": 150, "wanted": 0.5, "chances": chances}
    asked = {"combat": table.fight(), "design": "corvette"} | questions.about_fight(table.stage)
    return Job.objects.create(
        campaign=table.campaign,
        kind=runs.BALANCE,
        status="done",
        request=asked | {"enemy": {"name": "Corvette"}},
        result={"figures": figures},
    ).uid


@pytest.mark.parametrize(
    ("chances", "verdict"),
    [
        ([(0, 1), (1, 0.9)], "Even against 1 × Corvette the party wins 90% of the time"),
        ([(0, 0.2)], "Add none. As it is, the party wins 20% of the time"),
    ],
)
def test_balancing_says_when_no_number_will_do(table, chances, verdict):
    uid = balanced(table, *chances)
    assert verdict in table.text("gm", "forecast", uid)
    assert table.post("gm", "add_balanced", uid).status_code == 409


def test_balancing_starts_from_the_enemy_that_is_there(table):
    assert 'value="light-fighter" selected' in table.page("gm", "balance_fight", table.fight())


def test_no_verdict_is_drawn_from_a_handful_of_runs(table, monkeypatch):
    monkeypatch.setattr(runs, "LONGEST_SECONDS", -1)
    page = worked_out(table, "forecast_fight", table.fight())
    assert ("ran out of time" in page, "Win" in page) == (True, False)


def test_only_buildings_that_clearly_help_are_listed():
    tried = [("Silo", 0.29), ("Park", 0.1), ("Canteen", 0.05)]
    found = shown.of_enclave(Outlook(2000, [0.3], {}, {}, tried))
    assert [name.words for name, *_figures in found["buildings"]] == ["Canteen", "Park"]


def test_only_an_enclave_forecast_without_secrets_is_shared(table):
    def forecast(**data):
        worked_out(table, "forecast_enclave", harvests=5, **data)
        return Job.objects.last()

    before = forecast(public="on")
    library.write(table.by(), "cards", "vermin", {"population": -9})
    assert forecast(public="on") == before
    assert table.post("gm", "share_forecast", forecast().uid).status_code == 409
    table.post("gm", "share_forecast", before.uid)
    page = table.text("iria", "enclave")
    assert "chance that the enclave falls within 5 harvests" in page
    assert "+5 harvests" in page
    assert len(table.enclave.forecast.figures.with_one_more) > 10


def command(*args):
    call_command(*args, "--json", "--runs=40", "--seed=3", stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())


def test_the_commands_print_json_and_repeat_with_a_seed():
    fight = ("forecast_battle", "--side=helix", "--side=light-fighter,interceptor")
    assert (found := command(*fight)) == command(*fight)
    assert sum(found["wins"]) + found["draws"] == pytest.approx(1)
    assert found["wins"][0] > 0.9
    fed = command(
        "forecast_enclave",
        "--population=3",
        "--food=0",
        "--madness=0",
        "--food-yield=7",
        "--quiet-times",
    )
    assert fed["fallen"] == [0] * 10
    with pytest.raises(CommandError, match="cannot mix"):
        command("forecast_battle", "--side=helix", "--side=tiny-skiff")


@pytest.mark.parametrize(
    ("typed", "total", "chance"),
    [
        ("2d6+1", 8, 6 / 36),
        ("tiny 2", 2, 1 / 9),
        ("1D+1", 8, 1 / 36),
        ("va 10 adv", 20, 39 / 400),
        ("goal 14", 0, 6 / 20),
    ],
)
def test_a_distribution_is_exact(typed, total, chance):
    found = distribution(parse(typed).check)
    assert (found.chances[total], found.estimate) == (pytest.approx(chance), False)
    assert sum(found.chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("/roll 2d6 vs 7", "58% to succeed · 7 on average · exact"),
        ("1000d1000!", "an estimate"),
        ("1000d6>=5", "exact"),
        ("under 11 talent 2", "on average"),
    ],
)
def test_the_dice_box_draws_it(table, typed, said):
    assert said in text_of(table.client("iria").get("/odds/", {"text": typed}).text)
    assert table.client("iria").get("/odds/", {"text": "hello"}).text == ""
