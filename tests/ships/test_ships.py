import pytest

from campaigns import founding
from combat import encounters, roster
from ships import fleet, own_designs, shipyard
from ships.models import Design, Order, Ship
from tests.support.forms import filled
from tests.support.table import D20, TINY, refusal, text_of

pytestmark = pytest.mark.django_db


def test_the_shipyard_shows_twelve_ships_with_their_figures(table):
    assert table.page("iria", "shipyard").count('<article id="design-') == 12
    tile = "Hélix Level 16 · size 3 Posts 6 Structure 48 Shields 48 50,000 cr"
    assert tile in table.text("iria", "shipyard")
    assert (
        "Piloting 13 Matrix 10 Gunnery 10 Posts 6 Structure 48 Shields 48 Armour 3 Fuel d12"
    ) in table.text("iria", "design_details", "helix")


def test_a_request_costs_nothing_until_approved_at_the_price_asked(table):
    table.post("iria", "ask_to_buy", "helix", name="Wayfarer")
    assert (table.credits, Ship.objects.count()) == (60_000, 0)
    Design.objects.filter(slug="helix").update(price=1)
    order = Order.objects.get().uid
    assert [table.post("gm", "approve", order).status_code for _try in range(2)] == [204, 409]
    assert (table.credits, Ship.objects.get().name) == (10_000, "Wayfarer")


@pytest.mark.parametrize(("who", "how"), [("gm", "buy"), ("iria", "ask_to_buy")])
def test_a_price_that_changed_under_the_dialog_is_shown_and_asked_about_again(table, who, how):
    stale = filled(table.page(who, how, "tethys")) | {"name": "Moth"}
    own_designs.set_terms(table.by(), "tethys", 9000, True)
    again = table.post(who, how, "tethys", **stale)
    assert "It costs 9,000 credits" in text_of(again.content.decode())
    assert not Ship.objects.exists()
    assert not Order.objects.exists()
    table.post(who, how, "tethys", **filled(again))
    for order in Order.objects.all():
        own_designs.set_terms(table.by(), "tethys", 11_000, True)
        assert "9,000 cr" in text_of(table.panels("gm", "shipyard")["orders"])
        table.post("gm", "approve", order.uid)
    assert table.credits == 51_000


def test_a_request_under_a_ruleset_that_is_turned_off_can_only_be_turned_down(table):
    shipyard.ask_to_buy(table.by("iria"), "helix", "Wayfarer")
    order = Order.objects.get().uid
    founding.change_settings(table.by(), rulesets=[TINY])
    assert "Approve" not in table.text("gm", "shipyard")
    assert "Starships d20 is turned off" in refusal(shipyard.approve, table.by(), order)
    shipyard.decline(table.by(), order)
    assert table.credits == 60_000


def test_a_stock_name_is_stored_in_english_and_shown_in_each_readers_language(table):
    ship = shipyard.buy(table.by(), "light-fighter", "Light fighter 2", free=True)
    pilot = table.character("iria", "Iria")
    fleet.assign(table.by("iria"), ship, pilot, "pilot-1")
    pages = [("fleet",), ("character", pilot)]
    pages += [(each, ship) for each in ("ship", "sell_ship", "give_ship", "override", "assign")]
    for page in pages:
        reply = table.client("gm").get(table.url(*page), headers={"Accept-Language": "es"})
        assert "Caza ligero 2" in reply.content.decode()
        assert "Light fighter" not in reply.content.decode(), page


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
