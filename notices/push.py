"""Web Push: a notice as a message for one device, by RFC 8030, 8291 and 8292."""

import json
import re
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from datetime import timedelta
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from py_vapid import Vapid

from accounts import links
from accounts.mailing import Failure
from accounts.models import Site
from notices.mail import language_of
from notices.models import Device, Notice

Kind = Notice.Kind
# Those of Chrome and its kin, Firefox, Safari and Edge.
SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
# Plain enough that no two parsers can disagree on its host.
ENDPOINT = re.compile(r"(https?)://((?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}(?::[0-9]+)?)/[!-~]*")
TIMEOUT = 5
LASTS = timedelta(days=3)
LONGEST_REST = 3600
# A locked screen shows these, so they name nobody and nothing.
SAID = {
    Kind.TURN: _("It is your turn."),
    Kind.DEADLINE: _("A deadline is near."),
    Kind.HARVEST: _("There is news of the harvest."),
    Kind.PURCHASE: _("A request waits for you."),
    Kind.MENTION: _("There is a message for you."),
    Kind.WEBHOOK: _("Sending to Discord has stopped."),
    Kind.SHOWN: _("There is something new to see."),
    Kind.SESSION: _("There is news of a game session."),
}


def allowed(endpoint: str) -> bool:
    """A browser's own service over HTTPS, or a host that the admin has listed."""
    if not (found := ENDPOINT.fullmatch(endpoint)):
        return False
    known = found[1] == "https" and any(fnmatchcase(found[2], each) for each in SERVICES)
    return known or found[2] in settings.PUSH_HOSTS


def site_key() -> Vapid:
    """It is in the database, so that every process and every backup has the same one."""
    if not Site.current().push_key:
        (made := Vapid()).generate_keys()
        Site.objects.get_or_create(pk=1)
        Site.objects.filter(push_key="").update(push_key=made.private_pem().decode())
    key = Vapid.from_pem(Site.current().push_key.encode())
    # Its check of the sender refuses a site's address that has a port.
    key.conf["no-strict"] = True
    return key


def public_key() -> str:
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def message(notice: Notice, device: Device) -> dict[str, str]:
    # A newer one of the same kind, about the same page, takes its place.
    topic = salted_hmac("push", f"{device.pk} {notice.kind} {notice.address}").hexdigest()[:32]
    with translation.override(language := language_of(device.user)):
        return {
            "title": notice.member.campaign.name,
            "body": str(SAID[Kind(notice.kind)]),
            "lang": language,
            "tag": topic,
            "address": notice.address,
        }


def contact(device: Device) -> str:
    """RFC 8292 takes an HTTPS address, but no plain one."""
    return f"https://{urlsplit(links.site_for(device.user)).netloc or 'localhost'}"


def send(notice: Notice, device: Device) -> Failure | None:
    # They take half a second to import, which a site with no devices is spared.
    import requests
    from pywebpush import WebPushException, webpush

    if not allowed(device.endpoint):
        return Failure("That push service is not in STARHOLD_PUSH_HOSTS.", True, False)
    said, now = message(notice, device), timezone.now()
    left = (notice.deadline or notice.created + LASTS) - now
    urgency = "high" if notice.kind in (Kind.TURN, Kind.DEADLINE) else "normal"
    with requests.Session() as session:
        # A redirect could lead to any host.
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.key, "auth": device.auth}},
                json.dumps(said, ensure_ascii=False).encode(),
                vapid_private_key=site_key(),
                vapid_claims={"sub": contact(device)},
                ttl=max(0, int(min(left, LASTS).total_seconds())),
                headers={"Urgency": urgency, "Topic": said["tag"]},
                timeout=TIMEOUT,
                requests_session=session,
            )
        except WebPushException as error:
            return refusal(device, error.response.status_code, error.response.headers)
        except requests.RequestException as error:
            # Its text would hold the endpoint, which is as good as a password.
            final = isinstance(error, requests.TooManyRedirects)
            return Failure(f"{host_of(device)}: {type(error).__name__}", final, not final)
    return None


def refusal(device: Device, status: int, headers: Mapping[str, str]) -> Failure | None:
    if status in (404, 410):
        device.delete()
        return None
    passing, asked = status in (408, 429) or status >= 500, headers.get("Retry-After", "")
    rest = min(int(asked), LONGEST_REST) if re.fullmatch("[0-9]{1,9}", asked) else 0
    # A service counts each device's messages by themselves, so a 429 says nothing of the others.
    return Failure(f"{host_of(device)}: HTTP {status}", not passing, status >= 500, rest)


def host_of(device: Device) -> str:
    return urlsplit(device.endpoint).netloc
