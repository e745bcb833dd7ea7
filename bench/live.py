"""From a move's POST to the last of its table's viewers."""

import asyncio
import secrets
import time
from statistics import median
from typing import Any

from bench.clients import DROPPED, Table, open_tables
from bench.stack import Stack, stack

LATE_SECONDS = 5
RATES = (5, 8, 12, 15, 20, 30, 40, 60, 80)


def p95(values: list[float]) -> float:
    return round(sorted(values)[int(0.95 * (len(values) - 1))], 1) if values else 0


async def timed_move(table: Table) -> float | None:
    """In milliseconds, or None if it was refused or somebody did not see it in time."""
    sender, path, data = table.next_move()
    start = time.perf_counter()
    try:
        async with asyncio.timeout(LATE_SECONDS):
            if (await sender.fetch(path, data | {"key": secrets.token_hex(8)})).status == 204:
                return 1000 * (await table.seen_by_all(start) - start)
    except DROPPED:
        sender.close()
    return None


async def play(tables: list[Table], rate: int, seconds: float) -> dict[str, Any]:
    """Moves come on the clock whether or not earlier ones are done, as they do from people."""
    start, moves, busy, missed = time.perf_counter(), [], dict[int, asyncio.Task[Any]](), 0
    for number in range(int(rate * seconds)):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        index = number % len(tables)
        if index in busy and not busy[index].done():
            missed += 1
        else:
            busy[index] = asyncio.create_task(timed_move(tables[index]))
            moves.append(busy[index])
    times = [each for each in await asyncio.gather(*moves) if each is not None]
    missed += len(moves) - len(times)
    return {"p50_ms": round(median(times or [0]), 1), "p95_ms": p95(times), "missed": missed}


async def steady(site: Stack, tables: list[Table], seconds: int) -> dict[str, Any]:
    """At 10 moves a second, with what each move costs the server and each viewer."""
    await play(tables, 10, 1)
    viewers = [viewer for table in tables for viewer in table.viewers.values()]
    spent, sent = site.processor_seconds(), sum(each.bytes for each in viewers)
    figures, moves = await play(tables, 10, seconds), 10 * seconds
    sent = sum(each.bytes for each in viewers) - sent
    return figures | {
        "cpu_ms": round(1000 * (site.processor_seconds() - spent) / moves, 1),
        "viewer_kb": round(sent / moves / len(tables[0].viewers) / 1000, 1),
    }


async def measure(games: dict[str, Any], site: Stack, seconds: int, ramp: bool) -> dict[str, Any]:
    real = await open_tables(games, [site.port])
    figures = await steady(site, real, seconds)
    for rate in RATES if ramp else ():
        # The server may still be working through moves that were given up on.
        await asyncio.sleep(3 * LATE_SECONDS if figures["missed"] else 1)
        step = await play(real, rate, 6)
        figures.setdefault("ramp", {})[rate] = step
        if step["missed"] or step["p95_ms"] > 1000:
            figures["breaks_at"] = rate
            break
    for each in real:
        each.close()
    floor = await steady(site, await open_tables(games, [site.port], floor=True), seconds)
    return figures | {f"floor_{key}": value for key, value in floor.items()}


def run(database: str, quick: bool) -> dict[str, Any]:
    count, seconds = (15, 6) if quick else (100, 20)
    with stack(database) as site:
        games = site.call("tables", count)
        site.start()
        figures = asyncio.run(measure(games, site, seconds, ramp=not quick))
    return {
        "database": database,
        "tables": count,
        "viewers": len(games["sessions"]),
        "rate": 10,
        **figures,
    }
