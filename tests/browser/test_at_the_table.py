"""Languages, keyboards, paper and a shared screen."""

import re

from playwright.sync_api import expect

from tests.support.pages import follow, go, live, log

FIGHT = "Ambush at the belt"


def test_a_move_by_keyboard_is_read_in_three_languages_and_on_the_shared_screen(demo):
    sable, gm = follow(demo("sable"), FIGHT), follow(demo("gm"), FIGHT)
    iria, okoro = (
        follow(demo("iria", locale="es"), FIGHT),
        follow(demo("okoro", locale="fr"), FIGHT),
    )
    follow(gm, "Shared screen")
    for _press in range(80):
        if sable.evaluate("document.activeElement.matches('.move button.primary')"):
            break
        sable.keyboard.press("Tab")
    with sable.expect_response(lambda reply: reply.request.method == "POST") as answer:
        sable.keyboard.press("Enter")
    assert answer.value.status == 204

    for page, words in (
        (gm, "hits|fires at"),
        (iria, "alcanza|dispara"),
        (okoro, "touche|tire sur"),
    ):
        expect(log(page).locator(".entry").first).to_contain_text(re.compile(rf"Sable\s+({words})"))
    expect(iria.locator("#announcer")).to_contain_text("Sable")
    assert "Quiet Passenger" not in gm.content()
    expect(gm.locator("main [hx-post], main [hx-get]")).to_have_count(0)


def test_each_sheet_prints_on_one_page(site, demo):
    iria = demo("iria")
    sheets = [follow(go(iria, "Crew"), "Iria").url, follow(go(iria, "Ships"), "Wayfarer").url]
    for address in (*sheets, f"{site.url}/c/demo/enclave/"):
        iria.goto(address)
        for paper in ("A4", "Letter"):
            pages = re.findall(rb"/Type /Page\b", live(iria).pdf(format=paper))
            assert len(pages) == 1, (address, paper)
