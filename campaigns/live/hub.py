"""The open streams of this process. Only `wake_from_thread` may be called off the event loop."""

import asyncio
import contextvars
import logging
from collections import Counter, defaultdict
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from campaigns.live import census, wake, watch
from campaigns.live.pieces import Sent
from campaigns.live.subscription import Drawing, Subscription, redraw

logger = logging.getLogger(__name__)


class Reader:
    """Holds only the latest of each panel, so a slow reader costs no more than a fast one."""

    def __init__(self, page: Subscription) -> None:
        self.page = page
        self.digests: dict[str, int] = {}
        self.unsent: Drawing = {}
        self.sent = defaultdict[str, Sent](Sent)
        self.ended = False
        self.ready = asyncio.Event()

    def offer(self, drawing: Drawing) -> None:
        # What looks the same is not sent, so a secret change is not even a blip.
        for name, html in drawing.items():
            if self.digests.get(name) != hash(html):
                self.digests[name] = hash(html)
                self.unsent[name] = html
                self.ready.set()

    def take(self) -> dict[str, list[str | int]]:
        panels, self.unsent = self.unsent, {}
        return {name: self.sent[name].update(html) for name, html in panels.items()}

    def end(self) -> None:
        self.ended = True
        self.ready.set()


@dataclass
class Room:
    """The readers of one campaign."""

    readers: set[Reader] = field(default_factory=set)
    behind: set[Reader] = field(default_factory=set)
    revision: int = 0
    drawing: asyncio.Task[None] | None = None


def detached(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """It outlives the request that started it, so it takes none of that request's context."""
    return asyncio.create_task(work, context=contextvars.Context())


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self.streams = Counter[int]()
        self.watcher: asyncio.Task[None] | None = None
        self.threads = ThreadPoolExecutor(2, thread_name_prefix="live")
        self.closed = False

    def join(self, page: Subscription) -> Reader:
        reader = Reader(page)
        if self.closed or self.streams[page.user] >= settings.MOST_PER_ACCOUNT["streams"]:
            # The page goes on by polling.
            reader.end()
            return reader
        self.streams[page.user] += 1
        if not self.watcher:
            self.watcher = detached(watch.watch(self.rooms.keys, self.wake))
            self.counter = detached(self.be_counted())
            wake.LISTENERS.append(self.wake_from_thread)
        room = self.rooms.setdefault(page.campaign, Room())
        room.readers.add(reader)
        self.catch_up(page.campaign, room, {reader})
        return reader

    async def be_counted(self) -> None:
        while not self.closed:
            count = sum(len(room.readers) for room in self.rooms.values())
            await asyncio.get_running_loop().run_in_executor(None, census.report, count)
            await asyncio.sleep(census.SECONDS)

    def leave(self, reader: Reader) -> None:
        room = self.rooms.get(reader.page.campaign)
        if room and reader in room.readers:
            self.streams[reader.page.user] -= 1
            room.readers.remove(reader)
            room.behind.discard(reader)
            if not room.readers:
                del self.rooms[reader.page.campaign]

    def wake_from_thread(self, campaign: int, revision: int) -> None:
        if self.watcher and not self.closed:
            self.watcher.get_loop().call_soon_threadsafe(self.wake, campaign, revision)

    def wake(self, campaign: int, revision: int | None) -> None:
        """One change may be announced twice. With no revision, the room is drawn regardless."""
        room = self.rooms.get(campaign)
        if room and (revision is None or revision != room.revision):
            room.revision = revision or room.revision
            self.catch_up(campaign, room, room.readers)

    def catch_up(self, campaign: int, room: Room, readers: set[Reader]) -> None:
        room.behind |= readers
        if not room.drawing or room.drawing.done():
            room.drawing = detached(self.draw(campaign, room))

    async def draw(self, campaign: int, room: Room) -> None:
        loop = asyncio.get_running_loop()
        while room.behind:
            readers, room.behind = list(room.behind), set()
            pages = [reader.page for reader in readers]
            try:
                drawings = await loop.run_in_executor(self.threads, redraw, campaign, pages)
            except Exception:
                # The browsers say that they are offline, and come back for a full snapshot.
                logger.exception("A table could not be drawn.")
                drawings = [None] * len(readers)
            for reader, drawing in zip(readers, drawings, strict=True):
                if drawing is None:
                    reader.end()
                else:
                    reader.offer(drawing)

    async def close(self) -> None:
        self.closed = True
        for room in self.rooms.values():
            for reader in room.readers:
                reader.end()
        if self.watcher:
            self.watcher.cancel()
            await asyncio.wait([self.watcher])


hub = Hub()
