"""A harvest with two players, through a raid to its report."""

from playwright.sync_api import expect

from tests.support.pages import dialog, follow, gm_menu, go, live, press


def your_roll(page):
    return page.get_by_role("region", name="Your roll")


def test_two_players_play_a_harvest_through_a_raid_to_its_report(demo):
    # The crew cannot meet a raid while they are in another fight.
    gm = follow(demo("gm"), "Thieves on the dock")
    dialog(gm_menu(gm), "End the fight", {}, "End it")
    gm, iria, okoro = (go(page, "Enclave") for page in (gm, demo("iria"), demo("okoro")))
    iria.set_viewport_size({"width": 360, "height": 640})
    # No roll holds against this threat, and nothing can end an enclave of this size.
    scores = {"Population": 30, "Food": 99, "Defence": 0, "Threat": 6, "Resource dice": 30}
    dialog(gm, "Edit", scores, "Save")
    expect(iria.get_by_role("region", name="Orders")).to_contain_text("Build: Canteen")

    your_roll(iria).get_by_label("Build").select_option(label="Hydroponics")
    expect(your_roll(iria).locator(".chance").first).to_have_text("70%")
    press(your_roll(iria), "Build")
    expect(gm.get_by_role("region", name="This harvest")).to_contain_text("Waiting for okoro")
    press(your_roll(okoro), "Pass")

    # The scheduler closes the window, runs Sable's order and rolls to resist.
    expect(okoro.get_by_text("Raiders are at the gates.").first).to_be_visible()
    with gm.expect_navigation():
        press(gm, "Begin the raid")
    follow(okoro, "To the fight")
    expect(okoro.locator(".track")).to_contain_text("Devastation")
    dialog(gm_menu(live(gm)), "Devastation…", {"Devastation": 9}, "Confirm")
    expect(okoro.get_by_text("The fight is over")).to_be_visible()

    expect(iria.locator(".steps .now")).to_have_text("Rebuild")
    press(your_roll(iria), "Rebuild")
    press(your_roll(go(okoro, "Enclave")), "Pass")
    expect(go(gm, "Enclave").get_by_text("Waiting for sable")).to_be_visible()
    press(gm, "Close the window")

    report = follow(iria, "Harvest 2").locator(".report")
    for words in (
        "Build: Hydroponics",
        "Build: Canteen",
        "The raid is repelled",
        "Harvest 2 is over",
    ):
        expect(report).to_contain_text(words)
    expect(go(iria, "Enclave").locator("#outing .chance")).to_have_text("56%")
