"""Fights, buttons and rolls, through the API alone."""

import pytest

from api.routes.actions import set_to
from api.shapes import joined
from campaigns import characters, founding, lifecycle, talk
from campaigns.models import Character, Entry
from combat import moves, roster, rulings
from combat.models import Attempt, Ruling
from enclave.models import WorkOrder
from rules.core.text import _
from rules.engine.actions import Choice, Control, Offer
from ships import shipyard
from tests.support.api import Program
from tests.support.table import D20, TINY, together

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def test_a_whole_fight_is_played_through_the_api(table, settings):
    settings.MOST_PER_ACCOUNT = settings.MOST_PER_ACCOUNT | {"api": 10_000}
    fight = roster.prepare(table.by(), "Ambush", D20, [table.crewed_ship()])
    roster.add_enemies(table.by(), fight, "light-fighter", "Raider")
    gm, iria, okoro = (Program(table, each) for each in ("gm", "iria", "okoro"))
    assert iria.items("fights") == []
    gm.post("actions", id=gm.action("begin", about=fight)["id"])

    moved = set()
    for _turn in range(1000):
        if (now := iria.get(f"fights/{fight}"))["status"] == "over":
            break
        for program in (iria, okoro, gm):
            if obvious := [each for each in program.get("actions") if each["suggested"]]:
                program.post("actions", id=obvious[0]["id"])
                moved.add(program)

    assert now["outcome"] in ("won", "lost", "escaped")
    assert {gm, okoro} <= moved
    assert "Ambush begins" in iria.items("log", fight=fight)[0]["events"][0]["text"]
    assert gm.get("actions") == []


def test_odds_are_the_rules_and_a_check_is_rolled_with_them(table):
    founding.change_settings(table.by(), rulesets=[TINY])
    uid = characters.create(table.by("iria"), {TINY: {}}, name="Iria")
    iria = Program(table, "iria")
    check = iria.get("actions", about=uid)[0]
    # A 5 or a 6 on either of two dice.
    assert check["odds"]["chance"] == pytest.approx(20 / 36)
    (roll,) = iria.post("actions", id=check["id"])["log"]["events"][0]["rolls"]
    assert len(roll["faces"]) == 2
    assert roll["outcome"] == ("good" if max(roll["faces"]) >= 5 else "bad")
    assert Program(table, "okoro").error("post", "actions", id=check["id"])[:2] == (
        403,
        "forbidden",
    )


def test_a_move_lapses_with_its_turn_and_with_an_undo_but_a_retry_is_answered(table):
    table.fight()
    iria = Program(table, "iria")
    move = iria.action("pass")["id"]
    first = iria.post("actions", "one", id=move, values={"narration": "Steady."})
    assert "Steady." in first["log"]["events"][0]["text"]
    entries = Entry.objects.count()
    assert iria.post("actions", "one", id=move, values={"narration": "Steady."}) == first
    assert iria.error("post", "actions", id=move)[:2] == (409, "not-offered")
    assert Entry.objects.count() == entries
    table.undo()
    assert iria.error("post", "actions", id=move)[:2] == (409, "not-offered")
    assert Program(table, "okoro").error("post", "actions", id=iria.action("pass")["id"])[0] == 409
    assert table.awaited == [table.pilot]


def test_an_action_with_fields_checks_them_and_changes_only_those_given(table):
    founding.change_settings(table.by(), rulesets=[TINY])
    uid = characters.create(table.by("iria"), {TINY: {}}, name="Iria")
    gm, before = Program(table, "gm"), table.get(Character, uid).state[TINY]
    action = gm.action("override", about=uid)
    field = next(each for each in action["fields"] if each["kind"] == "number")
    flag = next(each["key"] for each in action["fields"] if each["kind"] == "flag")
    wrong = [{field["key"]: each} for each in (field["most"] + 1, -1, True)]
    for values in (*wrong, {flag: 0}, {"nonsense": 1}):
        refused = gm.error("post", "actions", id=action["id"], values=values)
        assert refused == (422, "bad-input", *values)
    gm.post("actions", id=action["id"], values={field["key"]: field["default"] - 1})
    after = gm.action("override", about=uid)["fields"]
    changed = [e["key"] for e, was in zip(after, action["fields"], strict=True) if e != was]
    assert changed == [field["key"]]
    table.undo()
    assert table.get(Character, uid).state[TINY] == before


