import re

import pytest

from campaigns import belongings, characters, founding, membership, treasury
from campaigns.models import Character, Member, log
from combat import encounters, roster
from combat.models import Combat
from ships import fleet, shipyard
from ships.models import Crew, Order, Ship
from tests.support.table import D20, refusal

pytestmark = pytest.mark.django_db


def test_structure_two_takes_five_and_is_two_however_often_it_is_undone(table):
    table.fight()
    fleet.override(table.by(), table.enemy, {"structure": 2}, {})
    table.to_the_gunners()
    table.play("iria", table.pilot, "fire", 15, 6, target=table.enemy, gun="cannon-1")
    shot = table.last
    assert (table.hull(table.enemy).structure, table.stage.combat.status) == (0, "over")

    table.undo(shot)
    assert (table.hull(table.enemy).structure, table.stage.combat.status) == (2, "running")
    assert "undone already" in refusal(table.undo, shot)
    assert table.hull(table.enemy).structure == 2


def test_an_expired_effect_and_the_turn_return_and_the_roll_stays(table):
    table.fight()
    table.play("iria", table.pilot, "offensive", 17)
    encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    before = table.stage
    table.play("gm", table.enemy, "fire", 3, 6, target=table.ship)
    assert table.stage.scene.fight.bearings[table.ship].stance == ""

    assert table.post("gm", "undo", table.last.uid, reason="wrong button").status_code == 204
    assert table.stage.scene == before.scene
    assert table.stage.combat.turn > before.combat.turn + 1
    seen = table.text("iria", "combat", table.combat)
    assert re.search(r"Raider hits Wayfarer [^A-Z]*working 3 −2 offensive = 1", seen)
    assert "undone by the GM wrong button" in seen


def test_a_later_move_is_named_as_the_obstacle_and_rewind_takes_both(table):
    table.fight()
    before = table.stage.scene
    table.play("iria", table.pilot, "offensive", 17)
    manoeuvre = table.last
    table.play("okoro", table.gunner, "fire", 9, 4, **table.shot().inputs)

    assert "Okoro of Wayfarer hits Raider" in refusal(table.undo, manoeuvre)
    assert "A later entry stands on this one" in table.text("gm", "undo", manoeuvre.uid)
    assert table.post("gm", "undo", manoeuvre.uid, also=table.last.uid).status_code == 204
    assert table.stage.scene == before


def test_unrelated_later_changes_are_no_obstacle_and_survive(table):
    uid = table.character("iria", "Iria")
    characters.edit(table.by("iria"), uid, {D20: {"agility": 15}})
    agility = table.last
    characters.edit(table.by("iria"), uid, {D20: {"mind": 7}}, biography="Later")
    table.undo(agility)
    character = table.get(Character, uid)
    assert (character.state[D20]["agility"], character.state[D20]["mind"]) == (10, 7)
    assert character.biography == "Later"


def test_undoing_a_purchase_refunds_it_and_reopens_the_request(table):
    shipyard.ask_to_buy(table.by("iria"), "helix", "Wayfarer")
    ship = shipyard.approve(table.by(), Order.objects.get().uid)
    purchase = table.last
    fleet.assign(table.by("iria"), ship, table.character("iria", "Iria"), "pilot-1")
    assert "takes a post" in refusal(table.undo, purchase)

    table.rewind(purchase)
    assert (table.credits, Order.objects.get().archived) == (60_000, False)
    assert table.get(Ship, ship).archived
    assert not Crew.standing(table.campaign)
    assert Character.standing(table.campaign).count() == 1


def test_income_that_was_spent_takes_the_spending_with_it(table):
    treasury.adjust(table.by(), 20_000, "Reward")
    reward = table.last
    shipyard.buy(table.by(), "freighter", "Mule")
    assert "buys Mule" in refusal(table.undo, reward)
    table.rewind(reward)
    assert table.credits == 60_000


def test_undo_cannot_put_one_ship_in_two_fights(table):
    first = table.fight()
    encounters.end(table.by(), first)
    ending = table.last
    second = roster.prepare(table.by(), "Second", D20, [table.ship])
    roster.add_enemies(table.by(), second, "tethys", "Spy")
    encounters.begin(table.by(), second)
    assert "Second begins" in refusal(table.undo, ending)
    table.rewind(ending)
    assert [table.get(Combat, uid).status for uid in (first, second)] == ["running", "draft"]


def test_undo_cannot_seat_two_at_one_post(table):
    ship = table.crewed_ship()
    fleet.assign(table.by(), ship, table.pilot, "")
    left = table.last
    fleet.assign(table.by(), ship, table.gunner, "pilot-1")
    table.rewind(left)
    posts = {row.character.uid: row.post for row in Crew.serving(table.campaign)}
    assert posts == {table.pilot: "pilot-1", table.gunner: "gunner-1"}


def test_an_undo_that_leaves_nobody_awaited_moves_the_fight_on(table):
    ship = table.crewed_ship()
    characters.edit(table.by(), table.gunner, {}, status="benched")
    table.combat = roster.prepare(table.by(), "Ambush", D20, [ship])
    roster.add_enemies(table.by(), table.combat, "tethys", "Spy")
    encounters.begin(table.by("gm", 20), table.combat)
    characters.edit(table.by(), table.gunner, {}, status="active")
    recalled = table.last
    table.to_the_gunners()
    table.play("iria", table.pilot, "pass")
    assert table.awaited == [table.gunner]
    table.undo(recalled)
    assert table.stage.scene.fight.phase == "enemy"


def test_items_settings_and_house_rules_come_back(table):
    uid = table.character("iria", "Iria")
    belongings.add_item(table.by("iria"), uid, "Rope", 2)
    before = table.get(Character, uid).inventory
    belongings.change_item(table.by("iria"), uid, next(iter(before)), quantity=0)
    table.undo()
    founding.change_house_rules(table.by(), {D20: {"critical": "double"}})
    table.undo()
    founding.change_settings(table.by(), name="Other", has_enclave=False)
    table.undo()
    table.campaign.refresh_from_db()
    assert table.get(Character, uid).inventory == before
    assert (table.campaign.options, table.campaign.name, table.campaign.has_enclave) == (
        {},
        "Test",
        True,
    )


def test_membership_is_never_undone(table):
    membership.remove(table.by(), table.members["iria"].uid, True)
    assert "cannot be undone" in refusal(table.undo)
    assert Member.seated(table.campaign).count() == 2


def test_undo_stops_at_a_migration_that_it_cannot_cross(table, monkeypatch):
    treasury.adjust(table.by(), 5, "Old")
    monkeypatch.setattr(log, "OLDEST_UNDOABLE", log.SCHEMA + 1)
    assert "upgrade" in refusal(table.undo)


def test_undoing_the_move_of_someone_since_dead_does_not_stall_the_fight(table):
    table.fight()
    table.to_the_gunners()
    passed = table.last
    characters.edit(table.by(), table.pilot, {}, status="dead")
    table.undo(passed)
    assert table.awaited == [table.gunner]


def test_a_repair_is_not_undone_from_under_a_later_fight(table):
    ship = table.crewed_ship()
    fleet.override(table.by(), ship, {"structure": 0}, {})
    fleet.override(table.by(), ship, {"structure": 48}, {})
    repair = table.last
    combat = roster.prepare(table.by(), "Again", D20, [ship])
    roster.add_enemies(table.by(), combat, "tethys", "Spy")
    encounters.begin(table.by(), combat)
    assert "Again begins" in refusal(table.undo, repair)
