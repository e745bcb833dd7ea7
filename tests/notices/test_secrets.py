"""A marker in every kind of secret, and nothing that a player receives holds it."""

import re

import pytest
from django.urls import reverse

from accounts.models import User
from campaigns import belongings, characters, founding, sheets, talk
from campaigns.models import Character, Picture
from campaigns.prose import linking
from chronicle import parts, posts
from chronicle.models import Part
from combat import encounters, intents, moves, roster
from combat import settings as pace
from combat.models import Combat
from enclave import cards, library, raids, settlement, story
from notices import outbox
from ships import fleet, own_designs, shipyard, trade
from ships.models import Design, Ship
from ships.play import actions
from tests.support import discord, hidden_world, receivers
from tests.support.api import Program
from tests.support.crawling import crawl, fetched
from tests.support.hidden_world import MARK, SQUARE, lookups
from tests.support.pushing import push_service
from tests.support.table import D20, TINY, text_of
from tests.support.world import draft
from world import showing
from world.models import Showing

pytestmark = pytest.mark.django_db


def plant(table):
    gm, okoro, fight = table.by, lambda: table.by("okoro"), table.fight()
    founding.change_settings(gm(), rulesets=[D20, TINY])
    passenger = table.character("gm", f"{MARK} passenger", secret=True, biography=MARK)
    fleet.assign(gm(), table.ship, passenger, "aboard")
    trade.give(gm(), table.ship, passenger)
    characters.create(okoro(), {}, name="Okoro's other")
    sheets.write_notes(okoro(), table.gunner, f"{MARK} notes", "")
    belongings.add_item(okoro(), table.gunner, f"{MARK} item", 1)
    settlement.override(gm(), {}, ship=shipyard.buy(gm(), "tethys", f"{MARK} ship", secret=True))
    talk.speak(okoro(), f"@iria {MARK} aside", "gm")
    talk.speak(gm(), f"d20 # {MARK} roll", "gm")

    roster.add_enemies(gm(), fight, "interceptor", f"{MARK} lurker", secret=True)
    draft = roster.prepare(gm(), f"{MARK} ambush", TINY)
    roster.add_enemies(gm(), draft, "foe:raider", f"{MARK} raider")
    pace.set_to(gm(), fight, by_post=True)
    intents.plan(okoro(), fight, table.gunner, "pass", {}, True)
    while table.enemy not in table.awaited:
        encounters.move_on(gm(), fight, table.stage.combat.turn)
    moves.play_defaults(gm(), fight, table.stage.combat.turn)

    raids.plan(gm(), draft)
    story.set_to(gm(), f"{MARK} story", MARK, secret=True)
    library.write(gm(), "cards", "vermin", {"name": f"{MARK} card"})
    cards.draw(gm(), cards.NEXT, "vermin")
    actions.do(gm(), TINY, "library", "new-enemies", {"name": f"{MARK} enemy"})
    own_designs.save(
        gm(), "", D20, name=f"{MARK} design", price=1, stats=Design.objects.get(slug="helix").stats
    )

    apart = parts.begin(gm(), "scene", title=f"{MARK} scene", cast=[table.gunner], private=True)
    posts.write(okoro(), apart, f"@iria {MARK} post", table.gunner)
    shared = parts.begin(gm(), "scene", title="Open", cast=[table.pilot, passenger])
    posts.write(
        gm(), shared, f"@iria {MARK} [[d6 # {MARK}]]", "narrator", [table.members["okoro"].uid]
    )
    posts.write(gm(), shared, "@iria, a word in the open", "narrator")
    talk.speak(gm(), f"{MARK} undone", "gm")
    table.undo()


