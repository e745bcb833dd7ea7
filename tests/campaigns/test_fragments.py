"""What is drawn once and remembered is never stale, and never another reader's."""

import io
import re
from collections import defaultdict

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from accounts.models import User
from campaigns import lifecycle, membership
from campaigns.live import screens
from campaigns.models import Campaign, Character, Invitation, Member
from campaigns.state.current import CampaignState
from campaigns.state.held import Held
from campaigns.web.fragments import MARK, Slot, fragment
from combat.models import Combat
from hosting import demo
from ships.models import Design, Ship
from tests.support.archives import packed
from transfer.archive.importing import import_campaign
from world.models import Article

# Only the write path changes these, though the state does not hold them.
LOGGED = {"campaigns_campaign", "campaigns_entry", "campaigns_change", "world_link", "world_naming"}


def other(name, **values):
    values = {"uid": Slot("a1"), "face": Slot("/f"), "player": Slot(""), "awaited": False} | values
    return fragment("combat/moves.html#other", name=Slot(name), **values)


def test_a_slot_is_filled_afresh_and_as_text():
    assert ">Iria</a>" in other("Iria")
    assert ">&lt;b&gt;Okoro</a>" in other("<b>Okoro")
    assert "><b>Okoro</a>" in other(SafeString("<b>Okoro"))


def test_a_template_can_tell_an_empty_slot_in_any_language():
    assert "title=" not in other("Iria")
    assert 'title="act for Ana"' in other("Iria", player=Slot("Ana"))
    with translation.override("es"):
        drawn = other("Iria", player=Slot("Bo"))
    assert re.search('title="[^"]* Bo"', drawn)
    assert "act for" not in drawn


@pytest.mark.parametrize("value", [Member(), [Slot("nested")]], ids=["row", "slot"])
def test_only_plain_data_is_taken(value):
    with pytest.raises(TypeError):
        other("Iria", awaited=value)


@pytest.mark.django_db
def test_a_seats_link_shows_at_once_on_its_characters(table):
    uid = table.character("iria", "Iria")
    Member.objects.filter(name="iria").update(user=None)
    for page in (["crew"], ["character", uid]):
        assert "Ask to play" in table.text("okoro", *page)
    membership.invite(table.by(), "player", 7, seat=table.members["iria"].uid)
    for page in (["crew"], ["character", uid]):
        assert "Ask to play" not in table.text("okoro", *page)
    # It runs out with nothing written.
    Invitation.objects.update(expires=timezone.now())
    for page in (["crew"], ["character", uid]):
        assert "Ask to play" in table.text("okoro", *page)


@pytest.mark.django_db
def test_a_curators_new_picture_shows_at_once_on_the_ships(table):
    ship = table.crewed_ship()
    for digest in ("a" * 12, "b" * 12):
        Design.objects.filter(slug="helix").update(picture=digest)
        assert digest in table.page("iria", "fleet")
        assert digest in table.page("iria", "ship", ship)


@pytest.mark.django_db
def test_a_campaign_and_its_copy_share_no_drawing_though_they_share_a_stamp(table):
    copy = import_campaign(io.BytesIO(packed(table.campaign)), table.users["outsider"])
    # Iria was removed from both.
    Member.objects.filter(name="iria").update(user=table.users["iria"], removed=timezone.now())
    table.character("gm", "Mole", secret=True)
    # It empties both seats in one write, which gives both campaigns one stamp.
    lifecycle.delete_account(table.users["iria"])
    assert "Mole" in table.text("gm", "overview")
    page = table.client("outsider").get(copy.get_absolute_url())
    assert page.status_code == 200
    assert "Mole" not in page.text


def pages_of(campaign):
    home = campaign.get_absolute_url()
    sections = ["", "crew/", "fleet/", "sessions/", "world/", "world/timeline/", "enclave/"]
    yield from (home + each for each in sections)
    for model in (Character, Ship, Combat):
        yield from (each.get_absolute_url() for each in model.standing(campaign)[:3])
    yield from (each.get_absolute_url() for each in Article.standing(campaign).exclude(body=[]))


@pytest.mark.django_db
@pytest.mark.sqlite_will_do
def test_a_lasting_panel_reads_no_clock_and_nothing_that_the_stamp_misses(monkeypatch):
    demo.install()
    campaign = Campaign.objects.get(slug=demo.SLUG)
    stamped = {each._meta.db_table for each in apps.get_models() if issubclass(each, Held)}
    read, now, looks = defaultdict(set), timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: looks.append("the clock") or now())

    def sources(work):
        looks.clear()
        with CaptureQueriesContext(connection) as queries:
            result = work()
        sql = " ".join(each["sql"] for each in queries)
        return result, {*re.findall(r'(?:FROM|JOIN) "(\w+)"', sql), *looks}

    def watched(key, draw):
        panel, (html, used) = key[1], sources(draw)
        declared = sources(lambda: panel.besides and panel.besides(campaign))[1]
        read[panel.name] |= used - declared - stamped - LOGGED
        return html

    # Or another panel may have read something for this one.
    monkeypatch.setattr(CampaignState, "once", lambda _state, _key, make: make())
    monkeypatch.setattr(screens, "kept", watched)
    for name in (demo.GM, demo.USERNAMES[-1]):
        (client := Client()).force_login(User.objects.get(username=name))
        for page in pages_of(campaign):
            assert MARK not in client.get(page).text.lower(), page
    assert {
        "roster",
        "profile",
        "fleet",
        "vessel",
        "rolls",
        "outings",
        "summons",
        "text",
    } <= read.keys()
    assert {name: found for name, found in read.items() if found} == {}
