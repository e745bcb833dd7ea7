"""Starships d20 between fights, through the write path and the pages."""

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import petitions, treasury
from campaigns.models import Character, LedgerLine, Petition
from combat import encounters, roster
from rules.engine.pages import CHART
from ships import fleet, shipyard
from ships.play import actions, clock
from tests.support.forms import filled
from tests.support.table import D20, Table, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.fixture
def table():
    """Hélix at Io, 16,000 AU from Rhea and 6 sector cycles from Vega."""
    table = Table()
    table.ship = table.crewed_ship()
    actions.do(table.by(), D20, CHART, "add-place", {"name": "Io"})
    for name, length, unit in (("Rhea", 16_000, "au"), ("Vega", 6, "cycles")):
        values = {"name": name, "other": place(table, "Io"), "length": length, "unit": unit}
        actions.do(table.by(), D20, CHART, "add-place", values)
    do(table, "put", where=place(table, "Io"))
    return table


def place(table, name):
    table.campaign.refresh_from_db()
    return next(
        each["id"] for each in table.campaign.worlds["chart"]["places"] if each["name"] == name
    )


def do(table, key, *faces, **values):
    actions.do(table.by("gm", *faces), D20, table.ship, key, values)


def hour(table):
    table.campaign.refresh_from_db()
    return table.campaign.clock


def ledger(table):
    return list(
        LedgerLine.objects.filter(campaign=table.campaign)
        .order_by("pk")
        .values_list("amount", flat=True)
    )


def test_a_cruise_moves_the_ship_and_the_clock_and_undo_brings_both_back(table):
    before = table.hull(table.ship)
    assert "16,000 AU in 10 hours · 2 fuel checks" in table.text("iria", "ship", table.ship)
    do(table, f"cruise-{place(table, 'Rhea')}", 5, 1)
    assert (hour(table), table.hull(table.ship).fuel) == (10, "d10")
    assert "Wayfarer At Rhea" in table.text("okoro", "fleet")
    table.undo()
    assert (hour(table), table.hull(table.ship)) == (0, before)


def test_a_long_jump_reaches_the_sheets_of_everyone_aboard(table):
    def essences():
        return sorted(
            table.get(Character, uid).state[D20]["essence"] for uid in (table.pilot, table.gunner)
        )

    do(table, f"jump-{place(table, 'Vega')}", 5, 1, 8)
    assert essences() == ["d6", "d8"]
    table.undo()
    assert essences() == ["d8", "d8"]


def test_the_yard_is_paid_through_the_ledger(table):
    fleet.override(table.by(), table.ship, {"structure": 40, "fuel": "d8"}, {})
    do(table, "refuel-d12")
    do(table, "repair", 5)
    assert (ledger(table)[-2:], table.credits) == ([-600, -2000], 57_400)
    table.undo()
    assert sum(ledger(table)) == table.credits == 59_400
    treasury.adjust(table.by(), -59_000, "Taxes")
    assert refusal(do, table, "repair") == "The treasury cannot pay it"


def test_a_ship_in_the_yard_is_refused_a_fight_until_the_clock_frees_her(table):
    fleet.override(table.by(), table.ship, {"structure": 30}, {})
    do(table, "repair", 5)
    combat = roster.prepare(table.by(), "Raid", D20, [table.ship])
    roster.add_enemies(table.by(), combat, "light-fighter")
    clock.advance(table.by(), 24)
    assert (
        refusal(encounters.begin, table.by(), combat) == "Wayfarer is in the yard for 1 day more."
    )
    do(table, "wait")
    assert (hour(table), table.hull(table.ship).structure) == (48, 48)
    encounters.begin(table.by(), combat)
    cruise = f"cruise-{place(table, 'Rhea')}"
    assert refusal(actions.do, table.by("iria"), D20, table.ship, cruise) == "Not during a fight"


