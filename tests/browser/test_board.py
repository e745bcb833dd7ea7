"""The board by pointer and keyboard, with a crowd on it, and on the shared screen."""

from playwright.sync_api import expect

from tests.browser.test_pages import AXE, VIOLATIONS
from tests.support.pages import address_of, dialog, fill, live, log, press

# Tokens that overlap another, stick out of the board, or have their name cut short.
CRAMPED = """() => {
    // On a phone the board may scroll, so there its bands are the frame.
    const frameOf = (each) => each.closest(innerWidth < 600 ? ".band" : ".bands");
    const tokens = [...document.querySelectorAll(".token")];
    const boxes = tokens.map((each) => each.getBoundingClientRect());
    const before = (a, b) => a.right <= b.left + 1 || a.bottom <= b.top + 1;
    const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    return tokens.filter((each, at) => {
        const [box, name] = [boxes[at], each.querySelector(".name")];
        const overlaps = (other) => other !== box && !before(box, other) && !before(other, box);
        const cut = name.scrollWidth > name.clientWidth + 1;
        return cut || !within(box, frameOf(each).getBoundingClientRect())
            || boxes.some(overlaps);
    }).map((each) => each.innerText);
}"""


def token(page, name):
    return page.locator(".token", has=page.locator(".name", has_text=name)).first


def band(page, name):
    return page.locator(".band", has=page.get_by_text(name, exact=True))


def test_the_board_serves_pointer_keyboard_and_a_crowd(demo_site, demo):
    gm, iria = demo("gm"), demo("iria", phone=True)
    address = demo_site.url + address_of(gm, demo_site, "/c/demo/combat/", "Thieves on the dock")
    for page in (gm, iria):
        page.goto(address)
        live(page)

    token(gm, "Thief 3").locator(".disc").drag_to(band(gm, "far"))
    expect(band(iria, "far")).to_contain_text("Thief 3")

    # An edge takes the GM two taps. Three dice become one.
    token(gm, "Iria").click()
    press(gm.get_by_role("dialog"), "Disadvantage")
    expect(token(iria, "Thief 1").locator(".to-hit")).to_have_text("33%")

    token(iria, "Thief 2").focus()
    iria.keyboard.press("Enter")
    expect(token(iria, "Thief 2")).to_have_attribute("aria-pressed", "true")
    expect(token(iria, "Thief 2")).to_have_accessible_name(
        "Thief 2 33% enemy, Unhurt, Nearest foe: adjacent"
    )
    expect(attack := iria.get_by_role("button", name="Attack")).to_be_enabled()
    attack.click(trial=True)
    attack.press("Enter")
    expect(iria.locator("#effects .fleeting").first).to_be_attached()
    expect(iria.locator("#announcer")).to_contain_text("Thief 2 with Pistol")
    expect(iria.locator("#ticker")).to_contain_text("Thief 2 with Pistol")

    iria.get_by_role("button", name="Other moves").tap()
    dialog(iria, "Something else…", {"What do you try?": "I shoot the steam pipe"}, "Ask the GM")
    gm.get_by_role("link", name="Judge").click()
    ruling = {"They must roll": "test", "Thief 1": True, "Thief 3": True, "Condition": "Scalded"}
    fill(gm.get_by_role("dialog"), ruling | {"It lasts": "2"})
    press(gm.get_by_role("dialog"), "Rule on it")
    expect(iria.get_by_role("button", name="Roll", exact=True)).to_be_visible()
    iria.get_by_role("button", name="Add an edge").tap()
    press(iria, "Advantage")
    expect(iria.locator(".move .chance")).to_have_text("70%")
    press(iria, "Roll")
    expect(log(gm)).to_contain_text("advantage: claimed")

    upright = iria.viewport_size
    iria.set_viewport_size({"width": 740, "height": 360})
    for part in (".myself", ".board", ".moves"):
        expect(iria.locator(part)).to_be_in_viewport(ratio=0.99)
    iria.set_viewport_size(upright)

    for count in (12, 6):
        gm.get_by_role("button", name="Run the fight").click()
        dialog(gm, "Add enemies", {"How many": count}, "Add")
    iria.emulate_media(reduced_motion="reduce")
    expect(iria.locator(".token")).to_have_count(24)
    shared = gm.context.new_page()
    shared.goto(f"{address}display/")
    for page in (gm, iria, shared):
        expect(page.locator(".token")).to_have_count(24)
        page.wait_for_function("!document.getAnimations().length")
        assert page.evaluate(CRAMPED) == []
        page.evaluate(AXE)
        found = page.evaluate(VIOLATIONS, "html")
        assert [each for each in found if each["impact"] in ("serious", "critical")] == []
