"""Mail as RFC 5321 and RFC 8314 have it, and the calendar as RFC 5545 does."""

import re
import ssl
import subprocess
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from accounts.models import User
from campaigns import talk
from config.email_url import mail_settings
from enclave import schedule
from notices import outbox
from tests.support import programs, receivers
from tests.support.receivers import later
from tests.support.table import text_of

pytestmark = pytest.mark.django_db
GM, OKORO = "gm@example.org", "okoro@example.org"
PASSWORD = "a/b#c?d@e:f+"


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtps://u:p@mail.example.org", 465, "TLS"),
        ("smtps://u:p@mail.example.org:465", 465, "TLS"),
        ("smtps://u:p@mail.example.org:587", 587, "STARTTLS"),
        ("smtp+ssl://u:p@mail.example.org", 465, "TLS"),
        ("smtp+tls://u:p@mail.example.org", 587, "STARTTLS"),
        ("smtp+tls://u:p@mail.example.org:465/", 465, "TLS"),
        ("smtp://u:p@mail.example.org", 587, "STARTTLS"),
        ("smtp://u:p@mail.example.org?email_use_ssl=1", 465, "TLS"),
        ("smtp://u:p@mail.example.org:587/?tls=True", 587, "STARTTLS"),
        ("smtp://u:p@mail.example.org:2465/?ssl=1", 2465, "TLS"),
        ("smtp://u:p@mail.example.org:587/?tls=False", 587, ""),
        ("smtp://u:p@mail.example.org:2525?from=me@example.com", 2525, ""),
        (" SMTP://mail.example.org\n", 25, ""),
    ],
)
def test_the_setting_gives_each_kind_of_server_its_usual_port(url, port, security):
    found = mail_settings(url)
    assert (found["EMAIL_HOST"], found["EMAIL_PORT"]) == ("mail.example.org", port)
    assert found["EMAIL_USE_SSL"] == (security == "TLS")
    assert found["EMAIL_USE_TLS"] == (security == "STARTTLS")


@pytest.mark.parametrize("typed", [PASSWORD, "a%2Fb%23c%3Fd%40e%3Af+"])
def test_a_password_is_taken_as_typed_or_percent_encoded(typed):
    found = mail_settings(f"smtp+tls://me@example.org:{typed}@[::1]:587")
    assert [found[f"EMAIL_HOST{each}"] for each in ("", "_USER", "_PASSWORD")] == [
        "::1",
        "me@example.org",
        PASSWORD,
    ]


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        ("me:hunter2@mail.example.org", "must begin with smtp://"),
        ("smtp://me:hunter2", "must end in the mail server's name"),
        ("smtp://me:hunter2@", "must end in the mail server's name"),
        ("smtp://me:hunter2@mail.example.org:tls", "a colon and a port number"),
        ("smtp://me:hunter2@mail.example.org:70000", "not from 1 to 65535"),
    ],
)
def test_a_faulty_setting_is_explained_without_its_password(url, problem):
    with pytest.raises(SystemExit, match=problem) as stopped:
        mail_settings(url)
    assert "hunter2" not in str(stopped.value)


def test_a_faulty_setting_stops_the_start_with_one_line(site):
    site.env["EMAIL_URL"] = "imap://127.0.0.1"
    started = site.run("serve")
    (line,) = started.stderr.splitlines()
    assert (started.returncode, line.startswith("EMAIL_URL must begin with")) == (1, True)


@pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")
@pytest.mark.parametrize(("scheme", "how"), [("smtps", "ssl_context"), ("smtp+tls", "tls_context")])
def test_the_admins_test_mail_signs_in_over_tls(
    admin_client, settings, tmp_path, monkeypatch, scheme, how
):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([programs.need(["openssl"], "openssl"), *request.split(), *files], check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == PASSWORD.encode(), handled=False)

    def attempt(password):
        url = f"{scheme}://me:{password}@127.0.0.1:{settings.EMAIL_PORT}"
        for name, value in mail_settings(url).items():
            setattr(settings, name, value)
        return text_of(admin_client.post("/status/mail/", {"address": GM}, follow=True).text)

    options = {how: context, "authenticator": check, "auth_require_tls": how == "tls_context"}
    with receivers.mail_server(settings, **options) as mailbox:
        assert "It was not sent: 535 5.7.8" in attempt("wrong")
        assert f"Look for it at {GM}" in attempt(PASSWORD)
    assert [each["Subject"] for each in mailbox] == ["[Starhold] A test mail"]


