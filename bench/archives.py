"""A long campaign is exported, imported and erased while another table plays."""

import asyncio
import re
import sqlite3
import time
import urllib.request
from collections.abc import Callable
from contextlib import closing
from typing import Any

from bench.clients import CSRF, Table, open_tables
from bench.live import p95, timed_move
from bench.stack import Stack, loopback, stack

# Every entry that `grow` has copied gets three changes, as a move has.
WITH_CHANGES = """
INSERT INTO campaigns_change (entry_id, kind, model, row, path, before, after)
SELECT e.id, c.kind, c.model, c.row, c.path, c.before, c.after
FROM campaigns_entry e, (SELECT * FROM campaigns_change ORDER BY id DESC LIMIT 3) c
WHERE e.campaign_id = (SELECT max(id) FROM campaigns_campaign) AND e.number > 100
"""
LONG_DELETED = (
    "UPDATE campaigns_campaign SET archived = 1, deleted = '2000-01-01' WHERE slug = 't1'"
)


def query(site: Stack, sql: str) -> list[Any]:
    with closing(sqlite3.connect(site.folder / "data/starhold.sqlite3", timeout=20)) as db, db:
        return db.execute(sql).fetchall()


class Gm:
    def __init__(self, site: Stack, session: str) -> None:
        self.site, self.archive = site, b""
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def open(self, path: str, data: bytes | None = None) -> Any:
        headers = self.headers | {"Content-Type": "multipart/form-data; boundary=bench-part"}
        address = f"http://127.0.0.1:{self.site.port}{path}"
        return loopback.open(urllib.request.Request(address, data, headers), timeout=60)

    def follow(self, reply: Any, success: bytes) -> str:
        """Watches a job's page until it ends, and returns its path."""
        path, page = re.sub("http://[^/]+", "", reply.url), reply.read()
        while b"<progress" in page:
            time.sleep(1)
            page = self.open(path).read()
        assert success in page, page
        return path

    def exports(self) -> None:
        path = self.follow(self.open("/c/t1/export/"), b"is ready")
        self.archive = self.open(f"{path}?download").read()

    def imports(self) -> None:
        head = b'--bench-part\r\nContent-Disposition: form-data; name="file"; filename="t1.zip"'
        form = b"%b\r\n\r\n%b\r\n--bench-part--\r\n" % (head, self.archive)
        self.follow(self.open("/campaigns/import/", form), b"is imported")

    def erases(self) -> None:
        query(self.site, LONG_DELETED)
        while query(self.site, "SELECT 1 FROM campaigns_campaign WHERE slug = 't1'"):
            time.sleep(1)


async def meanwhile(site: Stack, table: Table, work: Callable[[], None]) -> dict[str, Any]:
    began, times, memory = time.perf_counter(), [], 0
    working = asyncio.create_task(asyncio.to_thread(work))
    while not working.done():
        times.append(await timed_move(table))
        memory = max(memory, site.usage()["mb"])
        await asyncio.sleep(0.25)
    await working
    timed = [each for each in times if each is not None]
    return {
        "seconds": round(time.perf_counter() - began),
        "p95_ms": p95(timed),
        "worst_ms": round(max(timed, default=0)),
        "missed": len(times) - len(timed),
        "mb": memory,
    }


def run(quick: bool) -> dict[str, Any]:
    """Always on SQLite, whose one write lock is what they compete for."""

    async def strain(site: Stack, games: dict[str, Any]) -> dict[str, Any]:
        (table,) = await open_tables(games | {"tables": games["tables"][:1]}, [site.port])
        gm = Gm(site, games["sessions"]["gm"])
        steps = {"export": gm.exports, "import": gm.imports, "erasure": gm.erases}
        async with asyncio.timeout(1800):
            return {name: await meanwhile(site, table, work) for name, work in steps.items()}

    with stack("sqlite") as site:
        games = site.call("tables", 2)
        site.call("grow", "t1", 3000 if quick else 100_000, 0, 0, 0)
        query(site, WITH_CHANGES)
        site.start()
        return asyncio.run(strain(site, games))
