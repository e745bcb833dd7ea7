import pytest

from campaigns import belongings
from campaigns.belongings import LEFT_BEHIND, add_item, move, ready
from campaigns.models import Character, LedgerLine
from rules.games.tiny_d6.mechanics.rolls import qualities
from ships import shipyard, trade
from ships.models import Ship
from tests.support.forms import filled
from tests.support.table import TINY, refusal, text_of
from tests.support.tiny import TinyTable

PISTOL, KIT = f"{TINY}_1", f"{TINY}_2"


@pytest.fixture
def table(db):
    return TinyTable()


def stacks(table, uid, model=Character):
    return belongings.stacks(table.get(model, uid))


def lines(table, uid, model=Character):
    return sorted((e.name, e.quantity) for e in table.get(model, uid).inventory.values())


def first(table, uid, model=Character):
    return next(iter(table.get(model, uid).inventory))


def gear(table, uid):
    return [each.item.name for each in table.sheet(uid).gear.values()]


def test_what_the_gm_adds_by_any_of_its_names_has_its_figures_in_the_one_list(table):
    for name in ("TITAN LANCE", "Couteau", "cuchillo", "Locket"):
        add_item(table.by(), table.ada, name, 1)
    assert gear(table, table.ada)[4:] == ["Titan lance", "Knife", "Knife"]
    assert table.sheet(table.ada).gear["5"].item.hurts_titans
    page = table.text("iria", "character", table.ada)
    assert (page.count("Belongings"), "Inventory" in page) == (1, False)
    assert "Knife × 2" in page
    assert "Locket" in page


def test_a_player_writes_only_a_line_until_the_gm_gives_it_its_figures(table):
    add_item(table.by("iria"), table.ada, "Titan lance", 1)
    key = first(table, table.ada)
    assert refusal(ready, table.by("iria"), table.ada, key)
    move(table.by("iria"), table.ada, key, table.bo)
    assert "Titan lance" not in gear(table, table.bo)
    assert "Give it its figures" in table.text("gm", "character", table.bo)
    ready(table.by(), table.bo, first(table, table.bo))
    assert (gear(table, table.bo)[-1], lines(table, table.bo)) == ("Titan lance", [])


def test_like_things_stack_split_and_are_given(table):
    for name in ("Rope", "rope"):
        add_item(table.by("iria"), table.ada, name, 3)
    add_item(table.by("iria"), table.ada, "Rope", 1, "frayed")
    key = first(table, table.ada)
    move(table.by("iria"), table.ada, key, table.ada, 2)
    assert lines(table, table.ada) == [("Rope", 1), ("Rope", 2), ("Rope", 4)]
    assert refusal(move, table.by("iria"), table.ada, key, table.bo, 5) == "There are only 4."
    for _twice in range(2):
        move(table.by("iria"), table.ada, key, table.bo, 2)
    assert lines(table, table.bo) == [("Rope", 4)]
    assert "no longer on the sheet" in refusal(move, table.by("iria"), table.ada, key, table.bo)


def test_gear_keeps_its_state_in_a_hold_where_a_player_cannot_multiply_it(table):
    ship = table.piloted("rover")
    table.do("gm", table.ada, "change-1", ammunition="out")
    before = table.sheet(table.ada).gear["1"]
    move(table.by("iria"), table.ada, PISTOL, ship)
    assert "No ammunition" in table.text("okoro", "ship", ship)
    key = first(table, ship, Ship)
    assert refusal(belongings.change_item, table.by("okoro"), ship, key, quantity=2)
    move(table.by("okoro"), ship, key, table.bo)
    assert (table.sheet(table.bo).gear["5"], lines(table, ship, Ship)) == (before, [])


def test_nobody_is_handed_more_than_they_can_carry_and_nothing_is_lost(table):
    add_item(table.by(), table.ada, "Knife", 8)
    assert "no room" in refusal(move, table.by("iria"), table.ada, f"{TINY}_5", table.bo, 8)
    assert gear(table, table.ada).count("Knife") == 8
    add_item(table.by(), table.bo, "Knife", 500)
    ready(table.by("okoro"), table.bo, first(table, table.bo))
    assert (lines(table, table.bo), gear(table, table.bo)[-1]) == ([("Knife", 499)], "Knife")


