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


def answers_a_press(reply):
    """A page asks for a fight's likely cost by itself."""
    return reply.request.method == "POST" and "?lineup=" not in reply.url


def press(scope, name):
    """Presses a button, and waits until the server has answered."""
    page = getattr(scope, "page", scope)
    with page.expect_response(answers_a_press) as answer:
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
    # A card that holds the link is a dialog too.
    expect(box.get_by_role("button", name=verb, exact=True).first).to_be_visible()
    fill(box, fields)
    if leaves:
        with page.expect_navigation():
            press(box, verb)
    else:
        assert press(box, verb) == 204, box.inner_text()
    expect(box).to_be_hidden()


def log(page):
    return page.locator("#live-log")


def newest(page):
    """The log's latest line, which lies under the mark of any round that it opened."""
    return log(page).locator(".entry:not(.round)").first


def latest_with(page, link):
    """The latest line that has this link, which shows only while the line has the focus."""
    line = log(page).locator(".entry", has=page.get_by_role("link", name=link, exact=True)).first
    line.focus()
    return line


def moves(page):
    return page.get_by_role("region", name="Your move")


def pick_move(page, name):
    """Puts that move in hand, from the menu of other moves, and gives its form."""
    moves(page).get_by_role("button", name="Other moves").click()
    page.locator("#other-moves").get_by_role("button", name=re.compile(rf"^{name}\b")).click()
    return moves(page).locator(".move:visible")


def make_move(page, name):
    """Gives the status of the server's answer."""
    form = pick_move(page, name)
    return press(form, form.locator(".primary").inner_text())


def gm_menu(page):
    """Opens the menu of the GM's rarer buttons for a fight."""
    page.locator("[popovertarget=running]").click()
    return page.locator("#running")


def card(page, name):
    """Opens a token's card. The first tap on one that a move can be aimed at only aims."""
    token = page.locator(".token", has=page.get_by_text(name, exact=True))
    box = page.get_by_role("dialog", name=name)
    with page.expect_request(lambda each: "/combatants/" in each.url):
        aims = token.get_attribute("aria-pressed") is not None
        token.click(click_count=1 + aims)
    expect(box).to_be_visible()
    return box


def say(page, text):
    page.locator("#talk-text").fill(text)
    return press(page.locator("#talk"), "Send")