def test_only_the_gm_charts_and_a_secret_ship_is_not_on_the_players_chart(table):
    with pytest.raises(PermissionDenied):
        actions.do(table.by("iria"), D20, CHART, "add-place", {"name": "Home"})
    ghost = shipyard.buy(table.by(), "tethys", "Ghost", free=True, secret=True)
    actions.do(table.by(), D20, ghost, "put", {"where": place(table, "Rhea")})
    actions.do(table.by(), D20, ghost, f"force-{place(table, 'Vega')}")
    assert "Ghost" in table.page("gm", "fleet")
    assert "Ghost" not in table.page("iria", "fleet") + table.page("iria", "overview")


def test_two_of_the_partys_ships_can_fight_with_no_enemy(table):
    other = table.crewed_ship("Magpie")
    table.combat = roster.prepare(table.by(), "Mutiny", D20, [table.ship, other])
    assert "needs someone" in refusal(encounters.begin, table.by(), table.combat)
    encounters.do(table.by(), table.combat, "rivals", {other: True})
    encounters.begin(table.by("gm", 20, 20), table.combat)
    assert len(table.awaited) == 2
    assert "Against the party" in table.cards("iria")


def test_undoing_a_place_takes_back_the_cruise_to_it(table):
    values = {"name": "Titan", "other": place(table, "Io"), "length": 4000, "unit": "au"}
    actions.do(table.by(), D20, CHART, "add-place", values)
    naming, titan = table.last, place(table, "Titan")
    do(table, f"cruise-{titan}", 5)
    assert "Something later stands on it" in refusal(table.undo, naming)
    table.rewind(naming)
    actions.do(table.by(), D20, CHART, "add-place", values | {"name": "Ceres"})
    assert place(table, "Ceres") != titan
    assert "Wayfarer At Io" in table.text("okoro", "fleet")


def ask_to_cruise(table):
    key = f"cruise-{place(table, 'Rhea')}"
    assert table.post("iria", "action", D20, table.ship, key, clock="on").status_code == 204
    return Petition.objects.get(archived=False).uid


def test_a_player_asks_for_time_to_pass_and_the_gm_moves_the_clock(table):
    assert "(ask the GM)" in table.text("iria", "ship", table.ship)
    petition = ask_to_cruise(table)
    assert hour(table) == 0
    assert "16,000 AU in 10 hours" in table.panels("gm", "overview")["prompts"]
    assert table.post("iria", "grant_petition", petition).status_code == 403
    petitions.grant(table.by("gm", 5, 5), petition)
    assert hour(table) == 10
    table.undo()
    assert (hour(table), Petition.objects.get().archived) == (0, False)


@pytest.mark.parametrize("since", ["moved", "removed"])
def test_the_gm_cannot_agree_to_a_cruise_that_is_no_longer_the_one_asked(table, since):
    petition = ask_to_cruise(table)
    if since == "moved":
        do(table, f"force-{place(table, 'Vega')}")
    else:
        fleet.remove(table.by(), table.ship)
    assert table.post("gm", "grant_petition", petition).status_code == 409
    assert hour(table) == 0


@pytest.mark.parametrize("how", ["cruise", "jump", "force"])
def test_a_voyage_is_not_confirmed_from_a_place_that_she_has_left(table, how):
    """Titan is as far from Rhea as Io is, so that only her whereabouts differ."""
    rhea = place(table, "Rhea")
    titan = {"name": "Titan", "other": rhea, "length": 16_000, "unit": "au"}
    actions.do(table.by(), D20, CHART, "add-place", titan)
    address = ("action", D20, table.ship, f"{how}-{rhea}")
    stale = filled(table.page("gm", *address))
    actions.do(table.by(), D20, table.ship, "put", {"where": place(table, "Titan")})
    before = table.last
    assert "This has changed" in table.post("gm", *address, **stale).content.decode()
    assert table.last == before
    assert table.post("gm", *address, **filled(table.page("gm", *address))).status_code == 204
