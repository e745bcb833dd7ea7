"""Every page that links lead to, and every dialog, at both widths.

Set STARHOLD_TEST_SCREENSHOTS to a folder to keep a picture of each.
"""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.pages import fill, press

OVERFLOW = """[document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .some((box) => box.scrollWidth > box.clientWidth)"""


def kind_of(address):
    return re.sub(r"[0-9a-f]{12}|(?<=designs/)[^/]+|(?<=shipyard/)[^/]+|\?.*", "", address)


def faults(page, name):
    if folder := os.environ.get("STARHOLD_TEST_SCREENSHOTS"):
        file = re.sub(
            r"\W+", "-", f"{page.viewport_size['width']} {name}".replace("//", "/one/")
        ).strip("-")
        whole = not page.locator("dialog[open]").count()
        page.screenshot(path=Path(folder, f"{file}.png"), full_page=whole)
    found = [f"{name} scrolls sideways"] if page.evaluate(OVERFLOW) else []
    return found + [
        f"{name}: {each['id']} at {each['nodes'][0]['html'][:120]}"
        for each in Axe().run(page).response["violations"]
        if each["impact"] in ("serious", "critical")
    ]


def tour(page, site, start, who):
    seen, waiting, found = set(), list(start), []
    while waiting:
        address = waiting.pop(0)
        if kind_of(address) in seen:
            continue
        seen.add(kind_of(address))
        assert page.goto(site.url + address).ok, address
        found += faults(page, f"{who} {kind_of(address)}")
        links = page.locator("a[href^='/']:not([hx-get])")
        waiting += links.evaluate_all("links => links.map((link) => link.getAttribute('href'))")
        for opener in page.locator("a[hx-get]").evaluate_all(
            "all => all.map((a) => a.getAttribute('href'))"
        ):
            if kind_of(opener) not in seen:
                seen.add(kind_of(opener))
                page.locator(f"a[href='{opener}']").first.dispatch_event("click")
                expect(page.get_by_role("dialog")).to_be_visible()
                found += faults(page, f"{who} {kind_of(opener)}")
                page.keyboard.press("Escape")
    return seen, found


@pytest.mark.parametrize(("phone", "scheme"), [(False, "light"), (True, "dark")])
def test_the_gms_pages_fit_and_are_accessible(site, demo, phone, scheme):
    seen, found = tour(demo("gm", phone=phone, color_scheme=scheme), site, ["/"], "gm")
    assert {"/c/demo/combat//", "/c/demo/enclave/schedule/", "/c/demo/treasury/"} <= seen
    assert not found


@pytest.mark.parametrize(("phone", "scheme"), [(False, "dark"), (True, "light")])
def test_the_visitors_and_admins_pages_fit_and_are_accessible(site, person, phone, scheme):
    page = person(phone=phone, color_scheme=scheme)
    _seen, found = tour(page, site.start(), ["/accounts/login/", "/accounts/signup/"], "visitor")
    page.goto(site.link("Create the first admin"))
    found += faults(page, "visitor setup")
    fill(page, {"Username": "root", "Password": "a long enough phrase"})
    press(page, "Create the account")
    seen, more = tour(page, site, ["/"], "admin")
    assert "/catalogue/designs//" in seen
    assert not found + more
