"""A whole evening, from an empty data folder."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.pages import (
    card,
    dialog,
    fill,
    follow,
    go,
    latest_with,
    live,
    log,
    make_move,
    moves,
    newest,
    pick_move,
    press,
)
from tests.support.site import mostly_on

PASSWORD = "a long enough phrase"


def sign_up(page, name):
    fill(page, {"Username": name, "Password": PASSWORD})
    press(page, "Create the account")


def join(page, invitation, name, sheet):
    page.goto(invitation)
    page.get_by_role("link", name="Create an account").click()
    sign_up(page, name.lower())
    dialog(page, "New character", {"Name": name, **sheet}, "Create", leaves=True)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    return page


def fire_with_real_dice(page):
    panel = moves(page)
    page.get_by_label("I roll my own dice").check()
    press(panel, "Fire")
    for dice, face in (("1d20", "19"), ("1d8", "8")):
        panel.get_by_label(f"Roll {dice} and type").fill(face)
        press(panel, "Send")


def next_up(gm):
    """Whom the fight waits for, once the GM's page shows every move made so far."""
    gm.reload()
    if gm.get_by_text("The fight is over").count():
        return None
    return gm.locator("#live-heading .end").inner_text().removeprefix("Waiting for ")


@mostly_on("postgresql")
def test_a_table_plays_an_evening(either_site, person):
    site = either_site.start()
    gm = person()
    gm.goto(site.link("Create the first admin"))
    sign_up(gm, "marta")
    gm.get_by_role("link", name="New campaign").click()
    fill(gm, {"Name": "Cold Harbour", "Players may roll real dice": True})
    gm.get_by_role("radio", name=re.compile("^Starships d20")).check()
    press(gm, "Create the campaign")

    dialog(gm, "Invite your players", {}, "Make the link", leaves=True)
    expect(gm.locator(".qr svg")).to_be_visible()
    invitation = gm.get_by_label("Link").input_value()
    iria = join(person(phone=True), invitation, "Iria", {"Agility": 16})
    okoro = join(person(), invitation, "Okoro", {"Intuition": 12})

    # A purchase, which the GM sees arrive.
    go(gm, "Shipyard")
    go(iria, "Shipyard").locator("#design-transport").click()
    dialog(iria, "Ask to buy", {"The ship's name": "Wayfarer"}, "Ask the GM", leaves=True)
    press(gm, "Approve")
    expect(iria.locator("#live-credits")).to_have_text("5,000 cr")
    for page, post in ((iria, "Pilot"), (okoro, "Turret 1")):
        follow(go(page, "Ships"), "Wayfarer")
        dialog(page, "Change", {"Post": post}, "Take the post")

    # A fight, which the players see begin.
    for page in (gm, iria, okoro):
        go(page, "Combat")
    dialog(gm, "New encounter", {"Name": "Ambush"}, "Prepare", leaves=True)
    dialog(live(gm), "Add enemies", {"Enemy": "light-fighter"}, "Add")
    expect(iria.get_by_text("All quiet")).to_be_visible()
    press(gm, "Begin the fight")
    for page in (iria, okoro):
        follow(page, "Ambush")
        expect(card(page, "Raider")).to_contain_text("Figures hidden by the GM")
        page.keyboard.press("Escape")

    undone = False
    for _move in range(40):
        who = next_up(gm)
        if not who:
            break
        if who == "Raider":
            press(moves(gm), "Fire")
        elif who == "Okoro":
            expect(moves(okoro)).to_contain_text(re.compile(r"\d+%\s+Open fire"))
            fire_with_real_dice(okoro)
        elif gm.locator("#live-heading .phase").inner_text() == "Matrix":
            expect(iria.locator("#live-heading .phase")).to_have_text("Matrix")
            make_move(iria, "Pass")
        elif undone:
            expect(iria.locator("#live-heading .phase")).to_have_text("Pilots")
            make_move(iria, "Offensive manoeuvre")
        else:
            expect(pick_move(iria, "Flee")).to_contain_text(re.compile(r"80%\s+Flee"))
            press(moves(iria), "Flee")
            expect(newest(gm)).to_contain_text("Iria")
            dialog(latest_with(gm, "Undo"), "Undo", {"Why (optional)": "wrong button"}, "Undo")
            expect(log(okoro).locator(".undone")).to_contain_text("wrong button")
            undone = True
    assert undone
    for page in (gm, iria, okoro):
        expect(moves(page)).to_contain_text("The party holds the field")
        expect(log(page)).to_contain_text("Raider is destroyed")

    # A harvest, fired by the scheduler while a player looks on.
    dialog(go(gm, "Enclave"), "Edit", {"Population": 9, "Food": 50}, "Save")
    for page in (iria, okoro):
        go(page, "Enclave")
        for window in ("build", "rebuild"):
            page.locator(f"#advance-{window} summary").click()
            press(page.locator(f"#advance-{window}"), "Pass in advance")
    now = datetime.now(UTC)
    # The form takes whole minutes, and this one may be about to end.
    due = now + timedelta(seconds=20)
    when = {"Next harvest": f"{due:%Y-%m-%d}", "At": f"{due:%H:%M}"}
    dialog(gm, "Set the schedule", when, "Save")
    gm.close()
    expect(log(iria)).to_contain_text("The stores keep", timeout=60_000)
    expect(iria.locator("#live-standing")).to_contain_text("Harvest 1")

    assert site.stop() == 0
    assert "Traceback" not in site.output
