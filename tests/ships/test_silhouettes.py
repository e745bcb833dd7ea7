import re
from xml.etree import ElementTree

import pytest
from django.test import Client
from msgspec.structs import replace

from campaigns import pictures
from campaigns.models import Campaign
from rules.engine.looks import SHAPES
from rules.registry import RULESETS
from ships import catalogue, likenesses, own_designs, shipyard, silhouette
from ships.models import Design, Ship
from tests.ships.test_likenesses import BLUE, RED
from tests.support.table import D20

SHIPPED = {each.slug: each for rules in RULESETS.values() for each in rules.catalogue}


def drawn(slug, name=None, **stats):
    design = replace(SHIPPED[slug], stats=SHIPPED[slug].stats | stats)
    rules = RULESETS[design.ruleset]
    return silhouette.chosen(rules.outline(rules.blueprint(design)), name or design.name)


def file_at(address):
    return silhouette.files()[re.search(r"(\w+)\.svg$", address)[1]]


def test_no_two_designs_of_a_game_look_alike():
    for rules in RULESETS.values():
        assert len({drawn(each.slug) for each in rules.catalogue}) == len(rules.catalogue)


def test_every_shape_has_a_drawing_and_every_file_is_sound():
    assert all(silhouette.of_shapes(shape) for shape in SHAPES)
    assert all(len(ElementTree.fromstring(each.svg)) > 4 for each in silhouette.files().values())


@pytest.mark.parametrize(
    ("slug", "shape"),
    [
        ("six-motorcycle", "bike"),
        ("six-car", "car"),
        ("six-tank", "tank"),
        ("six-balloon", "balloon"),
        ("six-fighter-jet", "flyer"),
        ("six-air-cycle", "speeder"),
        ("six-galleon", "sail"),
        ("tiny-bike", "bike"),
        ("suns-light-freighter", "freighter"),
        ("simulacres-fighter", "fighter"),
        ("dominio", "capital"),
    ],
)
def test_figures_alone_give_a_fitting_shape(slug, shape):
    assert drawn(slug, "Mark IV") in silhouette.of_shapes(shape)


def test_a_name_chooses_within_its_element_and_a_designer_overrules_it():
    assert drawn("corvette", "Estación Kepler") == "station"
    assert drawn("corvette", "Light cruiser") == "cruiser"
    assert drawn("corvette", "Dragon") in silhouette.of_shapes("warship")
    assert drawn("six-car", "Voiture de sport") == "sports-car"
    for rules in RULESETS.values():
        assert drawn(rules.catalogue[0].slug, "Tank", shape="truck") == "truck"


@pytest.mark.django_db
def test_a_drawing_is_served_to_be_kept(table):
    address = likenesses.token(table.get(Ship, shipyard.buy(table.by(), "helix", "Wayfarer")))
    assert file_at(address) == ("liner", silhouette.PARTY, True)
    reply = Client().get(address)
    assert (reply["Content-Type"], reply.content[:4]) == ("image/svg+xml", b"<svg")
    assert "immutable" in reply["Cache-Control"]
    assert Client().get(address.replace(".svg", "0.svg")).status_code == 404


@pytest.mark.django_db
def test_an_enemys_token_tells_her_design_only_with_her_figures(table):
    uid = shipyard.buy(table.by(), "helix", "Unknown")
    own_designs.set_terms(table.by(), "helix", None, False)
    catalogue.save(Design.objects.get(slug="helix"), "", picture=catalogue.keep_picture(RED))

    def token(**changed):
        Ship.objects.filter(uid=uid).update(**changed)
        return likenesses.token(Ship.find(Campaign.objects.get(pk=table.campaign.pk), uid))

    def players_get(address):
        reply = table.client("iria").get(address)
        return reply.status_code == 200 and reply.content

    assert players_get(designs := token(party=False, figures_shown=True)) == RED
    assert file_at(token(figures_shown=False)) == ("courier", silhouette.ENEMY, True)
    assert not players_get(designs)
    pictures.change(table.by(), uid, BLUE)
    assert players_get(token(secret=False)) == BLUE
    assert not players_get(token(secret=True))
    assert not players_get(token(secret=False, offstage=True))


@pytest.mark.django_db
def test_a_fleet_of_tokens_takes_one_query(table, django_assert_num_queries):
    for slug in ("helix", "tethys", "orion"):
        shipyard.buy(table.by(), slug, slug)
    ships = Ship.all_in(Campaign.objects.get(pk=table.campaign.pk))
    with django_assert_num_queries(1):
        assert len({likenesses.token(each) for each in ships}) == 3


@pytest.mark.django_db
def test_details_are_as_secret_as_the_design_and_show_the_picked_shape(table):
    stats = SHIPPED["helix"].stats | {"shape": "station"}
    slug = "own-" + own_designs.save(table.by(), "", D20, name="Swan", price=1, stats=stats)
    assert "Swan" not in table.client("iria").get(table.url("design_details", slug)).text
    own_designs.set_terms(table.by(), slug, table.campaign.credits + 7, True)
    page = table.page("iria", "design_details", slug)
    assert file_at(re.search(r'src="(/art/ships/[^"]+)', page)[1]).drawing == "station"
    assert "7 cr short" in page
    assert "Price and availability" not in page
