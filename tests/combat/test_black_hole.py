"""A jump into a black hole waits for the GM, who settles each of the crew."""

import pytest

from accounts.columns import as_json
from campaigns import characters, decisions, words, worlds
from campaigns.models import Campaign, Character
from ships import fleet
from ships.play import actions
from tests.support.d20 import CHART
from tests.support.forms import filled
from tests.support.table import D20

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
ASKED = "Wayfarer is falling into a black hole: settle her crew"


def waiting(table):
    table.campaign.refresh_from_db()
    needs = decisions.of(table.campaign, live_too=False)
    return [(each.member, words.plain(each.text), each.address) for each in needs]


def in_a_fight(table):
    table.fight()
    table.plotter = table.character("okoro", "Plotter")
    fleet.assign(table.by(), table.ship, table.plotter, "matrix-1")
    table.play("gm", table.pilot, "pass")
    table.play("gm", table.plotter, "jump", 2)
    while not (table.awaited == [table.enemy] and table.stage.scene.fight.round == 2):
        table.play("gm", table.awaited[0], "pass")
    table.play("gm", table.enemy, "pass", 2, 9)


def between_fights(table):
    table.ship = table.crewed_ship()
    Campaign.objects.update(worlds={worlds.CHART: as_json(CHART)})
    actions.do(table.by(), D20, table.ship, "put", {"where": "home"})
    actions.do(table.by("iria", 2, 1, 9), D20, table.ship, "force-near")


def statuses(table):
    return [table.get(Character, each).status for each in (table.pilot, table.gunner)]


@pytest.mark.parametrize("jump", [in_a_fight, between_fights])
def test_the_gm_is_asked_and_settles_each_of_the_crew(table, jump):
    jump(table)
    asked = [(None, ASKED, table.url("ship", table.ship))]
    assert (waiting(table), statuses(table)) == (asked, ["active", "active"])
    button = ("action", D20, table.ship, "settle-crew")
    assert table.url(*button) in table.page("gm", "ship", table.ship)
    assert table.post("iria", *button).status_code == 403

    form = filled(table.page("gm", *button))
    spared = next(name for name in form if table.gunner in name)
    table.post("gm", *button, **form | {spared: "survives"})
    assert (waiting(table), statuses(table)) == ([], ["dead", "active"])
    table.undo()
    assert (waiting(table), statuses(table)) == (asked, ["active", "active"])


def test_a_stowaway_is_settled_in_secret(table):
    between_fights(table)
    stowaway = characters.create(table.by(), {D20: {}}, name="Stowaway", secret=True)
    fleet.assign(table.by(), table.ship, stowaway, "aboard")
    assert "Stowaway" not in table.page("iria", "ship", table.ship)
    actions.do(table.by(), D20, table.ship, "settle-crew")
    assert table.get(Character, stowaway).status == "dead"
    assert table.text("iria", "chronicle").count("is lost to the black hole") == 2


def test_moving_her_clear_ends_the_question_and_the_next_black_hole_asks_again(table):
    between_fights(table)
    actions.do(table.by(), D20, table.ship, "put", {"where": "home"})
    assert not waiting(table)
    for _hole in range(2):
        actions.do(table.by(), D20, table.ship, "put", {"where": "black-hole"})
        assert waiting(table)
        actions.do(table.by(), D20, table.ship, "settle-crew")
