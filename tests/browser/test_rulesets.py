"""The demo's prepared encounters, each fought to its end with two viewers."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import dialog, follow, go, log, press


def over(page):
    return page.get_by_text("The fight is over")


def step(gm, player):
    """The player makes their own move if it is shown. The GM makes everyone else's."""
    gm.reload()
    if over(gm).count():
        return False
    hands = gm.locator(".hand")
    if "Iria" in hands.locator("summary b").all_inner_texts():
        player.reload()
        page, button = (
            player,
            player.locator(".hand[open] button.primary, .hand[open] .minor button"),
        )
    elif gm.locator("#defaults").count():
        page, button = gm, gm.locator("#defaults")
    else:
        page, button = gm, gm.locator("#move-on")
    with page.expect_response(lambda reply: reply.request.method == "POST") as answer:
        button.first.click()
    assert answer.value.status == 204
    return True


@pytest.mark.parametrize("slug", ["demo-fading-suns", "demo-mini-six", "demo-simulacres"])
def test_a_fight_is_played_to_its_end(demo, slug):
    gm, iria = go(demo("gm", slug), "Combat"), go(demo("iria", slug, phone=True), "Combat")
    name = gm.locator("a.panel", has_text="Being prepared").locator("h2").inner_text()
    press(follow(gm, name), "Begin the fight")
    follow(iria, name)
    for _move in range(400):
        if not step(gm, iria):
            break
    for page in (gm, iria):
        expect(over(page)).to_be_visible()
        expect(log(page)).to_contain_text(f"{name} is over")

    # The treasury holds 5,000.
    dialog(gm, "Award the spoils", {"Credits": 800}, "Award")
    expect(iria.get_by_role("banner")).to_contain_text("5,800")
