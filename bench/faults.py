"""Tables play on while processes are killed and servers restart. Then the logs are audited."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from bench.clients import DROPPED, Table, open_tables
from bench.stack import Stack, stack
from tests.support.programs import free_port


async def play(
    table: Table, marks: Iterator[int], acknowledged: list[str], stop: asyncio.Event
) -> None:
    """As the page's script does, it sends a move again with the same key until it is answered."""
    for number in count():
        if stop.is_set():
            return
        mark, (sender, path, data) = f"mark{next(marks)}x", table.next_move()
        data |= {"narration": mark}
        if number % 3 == 2:
            sender, path = table.viewers["gm"].posts, f"/c/{table.game['slug']}/treasury/adjust/"
            data = {"direction": -1, "amount": 7, "reason": mark}
        status = 0
        while not 0 < status < 500:
            try:
                status = (await sender.fetch(path, data | {"key": mark})).status
            except DROPPED:
                status = 0
            await asyncio.sleep(0.15)
        if status == 204:
            acknowledged.append(mark)


def faults_of(site: Stack) -> dict[str, Callable[[], None]]:
    def kill(name: str) -> Callable[[], None]:
        def again() -> None:
            site.kill(name)
            site.launch(name)

        return again

    found = {f"kill -9 {name}": kill(name) for name in ("web", "game") if name in site.commands}
    if site.postgresql:
        found |= {
            "restart PostgreSQL": site.postgresql.restart,
            "restart Redis": site.redis.restart,
        }
    return found


async def ordeal(
    site: Stack, games: dict[str, Any], ports: list[int], rounds: int, seed: int
) -> dict[str, Any]:
    rng, stop, marks, acknowledged = random.Random(seed), asyncio.Event(), count(), list[str]()
    tables, faults = await open_tables(games, ports), faults_of(site)
    players = [asyncio.create_task(play(each, marks, acknowledged, stop)) for each in tables]
    async with asyncio.timeout(120 * rounds * len(faults)):
        for name in [
            each for _round in range(rounds) for each in rng.sample(list(faults), len(faults))
        ]:
            await asyncio.sleep(rng.random())
            await asyncio.to_thread(faults[name])
            enough = len(acknowledged) + 3 * len(tables)
            while len(acknowledged) < enough:
                await asyncio.sleep(0.1)
        stop.set()
        await asyncio.gather(*players)
        # The scheduler is back too if these get played.
        for table in tables:
            pace = {
                "by_post": True,
                "turn_minutes": 1,
                "turn_minutes_unit": "days",
                "enemies_play_themselves": "on",
            }
            for name, viewer in table.viewers.items():
                away = (
                    f"/c/{table.game['slug']}/away/",
                    {"until": time.strftime("%F", time.gmtime(time.time() + 9e5))},
                )
                path, data = (f"{table.path}pace/", pace) if name == "gm" else away
                while (await sent(viewer.posts, path, data)) != 204:
                    await asyncio.sleep(0.2)
        for viewer in (each for table in tables for each in table.viewers.values()):
            while "The fight pauses" not in viewer.panels["log"]:
                await asyncio.sleep(0.2)
    audit = await asyncio.to_thread(site.call, "audit")
    return {
        "faults": rounds * len(faults),
        "acknowledged": len(acknowledged),
        "lost": [each for each in acknowledged if each not in audit["marks"]],
        "doubled": [each for each, times in audit["marks"].items() if times > 1],
        "unsound": audit["unsound"],
    }


async def sent(sender: Any, path: str, data: dict[str, Any]) -> int:
    try:
        status: int = (await sender.fetch(path, data)).status
    except DROPPED:
        return 0
    return status


def run(database: str, quick: bool, seed: int = 1) -> dict[str, Any]:
    """On PostgreSQL each table is split between two web processes."""
    with stack(database, web_workers=1) as site:
        games, ports = site.call("tables", 1 if quick else 4), [site.port]
        if site.postgresql:
            ports.append(free_port())
            site.commands["other web"] = ["web", "--port", str(ports[1]), "--workers", "1"]
        site.start()
        rounds = 1 if quick and site.postgresql else 2 if quick else 10
        return {"database": database, **asyncio.run(ordeal(site, games, ports, rounds, seed))}
