"""Every page that links lead to, and every dialog, in three languages at both widths.

Set STARHOLD_TEST_SCREENSHOTS to a folder to keep a picture of each, and
STARHOLD_TEST_THOROUGH to 1 to have every language do all of it.
"""

import os
import re
import zlib
from functools import partial
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.pages import address_of, card, live

THOROUGH = os.environ.get("STARHOLD_TEST_THOROUGH")
OVERFLOW = """[...document.querySelectorAll("html, dialog[open], :popover-open")]
    .some((box) => box.scrollWidth > box.clientWidth)"""
# Words that are split between two lines, though they are no longer than real ones.
BROKEN = r"""() => {
    const part = document.querySelector("dialog[open]") ?? document.body;
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    const range = new Range(), found = new Set();
    for (let text; (text = texts.nextNode()); ) {
        range.selectNode(text);
        if (range.getClientRects().length < 2) continue;
        if (!text.parentElement.checkVisibility({contentVisibilityAuto: true})) continue;
        if (text.parentElement.closest("code, pre, .unseen")) continue;
        // What only a screen reader gets is clipped away.
        if (getComputedStyle(text.parentElement).clipPath !== "none") continue;
        for (const word of text.data.matchAll(/(?<![^\s(’'-])\p{L}{2,20}(?![\p{L}\d_])/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            // A line that ends in an ellipsis has each of its boxes twice.
            const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
            if (lines.size > 1) found.add(word[0]);
        }
    }
    return [...found];
}"""
VIOLATIONS = "(part) => axe.run(part, {resultTypes: ['violations']}).then((all) => all.violations)"
HREFS = "links => links.map((link) => link.getAttribute('href'))"
AXE = Axe().axe_script
SIZES = ({"width": 360, "height": 640}, {"width": 1400, "height": 810})
READERS = [("en", False, "dark"), ("es", True, "dark"), ("fr", False, "light")]
NOT_PAGES = re.compile(r"^/admin/|/export/$|/pictures/|\.(ics|json|csv|xlsx|zip|md)\b")
# Between them they have every panel.
ENTRIES = {
    "person": "Captain Reyes",
    "faction": "Ash Court",
    "quest": "Bring the grain home",
    "place": "The Drift",
}
ASIDE = re.compile(r"^/c/demo-[^/]+/")
# The demo's other campaigns: each one's character, ship and fight.
GAMES = {
    "starships-d20": ("Iria", "Halcyon", "Ambush at the belt"),
    "fading-suns": ("Iria", "Last Vespers", "Corsairs at evensong"),
    "mini-six": ("Iria", "Salt Widow", "The smuggler's run"),
    "simulacres": ("Okoro", "Black Comet", "Running the blockade"),
    "titans": ("Brandt", "Dust Beetle", "The thing at the docks"),
}
WORLD = ("timeline", "calendar", "/edit", "/history", "/map", "/pins/", "/ties/new", "/show")


def kind_of(address):
    names = "designs/ shipyard/ manual/ library/cards/ library/buildings/ side-events/ /build-"
    named = "|".join(f"(?<={each})[^/]+" for each in names.split())
    address = ASIDE.sub("/c/demo/", address)
    return re.sub(rf"[0-9a-f]{{12,}}|{named}|[-_]\d+(?=/)|[?#].*", "", address)


def sampled(name, thirds):
    """Every page is read. To save time, only so many thirds of the dialogs and axe's runs are."""
    return THOROUGH or zlib.crc32(name.split()[-1].encode()) % 3 >= 3 - thirds


def faults(page, name):
    own, found = page.viewport_size, []
    in_dialog = page.locator("dialog[open]").count()
    for size in sorted(SIZES, key=lambda each: each == own):
        page.set_viewport_size(size)
        if page.evaluate(OVERFLOW):
            found.append(f"{name} scrolls sideways at {size['width']}")
        found += [f"{name} breaks “{word}” at {size['width']}" for word in page.evaluate(BROKEN)]
    if folder := os.environ.get("STARHOLD_TEST_SCREENSHOTS"):
        file = re.sub(r"\W+", "-", f"{own['width']} {name}".replace("//", "/one/")).strip("-")
        page.screenshot(path=Path(folder, f"{file}.png"), full_page=not in_dialog)
    if not sampled(name, thirds=1):
        return found
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return found + [
        f"{name}: {each['id']} at {each['nodes'][0]['html'][:120]}"
        for each in page.evaluate(VIOLATIONS, "dialog[open]" if in_dialog else "html")
        if each["impact"] in ("serious", "critical")
    ]


def pages_of_games(page, site):
    """What a ruleset draws differently, each with the game's name."""
    for game, names in GAMES.items():
        home = f"/c/demo-{game}/"
        own = ["", "crew/"] if game == "titans" else ["shipyard/", "house-rules/"]
        yield from ((home + each, game) for each in own)
        for listing, name in zip(("crew/", "fleet/", "combat/"), names, strict=True):
            yield address_of(page, site, home + listing, name), game


def first_time(kind, who, seen):
    """Whether this reader is to open it now."""
    fresh = kind not in seen
    seen.add(kind)
    return fresh and sampled(f"{who} {kind}", thirds=2)


