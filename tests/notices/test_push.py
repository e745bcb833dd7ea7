import time

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaigns import membership, talk
from campaigns.models import Campaign
from combat import settings as pace
from notices import outbox, push
from notices.models import Delivery, Device
from tests.support.pushing import push_service
from tests.support.receivers import later

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def subscribe(table, service, name="phone", who="iria", **changed):
    return table.client(who).post(reverse("add_device"), service.subscription(name) | changed)


@pytest.fixture
def service(table, settings):
    with push_service(settings) as service:
        assert subscribe(table, service).status_code == 204
        yield service


def mention(table, **wait):
    talk.speak(table.by(), "@iria, the vault's code is 1234")
    later(**wait)


def test_a_turn_by_post_reaches_each_device_signed_and_encrypted(table, service):
    subscribe(table, service, "tablet")
    User.objects.filter(username="iria").update(language="es")
    pace.set_to(table.by(), table.fight(), by_post=True)
    outbox.work()
    later(minutes=1)

    assert sorted(each.to for each in service.received) == ["phone", "tablet"]
    sent = service.received[0]
    assert (sent.said["title"], sent.said["lang"]) == ("Test", "es")
    assert sent.said["body"] != "It is your turn."
    assert sent.said["address"].startswith(table.url("combat", table.combat))
    assert f'data-key="{sent.key}"' in table.client("iria").get(reverse("notices")).text
    assert sent.claims["aud"] == f"http://{service.host}"
    assert sent.claims["sub"].startswith("https://")
    assert time.time() < sent.claims["exp"] <= time.time() + 24 * 3600
    assert (sent.headers["Content-Encoding"], sent.headers["Urgency"]) == ("aes128gcm", "high")
    # A turn lasts two days.
    assert 47 * 3600 < int(sent.headers["TTL"]) <= 48 * 3600
    assert len(sent.headers["Topic"]) <= 32
    assert not Delivery.objects.exists()


def test_a_locked_screen_is_told_only_that_something_waits(table, service):
    mention(table)
    (sent,) = service.received
    assert (sent.said["title"], sent.said["body"]) == ("Test", "There is a message for you.")
    assert "vault" not in sent.text


def test_it_goes_by_the_same_preferences_as_mail(table, service):
    table.client("iria").post(reverse("notices"), {"save": "", "wanted": ["turn"]})
    mention(table)
    assert service.received == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(table, service, status):
    service.status = status
    talk.speak(table.by(), "@iria, once")
    mention(table)
    assert (Device.objects.count(), Delivery.objects.count(), len(service.received)) == (0, 0, 1)


def test_a_busy_service_is_left_for_as_long_as_it_asks(table, service):
    service.status, service.headers = 429, {"Retry-After": "600"}
    mention(table)
    service.status = 201
    later(minutes=9)
    assert len(service.received) == 1
    later(minutes=11)
    assert (len(service.received), Delivery.objects.count()) == (2, 0)


def test_a_device_that_is_told_to_wait_holds_up_no_other(table, service):
    subscribe(table, service, "tablet")
    service.status = 429
    mention(table)
    assert [each.to for each in service.received] == ["phone", "tablet"]


def test_a_service_that_is_down_holds_up_no_other(table, service, settings, monkeypatch):
    monkeypatch.setattr(outbox, "AT_ONCE", 2)
    subscribe(table, service, "tablet")
    service.status = 503
    with push_service(settings) as other:
        subscribe(table, other, "laptop")
        mention(table)
    assert (len(service.received), len(other.received)) == (1, 1)


def test_a_redirect_is_not_followed(table, service, settings):
    with push_service() as other:
        service.status, service.headers = 307, {"Location": f"http://{other.host}/"}
        mention(table)
    assert (len(service.received), other.received) == (1, [])
    assert Delivery.objects.get().next_try is None


@pytest.mark.parametrize(
    "meanwhile", ["signs out", "leaves", "hands the phone on", "is unlisted", "is deleted"]
)
def test_what_waits_is_not_sent_once_it_is_no_longer_theirs(table, service, settings, meanwhile):
    service.status = 503
    mention(table)
    if meanwhile == "signs out":
        table.client("iria").post(reverse("account_logout"))
    elif meanwhile == "leaves":
        membership.remove(table.by(), table.members["iria"].uid, False)
    elif meanwhile == "is deleted":
        Campaign.objects.update(deleted=timezone.now())
    elif meanwhile == "is unlisted":
        settings.PUSH_HOSTS = []
    else:
        subscribe(table, service, who="okoro")
    later(minutes=1)
    assert len(service.received) == 1


def test_only_the_browsers_services_are_allowed():
    known = [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ]
    others = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://localhost/a",
        "https://a..push.apple.com/a",
    ]
    assert [each for each in known + others if push.allowed(each)] == known


def test_a_bad_subscription_is_refused_with_its_cause(table, service):
    refused = subscribe(table, service, endpoint="https://push.example.org/a")
    assert (refused.status_code, "admin can allow it" in refused.text) == (422, True)
    assert "cannot be used" in subscribe(table, service, "other", key="B" * 87).text
    device = Device.objects.get()
    table.client("okoro").post(reverse("remove_device", args=[device.pk]))
    assert Device.objects.count() == 1
    table.client("iria").post(reverse("remove_device", args=[device.pk]))
    assert Device.objects.count() == 0


def test_a_new_password_stops_push_on_the_other_devices(table, service):
    user = table.users["iria"]
    user.set_password("the old one")
    user.save()
    table.clients.clear()
    subscribe(table, service, "tablet")
    new = "orbital marmalade 7"
    form = {"oldpassword": "the old one", "password1": new, "password2": new}
    assert table.client("iria").post(reverse("account_change_password"), form).status_code == 302
    mention(table, minutes=1)
    assert [each.to for each in service.received] == ["tablet"]
