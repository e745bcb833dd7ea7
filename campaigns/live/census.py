"""How many streams are open, in every web process. Each leaves its count in the shared cache."""

import os
import socket
import time

from django.core.cache import cache

KEY = "open-streams"
SECONDS = 5


def counts() -> dict[str, tuple[float, int]]:
    every: dict[str, tuple[float, int]] = cache.get(KEY, {})
    return {name: each for name, each in every.items() if each[0] > time.time() - 4 * SECONDS}


def report(count: int) -> None:
    """Two may overwrite each other, and the next report mends that."""
    cache.set(KEY, counts() | {f"{socket.gethostname()}:{os.getpid()}": (time.time(), count)})


def total() -> int:
    return sum(count for _at, count in counts().values())
