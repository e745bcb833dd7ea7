"""One intention acts once, and nothing typed is lost."""

from playwright.sync_api import expect

from tests.support.pages import dialog, follow, gm_menu, go, latest_with, live, log, press

# The moment after a tap lasts until the test ends it, so a slow machine changes nothing.
HOLD_TIMERS = """() => {
    const real = setTimeout, held = [];
    window.setTimeout = (work, wait) => (wait === 450 ? void held.push(work) : real(work, wait));
    window.releaseTimers = () => { window.setTimeout = real; held.forEach((work) => work()); };
}"""


def posts_of(page):
    sent = []
    page.on("request", lambda each: each.method == "POST" and sent.append(each.url))
    return sent


def own_sheet(page):
    return follow(go(page, "Crew"), "Iria")


def test_a_second_tap_does_not_land_on_what_the_first_brought(starships):
    gm = follow(starships("gm"), "Ambush at the belt")
    sent, button = posts_of(gm), gm_menu(gm).get_by_role("button", name="Move on")
    turn = gm.locator("#live-moves [name=turn]").first.get_attribute("value")
    button.click(trial=True)
    gm.evaluate(HOLD_TIMERS)
    button.click()
    expect(gm.locator("#live-moves [name=turn]").first).not_to_have_attribute("value", turn)

    # The others only open a menu or a card, or pick a move.
    acting = gm.locator("#live-moves button:is([hx-post], [type=submit]):visible")
    for each in acting.all():
        each.click(force=True)
    acting.first.press("Enter")
    gm_menu(gm)
    button.click(force=True)
    button.press("Enter")
    assert len(sent) == 1
    gm.evaluate("releaseTimers()")
    gm.keyboard.press("Escape")
    assert press(gm_menu(gm), "Move on") == 204


def test_a_second_tap_lands_neither_in_a_new_dialog_nor_on_the_tab_beneath_it(demo):
    gm = go(demo("gm", phone=True), "Story")
    address, box = gm.url, gm.get_by_role("dialog")
    gm.evaluate(HOLD_TIMERS)
    gm.get_by_role("link", name="Ask for a check").tap()
    box.get_by_label("Iria (iria)").tap(force=True)
    expect(box.get_by_label("Iria (iria)")).not_to_be_checked()
    gm.evaluate("releaseTimers()")

    box.get_by_label("Iria (iria)").check()
    gm.evaluate(HOLD_TIMERS)
    assert press(box, "Ask") == 204
    expect(box).to_be_hidden()
    tab = gm.locator(".tabs").get_by_role("link", name="Crew")
    expect(tab).to_have_css("pointer-events", "none")
    tab.tap(force=True)
    gm.evaluate("releaseTimers()")
    assert gm.url == address
    go(gm, "Crew")


def test_a_button_that_someone_elses_move_has_just_brought_is_deaf(demo):
    iria, gm = live(demo("iria")), go(demo("gm"), "Story")
    sent = posts_of(iria)
    iria.evaluate(HOLD_TIMERS)
    dialog(gm, "Ask for a check", {"Iria (iria)": True, "Check": "tiny-d6.agility"}, "Ask")
    iria.get_by_role("button", name="Roll", exact=True).click(force=True)
    assert not sent
    iria.evaluate("releaseTimers()")
    assert press(iria, "Roll") == 204


def test_every_quick_tap_on_a_counter_counts_over_a_slow_link(starships):
    iria, held = own_sheet(starships("iria")), []
    iria.route("**/counters/**", lambda route: held.append(route), times=1)
    for step in ("less",) * 3 + ("more",) * 4:
        iria.get_by_role("button", name=f"One {step} Luck").click()
    held[0].continue_()
    expect(iria.locator("#live-log .entry", has_text="Luck")).to_have_count(7)
    expect(iria.locator("a.count")).to_have_text("4/5")


def test_a_line_typed_while_the_last_is_on_its_way_is_a_line_of_its_own(demo):
    iria, held = go(demo("iria"), "Story"), []
    text = iria.locator("#talk-text")
    iria.route("**/speak/", lambda route: held.append(route), times=1)
    text.press_sequentially("yes\ngo now\n")
    held.pop().continue_()
    expect(log(iria)).to_contain_text("“go now”")
    expect(text).to_have_value("")

    iria.route("**/speak/", lambda route: held.append(route), times=1)
    text.press_sequentially("wait\n\nhalf a")
    held.pop().continue_()
    expect(text).to_have_value("half a")
    text.press_sequentially(" line\n")
    expect(log(iria)).to_contain_text("“half a line”")
    for line in ("“yes”", "“wait”"):
        expect(log(iria).get_by_text(line)).to_have_count(1)


