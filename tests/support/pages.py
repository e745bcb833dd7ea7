"""Small steps that browser tests share."""

import html
import re

from playwright.sync_api import expect


def live(page):
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    return page


def go(page, section):
    tabs = page.locator(".tabs.fitted")
    # Whether a section is under More depends on the width, and on whether the font has come.
    tabs.locator(".more").evaluate("more => (more.open = true)")
    tabs.get_by_role("link", name=section, exact=True).click()
    expect(tabs.locator("[aria-current]")).to_have_text(section)
    return live(page)


def follow(page, name):
    """Follows a link to another page of the campaign."""
    with page.expect_navigation():
        page.locator("main").get_by_role("link", name=name).first.click()
    return live(page)


def address_of(page, site, listing, name):
    """Where the link of that name on a listing leads, without the browser's drawing either page."""
    markup = page.request.get(site.url + listing).text()
    links = re.findall(rf'<a [^>]*href="({listing}\w+/)"(.*?)</a>', markup, re.DOTALL)
    return next(address for address, inside in links if name in html.unescape(inside))


def press(scope, name):
    """Presses a button, and waits until the server has answered."""
    page = getattr(scope, "page", scope)
    with page.expect_response(lambda reply: reply.request.method == "POST") as answer:
        scope.get_by_role("button", name=name, exact=True).first.click()
    return answer.value.status


def fill(scope, fields):
    for label, value in fields.items():
        field = scope.get_by_label(label, exact=True)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))


def dialog(scope, opener, fields, verb, leaves=False):
    """Opens a dialog by its link, fills it in and sends it."""
    page = getattr(scope, "page", scope)
    scope.get_by_role("link", name=opener, exact=True).first.click()
    box = page.get_by_role("dialog")
    expect(box).to_be_visible()
    fill(box, fields)
    if leaves:
        with page.expect_navigation():
            press(box, verb)
    else:
        assert press(box, verb) == 204, box.inner_text()
    expect(box).to_be_hidden()


def log(page):
    return page.locator("#live-log")


def say(page, text):
    page.locator("#talk-text").fill(text)
    return press(page.locator("#talk"), "Send")