def test_only_a_site_with_mail_offers_the_test(admin_client, settings):
    assert "Send a test mail" not in admin_client.get("/status/").text
    assert admin_client.post("/status/mail/", {"address": GM}).url == "/status/"
    receivers.send_mail_to(settings, programs.free_port())
    assert "Send a test mail" in admin_client.get("/status/").text
    assert "ConnectionRefusedError" in admin_client.post("/status/mail/", {"address": GM}).text


@pytest.mark.parametrize(
    ("reply", "tries"), [("550 5.1.1 No such user", 1), ("450 4.2.0 Greylisted", 3)]
)
def test_a_refused_address_holds_up_no_other_and_only_a_4yz_is_tried_again(
    table, mailbox, admin_client, reply, tries
):
    mailbox.refusals[GM] = reply
    talk.speak(table.by("iria"), "@gm")
    talk.speak(table.by("iria"), "@okoro")
    outbox.work()
    assert [each["To"] for each in mailbox] == [OKORO]
    later(hours=1)
    later(hours=2)
    assert mailbox.asked.count(GM) == tries
    assert reply in admin_client.get("/status/").text


@pytest.mark.parametrize(
    ("reply", "arrives"),
    [("554 5.7.1 Looks like spam", 0), ("451 4.3.0 Try later", 1), ("530 5.7.0 Sign in", 1)],
)
@pytest.mark.parametrize("kind", ["notice", "reset"])
def test_a_refused_mail_waits_only_for_what_can_be_mended(table, mailbox, kind, reply, arrives):
    mailbox.refusals["DATA"] = reply
    if kind == "notice":
        talk.speak(table.by("iria"), "@gm")
    else:
        Client().post("/accounts/password/reset/", {"email": GM})
    outbox.work()
    mailbox.refusals.clear()
    later(hours=1)
    assert (len(mailbox), len(mailbox.asked)) == (arrives, 1 + arrives)


def test_with_no_public_address_links_lead_where_their_reader_came_in(table, mailbox, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "", ["home.example", "away.example"]
    talk.speak(table.by("iria"), "@gm @okoro")
    outbox.work()
    assert not mailbox, "Nothing has shown the address yet."
    table.client("gm").get("/", HTTP_HOST="home.example:8000")
    later(minutes=1)
    table.client("okoro").get("/", HTTP_HOST="away.example")
    talk.speak(table.by("iria"), "@okoro")
    later(minutes=2)
    sites = [re.findall(r"(\S*?)/(?:c|unsubscribe)/", each.get_content()) for each in mailbox]
    assert sites == [["http://home.example:8000"] * 2] * 2 + [["http://away.example"] * 2]


def test_the_unsubscribe_page_is_in_the_language_of_the_mail(table, mailbox):
    User.objects.filter(username="gm").update(last_language="fr")
    talk.speak(table.by("iria"), "@gm")
    outbox.work()
    link = re.search(r"/unsubscribe/\S+", mailbox[0].get_content())[0]
    stranger = Client(headers={"Accept-Language": "es"})
    for page in (stranger.get(link), stranger.post(link)):
        assert ('<html lang="fr"' in page.text, page["Content-Language"]) == (True, "fr")
        assert "Unsubscribe" not in page.text


def test_a_calendar_has_a_component_even_when_empty_and_its_links_are_whole(table):
    User.objects.filter(username="outsider").update(calendar_token="empty")
    (zone,) = Calendar.from_ical(Client().get("/calendar/empty.ics").content).subcomponents
    (rule,) = zone.subcomponents
    assert (zone.name, zone["tzid"], rule.name) == ("VTIMEZONE", "UTC", "STANDARD")
    assert set(rule) == {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"}
    User.objects.filter(username="iria").update(calendar_token="full")
    schedule.set_to(table.by(), timezone.now() + timedelta(days=9), 20, "days", "UTC")
    events = Calendar.from_ical(Client().get("/calendar/full.ics").content).subcomponents
    assert {each["url"] for each in events} == {f"http://testserver{table.url('enclave')}"}