def test_a_link_keeps_no_action_of_the_element_that_stood_there(demo):
    gm = live(demo("gm"))
    redraw = """async (html) => {
        const loaded = performance.getEntriesByType("resource").map((each) => each.name);
        (await import(loaded.find((name) => name.includes("/js/panels.")))).swap({ faces: html });
    }"""
    gm.evaluate(redraw, '<a href="away/" hx-get="away/" hx-target="#dialog-body">Edit</a>')
    gm.evaluate(redraw, '<a href="crew/">Copy</a>')
    gm.get_by_role("link", name="Copy").click()
    expect(gm.locator("h1")).to_have_text("Crew")


def test_a_draft_for_the_gm_alone_is_still_so_after_a_reload(demo):
    iria = go(demo("iria"), "Story")
    iria.locator("#talk-text").fill("I pocket the key")
    iria.locator("#talk-visibility").select_option("gm")
    iria.reload()
    expect(iria.locator("#talk-text")).to_have_value("I pocket the key")
    assert press(iria.locator("#talk"), "Send") == 204
    expect(log(iria)).to_contain_text("to the GM only: “I pocket the key”")

    dialog(latest_with(iria, "Take back"), "Take back", {}, "Take back")
    expect(log(iria)).to_contain_text("a line taken back")
    iria.reload()
    expect(iria.locator("#talk-text")).to_have_value("")


def test_esc_keeps_a_typed_note_and_it_still_cannot_overwrite_someone_elses(demo):
    iria = own_sheet(demo("iria"))
    gm, box = demo("gm"), iria.get_by_role("dialog")
    iria.get_by_role("link", name="Write").click()
    box.get_by_role("textbox").fill("The baron lies")
    iria.keyboard.press("Escape")
    gm.goto(iria.url)
    dialog(gm, "Write", {"Notes": "From the GM"}, "Save")

    iria.get_by_role("link", name="Write").click()
    expect(box.get_by_role("textbox")).to_have_value("The baron lies")
    assert press(box, "Save") == 422
    expect(box).to_contain_text("From the GM")
    iria.keyboard.press("Escape")
    iria.get_by_role("link", name="Write").click()
    box.get_by_role("button", name="Discard it").click()
    expect(box.get_by_role("textbox")).to_have_value("From the GM")

    box.get_by_role("textbox").fill("Both")
    assert press(box, "Save") == 204
    iria.get_by_role("link", name="Write").click()
    expect(box.get_by_role("textbox")).to_have_value("Both")
    expect(box.get_by_role("button", name="Discard it")).to_have_count(0)


def test_what_was_sent_is_no_draft_though_another_dialog_opened_meanwhile(demo):
    iria, held = own_sheet(demo("iria")), []
    box = iria.get_by_role("dialog")
    iria.get_by_role("link", name="Add an item").click()
    box.get_by_label("Item").fill("Rope")
    iria.route("**/sheets/**", lambda route: held.append(route), times=1)
    box.get_by_role("button", name="Add").click()
    iria.keyboard.press("Escape")
    iria.get_by_role("link", name="Write").click()
    expect(box).to_contain_text("Notes")
    with iria.expect_event("requestfinished", lambda each: each.method == "POST"):
        held[0].continue_()
    iria.keyboard.press("Escape")
    iria.get_by_role("link", name="Add an item").click()
    expect(box.get_by_label("Item")).to_have_value("")


def test_open_pages_follow_a_ship_that_is_gone_and_a_changed_setting(starships):
    iria, gm = follow(go(starships("iria"), "Ships"), "Petrel"), starships("gm")
    gm.goto(iria.url)
    iria.locator("#talk-text").fill("Half a thought")
    dialog(live(gm), "Sell", {}, "Sell", leaves=True)
    expect(iria.locator("#offline")).to_contain_text("not here")
    expect(iria.locator("#connection .offline")).to_be_hidden()
    dialog(latest_with(go(gm, "Story"), "Undo"), "Undo", {}, "Undo")
    expect(iria.locator("h1")).to_be_visible()

    settings = {"The party has an enclave": True}
    dialog(go(gm, "Settings"), "Name, rulesets and dice", settings, "Save", leaves=True)
    expect(iria.get_by_role("link", name="Enclave", exact=True)).to_have_count(1)
    expect(iria.locator("#talk-text")).to_have_value("Half a thought")


def test_a_demoted_gms_open_page_of_secrets_closes(demo):
    gm = go(demo("gm"), "Settings")
    dialog(gm.locator("li", has_text="iria"), "Role", {"Role": "gm"}, "Save")
    iria = go(demo("iria"), "Settings")
    dialog(gm.locator("li", has_text="iria"), "Role", {"Role": "player"}, "Save")
    expect(iria.locator("#offline")).to_contain_text("Your role does not allow that")
    expect(iria.locator("main")).to_be_hidden()
