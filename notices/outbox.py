"""Sending pushes, mail and webhook messages, with retries, away from any table's requests."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice

from django.conf import settings
from django.db import close_old_connections, connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts import letters, links, mailing
from notices import mail, push, watching, webhooks
from notices.models import Delivery
from world.retractions import withheld

logger = logging.getLogger(__name__)

# After each failure in turn. With none left it is given up.
WAITS = [timedelta(seconds=each) for each in (15, 60, 300, 1800, 7200, 21600, 43200)]
# If its sender dies, another takes it after this long.
CLAIM = timedelta(minutes=5)
AT_ONCE = 50


def claim(delivery: Delivery) -> bool:
    unclaimed = Delivery.objects.filter(pk=delivery.pk, next_try=delivery.next_try)
    return bool(unclaimed.update(next_try=timezone.now() + CLAIM))


def failed(delivery: Delivery, failure: mailing.Failure) -> None:
    again = None
    if not failure.final and delivery.attempts < len(WAITS):
        again = timezone.now() + max(WAITS[delivery.attempts], timedelta(seconds=failure.rest))
    rows = Delivery.objects.filter(pk=delivery.pk)
    rows.update(attempts=delivery.attempts + 1, next_try=again, error=failure.reason[:200])
    logger.warning("A %s failed: %s", "push" if delivery.device else "mail", failure.reason)


def send(delivery: Delivery) -> mailing.Failure | None:
    notice, device = delivery.notice, delivery.device
    user = notice.member.user
    # They may have left, or unsubscribed, while it waited.
    if not user or not user.is_active or notice.kind in user.muted or notice.member.removed:
        return None
    if notice.member.campaign.deleted or withheld(notice.text, notice.member):
        return None
    if device:
        return push.send(notice, device) if device.user == user else None
    if not user.email:
        return None
    if not (site := links.site_for(user)):
        return mailing.Failure("The site's address is unknown. Set STARHOLD_URL.")
    return mailing.send(mail.message(notice, user, site))


def server_of(delivery: Delivery) -> str:
    return push.host_of(delivery.device) if delivery.device else "mail"


def deliver(deliveries: QuerySet[Delivery]) -> None:
    """A server that fails is left until the next round, so that it holds up no other."""
    due, down = deliveries.filter(next_try__lte=timezone.now()), set[str]()
    due = due.select_related("notice__member__user", "device").order_by("pk")
    for delivery in islice((each for each in due if server_of(each) not in down), AT_ONCE):
        if not claim(delivery):
            continue
        if not (failure := send(delivery)):
            delivery.delete()
            continue
        failed(delivery, failure)
        if failure.of_the_server:
            down.add(server_of(delivery))


def send_pushes() -> None:
    deliver(Delivery.objects.exclude(device=None))


def send_mail() -> None:
    deliver(Delivery.objects.filter(device=None))


def work() -> None:
    for task in (watching.look_around, send_pushes, letters.send_due, send_mail, webhooks.send_due):
        try:
            task()
        except Exception:
            logger.exception("The outbox failed. The next round tries again.")


@contextmanager
def on_a_thread() -> Iterator[None]:
    """For an embedded site, whose one worker must never wait on another server."""
    stopping = threading.Event()

    def loop() -> None:
        while not stopping.wait(settings.SWEEP_SECONDS):
            work()
            close_old_connections()
        connection.close()

    (thread := threading.Thread(target=loop, name="outbox", daemon=True)).start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(timeout=2)
