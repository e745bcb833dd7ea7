import re
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.utils import timezone

from accounts.models import User
from campaigns import talk
from campaigns.models import Member
from notices import outbox
from tests.support import receivers
from tests.support.forms import filled
from tests.support.programs import free_port
from tests.support.table import Table, text_of

pytestmark = pytest.mark.django_db
PASSWORD, ADDRESS = "a long enough phrase", "iria@example.org"
PROFILE, RESET = "/accounts/profile/", "/accounts/password/reset/"


@pytest.fixture
def post(settings):
    """Runs the outbox, and returns the mail that has come since the last time."""
    with receivers.mail_server(settings) as mailbox:

        def collect():
            outbox.work()
            arrived, mailbox[:] = list(mailbox), []
            return arrived

        yield collect


def link_in(mail):
    return re.search(r"https?://[^/]+(/\S+)", mail.get_content())[1]


def give(table, who, address=ADDRESS):
    return said(table.client(who).post(PROFILE, {"email": address}, follow=True))


def confirm(table, who, mail):
    return said(table.client(who).post(link_in(mail), follow=True))


def said(response):
    return text_of(response.content.decode())


def address_of(name):
    return User.objects.get(username=name).email


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def test_an_address_gets_one_mail_and_nothing_more_until_it_is_confirmed(table, post):
    give(table, "iria")
    (asking,) = post()
    assert (asking["To"], "Confirm" in asking["Subject"]) == (ADDRESS, True)
    talk.speak(table.by(), "@iria, a secret")
    Client().post(RESET, {"email": ADDRESS})
    with later(minutes=1):
        assert post() == []
        # A program that scans mail opens its links.
        table.client("iria").get(link_in(asking))
        assert address_of("iria") == ""
        assert "is confirmed" in confirm(table, "iria", asking)
        assert "is confirmed" in confirm(table, "iria", asking)
        talk.speak(table.by(), "@iria, your turn")
    with later(minutes=2):
        assert [each["Subject"] for each in post()] == ["[Test] gm mentions you"]


def test_a_password_is_reset_by_mail(client, post):
    User.objects.create_user("iria", ADDRESS, PASSWORD)
    client.post(RESET, {"email": "nobody@example.org"})
    client.post(RESET, {"email": "Iria@example.org"})
    (mail,) = post()
    new = "another long phrase"
    client.post(client.get(link_in(mail)).url, {"password1": new, "password2": new})
    assert User.objects.get().check_password(new)


@pytest.mark.parametrize("server", ["up", "down"])
def test_no_form_tells_whether_an_address_is_known(table, post, settings, server):
    settings.OPEN_SIGNUP = True
    User.objects.filter(username="iria").update(email=ADDRESS)
    if server == "down":
        settings.EMAIL_PORT = free_port()

    def answers(address, name):
        joining = {"username": name, "email": address, "password1": PASSWORD}
        pages = [
            said(Client().post(RESET, {"email": address}, follow=True)),
            give(table, "okoro", address),
            said(Client().post("/accounts/signup/", joining, follow=True)),
        ]
        assert User.objects.get(username=name).email == ""
        return [each.replace(address, "").replace(name, "") for each in pages]

    assert answers(ADDRESS, "sable") == answers("nobody@example.org", "sorrel")


@pytest.mark.parametrize("path", [PROFILE, RESET, "/accounts/signup/"])
def test_an_address_too_long_to_store_is_refused(table, post, settings, path):
    settings.OPEN_SIGNUP = True
    client = table.client("iria") if path == PROFILE else Client()
    data = {"username": "sable", "password1": PASSWORD, "email": "i" * 250 + "@example.org"}
    assert "at most 254" in said(client.post(path, data))


def test_a_strangers_claim_takes_nothing_from_the_owner(table, post):
    give(table, "outsider")
    (asking,) = post()
    for _again in range(8):
        table.client("outsider").post("/accounts/address/")
        post()
    assert "sign in" in said(Client().post(link_in(asking), follow=True)).lower()
    assert "Your profile does not have" in confirm(table, "iria", asking)
    assert address_of("outsider") == address_of("iria") == ""
    give(table, "iria")
    confirm(table, "iria", asking)
    assert (address_of("outsider"), address_of("iria")) == ("", ADDRESS)


def test_an_address_is_asked_five_times_a_day_at_most(table, post):
    arrived = []
    for who in table.users:
        give(table, who)
        for _again in range(2):
            arrived += post()
            table.client(who).post("/accounts/address/")
    assert len(arrived + post()) == 5
    with later(hours=25):
        table.client("iria").post("/accounts/address/")
        assert len(post()) == 1


def test_an_account_has_ten_mails_sent_in_a_day_at_most(table, post):
    arrived = []
    for number in range(11):
        answer = give(table, "outsider", f"stranger{number}@example.org")
        arrived += post()
    assert (len(arrived), "too many" in answer) == (10, True)


def test_the_old_address_serves_until_the_new_one_is_confirmed(table, post):
    User.objects.filter(username="iria").update(email="old@example.org")
    assert "still goes to old@example.org" in give(table, "iria")
    (asking,) = post()
    profile = table.client("iria")
    profile.post(PROFILE, filled(profile.get(PROFILE)) | {"time_zone": "Asia/Tokyo"})
    assert (post(), address_of("iria")) == ([], "old@example.org")
    confirm(table, "iria", asking)
    Client().post(RESET, {"email": "old@example.org"})
    assert (post(), address_of("iria")) == ([], ADDRESS)
    give(table, "iria", "")
    confirm(table, "iria", asking)
    assert address_of("iria") == ""


def test_a_link_confirms_only_its_own_address_and_only_for_a_week(table, post):
    give(table, "iria", "mine@example.org")
    (mine,) = post()
    give(table, "iria")
    confirm(table, "iria", mine)
    (asking,) = post()
    with later(days=7, minutes=1):
        assert "has expired" in confirm(table, "iria", asking)
    assert address_of("iria") == ""


def test_a_mail_waits_for_its_server_and_keeps_its_language(table, post, settings):
    working, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    User.objects.filter(username="iria").update(email=ADDRESS)
    Client().post(RESET, {"email": ADDRESS}, headers={"Accept-Language": "fr"})
    assert post() == []
    settings.EMAIL_PORT = working
    with later(minutes=2):
        assert ["mot de passe" in each["Subject"] for each in post()] == [True]
    with later(hours=1):
        assert post() == []


def test_a_site_with_no_mail_asks_once_it_has_some(table, post, settings):
    working, settings.EMAIL_URL = settings.EMAIL_URL, ""
    assert "sends no mail" in give(table, "iria")
    give(table, "okoro", "typo@example.org")
    give(table, "okoro", "")
    assert post() == []
    settings.EMAIL_URL = working
    with later(days=30):
        assert [each["To"] for each in post()] == [ADDRESS]


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_asks_for_each_stored_address_and_follows_earlier_renames(post):
    table, executor = Table(), MigrationExecutor(connection)
    released = ("accounts", "0001_initial")
    executor.migrate([released])
    users = executor.loader.project_state(released).apps.get_model("accounts", "User").objects
    users.filter(username="iria").update(email="Iria@example.org", username="vesk")
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert address_of("vesk") == ""
    (asking,) = post()
    confirm(table, "iria", asking)
    assert address_of("vesk") == ADDRESS
    assert Member.objects.get(user__username="vesk").name == "vesk"
