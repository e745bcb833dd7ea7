from datetime import UTC, datetime

import pytest
from django.core.cache import cache
from django.test import Client

from accounts import links
from accounts.models import User
from campaigns.models import Entry

pytestmark = pytest.mark.django_db
PASSWORD = "a long enough phrase"


def sign_in(name, password, **headers):
    return Client().post("/accounts/login/", {"login": name, "password": password}, headers=headers)


def choose_password(link, password):
    browser = Client()
    return browser.post(browser.get(link).url, {"password1": password, "password2": password})


def test_the_first_admin_link_works_once_and_only_with_its_token(client):
    first, second = links.first_admin_path(), links.first_admin_path()
    assert client.get("/setup/guess/").status_code == 404
    client.post(first, {"username": "root", "password1": PASSWORD})
    assert User.objects.get().is_staff
    assert Client().post(second, {"username": "late", "password1": PASSWORD}).status_code == 404
    assert links.first_admin_path() is None


@pytest.mark.parametrize("is_open", [True, False])
def test_open_sign_up_is_a_setting(client, settings, is_open):
    settings.OPEN_SIGNUP = is_open
    client.post("/accounts/signup/", {"username": "sable", "password1": PASSWORD})
    assert User.objects.filter(is_staff=False).exists() == is_open


def test_signing_in_is_rate_limited():
    User.objects.create_user("iria", password=PASSWORD)
    assert sign_in("Iria", PASSWORD).status_code == 302
    for _guess in range(5):
        sign_in("iria", "wrong")
    assert "Too many failed login attempts" in sign_in("iria", PASSWORD).content.decode()


def test_the_limit_is_the_same_under_every_name_of_the_site():
    User.objects.create_user("iria", password=PASSWORD)
    for port in range(5):
        sign_in("iria", "wrong", host=f"localhost:{8000 + port}")
    assert "Too many failed" in sign_in("iria", PASSWORD, host="127.0.0.1").content.decode()


def test_a_busy_site_does_not_forget_the_limit():
    User.objects.create_user("iria", password=PASSWORD)
    for _guess in range(5):
        sign_in("iria", "wrong")
    cache.set_many({f"form:{number}": "" for number in range(2000)})
    assert "Too many failed" in sign_in("iria", PASSWORD).content.decode()


@pytest.mark.parametrize("by_link", [True, False])
def test_a_new_password_ends_the_limit(by_link):
    iria = User.objects.create_user("iria", password=PASSWORD)
    for _guess in range(12):
        sign_in("iria", "wrong")
    if by_link:
        choose_password(links.password_reset_path(iria), "another long phrase")
    else:
        iria.set_password("another long phrase")
        iria.save()
    assert sign_in("iria", "another long phrase").status_code == 302


def test_one_computer_cannot_guess_at_many_accounts():
    User.objects.create_user("iria", password=PASSWORD)
    for number in range(10):
        sign_in(f"someone{number}", "wrong")
    assert "Too many failed" in sign_in("iria", PASSWORD).content.decode()


def test_with_no_mail_server_the_admin_makes_a_link_that_works_once(admin_client, client):
    iria = User.objects.create_user("iria", password=PASSWORD)
    assert "Ask its admin" in client.get("/accounts/password/reset/").content.decode()
    link = admin_client.post(f"/people/{iria.pk}/reset-link/").context["link"]
    choose_password(link, "another long phrase")
    assert sign_in("iria", "another long phrase").status_code == 302
    assert "has been used" in Client().get(link, follow=True).content.decode()


def test_a_script_is_told_that_the_session_ended_instead_of_being_redirected(table, client):
    response = client.post(table.url("speak"), headers={"HX-Request": "true"})
    assert (response.status_code, b"signed out" in response.content) == (401, True)


def test_times_follow_the_profile_and_else_the_browser(table):
    Entry.objects.update(created=datetime(2026, 3, 1, 20, 15, tzinfo=UTC))
    table.client("iria").cookies["zone"] = "Asia/Tokyo"
    assert ">2 Mar 2026, 05:15</time>" in table.page("iria", "chronicle")
    table.client("iria").post("/accounts/profile/", {"time_zone": "Asia/Kolkata"})
    assert ">2 Mar 2026, 01:45</time>" in table.page("iria", "chronicle")
