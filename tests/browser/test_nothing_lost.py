"""A sale keeps the cargo, the designer keeps a picture, and an obstacle keeps its secret."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_evening import sign_up
from tests.support.pages import dialog, fill, follow, go, live, log, press


def test_a_price_that_changes_is_asked_about_again_and_a_sale_keeps_the_cargo(starships):
    gm, other_tab = go(starships("gm", phone=True), "Shipyard"), go(starships("gm"), "Shipyard")
    for tab in (gm, other_tab):
        tab.get_by_role("link", name="Tethys").click()
    gm.get_by_role("link", name="Buy or grant").click()
    box = gm.get_by_role("dialog")
    fill(box, {"The ship's name": "Gnat"})
    dialog(other_tab, "Price and availability", {"Price here": 1000}, "Save")
    assert press(box, "Add to the fleet") == 422
    expect(box).to_contain_text("It costs 1,000 credits")
    with gm.expect_navigation():
        press(box, "Add to the fleet")

    dialog(live(gm), "Add an item", {"Item": "Spice", "How many": 40}, "Add")
    gm.get_by_role("link", name="Sell").click()
    expect(box).to_contain_text("the party paid only 1,000")
    expect(box).to_contain_text("40 × Spice")
    with gm.expect_navigation():
        press(box, "Sell")
    expect(log(follow(go(other_tab, "Ships"), "Halcyon"))).to_contain_text("Gnat goes to Halcyon")


def test_an_obstacle_reaches_the_players_when_it_is_revealed(demo):
    gm, iria = go(demo("gm"), "Crew"), go(demo("iria", phone=True), "Crew")
    dialog(gm, "Prepare an obstacle…", {"Name": "Trapdoor"}, "Confirm")
    row = gm.get_by_role("region", name="Obstacles and hacks").locator("li", has_text="Trapdoor")
    expect(row).to_contain_text("Secret")
    iria.reload()
    expect(iria.locator("main")).not_to_contain_text("Trapdoor")
    press(row, "Reveal")
    expect(iria.get_by_role("region", name="Obstacles and hacks")).to_contain_text("Trapdoor")


def test_the_designer_keeps_a_picture_through_a_mistake(site, demo, person):
    admin, png = person(), io.BytesIO()
    admin.goto(site.link("Create the first admin"))
    sign_up(admin, "root")
    admin.goto(f"{site.url}/catalogue/designs/helix/")
    Image.new("RGB", (600, 300), "teal").save(png, "PNG")
    chosen = {"name": "a.png", "mimeType": "image/png", "buffer": png.getvalue()}
    admin.get_by_label("Picture", exact=True).set_input_files(chosen)
    fill(admin, {"Price in credits": "many"})
    press(admin, "Save")
    expect(admin.get_by_text("The picture that you chose is kept")).to_be_visible()
    fill(admin, {"Price in credits": 5})
    press(admin, "Save")
    expect(admin.get_by_text("Saved. Ships already")).to_be_visible()
    expect(admin.locator("#preview img")).to_be_visible()
