"""With the switch on, any request stops at each roll that is the person's to make."""

from urllib.parse import urlencode

import pytest

from campaigns import founding, talk, worlds
from campaigns.models import CheckRequest
from combat import encounters, moves, roster
from enclave import orders, outings, schedule
from enclave.models import Enclave
from rules.dice import ListedDice
from rules.dice.asking import AskedDice
from rules.enclave.state import Scores
from rules.enclave.works import Work
from rules.engine.actions import Command
from rules.engine.pages import CHART
from ships import fleet, shipyard
from ships.play import actions
from tests.support.contract import rolls_in
from tests.support.enclave import NO_WAITING, QUIET_CARD, harvest, hurried
from tests.support.table import D20, HTMX, TINY, Table, text_of
from tests.support.tiny import TinyTable

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
SIX = "mini-six"


def send(table, who, name, *args, faces=(), rest=False, key="once", **data):
    given = urlencode({"faces": faces} | ({"rest": 1} if rest else {}), doseq=True)
    headers = HTMX | {"Starhold-Faces": given or "on"}
    return table.client(who).post(table.url(name, *args), data | {"key": key}, headers=headers)


def asked(response):
    assert response.status_code == 428
    return text_of(response.text)


def typed(table):
    return [die.face for roll in rolls_in(table.last.events) for die in roll.dice if die.typed]


def agility(table, who, character, **more):
    return send(table, who, "roll_check", character, check=f"{D20}.agility", **more)


def test_a_sheets_check_waits_for_its_faces_and_is_made_once(table):
    iria, before = table.character("iria", "Iria", {"agility": 14}), table.last
    assert "Iria Roll 1d20 and type" in asked(agility(table, "iria", iria))
    assert "cannot show 21" in asked(agility(table, "iria", iria, faces=["21"]))
    assert "2 were typed" in asked(agility(table, "iria", iria, faces=["3 4"]))
    assert table.last == before
    for _retry in range(2):
        assert agility(table, "iria", iria, faces=["6"]).status_code == 204
    assert table.last.number == before.number + 1
    assert "Iria rolls Agility 6 ✓ real dice needed 6+" in table.text("okoro", "chronicle")


@pytest.mark.parametrize("answer", [{"faces": [" "]}, {"rest": True}])
def test_a_roll_left_to_the_server_is_not_marked_as_real(table, answer):
    assert agility(table, "iria", table.character("iria", "Iria"), **answer).status_code == 204
    assert (len(rolls_in(table.last.events)), typed(table)) == (1, [])


def test_without_the_gms_leave_only_the_gm_has_the_switch_or_can_type(table):
    iria = table.character("iria", "Iria")
    founding.change_settings(table.by(), typed_dice=False)
    for who, faces in (("gm", [20]), ("iria", [])):
        assert ('id="own-dice"' in table.page(who, "crew")) == bool(faces)
        assert agility(table, who, iria, faces=["20"]).status_code == 204
        assert typed(table) == faces


def test_a_blind_check_takes_the_gms_dice_and_never_the_players(table):
    iria = table.character("iria", "Iria")
    for who, faces in (("gm", [17]), ("iria", [])):
        talk.ask(table.by(), [iria], talk.Ask(f"{D20}.agility", visibility="blind"))
        waiting = CheckRequest.objects.get(archived=False).uid
        assert send(table, who, "answer", waiting, faces=["17"]).status_code == 204
        assert typed(table) == faces
    assert "17 ✓" not in table.text("iria", "chronicle")


def test_a_build_in_the_enclave(table):
    schedule.set_to(table.by(), None, 20, "days", "UTC", **NO_WAITING | {"build_minutes": 60})
    harvest(table, *QUIET_CARD)
    plan = next(each for each in table.enclave.library.plans.values() if each.cost == 3)
    build = {"choice": f"kind=build&plan={plan.id}"}
    assert "Roll 3d6" in asked(send(table, "iria", "roll_work", "build", **build))
    send(table, "iria", "roll_work", "build", faces=["2, 4, 5"], **build)
    assert typed(table) == [2, 4, 5]
    assert [each.condition for each in table.enclave.buildings()] == ["working"]


def test_a_side_event(table):
    going = {"choice": "hear-grievances", "character": table.character("iria", "Iria")}
    send(table, "iria", "choose_outing", faces=["6 1"], how=outings.ROLL, **going)
    assert typed(table) == [6, 1]


