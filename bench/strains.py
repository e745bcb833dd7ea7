"""A full disk, a reader that never reads, and a crowd that reconnects at once."""

import asyncio
import resource
import time
from typing import Any

from bench import archives, inputs
from bench.clients import Connection, Table, open_tables
from bench.faults import sent
from bench.stack import Stack, stack


async def say(table: Table, text: str) -> int:
    data = {"text": text, "topic": table.game["combat"], "key": text[:8], "visibility": "public"}
    return await sent(table.viewers["gm"].posts, f"/c/{table.game['slug']}/speak/", data)


async def all_read(tables: list[Table], text: str) -> None:
    for viewer in (each for table in tables for each in table.viewers.values()):
        while text not in viewer.panels["log"]:
            await asyncio.sleep(0.05)


async def disk_fills(site: Stack, table: Table) -> int:
    """The answer to a move that could not be written. It is then sent twice more."""
    pid, unlimited = site.processes["web"].pid, resource.RLIM_INFINITY
    sender, path, data = table.next_move()
    data |= {"key": "once", "narration": "markfull"}
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
    refused = await sent(sender, path, data)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert [await sent(sender, path, data) for _try in range(2)] == [204, 204]
    await all_read([table], "markfull")
    return refused


async def someone_never_reads(site: Stack, table: Table, session: str) -> None:
    deaf = Connection(site.port, session)
    assert (await deaf.ask(f"{table.path}?live=stream")).status == 200
    deaf.writer.transport.pause_reading()  # type: ignore[union-attr]
    # Some 5 MB of log is sent to each reader, which is more than a socket holds.
    for number in range(450):
        assert await say(table, f"line{number}. " + '"' * 1900) == 204
        if number % 25 == 24:
            await all_read([table], f"line{number}.")
    deaf.close()


async def crowd_comes_back(site: Stack, games: dict[str, Any], tables: int) -> float:
    """Seconds from the kill until the last of them has read a new line."""
    crowd = await open_tables(games | {"tables": games["tables"][1:] * tables}, [site.port])
    began = time.perf_counter()
    site.kill("web")
    site.launch("web")
    while await say(crowd[0], "markback") != 204:
        await asyncio.sleep(0.3)
    await all_read(crowd, "markback")
    return round(time.perf_counter() - began, 1)


def breakdowns(quick: bool) -> dict[str, Any]:
    """Always `serve`, since the web process is the one that writes to the disk there."""
    copies = 10 if quick else 167

    async def strain(site: Stack, games: dict[str, Any]) -> dict[str, Any]:
        async with asyncio.timeout(400):
            (table,) = await open_tables(games | {"tables": games["tables"][:1]}, [site.port])
            refused = await disk_fills(site, table)
            await someone_never_reads(site, table, games["sessions"]["ada"])
            table.close()
            seconds = await crowd_comes_back(site, games, copies)
        return {"on_a_full_disk": refused, "crowd": 6 * copies, "back_in_s": seconds}

    with stack("sqlite") as site:
        games = site.call("tables", 2)
        site.start()
        found, audit = asyncio.run(strain(site, games)), site.call("audit")
    return found | {
        "lost": sorted({"markfull", "markback"} - set(audit["marks"])),
        "doubled": [each for each, times in audit["marks"].items() if times > 1],
        "unsound": audit["unsound"],
    }


def run(database: str, quick: bool) -> dict[str, Any]:
    return breakdowns(quick) | inputs.run(quick) | archives.run(quick)
