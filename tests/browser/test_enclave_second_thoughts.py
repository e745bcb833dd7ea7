"""The GM redraws a card, discards a raid's encounter and undoes a harvest."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import dialog, follow, gm_menu, go, press


@pytest.mark.thorough
def test_the_gm_takes_things_back_and_no_page_shows_an_error(demo):
    gm, iria = (go(demo(who), "Enclave") for who in ("gm", "iria"))
    scores = {"Population": 30, "Food": 99, "Defence": 0, "Threat": 6, "Resource dice": 30}
    dialog(gm, "Edit", scores, "Save")
    assert press(gm, "Draw") == 204
    gm.get_by_role("link", name="Redraw…").click()
    expect(gm.get_by_role("dialog")).to_contain_text("is taken back")
    assert press(gm.get_by_role("dialog"), "Redraw") == 204

    iria.get_by_role("link", name="Another renovation…").first.click()
    late = iria.get_by_role("dialog")
    late.get_by_label("The change").fill("A mural")
    press(gm, "Close the window")
    expect(gm.get_by_role("button", name="Begin the raid")).to_be_visible()
    assert press(late, "Renovate") == 422
    expect(late).to_contain_text("this waits as an order")
    assert press(late, "Leave the order") == 204

    with follow(gm, "Adjust it").expect_navigation():
        press(gm_menu(gm), "Discard")
    expect(go(gm, "Enclave").get_by_role("button", name="Prepare the fight again")).to_be_visible()
    press(gm, "Prepare the fight again")
    expect(gm.get_by_role("button", name="Begin the raid")).to_be_visible()

    for page in (gm, iria):
        expect(follow(page, "Harvest 2").locator("#meanwhile")).to_contain_text("Population")
    dialog(gm, "Undo the whole harvest", {}, "Rewind")
    for page in (gm, iria):
        expect(page.get_by_text("The GM has undone this harvest")).to_be_visible()
        expect(page.locator("#offline")).to_be_hidden()
