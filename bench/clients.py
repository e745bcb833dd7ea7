"""Browsers, as cheaply as they can be played: the load must not compete with the server."""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from html import unescape
from typing import Any
from urllib.parse import urlencode

CSRF = "c" * 32
TIMEOUT = 30
FORM = re.compile(r'hx-post="([^"]+/move/)".*?name="move" value="([^"]+)"(.*?)</form>', re.S)
# Someone who is not awaited has an idle one.
DUE = 'class="hand"'
TURN = re.compile(r'name="turn" value="(\d+)"')
CHOICE = re.compile(r'(?:name="choice"|<option) value="([^"]*)"')
DROPPED = (OSError, asyncio.IncompleteReadError, TimeoutError)


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes = b""


class Connection:
    """One person's, kept alive between requests."""

    def __init__(self, port: int, session: str) -> None:
        self.port, self.session = port, session
        self.reader: asyncio.StreamReader
        self.writer: asyncio.StreamWriter | None = None

    def close(self) -> None:
        if self.writer:
            self.writer.close()
        self.writer = None

    async def ask(self, path: str, data: dict[str, Any] | None = None, *headers: str) -> Reply:
        """Sends the request and reads the reply's head."""
        if not self.writer or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection(
                "127.0.0.1", self.port, limit=2**22
            )
        body = urlencode(data or {})
        lines = [
            f"{'GET' if data is None else 'POST'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            *headers,
        ]
        lines += [f"Cookie: sessionid={self.session}; csrftoken={CSRF}; zone=UTC"]
        if data is not None:
            lines += [f"X-CSRFToken: {CSRF}", "HX-Request: true", f"Content-Length: {len(body)}"]
            lines += ["Content-Type: application/x-www-form-urlencoded"]
        self.writer.write("\r\n".join([*lines, "", body]).encode())
        first, *rest = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        return Reply(
            int(first.split()[1]), {k.lower(): v for k, _, v in (h.partition(": ") for h in rest)}
        )

    async def chunk(self) -> bytes:
        size = int(await self.reader.readuntil(b"\r\n"), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    async def fetch(self, path: str, data: dict[str, Any] | None = None) -> Reply:
        try:
            async with asyncio.timeout(TIMEOUT):
                reply = await self.ask(path, data, "Accept-Encoding: gzip")
                if reply.headers.get("transfer-encoding") != "chunked":
                    reply.body = await self.reader.readexactly(
                        int(reply.headers.get("content-length", 0))
                    )
                    return reply
                while part := await self.chunk():
                    reply.body += part
                return reply
        except DROPPED:
            self.close()
            raise


Move = tuple[Connection, str, dict[str, Any]]


class Viewer:
    """An open page. Like the real one, it reconnects for as long as it is open."""

    def __init__(self, port: int, session: str, path: str) -> None:
        self.stream, self.posts, self.path = (
            Connection(port, session),
            Connection(port, session),
            path,
        )
        self.events: list[bytes] = []
        self.known: dict[str, list[str]] = {}
        self.bytes = 0
        # When its log last changed, and how many times it has connected.
        self.logged_at, self.connections = 0.0, 0
        self.changed = asyncio.Event()
        self.task = asyncio.create_task(self.watch())

    async def watch(self) -> None:
        try:
            while True:
                with suppress(*DROPPED):
                    await self.listen()
                self.stream.close()
                await asyncio.sleep(0.3)
        finally:
            self.stream.close()
            self.posts.close()

    async def listen(self) -> None:
        if (await self.stream.ask(f"{self.path}?live=stream")).status != 200:
            return
        first = True
        while event := await self.stream.chunk():
            if event.startswith(b"event: panels"):
                self.connections, first = self.connections + first, False
                self.events.append(event)
                self.bytes += len(event)
                if b'"log":' in event:
                    self.logged_at = time.perf_counter()
                self.changed.set()

    def read_events(self) -> None:
        while self.events:
            for name, pieces in json.loads(self.events.pop(0).partition(b"data: ")[2]).items():
                self.known[name] = [self.known[name][p] if type(p) is int else p for p in pieces]

    @property
    def panels(self) -> dict[str, str]:
        self.read_events()
        return {name: "<".join(pieces) for name, pieces in self.known.items()}

    def next_move(self) -> Move | None:
        """The first that their page offers, if the fight waits for them."""
        if DUE not in (panel := "<".join(self.known["moves"])):
            return None
        # A jump would end the fight.
        path, move, rest = next(each for each in FORM.findall(panel) if "jump" not in each[1])
        turn, choice = TURN.findall(panel)[0], CHOICE.search(rest)
        data = {"turn": turn, "move": move, "choice": unescape(choice[1]) if choice else ""}
        return self.posts, path, data

    async def logs_after(self, moment: float) -> float:
        while self.logged_at <= moment:
            self.changed.clear()
            await self.changed.wait()
        return self.logged_at


class Table:
    def __init__(
        self, game: dict[str, Any], sessions: dict[str, str], ports: list[int], floor: bool = False
    ) -> None:
        self.game, self.floor = game, floor
        self.move: Move
        self.path = (
            f"/floor/{game['slug']}/" if floor else f"/c/{game['slug']}/combat/{game['combat']}/"
        )
        self.viewers = {
            name: Viewer(ports[seat % len(ports)], session, self.path)
            for seat, (name, session) in enumerate(sessions.items())
        }

    async def seen_by_all(self, moment: float = 0) -> float:
        return max([await each.logs_after(moment) for each in self.viewers.values()])

    def next_move(self) -> Move:
        if self.floor:
            return self.viewers["ada"].posts, self.path, {}
        for each in self.viewers.values():
            each.read_events()
        offered = filter(None, (each.next_move() for each in self.viewers.values()))
        # While the pages are out of step none may offer one, and the last is sent to be refused.
        self.move = sender, path, data = next(offered, None) or self.move
        return sender, path, dict(data)

    def close(self) -> None:
        for each in self.viewers.values():
            each.task.cancel()


async def open_tables(games: dict[str, Any], ports: list[int], floor: bool = False) -> list[Table]:
    tables = [Table(each, games["sessions"], ports, floor) for each in games["tables"]]
    async with asyncio.timeout(240):
        await asyncio.gather(*(each.seen_by_all() for each in tables))
    return tables