def test_the_gm_is_asked_for_everyones_dice_in_a_fight():
    table = TinyTable()
    table.skirmish(faces=(1, 6))
    turn = {"turn": table.stage.combat.turn}
    assert "Thug Roll" in asked(send(table, "gm", "play_defaults", table.combat, **turn))
    send(table, "gm", "play_defaults", table.combat, faces=["1 2"], rest=True, **turn)
    assert typed(table) == [1, 2]


def test_a_button_on_a_sheet_asks_for_its_own_characters_dice():
    table = TinyTable()
    # She has a trait that gives advantage against radiation.
    assert "Ada Roll 3d6" in asked(send(table, "gm", "action", TINY, table.ada, "expose"))
    send(table, "gm", "action", TINY, table.ada, "expose", faces=["1 2 4"])
    assert table.sheet(table.ada).radiation == 1


def test_typing_one_roll_does_not_change_how_the_others_fall():
    def others_roll(answer):
        dice = AskedDice({"me"}, [answer], ListedDice([1, 2, 3]))
        return [dice.roll(1, 6, by)[0].face for by in ("me", "them", "")]

    assert (others_roll("6"), others_roll("")) == ([6, 2, 3], [1, 2, 3])


def charted(table):
    """Hélix at Io with nobody aboard, and the address of her forced jump to Rhea."""
    ship = shipyard.buy(table.by(), "helix", "Wayfarer", free=True)
    for name in ("Io", "Rhea"):
        actions.do(table.by(), D20, CHART, "add-place", {"name": name})
    table.campaign.refresh_from_db()
    io, rhea = worlds.chart_of(table.campaign).by_id
    actions.do(table.by(), D20, ship, "put", {"where": io})
    return "action", D20, ship, f"force-{rhea}"


def test_a_ship_with_nobody_on_duty_takes_real_dice_for_the_check_the_table_and_the_fuel(table):
    forcing = charted(table)
    for faces, die in (([], "d20"), (["2"], "d20"), (["2", "19"], "d12")):
        assert f"Wayfarer Roll 1{die}" in asked(send(table, "iria", *forcing, faces=faces))
    send(table, "iria", *forcing, faces=["2", "19", "7"])
    assert typed(table) == [2, 19, 7]


def test_a_player_learns_nothing_of_a_roll_left_to_the_server_while_they_can_back_out(table):
    """Whether the table's d20 or the fuel die is asked for next says how the check fell."""
    forcing = charted(table)
    assert "Wayfarer Roll" in asked(send(table, "gm", *forcing, faces=[""]))
    assert send(table, "iria", *forcing, faces=[""]).status_code == 204


def test_an_unnamed_crews_repair():
    table = Table([SIX])
    car = shipyard.buy(table.by(), "six-car", "Beetle", free=True)
    fleet.override(table.by(), car, {"condition": "wounded"}, {})
    send(table, "iria", "action", SIX, car, "repair-structure-crew", faces=["1 2 3", "4"])
    assert typed(table) == [1, 2, 3, 4]


def test_a_harvest_does_not_stop_half_way_to_ask_for_the_dice_of_an_order(table):
    orders.leave(hurried(table).by(), "rebuild", Work("rebuild", score="food"))
    Enclave.objects.update(state=Scores(population=9, defence=9, dice=20))
    assert send(table, "gm", "run_harvest", turn=table.enclave.turn).status_code == 204
    assert not table.enclave.unfinished()


def test_an_enemys_move_that_is_given_up_does_not_show_players_its_dice():
    table = Table([SIX])
    tank = shipyard.buy(table.by(), "six-tank", "Ours", free=True)
    table.combat = roster.prepare(table.by(), "Ambush", SIX, [tank])
    roster.add_enemies(table.by(), table.combat, "six-tank", "Theirs")
    encounters.begin(table.by("gm", 1, 1, 1, 5, 5, 5), table.combat)
    (enemy,), move = table.awaited, (table.by(), table.combat, table.stage.combat.turn)
    shot = Command(enemy, "fire-1", {"target": tank, "guns": "1", "plan": "once"})
    moves.play(*move, shot, own_dice=True)
    moves.give_faces(table.by(), *move[1:], enemy, "1 2 3")
    moves.give_up(table.by(), *move[1:], enemy)
    assert typed(table) == [1, 2, 3]
    for who, shown in (("gm", True), ("iria", False)):
        assert ("real dice" in table.text(who, "combat", table.combat)) == shown