def test_requests_and_the_enclave_are_among_the_actions(table):
    table.crewed_ship()
    founding.change_settings(table.by(), has_enclave=True)
    talk.ask(table.by(), [table.pilot], talk.Ask(expression="d6 vs 5"))
    shipyard.ask_to_buy(table.by("iria"), "tethys", "Moth")
    gm, iria = Program(table, "gm"), Program(table, "iria")
    assert Program(table, "okoro").get("actions") == []
    (asked,) = iria.get("actions")
    assert asked["odds"]["chance"] == pytest.approx(1 / 3)
    iria.post("actions", id=asked["id"])
    gm.post("actions", id=gm.action("approve")["id"])
    assert gm.get("actions") == []
    assert [each["name"] for each in iria.items("ships")] == ["Wayfarer", "Moth"]
    assert iria.items("ledger")[-1]["balance"] == table.credits < 60_000
    iria.post("actions", id=iria.action("build", about="enclave")["id"])
    assert WorkOrder.objects.get().member == table.members["iria"]


@pytest.mark.django_db(transaction=True)
def test_twins_with_one_key_act_once(table):
    table.fight()
    one, other = Program(table, "iria"), Program(table, "iria")
    move, entries = one.action("pass")["id"], Entry.objects.count()
    replies = together(*(lambda e=e: e.post("actions", "key", id=move) for e in (one, other)))
    assert replies[0] == replies[1]
    assert Entry.objects.count() == entries + 1


def test_buttons_say_what_they_stand_beside_and_what_they_need(table):
    founding.change_settings(table.by(), rulesets=[TINY])
    gm = Program(table, "gm")
    builds = [each for each in gm.get("actions", about="hangar") if each["label"] == "Build"]
    assert len({each["choice"] for each in builds}) == len(builds) > 1
    skiff = next(each for each in builds if "Skiff" in each["choice"])
    assert [each["key"] for each in skiff["fields"] if each["required"]] == ["name"]
    made = gm.post("actions", id=skiff["id"], values={"name": "Moth"})["id"]
    assert gm.get(f"ships/{made}")["name"] == "Moth"


def test_only_a_called_roll_or_real_dice_are_offered_while_they_wait(table):
    table.fight()
    iria, okoro = Program(table, "iria"), Program(table, "okoro")
    check = next(iter(talk.sheet_checks(table.get(Character, table.pilot)))).partition(".")[2]
    rulings.attempt(table.by("iria"), table.combat, table.pilot, "Hide in the rocks")
    rulings.rule(table.by(), table.combat, Ruling(check=check), tried=Attempt.objects.get().uid)
    (roll,) = iria.get("actions")
    assert (roll["choice"], roll["suggested"]) == ("Hide in the rocks", True)
    iria.post("actions", id=roll["id"])
    moves.play(table.by("okoro"), table.combat, table.stage.combat.turn, table.shot(), True)
    faces, give_up = okoro.get("actions")
    assert (faces["choice"], faces["fields"][0]["required"]) == ("1d20", True)
    okoro.post("actions", id=give_up["id"])
    assert okoro.action("fire")["suggested"]
    lifecycle.archive(table.by())
    assert not any(each["suggested"] or not each["barred"] for each in okoro.get("actions"))


def test_ways_to_make_one_move_are_told_apart_by_every_control():
    power = Control("power", _("Power"), (("1", "Low"), ("2", "High")))
    ways = tuple(Choice({"power": each}, "Raider") for each in "12")
    offer = Offer("fire", "fire", _("Fire"), choices=ways, controls=(power,))
    assert [joined(*set_to(offer, each)) for each in ways] == ["Power: Low", "Power: High"]
