"""Words typed for a move go out with it, and are not left over for the next."""

from playwright.sync_api import expect

from tests.support.pages import follow, gm_menu, log, press


def test_playing_all_of_the_gms_sends_the_narration_and_clears_it(starships):
    gm = follow(starships("gm"), "Ambush at the belt")
    while not gm.locator("#defaults").count():
        turn = gm.locator("#turn").input_value()
        press(gm_menu(gm), "Move on")
        expect(gm.locator("#turn")).not_to_have_value(turn)
    for button in ("Other moves", "Narrate your next move"):
        gm.get_by_role("button", name=button).click()
    gm.locator("#narration").fill("They dive out of the sun.")
    assert press(gm, "Play all mine by default") == 204
    expect(log(gm)).to_contain_text("They dive out of the sun.")
    expect(gm.locator("#narration")).to_have_value("")
