"""The demo's table presses whatever its pages offer, in a seeded order, and the GM undoes."""

import os
import random
import re
from collections import Counter

from django.apps import apps
from django.db.models import Sum
from django.test import Client

from accounts.models import User
from campaigns import characters
from campaigns.log import undo
from campaigns.log.chain import chain
from campaigns.log.write import WriteRequest
from campaigns.models import Campaign, Character, Entry, LedgerLine, Member, Tracked
from campaigns.prose import linking
from campaigns.web import fragments
from combat.models import Combat
from hosting import demo
from rules.dice import SystemDice
from ships.models import Ship
from tests.support.controls import actors, cards, controls, picked
from tests.support.table import HTMX
from world import articles
from world.models import Article

THOROUGH = bool(os.environ.get("STARHOLD_TEST_THOROUGH"))
SECRET = "Zyxwort"
# These end the walk for someone, or start work in another process.
AVOIDED = re.compile(r"/(leave|delete|archive|members|invitations|settings|forecasts?|balance)/")
# An undo moves these on rather than back: stale pages must be told, and deadlines start again.
NEVER_WOUND_BACK = {
    "turn",
    "revision",
    "stamp",
    "deadline",
    "deadline_set",
    "deadline_for",
    "wake_at",
    "paused",
}


class Walk:
    def __init__(self, seed):
        self.rng, self.done = random.Random(seed), Counter()
        self.clients = {name: Client() for name in demo.USERNAMES}
        for name, client in self.clients.items():
            client.force_login(User.objects.get(username=name))
        for slug in demo.CAMPAIGNS:
            self.enter(slug)
            characters.create(self.by_the_gm(), {}, name=SECRET, secret=True)
            # It mentions much, and no page leads the walk to it.
            mentions = " ".join(f"[[{each.title}]]" for each in Article.of(self.campaign))
            articles.write(self.by_the_gm(), "", mentions, title=SECRET, kind="quest")

    def enter(self, slug):
        self.campaign = Campaign.objects.get(slug=slug)
        self.gm = Member.of(self.campaign).get(is_owner=True).pk

    def stages(self, steps):
        """Counts the steps: half in the adventure, and then a stretch in each other campaign."""
        slugs = [demo.SLUG] * (len(demo.CAMPAIGNS) - 2) + list(demo.CAMPAIGNS)
        for step in range(steps):
            self.enter(slugs[step * len(slugs) // steps])
            yield step

    @property
    def log(self):
        return Entry.of(self.campaign)

    def by_the_gm(self):
        return WriteRequest(self.campaign.pk, self.gm)

    def state(self):
        return {
            (model.__name__, row["uid"], name): value
            for model in apps.get_models()
            if issubclass(model, Tracked)
            for row in model.of(self.campaign).filter(archived=False).values()
            for name, value in row.items()
            if name not in NEVER_WOUND_BACK
        }

    def some_page(self):
        home = self.campaign.get_absolute_url()
        sections = ["", "fleet/", "shipyard/", "chronicle/"]
        sections += ["enclave/"] * self.campaign.has_enclave
        kinds = [
            [home + each for each in sections],
            *[self.world_pages()] * 3 * (self.campaign.slug == demo.SLUG),
            *(
                [each.get_absolute_url() for each in rows if each.name != SECRET]
                for rows in (
                    Character.standing(self.campaign).filter(party=True),
                    Ship.standing(self.campaign).filter(party=True),
                    *[Combat.standing(self.campaign)] * 2,
                )
            ),
        ]
        return self.rng.choice(self.rng.choice([each for each in kinds if each]))

    def world_pages(self):
        world = f"{self.campaign.get_absolute_url()}world/"
        found = [world + each for each in ("timeline/", "new/")]
        for each in Article.standing(self.campaign).exclude(title=SECRET):
            # Most have only a name, and would take most of the steps.
            if each.body or each.map:
                pages = ["", "", "edit/", "history/", *["map/"] * 3 * bool(each.map)]
                found += [f"{world}{each.uid}/{page}" for page in pages]
        return found

    def written(self, data):
        """For the fields that take an entry's name, or a text."""
        titles = [each.title for each in Article.of(self.campaign).exclude(title=SECRET)]
        name = self.rng.choice(titles or ["Nobody"])
        more = self.rng.choice([" And so on.", f" See [[{name}]].", f"\n\n%%Ask [[{name}]].%%"])
        typed = {"target": name, "parent": self.rng.choice(["", name])}
        typed["text"] = data.get("text", "") + more
        return {field: typed[field] for field in typed if field in data}

    def press_something(self):
        who = self.rng.choice([demo.GM, *demo.USERNAMES])
        client, page = self.clients[who], self.some_page()
        reply = client.get(page)
        refusals = (403, 404) if page.endswith(("/edit/", "/history/")) else (404,)
        assert reply.status_code == 200 or (reply.status_code in refusals and who != demo.GM), page
        markup = reply.text
        # A fight shows one actor's moves at a time, and keeps the rest in its tokens' cards.
        if others := actors(markup):
            markup = client.get(page + self.rng.choice(["", *others])).text
        if tokens := cards(markup):
            card = client.get(self.rng.choice(tokens), headers=HTMX)
            assert card.status_code == 200, (who, page)
            markup += card.text
        assert who == demo.GM or SECRET not in markup, page
        assert f"<{linking.TAG}" not in markup, page
        assert fragments.MARK not in markup.lower(), page
        offered = [each for each in controls(markup) if not AVOIDED.search(each.address)]
        if not offered:
            return ""
        # By kind of address first, or the log's thirty Undo links would take most of the steps.
        kinds = {}
        for each in offered:
            kinds.setdefault(re.sub(r"[0-9a-f]{12}", "", each.address), []).append(each)
        control = self.rng.choice(self.rng.choice(list(kinds.values())))
        if control.verb == "get":
            reply = client.get(control.address, headers=HTMX)
            assert reply.status_code in (200, 409), (who, control.address)
            if not (forms := controls(reply.content.decode())):
                return ""
            control = forms[0]
        data = picked(control, self.rng)
        data |= self.written(data) if "/world/" in control.address else {}
        reply = client.post(control.address, data, headers=HTMX)
        assert reply.status_code in (200, 204, 409, 422), (who, control.address, data)
        return f"{who} {control.address} {data}"

    def step(self):
        before, latest = self.state(), self.log.latest("number").number
        what = self.press_something()
        made = list(self.log.filter(number__gt=latest).order_by("-number"))
        self.campaign.refresh_from_db()
        ledger = LedgerLine.objects.filter(campaign=self.campaign)
        assert ledger.aggregate(sum=Sum("amount"))["sum"] == self.campaign.credits, what
        if not made:
            assert self.state() == before, what
            return
        self.done["changed"] += 1
        self.done["in the world"] += "/world/" in what
        if all(each.undoable and each.events for each in made) and self.rng.random() < 0.5:
            # A harvest whose step is undone waits for the GM, or the worker would run it again.
            stepped = {
                ("Harvest", row, "held"): True
                for (model, row, name), value in self.state().items()
                if (model, name) == ("Harvest", "step")
                and before.get((model, row, name), value) != value
            }
            for each in made:
                assert chain(each) == [each], what
                undo.undo(self.by_the_gm(), each.uid)
            assert self.state() == before | stepped, what
            self.done["undone"] += 1


def through_the_demo(seed, monkeypatch):
    faces, uids = random.Random(seed), random.Random(seed)
    monkeypatch.setattr(SystemDice, "__init__", lambda dice: setattr(dice, "generator", faces))
    monkeypatch.setattr("secrets.token_hex", lambda size=32: uids.randbytes(size).hex())
    demo.install()
    return Walk(seed)
