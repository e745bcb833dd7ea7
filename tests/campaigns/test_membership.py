from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from campaigns import membership
from campaigns.models import Campaign, Character, Invitation, Member
from tests.support.table import D20, refusal

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "sable", "password1": "a long enough phrase"}


def invitation(table, role="player"):
    return table.get(Invitation, membership.invite(table.by(), role, 7))


@pytest.mark.parametrize("role", ["player", "gm"])
def test_a_stranger_signs_up_through_an_invitation_with_no_email(table, role):
    link, browser = invitation(table, role).get_absolute_url(), Client()
    browser.get(link)
    response = browser.post("/accounts/signup/", ACCOUNT | {"next": link}, follow=True)
    assert response.redirect_chain[-1][0] == table.url("overview")
    assert Member.objects.get(name="sable").role == role


def test_someone_signed_in_is_asked_before_joining(table):
    link = invitation(table).get_absolute_url()
    table.client("outsider").get(link)
    assert Member.objects.count() == 3
    table.client("outsider").post(link)
    assert Member.objects.count() == 4


def test_a_member_cannot_promote_themselves_with_a_link(table):
    table.client("iria").post(invitation(table, "gm").get_absolute_url())
    assert not Member.objects.get(name="iria").is_gm


@pytest.mark.parametrize("how", ["expired", "revoked"])
def test_a_dead_invitation_opens_neither_the_campaign_nor_sign_up(table, how):
    made, browser = invitation(table), Client()
    browser.get(made.get_absolute_url())
    if how == "revoked":
        membership.revoke(table.by(), made.uid)
    with time_machine.travel(timezone.now() + timedelta(days=8 if how == "expired" else 0)):
        assert table.client("outsider").post(made.get_absolute_url()).status_code == 404
        assert "By invitation only" in browser.post("/accounts/signup/", ACCOUNT).content.decode()


def test_the_invitation_page_has_the_link_and_its_qr_code(table):
    made = invitation(table)
    page = table.page("gm", "invitation", made.uid)
    assert f"http://testserver/join/{made.token}/" in page
    assert "<title>QR code</title>" in page


def test_a_removed_member_is_out_until_invited_anew(table):
    old, character = invitation(table), table.character("iria", "Iria")
    membership.remove(table.by(), table.members["iria"].uid, revoke_invitations=False)
    assert table.client("iria").get(table.url("overview")).status_code == 404
    assert (table.get(Character, character).player, table.get(Character, character).status) == (
        None,
        "benched",
    )
    assert table.client("iria").post(old.get_absolute_url()).status_code == 409
    assert table.client("iria").post(invitation(table).get_absolute_url()).status_code == 302


def test_a_co_gm_cannot_remove_the_founder(table):
    Member.objects.filter(name="iria").update(role="gm")
    assert "founder" in refusal(membership.remove, table.by("iria"), table.members["gm"].uid, True)


@pytest.mark.parametrize("name", ["Test", "Demo", "星"])
def test_any_name_gives_a_campaign_an_address_of_its_own(table, name):
    form = {"name": name, "rulesets": [D20], "credits": 0}
    response = table.client("iria").post("/campaigns/new/", form, follow=True)
    assert response.status_code == 200
    assert Campaign.objects.latest("pk").slug not in ("test", "demo", "")
