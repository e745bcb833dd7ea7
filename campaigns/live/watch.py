"""Notices what other processes write. Each watcher runs until it is cancelled."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing
from typing import Any

import psycopg
from django.db import connections

from campaigns.live.wake import CHANNEL
from campaigns.models import Campaign

logger = logging.getLogger(__name__)

Watched = Callable[[], Collection[int]]
Wake = Callable[[int, int | None], None]

POLL_SECONDS = 0.1
REVISIONS = f"SELECT id, revision FROM {Campaign._meta.db_table}"


async def watch(watched: Watched, wake: Wake) -> None:
    watcher = on_postgresql if connections["default"].vendor == "postgresql" else on_sqlite
    while True:
        try:
            await watcher(watched, wake)
        except (psycopg.Error, sqlite3.Error) as error:
            logger.warning("Lost the database while watching for changes: %s", error)
            await asyncio.sleep(1)


async def on_postgresql(watched: Watched, wake: Wake) -> None:
    # A connection of its own: one from the pool would stop listening when it went back.
    parameters = connections["default"].get_connection_params()
    for django_only in ("cursor_factory", "context"):
        parameters.pop(django_only, None)
    async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as connection:
        # A pooler such as PgBouncer makes up the process id, and passes no notifications on.
        process = await (await connection.execute("SELECT pg_backend_pid()")).fetchone()
        watcher = listen if process == (connection.info.backend_pid,) else poll
        await watcher(connection, watched, wake)


async def listen(connection: psycopg.AsyncConnection[Any], watched: Watched, wake: Wake) -> None:
    await connection.execute(f"LISTEN {CHANNEL}")
    # Whatever was sent before now was missed.
    for campaign in list(watched()):
        wake(campaign, None)
    async for notice in connection.notifies():
        campaign_id, _colon, revision = notice.payload.partition(":")
        wake(int(campaign_id), int(revision))


async def poll(connection: psycopg.AsyncConnection[Any], watched: Watched, wake: Wake) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        if campaigns := list(watched()):
            rows = await connection.execute(f"{REVISIONS} WHERE id = ANY(%s)", [campaigns])
            for campaign, revision in await rows.fetchall():
                wake(campaign, revision)


async def on_sqlite(watched: Watched, wake: Wake) -> None:
    with closing(sqlite3.connect(connections["default"].settings_dict["NAME"], timeout=0.05)) as db:
        seen = None
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if not watched() or (version := db.execute("PRAGMA data_version").fetchall()) == seen:
                continue
            seen = version
            for campaign, revision in db.execute(REVISIONS).fetchall():
                wake(campaign, revision)
