import pytest

from accounts.models import User
from campaigns.models import Campaign, Character, Tracked
from config.admin import site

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
