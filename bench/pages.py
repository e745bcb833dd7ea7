"""The main pages for one client, in a usual campaign and in one ten times its size."""

import asyncio
import gzip
import re
import time
from collections import defaultdict
from statistics import median
from typing import Any
from urllib.parse import urljoin

from bench.clients import Connection
from bench.stack import stack

USUAL = (10_000, 20, 10, 1000)


def addresses(game: dict[str, Any]) -> dict[str, str]:
    home = f"/c/{game['slug']}/"
    listed = ("crew", "fleet", "shipyard", "enclave", "chronicle", "sessions")
    return {name: f"{home}{name}/" for name in listed} | {
        # Not first, where waking an idle server would slow it and flatter the others.
        "bare": "/floor/",
        "home": "/",
        "overview": home,
        "combat": f"{home}combat/{game['combat']}/",
        "sheet": f"{home}crew/{next(iter(game['players']))}/",
        "ship": f"{home}fleet/{game['ship']}/",
        "talk": f"{home}combat/{game['combat']}/?show=talk",
        # The service worker asks for it beside each page.
        "offline": "/offline/",
    }


async def queries(reader: Connection, path: str) -> int:
    reply = await reader.fetch(f"{path}{'&' if '?' in path else '?'}count")
    return int(reply.headers["queries"])


async def visit(
    sites: dict[int, dict[str, Any]], repeats: int, rolling: bool = False
) -> list[dict[str, dict[str, Any]]]:
    """For each site by its port, each page's median time and its queries.

    While `rolling`, someone rolls before each fetch, so nothing that lasts one revision is kept.
    """
    readers = {port: Connection(port, games["sessions"]["ada"]) for port, games in sites.items()}
    pages = {port: addresses(games["tables"][0]) for port, games in sites.items()}
    times = defaultdict[tuple[int, str], list[float]](list)
    roll = {"text": "/roll 2d6", "visibility": "public"}
    # In turn, so that a slow spell of the machine's falls on every page of both sites alike.
    for _round in range(repeats):
        for port, reader in readers.items():
            for name, path in pages[port].items():
                if rolling:
                    said = await reader.fetch(f"{pages[port]['overview']}speak/", roll)
                    assert said.status == 204, said.body
                start = time.perf_counter()
                assert (await reader.fetch(path)).status == 200, path
                times[port, name].append(1000 * (time.perf_counter() - start))
    return [
        {
            name: {
                "ms": round(median(times[port, name]), 1),
                "queries": await queries(reader, path),
            }
            for name, path in pages[port].items()
        }
        for port, reader in readers.items()
    ]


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
            waiting += [urljoin(path, each) for each in re.findall(r'"\./(\w+\.js)"', text)]
    return size


def run(database: str, quick: bool) -> dict[str, Any]:
    with stack(database, web_workers=1) as small, stack(database, web_workers=1) as big:
        sites = {}
        for site, times in ((small, 1), (big, 10)):
            sites[site.port] = site.call("tables", 1)
            site.call("grow", "t0", *(times * each for each in USUAL))
            site.start()
        usual, large = asyncio.run(visit(sites, 5 if quick else 50))
        changed = asyncio.run(visit(sites, 2 if quick else 20, rolling=True))
        kilobytes = asyncio.run(first_view(big.port, sites[big.port])) // 1000
    figures = {
        name: {
            "ms": each["ms"],
            "times_bare": round(each["ms"] / usual["bare"]["ms"], 1),
            "large_ms": large[name]["ms"],
            "slower": round(large[name]["ms"] / each["ms"], 2),
            "after_a_change_ms": [size[name]["ms"] for size in changed],
            "queries": [each["queries"], large[name]["queries"]],
        }
        for name, each in usual.items()
    }
    return {"database": database, "first_view_kb": kilobytes, **figures}
