import pytest

from campaigns import belongings
from campaigns.models import Character
from ships import fleet
from ships.models import Crew
from ships.play import bequests
from tests.support.table import refusal
from tests.support.tiny import TinyTable


@pytest.fixture
def table(db):
    return TinyTable()


def posts(table):
    return {row.character.name: row.post for row in Crew.standing(table.campaign)}


def estate(table, uid):
    sheet = table.sheet(uid)
    return len(sheet.gear), sheet.money, len(table.get(Character, uid).inventory)


def test_gear_money_inventory_and_posts_go_to_the_heir_and_come_back_on_undo(table):
    table.piloted("line-frame")
    table.do("gm", "table", "money", amount=10)
    belongings.add_item(table.by("iria"), table.ada, name="Locket", quantity=1, note="")
    table.mark(table.ada, status="dead")
    assert "Hand on" in table.text("iria", "character", table.ada)
    answer = table.post("iria", "hand_on", table.ada, heir=table.bo, belongings="on", posts="on")
    assert answer.status_code == 204
    assert (estate(table, table.ada), estate(table, table.bo)) == ((0, 0, 0), (8, 20, 1))
    assert posts(table) == {"Bo": "helm"}
    table.undo()
    assert (estate(table, table.ada), estate(table, table.bo)) == ((4, 10, 1), (4, 10, 0))
    assert posts(table) == {"Ada": "helm"}


def test_an_heir_keeps_a_post_of_their_own_and_takes_only_what_is_ticked(table):
    fleet.assign(table.by("okoro"), table.piloted("cutter"), table.bo, "engineer")
    table.mark(table.ada, status="benched")
    bequests.hand_on(table.by("iria"), table.ada, table.bo, belongings=False)
    assert (posts(table), estate(table, table.ada)) == ({"Bo": "engineer"}, (4, 0, 0))


def test_only_someone_out_of_play_hands_on_and_only_to_someone_in_play(table):
    assert refusal(bequests.hand_on, table.by(), table.ada, table.bo) == "Ada is still in play."
    table.mark(table.ada, status="dead")
    assert refusal(bequests.hand_on, table.by(), table.ada, table.ada) == "Ada is not in play."
    assert table.post("iria", "hand_on", table.ada, heir=table.bo).status_code == 422


def test_nobody_takes_another_players_things_or_learns_of_a_secret_heir(table):
    spy = table.character("gm", "Whisper", secret=True)
    table.mark(table.ada, status="dead")
    assert (
        table.post("okoro", "hand_on", table.ada, heir=table.bo, belongings="on").status_code == 403
    )
    assert "Whisper" not in table.page("iria", "hand_on", table.ada)
    assert table.post("iria", "hand_on", table.ada, heir=spy, belongings="on").status_code == 422
    assert estate(table, table.ada) == (4, 0, 0)


def test_only_the_gm_hands_on_into_a_fight(table):
    table.skirmish()
    table.mark(table.bo, status="dead")
    assert "only the GM" in refusal(bequests.hand_on, table.by("okoro"), table.bo, table.ada)
    bequests.hand_on(table.by(), table.bo, table.ada)
    assert estate(table, table.ada) == (8, 0, 0)
