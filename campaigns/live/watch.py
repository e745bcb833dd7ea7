"""Notices what other processes write. Each watcher runs until it is cancelled."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing

import psycopg
from django.db import connections

from campaigns.live.wake import CHANNEL
from campaigns.models import Campaign

logger = logging.getLogger(__name__)

Wake = Callable[[int, int | None], None]


async def watch(watched: Callable[[], Collection[int]], wake: Wake) -> None:
    watcher = listen if connections["default"].vendor == "postgresql" else poll
    while True:
        try:
            await watcher(watched, wake)
        except (psycopg.Error, sqlite3.Error) as error:
            logger.warning("Lost the database while watching for changes: %s", error)
            await asyncio.sleep(1)


async def listen(watched: Callable[[], Collection[int]], wake: Wake) -> None:
    # A connection of its own: one from the pool would stop listening when it went back.
    parameters = connections["default"].get_connection_params()
    for django_only in ("cursor_factory", "context"):
        parameters.pop(django_only, None)
    async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as connection:
        await connection.execute(f"LISTEN {CHANNEL}")
        # Whatever was sent before now was missed.
        for campaign in list(watched()):
            wake(campaign, None)
        async for notice in connection.notifies():
            campaign_id, _colon, revision = notice.payload.partition(":")
            wake(int(campaign_id), int(revision))


async def poll(watched: Callable[[], Collection[int]], wake: Wake) -> None:
    revisions = f"SELECT id, revision FROM {Campaign._meta.db_table}"
    with closing(sqlite3.connect(connections["default"].settings_dict["NAME"], timeout=0.05)) as db:
        seen = None
        while True:
            await asyncio.sleep(0.1)
            if not watched() or (version := db.execute("PRAGMA data_version").fetchall()) == seen:
                continue
            seen = version
            for campaign, revision in db.execute(revisions).fetchall():
                wake(campaign, revision)
