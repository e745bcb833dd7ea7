"""Signs in number fields, and real dice for a check."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import dialog, follow, go, log, press, say


@pytest.mark.parametrize("phone", [pytest.param(False, marks=pytest.mark.thorough), True])
def test_a_typed_plus_adds_and_the_gm_types_dice_for_a_sheets_check(starships, phone):
    gm = follow(go(starships("gm", phone=phone), "Crew"), "Iria")
    dialog(gm, "Add an item", {"Item": "Rivets", "How many": "1,200"}, "Add")
    gm.get_by_label("More: Rivets").click()
    gm.locator("#live-sheet li", has_text="Rivets").get_by_role("link", name="Change").click()
    # Key by key: a number widget would drop the sign.
    gm.get_by_label("How many").clear()
    gm.get_by_label("How many").press_sequentially("+50")
    gm.keyboard.press("Enter")
    expect(gm.locator("#live-sheet")).to_contain_text("× 1,250")

    gm.get_by_label("I roll my own dice").check()
    gm.locator("[value='starships-d20.agility']").click()
    box = gm.get_by_role("dialog", name="Iria")
    for face, status in (("21", 428), ("17", 204)):
        box.get_by_label("Roll 1d20 and type").fill(face)
        assert press(box, "Send") == status
        if status == 428:
            expect(box).to_contain_text("A d20 cannot show 21.")
    expect(box).to_be_hidden()
    expect(log(gm).locator(".entry").first).to_contain_text("real dice")

    # From the chat box, which is emptied only once the line has gone.
    assert say(gm, "2d6 #Omen") == 428
    expect(gm.locator("#talk-text")).to_have_value("2d6 #Omen")
    assert press(gm.get_by_role("dialog"), "Roll the rest for me") == 204
    expect(gm.locator("#talk-text")).to_have_value("")
    expect(log(gm).locator(".entry").first).not_to_contain_text("real dice")