def test_a_fight_ties_the_players_hands_on_both_sides_but_not_the_gms(table):
    (thug,) = table.skirmish()
    assert refusal(move, table.by("iria"), table.ada, KIT, LEFT_BEHIND) == "Not during a fight"
    assert refusal(move, table.by("okoro"), table.bo, KIT, table.ada) == "Not during a fight"
    loot = next(iter(stacks(table, thug)))
    move(table.by(), thug, loot, table.bo)
    assert len(gear(table, table.bo)) == 5


def test_a_secret_character_cannot_be_given_things_or_be_told_from_nobody(table):
    spy = table.character("gm", "Whisper", secret=True)
    hidden, absent = (refusal(move, table.by("iria"), table.ada, KIT, to) for to in (spy, "0" * 12))
    assert hidden == absent
    move(table.by(), spy, KIT, table.ada)
    assert "Whisper" not in table.page("iria", "character", table.ada)


def test_a_dialog_for_a_thing_that_has_gone_does_not_move_the_next(table):
    form = filled(table.page("iria", "move_item", table.ada, f"{TINY}_4"))
    move(table.by("iria"), table.ada, f"{TINY}_4", LEFT_BEHIND)
    add_item(table.by(), table.ada, "Knife", 1)
    assert table.post("iria", "move_item", table.ada, f"{TINY}_4", **form).status_code == 422
    assert gear(table, table.ada)[-1] == "Knife"


def test_a_dialog_for_more_than_is_left_can_be_corrected(table):
    add_item(table.by(), table.ada, "Locket", 3)
    key = first(table, table.ada)
    form = filled(table.page("iria", "move_item", table.ada, key)) | {"quantity": 3}
    move(table.by(), table.ada, key, LEFT_BEHIND, 2)
    again = text_of(table.post("iria", "move_item", table.ada, key, **form).text)
    assert ("There are only 1." in again, "How many" in again) == (True, True)


def test_selling_a_ship_brings_nothing_to_hand_in_a_fight_or_beyond_their_room(table):
    ship = shipyard.buy(table.by(), "tiny-rover", "Lantern", free=True)
    trade.give(table.by(), ship, table.ada)
    add_item(table.by(), ship, "Titan lance", 18)
    table.skirmish()
    trade.sell(table.by("iria"), ship)
    assert "Titan lance" not in gear(table, table.ada)
    assert lines(table, table.ada) == [("Titan lance", 18)]
    ready(table.by(), table.ada, first(table, table.ada))
    assert gear(table, table.ada)[-1] == "Titan lance"


def test_money_passes_between_pockets_and_the_treasury_through_the_ledger(table):
    table.do("gm", "table", "money", amount=100, treasury=True)
    table.do("iria", table.ada, "pay", amount=30, other="treasury")
    assert (table.sheet(table.ada).money, table.sheet(table.bo).money) == (70, 100)
    assert [each.amount for each in LedgerLine.objects.order_by("pk")][-3:] == [-100, -100, 30]
    table.undo()
    assert (table.credits, table.sheet(table.ada).money) == (59_800, 100)
    assert "treasury holds" in refusal(
        table.do, "gm", "table", "money", amount=30_000, treasury=True
    )
    assert table.sheet(table.ada).money == 100


def test_an_undo_never_leaves_two_armours_worn(table):
    for name in ("Padded suit", "Plated suit"):
        add_item(table.by(), table.ada, name, 1)
    table.do("iria", table.ada, "wear-5")
    move(table.by("iria"), table.ada, f"{TINY}_5", LEFT_BEHIND)
    leaving = table.last
    table.do("iria", table.ada, "wear-6")
    table.undo(leaving)
    assert table.text("iria", "character", table.ada).count("Take off") == 1
    armours = [each.name for each in qualities(table.sheet(table.ada)) if "suit" in each.name]
    assert armours == ["Padded suit"]
