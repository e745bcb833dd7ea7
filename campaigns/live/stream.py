"""Holds server-sent event streams open outside Django.

An ordinary view authorises the stream and finishes, so that it pins no thread or connection.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from campaigns.live.hub import Reader, hub
from campaigns.live.subscription import Subscription

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Any, Any, Any], Awaitable[None]]

# The scope's key for the list in which a view leaves its Subscription.
HANDOVER = "starhold.subscriptions"
PING_SECONDS = 15
SLOW_READER_SECONDS = 30
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


class Streams:
    def __init__(self, site: App) -> None:
        self.site = site
        # When a whole site reconnects at once, this many are authorised at a time.
        self.gate = asyncio.Semaphore(8)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or b"live=stream" not in scope["query_string"]:
            await self.site(scope, receive, send)
            return
        pages: list[Subscription] = []

        async def unless_handed_over(message: Message) -> None:
            if not pages:
                await send(message)

        async with self.gate:
            await self.site({**scope, HANDOVER: pages}, receive, unless_handed_over)
        if pages:
            await stream(pages[0], receive, send)


async def stream(page: Subscription, receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    reader = hub.join(page)
    hang_up = asyncio.create_task(end_on_disconnect(reader, receive))
    try:
        with suppress(TimeoutError, OSError):
            while chunk := await next_chunk(reader):
                async with asyncio.timeout(SLOW_READER_SECONDS):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                # The first is the whole page, which a quiet table's readers would each keep.
                del chunk
            async with asyncio.timeout(SLOW_READER_SECONDS):
                await send({"type": "http.response.body"})
    finally:
        hang_up.cancel()
        hub.leave(reader)


async def next_chunk(reader: Reader) -> bytes | None:
    try:
        async with asyncio.timeout(PING_SECONDS):
            await reader.ready.wait()
    except TimeoutError:
        # The browser uses these to tell a quiet table from a dead connection.
        return b"event: ping\ndata:\n\n"
    reader.ready.clear()
    if reader.ended:
        return None
    return b"event: panels\ndata: %b\n\n" % msgspec.json.encode(reader.take(), enc_hook=str.__str__)


async def end_on_disconnect(reader: Reader, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    reader.end()
