"""Many streams, harvests and campaigns, and starting up."""

import asyncio
import time
from typing import Any

import psycopg

from bench import live, pages
from bench.clients import Connection, Table, open_tables
from bench.stack import Stack, stack

MAIN_PAGES = ("overview", "sheet", "ship", "fleet", "enclave", "shipyard")


def count(site: Stack, query: str) -> int:
    with psycopg.connect(site.env["DATABASE_URL"]) as connection:
        return int((connection.execute(query).fetchone() or [0])[0])


def streams(database: str, quick: bool) -> dict[str, Any]:
    async def hold(site: Stack, games: dict[str, Any]) -> dict[str, Any]:
        found, held = {}, list[Table]()
        for total in (100, 1000):
            start = time.perf_counter()
            while len(held) * 6 < total:
                held += await open_tables(games, [site.port])
            seconds = round(time.perf_counter() - start, 1)
            await asyncio.sleep(2)
            found[f"at_{total}"] = site.usage() | {"streams": len(held) * 6, "opened_in_s": seconds}
            if site.postgresql:
                sessions = (
                    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                )
                found[f"at_{total}"]["connections"] = count(site, sessions)
        return found

    with stack(database, web_workers=1) as site:
        games = site.call("tables", 17)
        site.start()
        return {"database": database, **asyncio.run(hold(site, games))}


def harvests(database: str, quick: bool) -> dict[str, Any]:
    """Always on PostgreSQL, with a game worker for each of two cores."""
    total = 100 if quick else 1000

    async def meanwhile(site: Stack, games: dict[str, Any]) -> list[dict[str, Any]]:
        tables, spells = await open_tables(games, [site.port]), list[dict[str, Any]]()
        await asyncio.to_thread(site.call, "all_due_now")
        over = "SELECT count(*) FROM enclave_harvest WHERE step = ''"
        while len(spells) < 120 and await asyncio.to_thread(count, site, over) < total:
            spells.append(await live.play(tables, 1, 5))
        return spells

    with stack("postgresql") as site:
        games = site.call("tables", 5)
        site.call("enclaves", total)
        site.commands["second"] = site.commands["game"]
        site.start()
        spells = asyncio.run(meanwhile(site, games))
        return {
            "harvests": total,
            "seconds": round(site.call("harvest_seconds")),
            "slowest_move_ms": max(each["p95_ms"] for each in spells),
            "missed": sum(each["missed"] for each in spells),
        }


def start(database: str, quick: bool) -> dict[str, Any]:
    """Always `serve`, on a data folder that it has used before."""
    with stack("sqlite") as site:
        site.start()
        site.stop()
        began = time.perf_counter()
        site.start()
        return {"ready_s": round(time.perf_counter() - began, 1), **site.usage()}


def campaigns(database: str, quick: bool) -> dict[str, Any]:
    """Six people read the main pages of each, and one of them moves."""

    async def use(site: Stack, games: dict[str, Any]) -> None:
        readers = [Connection(site.port, each) for each in games["sessions"].values()]
        for game in games["tables"]:
            [table] = await open_tables(games | {"tables": [game]}, [site.port])
            assert await live.timed_move(table), game["slug"]
            table.close()
            paths = [pages.addresses(game)[name] for name in MAIN_PAGES]
            for reader, path in zip(readers, paths, strict=True):
                assert (await reader.fetch(path)).status == 200, path

    with stack(database, web_workers=1) as site:
        games = site.call("tables", 50 if quick else 1000)
        site.start()
        asyncio.run(use(site, games))
        return {"database": database, "campaigns": len(games["tables"]), **site.usage()}
