from playwright.sync_api import expect

from tests.support.pages import go, log, say


def test_a_spoiler_opens_by_click_or_key_and_stays_open_through_an_update(demo):
    gm = go(demo("gm"), "Story")
    say(gm, "It is ||Vey||, in ||[the hold](https://example.org)||")
    first, second = (log(gm).get_by_text(each, exact=True) for each in ("Vey", "the hold"))
    spoilers = log(gm).get_by_role("button", name="Show the spoiler")
    expect(spoilers).to_have_count(2)
    expect(gm.locator("#announcer")).to_contain_text("It is …, in …")
    expect(first).to_be_hidden()
    spoilers.first.click()
    expect(first).to_be_visible()

    say(gm, "Hush")
    expect(log(gm)).to_contain_text("Hush")
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    spoilers.press("Enter")
    gm.keyboard.press("Tab")
    expect(second).to_be_focused()
