"""The bar of sections, which a script fits to the screen."""

from playwright.sync_api import expect

from tests.support.pages import follow, go, live

TABS = ".tabs > a:visible, .tabs summary"


def test_a_phone_has_five_tabs_and_a_desk_has_the_rest(demo):
    iria = live(demo("iria", phone=True))
    expect(iria.locator(TABS)).to_have_text(["Home", "Sheet", "World", "Story", "More"])
    follow(go(iria, "Ships"), "Shipyard")
    expect(iria.locator(".more [aria-current]")).to_have_text("Shipyard")
    expect(go(iria, "Sheet").locator("h1")).to_contain_text("Iria")

    iria.set_viewport_size({"width": 1400, "height": 810})
    wide = ["Home", "Crew", "Ships", "Enclave", "Combat", "World", "Story", "More"]
    expect(iria.locator(TABS)).to_have_text(wide)
    expect(iria.locator(".tabs [aria-current]")).to_have_text("Crew")
