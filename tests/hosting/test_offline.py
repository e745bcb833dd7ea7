"""What a device is told to keep. tests/browser/test_phone.py has the keeping itself."""

import pytest
from django.urls import reverse

from campaigns import membership, talk
from campaigns.models import Member
from tests.support.world import edit
from world import articles

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.fixture
def letter(table):
    text = "Come at dawn.\n\n%%It is a trap.%%"
    return articles.write(table.by(), "", text, title="Letter", kind="handout", audience="")


def listed(table, *opened):
    asked = {"opened": [table.url("article", each) for each in opened]}
    return table.client("iria").get(reverse("offline"), asked).json()["pages"]


def test_a_handout_is_kept_from_when_it_is_opened_until_it_is_no_longer_theirs(table, letter):
    address = table.url("article", letter)
    assert address not in listed(table)
    assert address in listed(table, letter)
    articles.write(table.by(), letter, audience="gm")
    assert address not in listed(table, letter)
    table.undo()
    assert address in listed(table, letter)
    membership.remove(table.by(), table.members["iria"].uid, False)
    assert listed(table, letter) == {}


def test_a_copy_is_void_once_a_passage_in_it_is_secret_again(table, letter):
    def allowed():
        return listed(table, letter)[table.url("article", letter)]["allowed"]

    before = allowed()
    edit(table, letter, "a trap", "an ambush")
    assert allowed() == before
    edit(table, letter, "%%", "")
    revealed = allowed()
    table.undo()
    assert revealed != allowed() == before


def test_making_a_copy_is_no_visit(table):
    client = table.client("iria")
    client.post(reverse("notices"), {"save": ""})
    talk.speak(table.by(), "News")
    seen = dict(Member.objects.values_list("pk", "seen"))
    for address in listed(table):
        assert "<script" not in client.get(address, {"live": "copy"}).text
    assert dict(Member.objects.values_list("pk", "seen")) == seen
    assert "Saved." in client.get(reverse("notices")).text


def test_a_gm_who_views_as_a_player_keeps_their_own_copies(table):
    table.post("gm", "view_as", table.members["iria"].uid)
    assert table.client("gm").get(table.url("rules"), {"live": "copy"}).status_code == 409
