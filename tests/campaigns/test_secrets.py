import re

import pytest
from django.urls import reverse

from accounts.models import User
from campaigns import belongings, characters, founding, sheets, talk
from campaigns.models import Character
from combat import encounters, moves, roster
from notices import outbox
from ships import fleet, shipyard
from ships.models import Ship
from tests.support import discord, hidden_world, receivers
from tests.support.crawling import crawl, fetched
from tests.support.hidden_world import lookups
from tests.support.table import D20, TINY, text_of

pytestmark = pytest.mark.django_db
# A form's tokens, which are new each time.
ONCE = re.compile(r"\b(\w{64}|[0-9a-f]{32})\b")


def pages(table):
    plain = ("overview", "crew", "fleet", "shipyard", "treasury", "enclave", "combats", "chronicle")
    plain += ("world", "timeline")
    own = [("combat", table.combat), ("ship", table.ship), ("character", table.pilot)]
    return [(name,) for name in plain] + own


def received(table, who="iria"):
    """What the streams of every page would carry, and the cards of the fight's tokens."""
    return [*(table.panels(who, *page) for page in pages(table)), {"cards": table.cards(who)}]


def everything(table, who="iria"):
    found = [table.page(who, *page) for page in [*pages(table), ("assign", table.ship)]]
    return "".join(found) + table.whole_fight(who)


def only_the_gm_gets(table, *pages):
    for page in pages:
        assert table.client("iria").get(table.url(*page)).status_code == 404, page
        assert table.client("gm").get(table.url(*page)).status_code in (200, 302), page


def test_a_hidden_ship_can_fight_and_is_in_nothing_that_a_player_receives(table):
    table.fight()
    before = received(table)
    roster.add_enemies(table.by(), table.combat, "corvette", "Nightjar", secret=True)
    assert received(table) == before

    lurker = Ship.objects.get(name="Nightjar").uid
    table.to_the_gunners()
    encounters.move_on(table.by(), table.combat, table.stage.combat.turn)
    table.play("gm", lurker, "fire", 2, 6, 1, 1, target=table.ship)
    table.undo()
    seen = everything(table)
    assert "Nightjar" not in seen
    assert lurker not in seen
    assert "something unseen hits <b>Wayfarer</b>" in seen
    assert "Nightjar" in everything(table, "gm")
    only_the_gm_gets(table, ("combatant", table.combat, lurker), ("face", lurker))


@pytest.mark.sqlite_will_do
def test_a_secret_character_is_not_in_rosters_counts_or_menus(table):
    table.fight()
    before = received(table)
    spy = table.character("gm", "Quiet Passenger", secret=True)
    fleet.assign(table.by(), table.ship, spy, "gunner-2")
    belongings.add_item(table.by(), spy, "Poison", 1)
    assert received(table) == before
    assert table.client("iria").get(table.url("character", spy)).status_code == 404

    table.play("iria", table.pilot, "change-post", post="gunner-2")
    assert "Quiet" not in everything(table)
    assert "Quiet Passenger" in table.page("gm", "ship", table.ship)
    assert "Quiet Passenger" in table.cards("gm")


def test_changing_only_a_hidden_figure_changes_nothing_for_a_player(table):
    table.fight()
    founding.change_house_rules(table.by(), {D20: {"superior": "level"}})
    table.to_the_gunners()
    before = received(table)
    fleet.override(
        table.by(), table.enemy, {"structure": 3, "shields": 0}, {"level": 30, "armour": 50}
    )
    assert received(table) == before
    table.undo()
    assert [page.get("log") for page in received(table)] == [page.get("log") for page in before]


def test_changing_only_what_is_hidden_in_the_world_changes_nothing_for_a_player(table, settings):
    def snapshot():
        outbox.work()
        client, world_page = table.client("iria"), table.url("world")
        found = crawl(client, world_page, *lookups(table, "zyxx")[1:], within=world_page)
        typed = [each for word in ("zyxx", "port", "nowhere", "") for each in lookups(table, word)]
        others = [table.url(each, world.scene) for each in ("scene", "copy_out")]
        found |= {each: fetched(client, each) for each in (*typed, *others, reverse("notices"))}
        found = {address: ONCE.sub("", text) for address, text in found.items()}
        found |= {str(page): table.panels("iria", *page) for page in pages(table)}
        return found | {"mail": len(mailbox), "discord": channel.said}

    User.objects.filter(username="iria").update(email="iria@example.org")
    founding.change_settings(table.by(), rulesets=[D20, TINY])
    table.fight()
    with receivers.mail_server(settings) as mailbox, discord.channel(settings) as channel:
        table.post("gm", "webhook", address=channel.address, language="en")
        world = hidden_world.known(table)
        # Opening her notifications marks them as read.
        outbox.work()
        table.client("iria").get(reverse("notices"))
        before = snapshot()
        hidden_world.hide(table, world)
        after = snapshot()
    assert after.keys() == before.keys()
    for where, then in before.items():
        assert after[where] == then, where
    assert table.url("article_history", world.port) in before


