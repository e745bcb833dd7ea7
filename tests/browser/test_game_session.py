"""A game session from its poll to its recap, and a campaign that moves in."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_evening import join, sign_up
from tests.support.pages import dialog, fill, follow, gm_menu, go, live, press

SECRET = "Zyxxy"
PREPARE = """
from campaigns.log.write import WriteRequest
from campaigns.models import Character, Member
from combat import roster
from ships.play import actions
from world import articles
gm = Member.objects.get(is_owner=True)
by = lambda: WriteRequest(gm.campaign_id, gm.pk)
fight = roster.prepare(by(), "Toll at the gate", "tiny-d6", [], [Character.objects.get().uid])
roster.add_enemies(by(), fight, "foe:raider", "Collector", 1)
articles.write(by(), "", "Pay or turn back.", title="The demand", kind="handout")
articles.write(by(), "", "She sold them out.", title="Zyxxy the mole", kind="person")
actions.do(by(), "tiny-d6", "table", "obstacle", {"name": "Zyxxy's door"})
"""


def founded(site, person):
    gm = person(timezone_id="Europe/Madrid")
    gm.goto(site.start_quickly().link("Create the first admin"))
    sign_up(gm, "marta")
    gm.get_by_role("link", name="New campaign").click()
    fill(gm, {"Name": "Cold Harbour"})
    gm.get_by_label("Tiny D6").check()
    press(gm, "Create the campaign")
    return live(gm)


def overheard(page):
    """All that the server sends to this browser from now on, its live stream included."""
    heard, network = [], page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.eventSourceMessageReceived", lambda event: heard.append(event["data"]))
    page.on("load", lambda: heard.append(page.context.request.get(page.url).text()))
    return heard


def test_from_a_poll_through_a_prepared_evening_to_a_published_recap(migrated_site, person):
    gm = founded(site := migrated_site, person)
    dialog(gm, "Invite your players", {}, "Make the link", leaves=True)
    iria = person(phone=True, timezone_id="Asia/Tokyo")
    join(iria, gm.get_by_label("Link").input_value(), "Iria", {})
    heard = overheard(iria)
    go(iria, "Home")
    site.shell(PREPARE)

    # The poll.
    with go(gm, "Home").expect_navigation():
        press(gm, "Plan a game session")
    year = (datetime.now(UTC) + timedelta(days=30)).year + 1
    offered = {"Date 1": f"{year}-01-10T12:00", "Date 2": f"{year}-01-11T12:00"}
    dialog(live(gm), "Offer dates", offered, "Ask the players")
    expect(iria.get_by_role("region", name="Waiting on you")).to_contain_text("which dates suit")
    press(iria.locator(".dates li", has_text=f"11 Jan {year}, 20:00"), "I can")
    press(gm.locator(".dates li", has_text="Yes: iria"), "Choose")
    with iria.expect_download() as event:
        iria.get_by_role("link", name="Add to my calendar").click()
    assert f"DTSTART:{year}0111T110000Z" in event.value.path().read_text()

    # The plan.
    boxes = {"Agenda": f"{SECRET}: open on the alarm\nUnmask [[Zyxxy the mole]]\n"}
    boxes |= dict.fromkeys(["Toll at the gate", "The demand", "Zyxxy's door"], True)
    dialog(gm, "Add to the plan", boxes, "Add")
    loot = {"Name": f"{SECRET}'s cache", "Credits": 250, "Pick a known one…": "Titan lance"}
    dialog(gm, "A parcel of loot", loot, "Add")
    fight = gm.locator(".boxes li", has_text="Toll at the gate")
    expect(fight).to_contain_text("%", timeout=60_000)
    iria.reload()
    assert not any(word in "".join(heard) for word in ("Toll", "demand", "Titan lance"))

    # The evening.
    press(gm, "Begin the game session")
    drawer = gm.locator("#plan")
    drawer.locator("summary").click()
    press(drawer, "Show")
    expect(live(iria).get_by_role("region", name="The GM shows you")).to_contain_text("turn back")
    iria.get_by_role("button", name="Close").click()
    with gm.expect_navigation():
        press(drawer, "Begin")
    dialog(gm_menu(live(gm)), "End the fight", {}, "End it")
    drawer.locator("summary").click()
    drawer.get_by_role("checkbox").first.click()
    expect(drawer.locator("summary")).to_contain_text("3/6")
    # A page that is not live has it too.
    gm.goto(gm.url.split("combat/")[0] + "world/new/")
    drawer.locator("summary").click()
    press(drawer, "Award")
    expect(drawer.locator("summary")).to_contain_text("4/6")

    # The recap.
    close = {"Experience for each of their characters": 2}
    dialog(drawer, "Close the game session", close, "Close it", leaves=True)
    live(gm).get_by_role("link", name="Edit and publish").click()
    text = gm.get_by_role("dialog").get_by_label("Recap")
    text.fill(f"They would not pay.\n\n{text.input_value()}")
    expect(iria.locator("main")).not_to_contain_text("Previously")
    press(gm.get_by_role("dialog"), "Publish")
    previously = iria.locator("#live-previously")
    for words in ("would not pay", "Toll at the gate is over", "1 × Titan lance", "The demand"):
        expect(previously).to_contain_text(words)
    expect(go(iria, "Sheet").locator("main")).to_contain_text("2 XP")
    expect(follow(gm, "Session 2").locator(".boxes li")).to_have_count(2)
    follow(follow(go(iria, "Story"), "Game sessions"), "Session 1")
    assert any("would not pay" in each and "<html" not in each for each in heard)
    assert SECRET not in "".join(heard)


class Hand:
    """It counts: a link, a button, a box or a field is one click, and a menu is two."""

    def __init__(self, page):
        self.page, self.clicks = page, 0

    def follow(self, name, role="link"):
        self.clicks += 1
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name, exact=True).first.click()

    def fill(self, fields):
        for label, value in fields.items():
            field = self.page.locator("main").get_by_label(label, exact=True).last
            menu = field.evaluate("field => field.tagName") == "SELECT"
            self.clicks += 1 + menu
            if menu:
                field.select_option(label=value)
            else:
                field.check() if value is True else field.fill(str(value))


VETERANS = [
    {
        "Name": "Ada",
        "Full hit points, before traits": 8,
        "Experience": 4,
        "Radiation": 3,
        "Traits": "Hotshot\nStubborn\nLookout\nReactor child",
        "Mastered": "Pistol\nRifle",
        "Mutations": "Glowing veins",
        "Belongings": "Pistol\nRifle\nSatchel\n2 x Stimulant",
    },
    {
        "Name": "Bo",
        "Hit points lost": 2,
        "Experience": 1,
        "Money": 340,
        "Traits": "Pit fighter\nThick hide\nLight armour training",
        "Mastered": "Breaching axe",
        "Wounds and conditions": "Bad knee",
        "Belongings": "Breaching axe\nPadded suit",
    },
    {
        "Name": "Cy",
        "Full hit points, before traits": 5,
        "Experience": 7,
        "Money": 55,
        "Traits": "Ward nurse\nArchivist\nSilver tongue",
        "Mastered": "Knife",
        "Belongings": "Knife\nMedical kit\nTitan lance",
    },
    {
        "Name": "Dee",
        "Full hit points, before traits": 7,
        "Experience": 2,
        "Traits": "Grease hand\nDuct crawler\nIron gut",
        "Mastered": "Arc whip",
        "Belongings": "Arc whip\nTool roll",
    },
]


@pytest.mark.thorough
def test_four_veterans_a_mecha_and_an_enclave_move_in_with_under_80_clicks(migrated_site, person):
    hand = Hand(gm := founded(migrated_site, person))
    hand.follow("Move a campaign in")
    hand.follow("Enter a veteran")
    for veteran in VETERANS:
        hand.fill(veteran | {"Ready-made: any player may claim them": True})
        hand.follow("Save" if veteran is VETERANS[-1] else "Save, and enter another", "button")
    expect(gm.get_by_role("alert")).to_contain_text("lacks: Iron gut, Arc whip")
    hand.fill({"Kind": "Light melee"})
    hand.follow("Save", "button")
    expect(gm.locator("main")).to_contain_text("Arc whip Mastered")

    hand.follow("Ships")
    hand.follow("Enter a ship as she now is")
    hand.fill({"Design": "Line frame"})
    expect(gm.locator("[name=drawn]")).to_have_value("tiny-line-frame")
    hand.fill({"The ship's name": "Old Faithful", "Pilot": "Ada", "Vitality": 2})
    hand.follow("Add her to the fleet", "button")
    expect(gm.locator("main")).to_contain_text("Old Faithful")

    hand.follow("Enclave")
    hand.follow("Enter it as it stands")
    hand.fill({"Name": "Last Light", "Harvests played so far": 5, "Population": 5, "Food": 4})
    hand.fill({"Silo": True, "Workshop": True, "Residents to add": "Mara Voss, doctor\nOld Tam"})
    hand.follow("Save", "button")
    expect(gm.locator("main")).to_contain_text("after 5 harvests")
    assert hand.clicks < 80