@pytest.mark.sqlite_will_do
def test_no_secret_is_in_anything_that_a_player_receives(table, settings):
    User.objects.filter(username="iria").update(email="iria@example.org", calendar_token="feed")
    settings.MOST_PER_ACCOUNT = settings.MOST_PER_ACCOUNT | {"api": 10_000}
    with (
        receivers.mail_server(settings) as mailbox,
        discord.channel(settings) as channel,
        push_service(settings) as service,
    ):
        table.client("iria").post(reverse("add_device"), service.subscription())
        table.post("gm", "webhook", address=channel.address, language="en")
        plant(table)
        world = hidden_world.known(table)
        hidden = hidden_world.hide(table, world)
        showing.show(table.by(), hidden[-1], table.members["okoro"].uid)
        talk.speak(table.by(), f"Back to [[{MARK} base|the base]]")
        outbox.work()
    home = table.client("iria").get("/").text
    # The search is for part of the marker, since the page repeats what was typed.
    search = f"{table.url('search')}?q=yxxy"
    # The world's finds words by how they begin.
    start = ["/", "/calendar/feed.ics", search, *lookups(table, "zyxx"), *lookups(table, "")]
    received = crawl(table.client("iria"), *start, *lookups(table, "port"))
    # Any address that a GM's page holds can be passed on, and any picture asked for anywhere.
    theirs = crawl(table.client("gm"), table.url("world"), within=table.url("world"))
    fight = table.url("combat", table.combat)
    their_fight = crawl(table.client("gm"), fight, within=fight)
    anywhere = [
        table.url("article_picture", holder, picture.uid)
        for holder in ("new", world.port, world.quest, Showing.objects.first().uid)
        for picture in Picture.objects.all()
    ]
    for address in {*theirs, *their_fight, *anywhere} - received.keys():
        received[address] = fetched(table.client("iria"), address).replace(address, "")
    hers = (each for each in mailbox if each["To"] == "iria@example.org")
    received |= {"mail": "".join(each.get_content() for each in hers), "discord": channel.said}
    typed = draft(table, world.port, "iria") + " [[Nowhere]]"
    received["preview"] = table.post("iria", "preview_article", entry=world.port, text=typed).text
    received["home, with news"] = home
    received["push"] = "".join(each.text for each in service.received)
    guarded = {"characters": Character, "ships": Ship, "fights": Combat, "scenes": Part}
    ids = {name: [each.uid for each in model.objects.all()] for name, model in guarded.items()}
    received |= Program(table, "iria").everything(entries=hidden, **ids)
    opened = {"opened": [table.url("article", each) for each in hidden]}
    received["offline"] = (kept := table.client("iria").get(reverse("offline"), opened)).text
    for address in kept.json()["pages"]:
        received[f"copy of {address}"] = table.client("iria").get(address, {"live": "copy"}).text
    received["shared screen"] = table.page("gm", "combat_display", table.combat)
    table.post("gm", "view_as", table.members["iria"].uid)
    received["viewed as"] = (
        table.whole_fight("gm")
        + table.page("gm", "article", world.port)
        + table.client("gm").get(search).text
    )

    secret = re.compile("|".join([MARK, linking.TAG, *hidden]), re.IGNORECASE)
    assert [where for where, text in received.items() if secret.search(text)] == []
    assert [*theirs.values()].count(MARK) > 4
    gms_cards = "".join(text for where, text in their_fight.items() if "/combatants/" in where)
    assert all(f"{MARK} {each}" in gms_cards for each in ("lurker", "passenger"))
    enemy = table.url("combatant", table.combat, table.enemy)
    assert "Figures hidden by the GM" in received[f"{enemy}?eye={table.pilot}"]
    assert {"an overview", SQUARE.decode(errors="replace")} <= {*received.values()}
    assert "Back to the base" in text_of(home)
    for where in ("preview", table.url("export_world")):
        assert "Busy." in received[where]
    assert "shows Relay" in received["mail"]
    for where in ("discord", table.url("copy_out", world.scene)):
        assert "make for the base" in received[where]
    assert len(received) > 40
    assert "There is a message for you." in received["push"]
    assert "Wayfarer" in received[f"copy of {table.url('ship', table.ship)}"]
    assert "Busy." in received[f"api entries/{world.port} {{}}"]
    program = Program(table, "gm")
    assert all(MARK in str(program.get(each)) for each in (*guarded, "entries"))
    assert "mentions you in Open" in received["mail"]
    assert "a word in the open" in received["discord"]
    table.post("gm", "stop_viewing")
    assert table.client("gm").get(search).text.count(MARK) > 20
    assert all(table.client("gm").get(e).text.count(MARK) > 6 for e in lookups(table, "zyxx"))


def test_viewing_as_a_player_shows_their_panels_and_changes_nothing(table):
    table.fight()
    table.post("gm", "view_as", table.members["iria"].uid)
    assert table.panels("gm", "combat", table.combat) == table.panels(
        "iria", "combat", table.combat
    )
    assert table.cards("gm") == table.cards("iria")
    refused = table.post(
        "gm", "play", table.combat, table.pilot, turn=table.stage.combat.turn, move="pass"
    )
    assert (refused.status_code, table.awaited) == (409, [table.pilot])
