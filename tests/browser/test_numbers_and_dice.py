"""Signs in number fields, and real dice for a check."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import dialog, follow, go, log


@pytest.mark.parametrize("phone", [False, True])
def test_a_typed_plus_adds_and_the_gm_types_dice_for_a_sheets_check(demo, phone):
    gm = follow(go(demo("gm", phone=phone), "Crew"), "Iria")
    dialog(gm, "Add an item", {"Item": "Rivets", "How many": "1,200"}, "Add")
    gm.get_by_role("link", name="Rivets").click()
    # Key by key: a number widget would drop the sign.
    gm.get_by_label("How many").clear()
    gm.get_by_label("How many").press_sequentially("+50")
    gm.keyboard.press("Enter")
    expect(gm.locator("#live-belongings")).to_contain_text("× 1,250")

    check = {"Check": "starships-d20.agility", "Faces of your real dice": "17"}
    dialog(gm, "Real dice", check, "Send")
    expect(log(gm).locator(".entry").first).to_contain_text("real dice")
