import pytest

from combat import encounters, roster
from ships import fleet, shipyard
from ships.models import Design, Order, Ship
from tests.support.forms import filled
from tests.support.table import D20, refusal

pytestmark = pytest.mark.django_db


def test_the_shipyard_shows_twelve_ships_with_their_figures(table):
    assert table.page("iria", "shipyard").count("Ask to buy") == 12
    assert (
        "Piloting 13 Matrix 10 Gunnery 10 Posts 6 Structure 48 Shields 48 Armour 3 Fuel d12"
    ) in table.text("iria", "shipyard")


def test_a_request_costs_nothing_until_approved_at_the_price_asked(table):
    table.post("iria", "ask_to_buy", "helix", name="Wayfarer")
    assert (table.credits, Ship.objects.count()) == (60_000, 0)
    Design.objects.filter(slug="helix").update(price=1)
    order = Order.objects.get().uid
    assert [table.post("gm", "approve", order).status_code for _try in range(2)] == [204, 409]
    assert (table.credits, Ship.objects.get().name) == (10_000, "Wayfarer")


def test_a_request_turned_down_says_why(table):
    shipyard.ask_to_buy(table.by("iria"), "helix", "Wayfarer")
    table.post("gm", "decline", Order.objects.get().uid, reason="Too flashy")
    assert "turns down iria's request for Wayfarer Too flashy" in table.text("iria", "chronicle")


def test_what_cannot_be_paid_for_can_still_be_granted(table):
    assert "treasury holds 60,000" in refusal(shipyard.buy, table.by(), "dominio", "Doom")
    shipyard.buy(table.by(), "dominio", "Doom", free=True)
    assert (table.credits, Ship.objects.count()) == (60_000, 1)


def test_a_player_cannot_take_a_held_post_but_the_gm_can(table):
    ship = table.crewed_ship()
    assert "has that post" in refusal(
        fleet.assign, table.by("okoro"), ship, table.gunner, "pilot-1"
    )
    fleet.assign(table.by(), ship, table.gunner, "pilot-1")
    page = table.text("iria", "ship", ship)
    assert "Pilot Okoro of Wayfarer 10" in page
    assert "Aboard Iria of Wayfarer" in page


def test_a_ship_in_a_fight_is_taken_up(table):
    table.fight()
    other = roster.prepare(table.by(), "Other", D20, [table.ship])
    roster.add_enemies(table.by(), other, "tethys", "Spy")
    for action, *args in (
        (encounters.begin, table.by(), other),
        (fleet.remove, table.by(), table.ship),
        (fleet.assign, table.by("iria"), table.ship, table.pilot, "gunner-2"),
    ):
        assert "is in a fight: Ambush of Wayfarer" in refusal(action, *args)


def test_an_override_above_the_full_figure_is_explained_beside_its_field(table):
    ship = table.crewed_ship()
    form = filled(table.page("gm", "override", ship)) | {"hull-structure": 60}
    assert "id_hull-structure_error" in table.post("gm", "override", ship, **form).content.decode()
    assert table.post("gm", "override", ship, **form | {"design-structure": 60}).status_code == 204
    assert "Structure 60/60" in table.text("iria", "ship", ship)


NEW_WEAPON = {
    "weapons-TOTAL_FORMS": 1,
    "weapons-0-name": "Laser",
    "weapons-0-damage": "1d6",
    "weapons-0-post": "pilot",
    "weapons-0-count": 1,
    "weapons-0-shots": 0,
}


def test_a_large_fleet_is_paged_and_a_secret_ship_takes_no_place(table):
    ships = [shipyard.buy(table.by(), "transport", f"Hull {n}.", free=True) for n in range(14)]
    fleet.edit(table.by(), ships[0], secret=True)

    def listed(who, name, **query):
        page = table.client(who).get(table.url(name), query).content.decode()
        return [n for n, uid in enumerate(ships) if f'id="ship-{uid}"' in page], "?page=2" in page

    assert listed("gm", "fleet") == ([*range(12)], True)
    assert listed("iria", "fleet") == ([*range(1, 13)], True)
    assert listed("iria", "fleet", page=2) == ([13], False)
    assert listed("iria", "overview")[0] == [1, 2, 3]
