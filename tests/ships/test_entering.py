"""A ship is entered as she now is."""

import pytest

from campaigns.models import Entry
from rules.registry import RULESETS
from ships.models import Crew, Ship
from ships.play import actions
from tests.support.forms import filled
from tests.support.table import D20, TINY, Table, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def enter(table, design, **typed):
    address, client = table.url("enter_ship"), table.client("gm")
    form = filled(client.get(address, {"design": design}))
    assert form["design"] == design
    typed = {key.replace("__", "-"): value for key, value in typed.items()}
    assert typed.keys() <= form.keys() | {"secret", "crew-aboard", "parts-stopped-2"}
    return client.post(address, form | {"name": "Old Faithful"} | typed)


def fleet(table):
    return list(Ship.standing(table.campaign))


def crew(table):
    return {row.character.name: row.post for row in Crew.standing(table.campaign)}


def with_a(ruleset, wanted):
    rules = RULESETS[ruleset]
    return next((e, b) for e in rules.catalogue if wanted(b := rules.blueprint(e)))


def test_damage_owner_place_and_crew_take_one_entry_and_no_credits(table):
    iria, okoro = table.character("iria", "Iria"), table.character("okoro", "Okoro")
    actions.do(table.by(), D20, "chart", "add-place", {"name": "Tycho"})
    table.campaign.refresh_from_db()
    place, before = table.campaign.worlds["chart"]["places"][0]["id"], table.last.number
    typed = {"hull__structure": 3, "hull__fuel": "d4", "design__armour": 2, "crew__pilot__1": iria}
    enter(table, "helix", owner=okoro, place=place, crew__aboard=[iria, okoro], **typed)
    (ship,) = fleet(table)
    hull = table.hull(ship.uid)
    assert (hull.structure, hull.fuel, hull.position.place) == (3, "d4", place)
    assert (ship.owner.uid, ship.design.stats["armour"], ship.paid) == (okoro, 2, None)
    assert crew(table) == {"Iria": "pilot-1", "Okoro": "aboard"}
    assert (table.credits, table.last.number) == (60_000, before + 1)
    table.undo()
    assert (fleet(table), crew(table)) == ([], {})


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_an_untouched_form_gives_a_new_ship(rules):
    table = Table([rules.id])
    for design in (rules.catalogue[0], rules.catalogue[-1]):
        reply = enter(table, design.slug)
        hull, new = fleet(table)[-1].vessel().hull, rules.commission(rules.blueprint(design))
        assert hull == new
        assert table.client("iria").get(reply.url).status_code == 200


def test_a_mecha_has_other_systems_and_one_that_is_stopped():
    table = Table([TINY])
    design, blueprint = with_a(TINY, lambda each: each.kind == "mecha" and len(each.systems) > 2)
    values = {"name": "Grandmother's horn", "fits": "mecha", "slots": 0}
    actions.do(table.by(), TINY, "library", "new-systems", values)
    typed = {"parts__system__1": "", "parts__system__3": "own-1", "parts__stopped__2": "on"}
    enter(table, design.slug, hull__structure=0, **typed)
    hull = fleet(table)[0].vessel().hull
    names = [each.name for each in hull.systems.values()]
    assert names[:2] == [blueprint.systems[1].name, "Grandmother's horn"]
    assert (hull.disabled, hull.fate) == (("1",), "out")


def test_systems_must_fit_the_machine_as_it_is_built():
    table = Table([TINY])
    design, _blueprint = with_a(TINY, lambda each: each.kind == "mecha" and len(each.systems) > 2)
    typed = {"parts__system__2": "built-1", "design__slots": 1}
    assert "Slots: it takes" in text_of(enter(table, design.slug, **typed).text)
    assert not fleet(table)


def test_a_chassis_of_the_gms_own_can_be_entered():
    table = Table([TINY])
    actions.do(table.by(), TINY, "library", "new-chassis", {"name": "Mule", "structure": 9})
    enter(table, "library:tiny-own-1", hull__structure=4)
    ship = fleet(table)[0].vessel()
    assert (ship.hull.structure, ship.blueprint.structure) == (4, 9)


def test_mini_six_keeps_parts_and_ammunition():
    table = Table(["mini-six"])
    design, blueprint = with_a("mini-six", lambda b: any(e.ammunition > 1 for e in b.weapons))
    gun = next(each for each in blueprint.weapons if each.ammunition > 1)
    typed = {"parts-part-manoeuvrability": "2", f"parts-part-{gun.key}": "destroyed"}
    enter(table, design.slug, **typed, **{f"parts-shots-{gun.key}": 1})
    hull = fleet(table)[0].vessel().hull
    assert (hull.lost, hull.destroyed) == ({"manoeuvrability": 2, gun.key: 3}, (gun.key,))
    assert hull.spent == {gun.key: gun.ammunition - 1}


def test_bombs_are_counted(table):
    design, blueprint = with_a(D20, lambda b: any(each.stock for each in b.weapons))
    form = filled(table.client("gm").get(table.url("enter_ship"), {"design": design.slug}))
    rack = next(key for key in form if key.startswith("parts-"))
    enter(table, design.slug, **{rack: 0})
    stock = next(each.stock for each in blueprint.weapons if each.stock)
    assert fleet(table)[0].vessel().hull.bombs_dropped[rack.removeprefix("parts-")] == stock


def test_a_mistake_is_marked_and_loses_nothing(table):
    iria = table.character("iria", "Iria")
    reply = enter(table, "helix", hull__structure=999, crew__pilot__1=iria)
    assert "more than the full figure" in reply.text
    assert {"Old Faithful", "999", iria} <= {*map(str, filled(reply).values())}
    twice = enter(table, "helix", crew__pilot__1=iria, crew__gunner__1=iria)
    assert "One character holds one post" in twice.text
    assert not fleet(table)


def test_figures_typed_for_one_design_are_not_saved_for_another(table):
    form = filled(table.client("gm").get(table.url("enter_ship"), {"design": "light-fighter"}))
    reply = table.client("gm").post(
        table.url("enter_ship"), form | {"design": "helix", "name": "X"}
    )
    assert not fleet(table)
    assert (filled(reply)["drawn"], filled(reply)["name"]) == ("helix", "X")
    table.client("gm").post(table.url("enter_ship"), filled(reply))
    table.client("gm").post(table.url("enter_ship"), filled(reply))
    assert [each.design.slug for each in fleet(table)] == ["helix"]


def test_a_secret_ship_and_her_crew_reach_no_player(table):
    iria = table.character("iria", "Iria")
    enter(table, "helix", secret="on", owner=iria, crew__pilot__1=iria, hull__structure=1)
    assert table.last.reach == Entry.Reach.GM
    assert "Old Faithful" not in table.text("iria", "character", iria)
