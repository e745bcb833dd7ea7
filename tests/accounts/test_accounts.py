import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.test import Client

from accounts import links
from accounts.models import User
from tests.support.programs import free_port

pytestmark = pytest.mark.django_db
PASSWORD = "a long enough phrase"


def sign_in(name, password):
    return Client().post("/accounts/login/", {"login": name, "password": password})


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


def test_with_no_mail_server_the_admin_makes_a_link_that_works_once(admin_client, client):
    iria = User.objects.create_user("iria", password=PASSWORD)
    assert "Ask its admin" in client.get("/accounts/password/reset/").content.decode()
    link = admin_client.post(f"/people/{iria.pk}/reset-link/").context["link"]
    choose_password(link, "another long phrase")
    assert sign_in("iria", "another long phrase").status_code == 302
    assert "has been used" in Client().get(link, follow=True).content.decode()


@pytest.fixture
def smtp(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.EMAIL_URL = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
    User.objects.create_user("iria", "iria@example.org", PASSWORD)
    return settings.EMAIL_PORT


def test_a_password_is_reset_by_mail(client, smtp):
    mails = []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            mails.append(message_from_bytes(envelope.content, policy=policy.default).get_content())
            return "250 OK"

    server = Controller(Inbox(), hostname="127.0.0.1", port=smtp)
    server.start()
    try:
        client.post("/accounts/password/reset/", {"email": "nobody@example.org"})
        client.post("/accounts/password/reset/", {"email": "iria@example.org"})
    finally:
        server.stop()
    (mail,) = mails
    choose_password(re.search(r"http://\S+/key/\S+", mail)[0], "another long phrase")
    assert sign_in("iria", "another long phrase").status_code == 302


def test_a_dead_mail_server_gets_a_clear_message(client, smtp):
    response = client.post("/accounts/password/reset/", {"email": "iria@example.org"})
    assert (response.status_code, "Ask the admin" in response.content.decode()) == (503, True)


def test_a_script_is_told_that_the_session_ended_instead_of_being_redirected(table, client):
    response = client.post(table.url("speak"), headers={"HX-Request": "true"})
    assert (response.status_code, b"signed out" in response.content) == (401, True)


def test_times_follow_the_profile_and_else_the_browser(table):
    table.client("iria").cookies["zone"] = "Asia/Tokyo"
    assert "+09:00" in table.page("iria", "chronicle")
    table.client("iria").post("/accounts/profile/", {"time_zone": "Asia/Kolkata"})
    assert "+05:30" in table.page("iria", "chronicle")