def test_a_name_behind_a_label_is_not_found_by_searching_for_it(table):
    table.fight()
    hidden_world.known(table)
    found = [table.client("iria").get(lookups(table, each)[0]).text for each in ("zyxxy", "qwqwq")]
    assert ONCE.sub("", found[0]).replace("zyxxy", "qwqwq") == ONCE.sub("", found[1])


def test_enemy_figures_appear_once_shown(table):
    table.fight()
    table.to_the_gunners()
    table.play("okoro", table.gunner, "fire", 15, 4, **table.shot().inputs)
    figures = ("Light fighter", "7/10", "structure 10 → 7", "−1 armour")
    hidden = text_of(table.whole_fight("iria"))
    fleet.edit(table.by(), table.enemy, figures_shown=True)
    shown = text_of(table.whole_fight("iria"))
    assert [(each in hidden, each in shown) for each in figures] == [(False, True)] * 4
    assert "Hull damaged" in hidden


def test_a_blind_roll_shows_the_player_nothing_of_its_result(table):
    def log_after(face):
        talk.speak(table.by("iria", face), "d1000 vs 500", "blind")
        entry = table.panels("iria", "chronicle")["log"].split("<li")[1]
        return entry.partition("</div>")[2]

    assert log_after(987) == log_after(123)
    assert "987" in table.text("gm", "chronicle")


def test_a_roll_for_the_gm_reaches_only_them_and_the_roller(table):
    talk.speak(table.by("iria", 987), "d1000 # sneaking", "gm")
    seen = {who: "sneaking" in table.text(who, "chronicle") for who in ("gm", "iria", "okoro")}
    assert seen == {"gm": True, "iria": True, "okoro": False}


@pytest.mark.sqlite_will_do
def test_a_secret_ship_is_masked_in_the_ledger_and_keeps_its_crews_moves_secret(table):
    table.fight()
    ghost = shipyard.buy(table.by(), "interceptor", "Ghostlight", secret=True)
    ace = table.character("okoro", "Ace")
    fleet.assign(table.by(), ghost, ace, "pilot-1")
    roster.add_party(table.by("gm", 20), table.combat, [ghost])
    moves.play_defaults(table.by(), table.combat, table.stage.combat.turn)
    assert "Ghostlight" not in everything(table, "okoro") + table.page("okoro", "character", ace)
    assert "Ace" not in text_of(table.whole_fight("okoro"))
    assert "Ace" in text_of(table.cards("gm"))

    fleet.edit(table.by(), shipyard.buy(table.by(), "interceptor", "Shade"), secret=True)
    assert "Entered by the GM" in table.text("okoro", "treasury")


def test_hiding_takes_the_past_along_and_revealing_does_not_bring_the_secret_past(table):
    uid = table.character("gm", "Envoy")
    characters.edit(table.by(), uid, {}, secret=True, name="Assassin")
    assert "Envoy" not in table.page("iria", "chronicle")
    characters.edit(table.by(), uid, {D20: {"occupation": "Poisoner"}})
    characters.edit(table.by(), uid, {D20: {"occupation": ""}})
    characters.edit(table.by(), uid, {}, secret=False, name="Envoy")
    seen = table.page("iria", "chronicle")
    assert "Envoy" in seen
    assert "Poisoner" not in seen
    assert "Assassin" not in seen


def test_notes_and_inventory_are_for_the_player_and_the_gm(table):
    uid = table.character("iria", "Iria")
    sheets.write_notes(table.by("iria"), uid, "I took the key", "")
    belongings.add_item(table.by("iria"), uid, "Stolen key", 1)
    for who, allowed in (("gm", True), ("iria", True), ("okoro", False)):
        page = table.page(who, "character", uid)
        assert ("I took the key" in page, "Stolen key" in page) == (allowed, allowed)


def test_a_players_secret_character_is_theirs_alone(table):
    table.character("gm", "Double", secret=True, player=table.members["iria"])
    assert Character.objects.get().secret
    assert "Double" in table.page("iria", "crew")
    assert "Double" not in table.page("okoro", "crew") + table.page("okoro", "chronicle")


def test_an_encounter_in_preparation_is_unknown(table):
    table.fight()
    before = received(table)
    draft = roster.prepare(table.by(), "The betrayal", D20, [table.ship])
    roster.add_enemies(table.by(), draft, "dominio", "Doom")
    doom = Ship.objects.get(name="Doom").uid
    fleet.edit(table.by(), doom, name="Admiral", figures_shown=True)
    fleet.override(table.by(), doom, {"structure": 30}, {})
    belongings.add_item(table.by(), doom, "Stolen heir", 1)
    assert received(table) == before
    only_the_gm_gets(table, ("combat", draft), ("combatant", draft, doom), ("face", doom))


def test_secret_entries_do_not_shorten_a_players_page(table):
    for number in range(35):
        talk.speak(table.by("iria"), f"line {number}!")
    before = table.panels("iria", "chronicle")
    for _whisper in range(45):
        talk.speak(table.by("okoro"), "psst", "gm")
    assert table.panels("iria", "chronicle") == before
    assert before["log"].count("line ") == 30
