"""The demo's two Tiny D6 fights, played to the end.

The players type sixes for their dice. The enemy rolls its own for a single turn in each fight, in
which it cannot do enough harm to put anyone out.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    dialog,
    follow,
    gm_menu,
    go,
    live,
    log,
    make_move,
    moves,
    pick_move,
    press,
)


def join(fight, *pages):
    for page in pages:
        follow(go(page, "Combat"), fight)


def afresh(page):
    """Its move panel, with every move that anyone has made so far."""
    page.reload()
    return moves(live(page))


def move_on(gm):
    afresh(gm)
    press(gm_menu(gm), "Move on")


def with_sixes(page, move):
    page.get_by_label("I roll my own dice").check()
    assert make_move(page, move) == 204
    asking = moves(page).locator("form[id^=faces]")
    expect(asking).to_be_visible()
    while asking.count():
        form = page.locator(f"#{asking.get_attribute('id')}")
        count = int(re.search(r"(\d+)d\d", form.inner_text())[1])
        form.get_by_role("textbox").fill(" ".join("6" * count))
        if (status := press(form, "Send")) == 428:
            # The blow ended the fight, and the rolls that follow it are theirs too.
            status = press(page.get_by_role("dialog"), "Roll the rest for me")
        assert status == 204
        expect(form).to_have_count(0)


def is_over(page):
    return "The fight is over" in moves(page).text_content()


def ground_fight(gm, okoro, sable):
    join("Thieves on the dock", gm, okoro, sable)
    expect(moves(okoro)).to_contain_text(re.compile(r"70%\s+Attack"))
    with_sixes(okoro, "Attack")
    expect(log(sable)).to_contain_text(re.compile(r"Okoro hits Thief \d with Breaching axe"))
    make_move(sable, "End turn")
    move_on(gm)
    press(afresh(gm), "Play all mine by default")

    expect(sable.locator("#live-heading")).to_contain_text("Round 2")
    for page in (okoro, okoro, sable, sable):
        afresh(page)
        if not is_over(page):
            with_sixes(page, "Attack")
    for page in (gm, okoro, sable):
        expect(moves(page)).to_contain_text("The party holds the field")
    expect(log(sable)).to_contain_text("Okoro checks Breaching axe for wear")
    dialog(gm, "Award the spoils", {"Experience each": 2}, "Award")
    expect(log(sable)).to_contain_text(re.compile(r"Sable .* 2 .*experience"))


def defence(gm, kestrel):
    join("The thing at the docks", gm, kestrel)
    track = kestrel.locator("#live-board")
    before = int(re.search(r"Devastation\s+\+(\d)", track.inner_text())[1])
    with_sixes(kestrel, "Defend")
    expect(track).to_contain_text(f"Devastation +{before + 1}")
    with_sixes(kestrel, "Attack")
    # Old Marrow in the second mecha, and then the kaiju.
    for _side in range(2):
        press(afresh(gm), "Play all mine by default")

    # The kaiju has 12 vitality, and its carapace lets at least 1 of each blow through.
    for _round in range(6):
        afresh(kestrel)
        for _blow in range(2):
            if not is_over(kestrel):
                with_sixes(kestrel, "Attack")
        if is_over(kestrel):
            break
        for _side in range(2):
            move_on(gm)
    for page in (gm, kestrel):
        expect(moves(page)).to_contain_text("The party holds the field")
    expect(log(kestrel)).to_contain_text("Dock-eater is out of the fight")
    expect(log(kestrel)).to_contain_text(re.compile("Kestrel (shrugs off the|takes) radiation"))

    with gm.expect_navigation():
        press(gm, "Capture Dock-eater")
    expect(gm.get_by_text("Prepare it").first).to_be_visible()


@pytest.mark.thorough
def test_a_ground_fight_and_a_defence_against_a_kaiju(site, demo):
    gm = demo("gm")
    ground_fight(gm, demo("okoro", phone=True), demo("sable", phone=True))
    gm.goto(f"{site.url}/c/demo-titans/")
    defence(gm, demo("iria", "demo-titans", phone=True))


def test_a_player_picks_what_their_suppressing_fire_watches_for(demo):
    sable = follow(demo("sable", phone=True), "Thieves on the dock")
    choice = pick_move(sable, "Suppress").get_by_role("combobox")
    choice.select_option(label=choice.locator("option", has_text="attack").first.inner_text())
    assert press(moves(sable), "Suppress") == 204
    expect(log(sable).locator("li", has_text="suppressing fire")).to_contain_text("if they attack")
