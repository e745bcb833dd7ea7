"""The main pages for one client, in a usual campaign and in one ten times its size."""

import asyncio
import gzip
import re
import time
from statistics import median
from typing import Any

from bench.clients import Connection
from bench.stack import stack

USUAL = (10_000, 20, 10, 1000)


async def visit(port: int, games: dict[str, Any], repeats: int) -> dict[str, dict[str, Any]]:
    game, reader = games["tables"][0], Connection(port, games["sessions"]["ada"])
    home = f"/c/{game['slug']}/"
    pages = {
        name: f"{home}{name}/" for name in ("crew", "fleet", "shipyard", "enclave", "chronicle")
    }
    pages |= {
        "bare": "/floor/",
        "home": "/",
        "overview": home,
        "combat": f"{home}combat/{game['combat']}/",
    }
    pages |= {
        "sheet": f"{home}crew/{next(iter(game['players']))}/",
        "ship": f"{home}fleet/{game['ship']}/",
    }
    times: dict[str, list[float]] = {name: [] for name in pages}
    # In turn, so that a slow spell of the machine's falls on every page alike.
    for _round in range(repeats):
        for name, path in pages.items():
            start = time.perf_counter()
            assert (await reader.fetch(path)).status == 200, path
            times[name].append(1000 * (time.perf_counter() - start))
    found = {}
    for name, path in pages.items():
        queries = int((await reader.fetch(f"{path}?count")).headers["queries"])
        found[name] = {"ms": round(median(times[name]), 1), "queries": queries}
    return found


async def first_view(port: int, games: dict[str, Any]) -> int:
    """The bytes of a fight's page, its styles and its scripts, as they are sent."""
    game, reader = games["tables"][0], Connection(port, games["sessions"]["ada"])
    waiting, seen, size = [f"/c/{game['slug']}/combat/{game['combat']}/"], set(), 0
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            reply = await reader.fetch(path)
            size += len(reply.body)
            body = (
                gzip.decompress(reply.body) if "content-encoding" in reply.headers else reply.body
            )
            text = body.decode(errors="replace")
            waiting += re.findall(r'"(/static/[^"]+\.(?:css|js|svg|webmanifest))"', text)
            waiting += [f"/static/js/{each}" for each in re.findall(r'"\./(\w+\.js)"', text)]
    return size


def run(database: str, quick: bool) -> dict[str, Any]:
    with stack(database, web_workers=1) as site:
        games, repeats = site.call("tables", 1), 5 if quick else 25
        site.call("grow", "t0", *USUAL)
        site.start()
        usual = asyncio.run(visit(site.port, games, repeats))
        site.call("grow", "t0", *(10 * each for each in USUAL))
        large = asyncio.run(visit(site.port, games, repeats))
        kilobytes = asyncio.run(first_view(site.port, games)) // 1000
    figures = {
        name: {
            "ms": each["ms"],
            "times_bare": round(each["ms"] / usual["bare"]["ms"], 1),
            "large_ms": large[name]["ms"],
            "slower": round(large[name]["ms"] / each["ms"], 2),
            "queries": [each["queries"], large[name]["queries"]],
        }
        for name, each in usual.items()
    }
    return {"database": database, "first_view_kb": kilobytes, **figures}
