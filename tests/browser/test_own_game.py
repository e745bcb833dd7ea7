"""A GM builds a small game from nothing, and the table fights it by post."""

import re

from playwright.sync_api import expect

from tests.support.pages import (
    dialog,
    fill,
    follow,
    gm_menu,
    go,
    live,
    log,
    make_move,
    moves,
    press,
)

OVERDUE = """
from django.utils import timezone
from combat.models import Combat
Combat.objects.filter(name="First blood").update(deadline=timezone.now(), wake_at=timezone.now())
"""


def open_part(gm, title, verb="Add"):
    with gm.expect_navigation():
        gm.get_by_role("region", name=title, exact=True).get_by_role(
            "link", name=verb, exact=True
        ).click()
    return gm.locator("#editor")


def save(gm, verb="Save"):
    with gm.expect_navigation():
        gm.get_by_role("button", name=verb, exact=True).click()


def test_a_game_is_built_from_nothing_and_fought_by_post(demo, demo_site):
    gm, iria = demo("gm", at="demo-titans"), demo("iria", at="demo-titans", phone=True)
    go(gm, "House rules")
    dialog(gm, "New game", {"Name": "Knife Fight"}, "Add", leaves=True)

    form = open_part(gm, "Fields")
    fill(form, {"Name": "Nerve", "Starts at": 1})
    expect(form.get_by_label("Formula", exact=True)).to_be_hidden()
    save(gm, "Save and add another")
    fill(form, {"Name": "Blood", "It holds": "gauge"})
    expect(form).to_contain_text("Its maximum is 0")
    fill(form, {"Formula": "4 + Nreve"})
    expect(form.get_by_label("Starts at")).to_be_hidden()
    expect(form).to_contain_text("No field is called “Nreve”")
    fill(form, {"Formula": "4 + Nerve"})
    expect(gm.locator("#preview")).to_contain_text("5/5")
    expect(form).not_to_contain_text("Nreve")
    save(gm)

    check = {"Name": "Stab", "Dice": "2d6 + Nerve", "A hit at": 10, "A partial at": 7}
    fill(open_part(gm, "Checks"), check)
    expect(gm.locator("#preview")).to_contain_text("miss 28% · partial 44% · full hit 28%")
    save(gm)
    fill(open_part(gm, "Fights on foot", "Change"), {"Health": "blood"})
    save(gm)
    fill(form := open_part(gm, "Moves"), {"Name": "Lunge", "Check": "stab", "Amount": 1})
    form.get_by_role("button", name="Add an effect").click()
    fill(form.locator(".outcome-row").last, {"When": "hit", "Amount": "1d2"})
    save(gm)
    fill(open_part(gm, "Enemies"), {"Name": "Cutpurse", "Nerve": 0, "Blood": 2})
    save(gm)

    iria.goto(f"{demo_site.url}/c/demo-titans/crew/new/")
    fill(iria, {"Name": "Mara", "Plays Knife Fight": True, "Plays Tiny D6": False, "Nerve": 3})
    save(iria, "Create")
    expect(iria.locator(".persona")).to_contain_text("partial 33% · full hit 58%")

    gm.goto(f"{demo_site.url}/c/demo-titans/combat/new/?ruleset=knife-fight")
    fill(gm, {"Name": "First blood", "Mara": True})
    with gm.expect_navigation():
        gm.locator("main form .primary").click()
    dialog(live(gm), "Add enemies", {"How many": 1}, "Add")
    gm_menu(gm).get_by_role("link", name="Pace…").click()
    gm.get_by_label("By post", exact=True).check()
    gm.get_by_label(re.compile("play themselves")).check()
    press(gm.get_by_role("dialog"), "Save")
    press(gm, "Begin the fight")

    iria.goto(f"{demo_site.url}/c/demo-titans/")
    follow(iria, re.compile("Move Mara in First blood"))
    expect(moves(iria).locator(".move:visible")).to_contain_text("92%")
    make_move(iria, "End the turn")
    expect(log(gm)).to_contain_text("Cutpurse uses Lunge on Mara")
    expect(log(gm)).to_contain_text("Round 2")
    demo_site.shell(OVERDUE)
    expect(log(gm)).to_contain_text("Mara is absent, and makes a default move")
    for _turn in range(20):
        iria.reload()
        expect(moves(live(iria))).to_contain_text(re.compile("Lunge|The fight is over"))
        if "left standing" in moves(iria).inner_text():
            break
        press(moves(iria).locator(".move:visible"), "Lunge")
    expect(moves(iria)).to_contain_text("No enemy is left standing")
