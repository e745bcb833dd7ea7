"""A fixed cast: the GM, the players Iria and Okoro, and an outsider."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns import characters, founding, words
from campaigns.log import undo
from campaigns.log.chain import chain
from campaigns.log.write import WriteRequest
from campaigns.models import Entry, Member
from combat import encounters, moves, roster
from combat.models import Combat
from combat.stage import load
from enclave.settlement import enclave_of
from rules.core.text import Refusal
from rules.dice import ListedDice, SeededDice
from rules.engine.actions import Command
from ships import fleet, shipyard
from ships.models import Ship
from tests.support.controls import actors, cards

D20, TINY = "starships-d20", "tiny-d6"
HTMX = {"HX-Request": "true"}


class Table:
    def __init__(self, rulesets=(D20,)):
        names = ("gm", "iria", "okoro", "outsider")
        self.users = {name: User.objects.create(username=name) for name in names}
        self.campaign = founding.found(
            self.users["gm"], name="Test", rulesets=list(rulesets), credits=60_000, typed_dice=True
        )
        for name in ("iria", "okoro"):
            Member.objects.create(
                campaign=self.campaign, user=self.users[name], name=name, role="player"
            )
        self.members = {member.name: member for member in Member.of(self.campaign)}
        self.clients = {}
        self.dice = SeededDice(1)

    def by(self, name="gm", *faces, **details):
        dice = ListedDice(faces) if faces else self.dice
        return WriteRequest(self.campaign.pk, self.members[name].pk, dice=dice, **details)

    def client(self, name):
        if name not in self.clients:
            self.clients[name] = Client()
            self.clients[name].force_login(self.users[name])
        return self.clients[name]

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.slug, *args])

    def page(self, who, name, *args):
        response = self.client(who).get(self.url(name, *args))
        assert response.status_code == 200
        return response.content.decode()

    def text(self, who, name, *args):
        return text_of(self.page(who, name, *args))

    def panels(self, who, name, *args, actor=""):
        query = {"live": "poll"} | ({"as": actor} if actor else {})
        return self.client(who).get(self.url(name, *args), query).json()

    def dialog(self, who, address):
        response = self.client(who).get(address, headers=HTMX)
        assert response.status_code == 200
        return response.text

    def cards(self, who):
        """Of every token on their board."""
        found = cards(self.panels(who, "combat", self.combat)["board"])
        assert found
        return "".join(self.dialog(who, each) for each in found)

    def whole_fight(self, who):
        """Its page, with all that is a tap away: the cards, and their other actors' moves."""
        page, address = self.page(who, "combat", self.combat), self.url("combat", self.combat)
        others = [self.client(who).get(address + each).text for each in actors(page)]
        return "".join([page, *others, *(self.dialog(who, each) for each in cards(page))])

    def post(self, who, name, /, *args, **data):
        return self.client(who).post(self.url(name, *args), data, headers=HTMX)

    def get(self, model, uid):
        return model.of(self.campaign).get(uid=uid)

    @property
    def credits(self):
        self.campaign.refresh_from_db()
        return self.campaign.credits

    @property
    def last(self):
        return Entry.of(self.campaign).latest("number")

    @property
    def enclave(self):
        self.campaign.refresh_from_db()
        return enclave_of(self.campaign)

    def undo(self, entry=None):
        undo.undo(self.by(), (entry or self.last).uid)

    def rewind(self, entry):
        undo.undo(self.by(), entry.uid, [each.uid for each in chain(entry)])

    def character(self, by, name, sheet=None, **values):
        return characters.create(self.by(by), {D20: sheet or {}}, name=name, **values)

    def crewed_ship(self, name="Wayfarer"):
        """A Hélix, with Iria at the helm and Okoro in a turret."""
        ship = shipyard.buy(self.by(), "helix", name, free=True)
        self.pilot = self.character("iria", f"Iria of {name}", {"agility": 16})
        self.gunner = self.character("okoro", f"Okoro of {name}", {"intuition": 12})
        fleet.assign(self.by("iria"), ship, self.pilot, "pilot-1")
        fleet.assign(self.by("okoro"), ship, self.gunner, "gunner-1")
        return ship

    def fight(self, name="Wayfarer", enemies=1):
        """The scan succeeds, so the pilot is awaited."""
        self.ship = self.crewed_ship(name)
        self.combat = roster.prepare(self.by(), f"Ambush of {name}", D20, [self.ship])
        roster.add_enemies(self.by(), self.combat, "light-fighter", "Raider", enemies)
        self.enemy = [uid for uid in self.stage.ships if uid != self.ship][0]  # noqa: RUF015
        encounters.begin(self.by("gm", 20), self.combat)
        return self.combat

    @property
    def stage(self):
        return load(self.get(Combat, self.combat))

    @property
    def awaited(self):
        stage = self.stage
        return stage.rules.awaited(stage.scene)

    def hull(self, ship):
        return self.get(Ship, ship).vessel().hull

    def play(self, who, actor, move, *faces, **inputs):
        command = Command(actor, move, inputs)
        moves.play(self.by(who, *faces), self.combat, self.stage.combat.turn, command)

    def to_the_gunners(self):
        self.play("iria", self.pilot, "pass")

    def shot(self):
        return Command(self.gunner, "fire", {"target": self.enemy, "gun": "gunner-1"})


def text_of(markup):
    return " ".join(
        html.unescape(
            re.sub(r"</?(b|span)\b[^>]*>|(<[^>]+>)", lambda m: " " if m[2] else "", markup)
        ).split()
    )


def refusal(action, *args, **kwargs):
    """The words with which the action is refused."""
    try:
        action(*args, **kwargs)
    except Refusal as refused:
        return words.plain(refused.reason)
    raise AssertionError("It was not refused.")


def together(*actions):
    """Runs each on its own thread and connection, from one starting line."""
    line = threading.Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            line.wait(timeout=30)
            return action()
        except Refusal as refused:
            return refused
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
