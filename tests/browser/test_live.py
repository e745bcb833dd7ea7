"""What goes wrong between a browser and the table."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    card,
    dialog,
    follow,
    gm_menu,
    go,
    latest_with,
    live,
    log,
    newest,
    press,
    say,
)


@pytest.fixture
def at_the_fight(starships):
    return lambda name, **options: follow(starships(name, **options), "Ambush at the belt")


def test_text_focus_and_target_stay_while_others_play(at_the_fight):
    sable, gm = at_the_fight("sable"), at_the_fight("gm")
    target = sable.locator(".move:visible").get_by_role("combobox")
    target.select_option(label="Raider 2")
    sable.locator("#talk-text").fill("x" * 300)

    say(gm, "/roll 2d6 # a rumble")
    dialog(card(gm, "Halcyon"), "Override", {"GM's modifier": -5}, "Save")
    expect(log(sable)).to_contain_text("a rumble")
    expect(sable.locator(".move:visible")).to_contain_text("−5 from the GM")
    expect(sable.locator("#talk-text")).to_have_value("x" * 300)
    expect(sable.locator("#talk-text")).to_be_focused()
    expect(target.locator("option:checked")).to_have_text("Raider 2")

    press(sable, "Fire")
    expect(newest(gm)).to_contain_text("Raider 2")


def test_someone_offline_is_told_keeps_their_text_and_catches_up(at_the_fight):
    sable, gm = at_the_fight("sable"), at_the_fight("gm")
    sable.context.set_offline(True)
    expect(sable.locator("#offline")).to_contain_text("connection is lost")
    sable.locator("#talk-text").fill("Anyone there?")
    sable.locator("#talk-text").press("Enter")
    expect(sable.locator("#failure")).to_contain_text("did not answer")
    for structure in (30, 20, 10):
        dialog(card(gm, "Halcyon"), "Override", {"Structure": structure}, "Save")

    sable.context.set_offline(False)
    expect(live(sable).locator("#live-board")).to_contain_text("10/48")
    expect(sable.locator("#offline")).to_be_hidden()
    sable.locator("#talk-text").press("Enter")
    expect(log(gm)).to_contain_text("Anyone there?")
    expect(sable.locator("#talk-text")).to_have_value("")


def test_a_retry_after_a_lost_reply_is_made_once(demo):
    iria = go(demo("iria"), "Story")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    iria.route("**/speak/", lose_the_reply, times=1)
    iria.locator("#talk-text").fill("d20 # only once")
    iria.locator("#talk-text").press("Enter")
    expect(iria.locator("#failure")).to_be_visible()
    assert press(iria.locator("#talk"), "Send") == 204
    say(iria, "done")
    expect(log(iria)).to_contain_text("“done”")
    expect(log(iria).get_by_text("only once")).to_have_count(1)


def test_a_blocked_stream_falls_back_to_polling(demo):
    iria, gm = go(demo("iria"), "Story"), go(demo("gm"), "Story")
    iria.route("**/*live=stream", lambda route: route.abort())
    iria.reload()
    expect(iria.locator("#connection")).to_have_attribute("data-state", "polling")
    say(gm, "Still with us?")
    expect(log(iria)).to_contain_text("Still with us?")


def test_refusals_and_bad_input_are_shown_where_they_belong(demo):
    gm = go(demo("gm"), "Story")
    assert say(gm, "2d6+") == 422
    expect(gm.locator("#talk .errors")).to_contain_text("2d6+▸")
    expect(gm.locator("#talk-text")).to_have_value("2d6+")

    with go(gm, "Settings").expect_navigation():
        press(gm.locator("li", has_text="iria"), "View as")
    assert say(go(gm, "Story"), "Hello") == 409
    expect(gm.locator("#failure")).to_contain_text("read-only")


def test_a_check_is_answered_in_one_tap_from_any_page(demo):
    iria, gm = go(demo("iria", phone=True), "Shipyard"), go(demo("gm"), "Story")
    dialog(gm, "Ask for a check", {"Iria (iria)": True, "Check": "tiny-d6.agility"}, "Ask")
    expect(iria.locator("#live-prompts .prompt")).to_contain_text("56%")
    press(iria, "Roll")
    expect(log(gm)).to_contain_text("Iria rolls Agility")
    expect(iria.locator("#live-prompts .prompt")).to_have_count(0)


def test_a_removed_member_hears_no_more(demo):
    iria, gm = go(demo("iria"), "Story"), go(demo("gm"), "Settings")
    dialog(gm.locator("li", has_text="iria"), "Remove", {}, "Remove")
    expect(iria.locator("#offline")).to_contain_text("not here")
    expect(iria.locator("main")).to_be_hidden()
    expect(log(iria)).not_to_contain_text("removes iria")


@pytest.mark.thorough
def test_a_crowded_fight_fits_a_phone_with_the_move_in_reach(at_the_fight):
    sable, gm = at_the_fight("sable", phone=True), at_the_fight("gm")
    dialog(gm_menu(gm), "Add enemies", {"How many": 9, "The players know them as": "W" * 60}, "Add")
    expect(sable.locator("#live-board .token")).to_have_count(12)
    fire = sable.get_by_role("button", name="Fire", exact=True)
    for offset in (0, 700, 99_999):
        sable.evaluate("offset => scrollTo(0, offset)", offset)
        expect(fire).to_be_in_viewport(ratio=1)
    assert sable.evaluate("document.documentElement.scrollWidth") == 360
    sable.get_by_role("button", name="Talk").click()
    assert say(sable, "Too many of them") == 204
    sable.get_by_role("button", name="Back to the board").click()
    assert press(sable, "Fire") == 204


def test_a_whisper_is_still_one_after_a_reload(demo):
    iria, sable = (follow(demo(name), "The harbour master's office") for name in ("iria", "sable"))
    iria.locator("#post-text").fill("Meet me by the lock")
    iria.locator("#post summary").click()
    iria.get_by_label("okoro").check()
    iria.reload()
    expect(iria.locator("#post-text")).to_have_value("Meet me by the lock")
    assert press(iria.locator("#post"), "Whisper") == 204
    expect(iria.locator("article.whisper").last).to_contain_text("Meet me by the lock")
    sable.reload()
    assert "Meet me by the lock" not in sable.content()


@pytest.mark.parametrize("either_site", ["postgresql"], indirect=True)
@pytest.mark.thorough
def test_a_fight_is_live_on_postgresql_with_redis(either_site, person):
    """No page is loaded twice: all that they learn comes down their streams."""
    link = either_site.start("--demo").link("Enter the demo")
    pages = {name: person(phone=name == "sable") for name in ("gm", "iria", "sable")}
    for name, page in pages.items():
        page.request.get(f"{link}?as={name}", max_redirects=0)
        page.goto(f"{either_site.url}/c/demo-starships-d20/")
        follow(page, "Ambush at the belt")
    gm, iria, sable = pages.values()

    press(sable, "Fire")
    for page in pages.values():
        expect(newest(page)).to_contain_text("Sable")
    dialog(latest_with(gm, "Undo"), "Undo", {"Why (optional)": "wrong target"}, "Undo")
    expect(log(iria).locator(".undone")).to_contain_text("wrong target")
    assert press(sable, "Fire") == 204
    dialog(gm_menu(gm), "End the fight", {}, "End it")
    for page in pages.values():
        expect(live(page).locator("#live-moves")).to_contain_text("The fight is over")
    assert "Traceback" not in either_site.output


def test_a_whisper_is_not_said_aloud_because_its_listener_has_left(demo):
    iria, gm = follow(demo("iria"), "The harbour master's office"), go(demo("gm"), "Settings")
    iria.locator("#post-text").fill("Meet me by the lock")
    iria.locator("#post summary").click()
    iria.get_by_label("okoro").check()
    dialog(gm.locator("li", has_text="okoro"), "Remove", {}, "Remove")
    iria.reload()
    expect(iria.get_by_label("Someone who has left")).to_be_checked()
    assert press(iria.locator("#post"), "Whisper") == 422
    expect(iria.locator("#post-text")).to_have_value("Meet me by the lock")
