"""Short runs of the bench's faults, against real processes."""

import asyncio
import resource
import socket

import pytest

from bench import faults
from bench.clients import Connection, open_tables
from bench.stack import stack


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_kills_and_restarts_lose_and_double_nothing(database):
    found = faults.run(database, quick=True)
    assert found["acknowledged"] >= 3 * found["faults"] > 0
    assert (found["lost"], found["doubled"], found["unsound"]) == ([], [], [])


async def say(table, text):
    sender, path = table.viewers["gm"].posts, f"/c/{table.game['slug']}/speak/"
    return await faults.sent(
        sender, path, {"text": text, "topic": table.game["combat"], "key": text[:8]}
    )


async def all_read(tables, text):
    for viewer in (each for table in tables for each in table.viewers.values()):
        while text not in viewer.panels["log"]:
            await asyncio.sleep(0.1)


async def disk_fills(site, table):
    pid, unlimited = site.processes["web"].pid, resource.RLIM_INFINITY
    sender, path, data = table.next_move()
    data |= {"key": "once", "narration": "markfull"}
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
    assert await faults.sent(sender, path, data) >= 500
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert [await faults.sent(sender, path, data) for _try in range(2)] == [204, 204]
    await all_read([table], "markfull")


async def someone_never_reads(site, table, session):
    deaf = Connection(site.port, session)
    assert (await deaf.ask(f"{table.path}?live=stream")).status == 200
    deaf.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.writer.transport.pause_reading()
    # Some 5 MB of log is sent to each reader, which is more than a socket holds.
    for number in range(70):
        assert await say(table, f"line{number}. " + "<>" * 400) == 204
        await all_read([table], f"line{number}.")
    deaf.close()


async def a_thousand_reconnect(site, games):
    crowd = await open_tables(games | {"tables": games["tables"] * 167}, [site.port])
    site.kill("web")
    site.launch("web")
    while await say(crowd[0], "markback") != 204:
        await asyncio.sleep(0.3)
    await all_read(crowd, "markback")
    for each in crowd:
        each.close()


def test_a_full_disk_a_deaf_reader_and_a_crowd_coming_back():
    async def play(site, games):
        async with asyncio.timeout(400):
            (table,) = await open_tables(games, [site.port])
            await disk_fills(site, table)
            await someone_never_reads(site, table, games["sessions"]["ada"])
            await a_thousand_reconnect(site, games)

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with stack("sqlite") as site:
        games = site.call("tables", 1)
        site.start()
        asyncio.run(play(site, games))
        assert site.call("audit") == {"marks": {"markfull": 1, "markback": 1}, "unsound": []}
