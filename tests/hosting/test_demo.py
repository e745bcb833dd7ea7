"""The demo's campaigns, and the steps that lead each of its people in."""

import io
import re

import pytest
from django.core.management import CommandError
from PIL import Image

from accounts.models import User
from campaigns import founding
from campaigns.models import Campaign, Member
from combat import encounters, moves
from combat.models import Combat
from enclave import harvests, windows
from hosting import demo
from hosting.demo import scenery
from rules.dice import SeededDice
from rules.enclave.works import BUILD, Work
from rules.registry import RULESETS
from tests.support.table import Table, text_of
from world import articles, showing
from world.models import Article

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]

PREPARED = ("Quiet Passenger", "Toll at the jumpgate", "intercepted message", "mines around")


class Adventure(Table):
    def __init__(self):
        self.campaign = Campaign.objects.get(slug="demo")
        self.members = {each.name: each for each in Member.of(self.campaign)}
        self.users = {name: each.user for name, each in self.members.items()}
        self.clients, self.dice = {}, SeededDice(1)
        self.combat = Combat.of(self.campaign).get(status=Combat.Status.RUNNING).uid

    def steps(self, who):
        return self.panels(who, "overview")["first_steps"]

    def left(self, who):
        """The addresses of the steps that they have yet to take, by label."""
        found = re.findall(r'<a href="([^"]*)"[^>]*>([^<]*)', self.steps(who))
        return {label: address for address, label in found}

    def entry(self, title):
        return Article.of(self.campaign).get(title=title)

    def move(self, who, name):
        stage = self.stage
        actor = next(uid for uid, each in stage.characters.items() if each.name == name)
        command = stage.rules.default_move(stage.scene, actor)
        moves.play(self.by(who), self.combat, stage.combat.turn, command)


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("STARHOLD_DEMO_PASSWORD", "a test")


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(demo, "CAMPAIGNS", {"demo": demo.CAMPAIGNS["demo"]})
    demo.install()
    return Adventure()


def test_each_game_has_a_campaign_and_one_that_somebody_founded_is_left_alone():
    owner = User.objects.create(username="vey")
    theirs = founding.found(owner, name="Demo Titans", rulesets=["mini-six"])
    demo.install()
    demo.install()
    assert [each.name for each in Member.of(theirs)] == ["vey"]
    ours, games = Campaign.objects.exclude(pk=theirs.pk), [*RULESETS, "long-haul"]
    assert sorted(each.rulesets for each in ours) == sorted([each] for each in games)
    for campaign in ours:
        seats = [(each.name, each.is_gm) for each in Member.of(campaign)]
        assert seats == [("gm", True), ("iria", False), ("okoro", False), ("sable", False)]


def test_the_demo_takes_nobodys_account():
    User.objects.create(username="Okoro")
    with pytest.raises(CommandError, match="needs the username okoro"):
        demo.install()
    assert (User.objects.count(), Campaign.objects.count()) == (1, 0)


def test_what_the_gm_has_prepared_reaches_no_player_and_can_be_played(table):
    known = Article.known_to(table.members["iria"])
    pages = [(each,) for each in ("overview", "crew", "combats", "world", "chronicle")]
    pages += [("article", each.uid) for each in known]
    gms, players = (" ".join(table.text(who, *each) for each in pages) for who in ("gm", "iria"))
    assert [each for each in PREPARED if each in gms] == list(PREPARED)
    assert [each for each in PREPARED if each in players] == []

    encounters.end(table.by(), table.combat)
    encounters.begin(table.by(), Combat.objects.get(name="Toll at the jumpgate").uid)
    assert "Toll at the jumpgate" in table.text("iria", "combats")


def test_start_here_ticks_off_what_each_person_does_themselves(table):
    letter, message = table.entry("A letter from home"), table.entry("The intercepted message")
    fight, enclave = table.url("combat", table.combat), table.url("enclave")
    players = {
        "Make a move": fight,
        "Answer a handout": letter.get_absolute_url(),
        "Join in a harvest": enclave,
    }
    gms = {
        "Make a move": fight,
        "Show a handout": message.get_absolute_url(),
        "Run a harvest": enclave,
    }
    # Okoro's move and Sable's order were made for them.
    assert [table.left(who) for who in demo.USERNAMES] == [gms, players, players, players]

    table.move("iria", "Iria")
    assert list(table.left("iria")) == ["Answer a handout", "Join in a harvest"]
    table.undo()
    assert (table.left("iria"), table.left("gm")) == (players, gms)
    table.move("iria", "Iria")
    articles.write(table.by("iria"), letter.uid, "Home by winter.")
    assert list(table.left("iria")) == ["Join in a harvest"]
    windows.roll(table.by("iria"), BUILD, Work(BUILD, plan="hydroponics"))
    assert "You have taken the first steps" in text_of(table.steps("iria"))
    assert (table.left("okoro"), table.left("gm")) == (players, gms)

    table.move("gm", "Sable")
    showing.show(table.by(), message.uid, "")
    assert list(table.left("gm")) == ["Run a harvest"]
    harvests.next_step(table.by(), table.enclave.turn)
    assert "You have taken the first steps" in text_of(table.steps("gm"))

    # What can no longer be done is not asked for.
    encounters.end(table.by(), table.combat)
    articles.remove(table.by(), letter.uid)
    assert table.left("sable") == {"Join in a harvest": enclave}


def test_the_cover_is_wide_and_the_same_each_time():
    picture = Image.open(io.BytesIO(scenery.cover()))
    assert (picture.format, picture.size) == ("WEBP", (1600, 500))
    assert scenery.cover() == scenery.cover()