def dialogs(page, who, seen, show_card=None):
    """Those that the page's links open, or else those of a card, which each of them replaces."""
    found, links = [], f"{'dialog' if show_card else 'body'} a[hx-get]"
    for opener in page.locator(links).evaluate_all(HREFS):
        if first_time(kind_of(opener), who, seen):
            if show_card and not page.locator("dialog[open]").count():
                show_card()
            page.locator(f"{links}[href='{opener}']").first.dispatch_event("click")
            expect(page.locator("dialog[open]:not(:has(.combatant))")).to_be_visible()
            found += faults(page, f"{who} {kind_of(opener)}")
            page.keyboard.press("Escape")
    return found


def take_a_hand(page):
    """A GM's page shows a player's moves only when asked."""
    if page.locator(".others a").count() and not page.locator(".hand").count():
        live(page).locator(".others a").first.click()
        expect(page.locator(".hand")).to_be_visible()


def menus(page, who, seen, game):
    found = []
    for menu in page.locator("main [popover]").all():
        kind = f"menu:{game}#{kind_of(menu.get_attribute('id'))}"
        if first_time(kind, who, seen):
            menu.evaluate("menu => menu.showPopover()")
            found += faults(page, f"{who} {kind}")
            page.keyboard.press("Escape")
    return found


def cards(page, who, seen, game):
    """Of a ship and of someone on foot, on either side. Each game draws its own."""
    found = []
    for sort in (".party.ship", ".party:not(.ship)", ":not(.party).ship", ":not(.party, .ship)"):
        names = page.locator(f".combat .token{sort} .name").all_text_contents()
        if not names or (kind := f"card:{game}{sort}") in seen:
            continue
        seen.add(kind)
        show = partial(card, page, names[0])
        show()
        if sampled(f"{who} {kind}", thirds=2):
            found += faults(page, f"{who} {kind}")
        found += dialogs(page, who, seen, show)
        page.keyboard.press("Escape")
    return found


def tour(page, site, start, who, seen=()):
    """One page of each kind, and all of `start`, which gives each a name to tell it apart."""
    seen, waiting, found = set(seen), list(start), []
    visited = set()
    page.on("console", lambda note: note.type == "error" and found.append(note.text))
    while waiting:
        address = waiting.pop(0)
        met = address in visited if address in start else kind_of(address) in seen
        if met or NOT_PAGES.search(address):
            continue
        visited.add(address)
        seen.add(kind_of(address))
        assert page.goto(site.url + address).ok, address
        take_a_hand(page)
        label = start.get(address, "")
        found += faults(page, f"{who} {kind_of(address)}{label}")
        links = page.locator("a[href^='/']:not([hx-get], [download])")
        onward = links.evaluate_all(HREFS)
        # The adventure has the most to show, so no other campaign stands in for it.
        waiting += [each for each in onward if ASIDE.match(address) or not ASIDE.match(each)]
        found += dialogs(page, who, seen) + menus(page, who, seen, label)
        found += cards(page, who, seen, label)
    return seen, found


def mostly_in(language):
    """Only a thorough run has the other readers."""
    cases = [
        pytest.param(*each, marks=() if each[0] == language else pytest.mark.thorough)
        for each in READERS
    ]
    return pytest.mark.parametrize(("language", "phone", "scheme"), cases)


@mostly_in("fr")
def test_the_gms_pages_fit_and_are_accessible(site, demo, language, phone, scheme):
    page = demo("gm", phone=phone, color_scheme=scheme, locale=language)
    expect(page.locator("html")).to_have_attribute("lang", language)
    page.goto(f"{site.url}/c/demo/world/")
    tree = page.locator("nav.tree")
    entries = {
        tree.get_by_role("link", name=title, exact=True).get_attribute("href"): kind
        for kind, title in ENTRIES.items()
    }
    seen, found = tour(page, site, {"/": ""} | entries, f"{language} gm")
    games = dict(pages_of_games(page, site))
    seen, more = tour(page, site, games, f"{language} gm", seen)
    for game in set(games.values()) - {"titans"}:
        assert {f"/c/demo/house-rules/{game}/", f"/c/demo/designs//{game}/"} <= seen
    assert {"/c/demo/combat//", "/c/demo/enclave/schedule/", "/c/demo/treasury/"} <= seen
    assert {f"/c/demo/world/{each}/" for each in WORLD} <= seen
    assert {"menu:#running", "menu:#other-moves", "/c/demo/combat//rule/"} <= seen
    assert {f"card:{game}.party.ship" for game in games.values()} <= seen

    page.goto(site.url + next(iter(entries)))
    page.locator("a[hx-get$='/show/']").click()
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.get_by_role("dialog").locator("button.primary").click()
    page.goto(f"{site.url}/c/demo/enclave/display/")
    expect(page.locator("[data-shown]")).to_be_visible()
    found += more + faults(page, f"{language} gm shown")
    assert not found, "\n".join(found)


@mostly_in("es")
def test_the_visitors_and_admins_pages_fit_and_are_accessible(
    migrated_site, person, language, phone, scheme
):
    site = migrated_site.start_quickly()
    page = person(phone=phone, color_scheme=scheme, locale=language)
    start = {"/accounts/login/": "", "/accounts/signup/": ""}
    _seen, found = tour(page, site, start, f"{language} visitor")
    page.goto(site.link("Create the first admin"))
    found += faults(page, f"{language} visitor setup")
    page.locator("[name=username]").fill("root")
    page.locator("[type=password]").fill("a long enough phrase")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    seen, more = tour(page, site, {"/": ""}, f"{language} admin")
    assert "/catalogue/designs//" in seen
    assert not found + more
