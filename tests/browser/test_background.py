"""What the scheduler and the forecaster do while people watch."""

import re

from playwright.sync_api import expect

from tests.support.pages import dialog, follow, gm_menu, go, live, log, press

FIGHT = "Ambush at the belt"
TIME_IS_UP = (
    "from django.utils import timezone; from combat.models import Combat; now = timezone.now();"
    "Combat.objects.filter(by_post=True).update(deadline=now, wake_at=now)"
)
# The raider's deadline passes, and its dice destroy the Halcyon with all hands.
DOOMED = """
from django.db import transaction
from django.utils import timezone
from campaigns.log.write import WriteRequest
from campaigns.models import Member
from combat import encounters, unattended
from combat.models import Combat
from combat.stage import load
from rules.dice import ListedDice
from ships import fleet
from ships.models import Ship
gm = Member.objects.get(name="gm", campaign__slug="demo-starships-d20")
fights = Combat.objects.filter(by_post=True)
def by(**details): return WriteRequest(gm.campaign_id, gm.pk, **details)
ship = Ship.objects.get(name="Halcyon").uid
fleet.override(by(), ship, {"structure": 1, "shields": 0}, {"armour": 0})
while not set((now := load(fights.get())).rules.awaited(now.scene)) & set(now.ships):
    encounters.move_on(by(), now.combat.uid, now.combat.turn)
# At once, or the site's own scheduler might get there first with other dice.
with transaction.atomic():
    fights.update(deadline=timezone.now(), wake_at=timezone.now())
    unattended.play_on(by(dice=ListedDice([1, 4, 1])), now.combat.uid)
"""


def test_the_gm_rules_on_a_loss_that_unattended_play_held_back(site, starships):
    gm, iria = follow(starships("gm", phone=True), FIGHT), follow(starships("iria"), FIGHT)
    dialog(gm_menu(gm), "Pace…", {"By post": True}, "Save")
    site.shell(DOOMED)
    expect(gm.locator("#live-moves")).to_contain_text("would be the end of Iria")
    expect(iria.locator("main")).to_contain_text(re.compile(r"Structure\s+1/48"))
    assert "would be the end" not in iria.content()
    assert press(gm, "Let it stand") == 204
    expect(log(iria)).to_contain_text("structure 1 → 0")


def test_an_absent_player_does_not_stall_the_round(site, starships):
    gm, iria = follow(starships("gm"), FIGHT), follow(starships("iria", phone=True), FIGHT)
    pace = {"By post": True, "The enemies, and anyone else of yours, play themselves": True}
    dialog(gm_menu(gm), "Pace…", pace, "Save")
    heading = iria.locator("#live-heading")
    expect(heading).to_contain_text("your time")
    expect(heading).to_contain_text("Sable")
    number = int(heading.get_by_text("Round").inner_text().split()[-1])

    sable = starships("sable", phone=True)
    sable.goto(site.url)
    expect(sable.locator("main")).to_contain_text(FIGHT)

    site.shell(TIME_IS_UP)
    expect(heading).to_contain_text(f"Round {number + 1}", timeout=60_000)
    expect(
        log(iria).locator("li", has_text="Sable", has=iria.get_by_text("default"))
    ).to_have_count(1)


def test_a_forecast_finishes_and_leaves_the_game_as_it_was(demo):
    gm = go(demo("gm"), "Combat")
    name = gm.locator("a.panel", has_text="Being prepared").locator("h2").first.inner_text()
    follow(gm, name)
    before = log(gm).inner_text()
    with gm.expect_navigation():
        press(gm_menu(gm), "Forecast")
    expect(gm.locator("#figures")).to_contain_text("Finished.", timeout=120_000)
    expect(gm.locator("#figures")).to_contain_text("Who is most at risk")
    gm.get_by_role("link", name="To the fight").click()
    assert log(live(gm)).inner_text() == before
