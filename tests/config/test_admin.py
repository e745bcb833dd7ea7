import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import User
from campaigns import lifecycle
from campaigns.models import Campaign, Character, Member, Tracked
from config.admin import site
from tests.support.forms import filled

pytestmark = pytest.mark.django_db


def test_only_an_admin_gets_in(table, admin_client):
    assert admin_client.get("/admin/accounts/user/").status_code == 200
    assert table.client("gm").get("/admin/accounts/user/", follow=True).request["PATH_INFO"] == "/"


def test_it_cannot_change_the_game(table, admin_client):
    assert [each for each in site._registry if issubclass(each, Tracked)] == [Campaign]
    address = f"/admin/campaigns/campaign/{table.campaign.pk}/"
    assert admin_client.get(f"{address}change/").status_code == 200
    for action in ("change/", "delete/"):
        assert admin_client.post(address + action, {"name": "X", "post": "yes"}).status_code == 403


def test_deleting_a_user_there_takes_the_write_path(table, admin_client):
    uid = table.character("iria", "Iria")
    admin_client.post(f"/admin/accounts/user/{table.users['iria'].pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(username="iria").exists()
    assert table.get(Character, uid).status == "benched"
    assert "iria leaves the campaign" in table.text("okoro", "chronicle")


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_refused_deletion_claims_no_success(table, admin_client, admin_user, in_bulk):
    address, data = f"/admin/accounts/user/{admin_user.pk}/delete/", {"post": "yes"}
    if in_bulk:
        address = "/admin/accounts/user/"
        everyone = list(User.objects.values_list("pk", flat=True))
        data |= {"action": "delete_selected", "_selected_action": everyone}
    User.objects.filter(pk=admin_user.pk).update(username="zenith")
    page = admin_client.post(address, data, follow=True).content.decode()
    assert ("You are the only admin" in page, "success" in page.lower()) == (True, False)
    assert (User.objects.count(), LogEntry.objects.count()) == (5, 0)


def edit(admin_client, user, **values):
    address = f"/admin/accounts/user/{user.pk}/change/"
    return admin_client.post(address, filled(admin_client.get(address)) | values)


@pytest.mark.parametrize("archived", [False, True])
def test_a_renamed_account_goes_by_its_new_name(table, admin_client, archived):
    table.character("iria", "Pilot")
    if archived:
        lifecycle.archive(table.by(), True)
    before = table.panels("okoro", "crew")
    for _again in range(2):
        edit(admin_client, table.users["iria"], username="vesk")
    assert Member.objects.get(user=table.users["iria"]).name == "vesk"
    assert ("vesk" in str(before), "vesk" in str(table.panels("okoro", "crew"))) == (False, True)
    assert table.text("okoro", "chronicle").count("iria is now called vesk") == 1
    assert not table.last.undoable


def test_two_names_never_differ_by_case_alone_since_neither_could_sign_in(table, admin_client):
    assert b"already exists" in edit(admin_client, table.users["iria"], username="Okoro").content
    assert edit(admin_client, table.users["iria"], username="Iria").status_code == 302


def test_an_admin_cannot_confirm_an_address_for_its_owner(table, admin_client):
    edit(admin_client, table.users["iria"], email="stranger@example.org")
    assert User.objects.get(username="iria").email == ""
