"""A fight in each ruleset, played to its end on a phone by tapping the board."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import address_of, dialog, live, log

# Each fight, and those on a phone, who between them steer and shoot.
FIGHTS = {
    "demo": ("Thieves on the dock", ["iria"]),
    "demo-starships-d20": ("Ambush at the belt", ["iria", "sable"]),
    "demo-fading-suns": ("Being prepared", ["iria"]),
    "demo-mini-six": ("Being prepared", ["iria", "okoro"]),
    "demo-simulacres": ("Being prepared", ["iria"]),
}
IN_SIGHT = """(each) => {
    const box = each.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
}"""


class Others:
    """The GM, who plays everyone but those on a phone, and draws no page to do it."""

    def __init__(self, page, address):
        self.page, self.address = page, address

    def moves(self, actor=""):
        return self.page.request.get(f"{self.address}?live=poll&as={actor}").json()["moves"]

    def post(self, path, **form):
        token = next(e["value"] for e in self.page.context.cookies() if e["name"] == "csrftoken")
        headers = {"X-CSRFToken": token, "HX-Request": "true"}
        reply = self.page.request.post(self.address + path, form=form, headers=headers)
        assert reply.status == 204, reply.text()

    def play_until(self, own):
        """It gives the turn and one of `own` who is awaited, or None once the fight is over."""
        while turn := re.search(r'id="turn"[^>]*value="(\d+)"', panel := self.moves()):
            awaited = re.findall(r'(?:data-actor="|\?as=)(\w+)', panel)
            if actor := next((each for each in own if each in awaited), None):
                return turn[1], actor
            if 'id="defaults"' in panel:
                self.post("defaults/", turn=turn[1])
                continue
            obvious = r'(?s)name="move" value="([^"]+)".*?<option value="([^"]*)"'
            move, choice = map(html.unescape, re.search(obvious, self.moves(awaited[0])).groups())
            self.post(f"actors/{awaited[0]}/move/", turn=turn[1], move=move, choice=choice)
        return None


def tap_and_move(phone, tapped):
    """Aims at the last enemy that can be aimed at. Once, it goes where a band leads instead."""
    targets, ways = phone.locator(".token.enemy[aria-pressed]"), phone.locator(".go:visible")
    bright = phone.locator(".moves .primary:visible")
    expect(bright).to_have_count(1)
    for part in (bright, phone.locator(".myself"), phone.locator(".board")):
        assert part.evaluate(IN_SIGHT)
    if "band" not in tapped and ways.count():
        ways.last.locator("> span").tap()
        expect(ways.last).to_have_attribute("aria-pressed", "true")
        tapped.add("band")
    elif (standing := targets.locator("visible=true").filter(has_text="%")).count():
        chance = standing.last.locator(".to-hit").inner_text().split()[-1]
        standing.last.tap()
        expect(standing.last).to_have_attribute("aria-pressed", "true")
        expect(phone.locator(".move:not([hidden]) .chance")).to_have_text(chance)
        tapped.add("token")
    with phone.expect_response(lambda reply: reply.request.method == "POST") as answer:
        bright.tap()
    assert answer.value.status == 204, answer.value.text()


@pytest.mark.parametrize("slug", FIGHTS)
def test_a_fight_is_played_to_its_end_by_tapping_the_board(demo_site, demo, slug):
    gm, (name, players) = demo("gm", slug), FIGHTS[slug]
    address = demo_site.url + address_of(gm, demo_site, f"/c/{slug}/combat/", name)
    gm.goto("about:blank")
    others, tapped = Others(gm, address), set()
    if 'id="begin"' in others.moves():
        others.post("begin/")
    phones = {}
    for player in players:
        (phone := demo(player, slug, phone=True, reduced_motion="reduce")).goto(address)
        phones[live(phone).locator(".myself").get_attribute("data-actor")] = phone
    while due := others.play_until(phones):
        turn, phone = due[0], phones[due[1]]
        latest = re.search(
            r'id="(entry-[^"]+)"', phone.request.get(f"{address}?live=poll").json()["log"]
        )
        expect(phone.locator(f"#{latest[1]}")).to_be_attached()
        expect(phone.locator("#turn")).to_have_value(turn)
        tap_and_move(phone, tapped)
    assert tapped == {"token", "band"}
    expect(phone.get_by_text("The fight is over")).to_be_visible()
    expect(phone.locator("#ticker")).to_contain_text("is over")
    phone.get_by_role("button", name="Talk").tap()
    expect(log(phone).get_by_text("is over")).to_be_visible()
    gm.goto(address)
    dialog(live(gm), "Award the spoils", {"Credits": 800}, "Award")
    expect(log(phone)).to_contain_text("800")
