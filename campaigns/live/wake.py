"""Tells open streams that a campaign has changed. Only ids travel."""

from collections.abc import Callable

from django.db import connection, transaction

from campaigns.models import Campaign

CHANNEL = "starhold"

# The streams of this process, which need no round trip through the database.
LISTENERS: list[Callable[[int, int], None]] = []


def announce(campaign: Campaign) -> None:
    pk, revision = campaign.pk, campaign.revision
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{pk}:{revision}"])

    def wake_listeners() -> None:
        for listener in LISTENERS:
            listener(pk, revision)

    transaction.on_commit(wake_listeners, robust=True)
