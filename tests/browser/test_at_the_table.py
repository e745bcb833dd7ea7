"""Languages, keyboards, paper and a shared screen."""

import re

from playwright.sync_api import expect

from tests.support.pages import address_of, follow, gm_menu, live, newest

FIGHT = "Ambush at the belt"


def test_a_move_by_keyboard_is_read_in_three_languages_and_on_the_shared_screen(starships):
    sable, gm = follow(starships("sable"), FIGHT), follow(starships("gm"), FIGHT)
    iria, okoro = (
        follow(starships("iria", locale="es"), FIGHT),
        follow(starships("okoro", locale="fr"), FIGHT),
    )
    gm_menu(gm)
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
        expect(newest(page)).to_contain_text(re.compile(rf"Sable\s+({words})"))
    expect(iria.locator("#announcer")).to_contain_text("Sable")
    assert "Stowaway" not in gm.content()
    expect(gm.locator("main [hx-post], main [hx-get]")).to_have_count(0)


def test_each_sheet_prints_on_one_page(site, demo):
    iria, sheets = demo("iria"), ["/c/demo/enclave/"]
    for slug, ship in (("demo", "Wayfarer"), ("demo-starships-d20", "Halcyon")):
        sheets += [address_of(iria, site, f"/c/{slug}/crew/", "Iria")]
        sheets += [address_of(iria, site, f"/c/{slug}/fleet/", ship)]
    for address in sheets:
        iria.goto(site.url + address)
        for paper in ("A4", "Letter"):
            pages = re.findall(rb"/Type /Page\b", live(iria).pdf(format=paper))
            assert len(pages) == 1, (address, paper)
