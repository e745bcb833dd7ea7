"""A chase that ends in a jump, and then a repair."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import card, dialog, follow, gm_menu, go, log, moves, pick_move, press


def with_real_dice(page, verb, face):
    page.get_by_label("I roll my own dice").check()
    press(moves(page), verb)
    moves(page).get_by_label("Roll 1d20 and type").fill(str(face))
    press(moves(page), "Send")


def skip_to_the_pilots(gm):
    """Nobody shoots, so no hit can break the jump off."""
    for phase in ("Gunners", "Enemy"):
        expect(gm.locator("#live-heading .phase")).to_have_text(phase)
        press(gm_menu(gm), "Move on")


@pytest.mark.thorough
def test_a_chase_ends_in_a_jump_and_a_repair(starships):
    gm, iria, okoro = (
        follow(starships(name, phone=name == "iria"), "Ambush at the belt")
        for name in ("gm", "iria", "okoro")
    )
    dialog(card(gm, "Halcyon"), "Override", {"Structure": 30}, "Save")
    dialog(gm_menu(gm), "Start a chase…", {"Successes needed": 5}, "Confirm")
    skip_to_the_pilots(gm)

    expect(moves(iria)).to_contain_text("Fly the chase")
    with_real_dice(iria, "Fly", 20)
    expect(okoro.get_by_role("group", name="Lead 2/5")).to_contain_text("Halcyon")
    pick_move(okoro, "Force a jump").get_by_role("combobox").select_option(label="Meridian")
    with_real_dice(okoro, "Jump", 15)
    expect(iria.get_by_text("Jumping 1 of 2")).to_be_visible()
    skip_to_the_pilots(gm)

    expect(moves(iria).get_by_role("button", name="Fly")).to_be_visible()
    with_real_dice(iria, "Fly", 2)
    expect(okoro.get_by_role("group", name="Lead 1/5")).to_contain_text("Halcyon")
    press(moves(okoro), "Go through")
    skip_to_the_pilots(gm)
    expect(moves(iria)).to_contain_text("The party got away")
    expect(log(iria)).to_contain_text("Halcyon jumps to Meridian")

    follow(go(iria, "Ships"), "Halcyon")
    expect(iria.get_by_role("region", name="Travel")).to_contain_text("At Meridian")
    press(iria, "Repair: 4,500 cr")
    press(iria.get_by_role("dialog"), "Roll the rest for me")
    expect(iria.get_by_text("In the yard for 2 days")).to_be_visible()
    press(follow(go(gm, "Ships"), "Halcyon"), "Wait for the work")
    expect(log(iria)).to_contain_text("Halcyon comes out of the yard")
    expect(iria.locator(".gauge", has_text="Structure")).to_contain_text("48/48")
