"""The web server, alone in its process or as several that share one port."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

import uvicorn
from django.core.management import CommandError
from django.db import connection, connections
from uvicorn.server import HANDLED_SIGNALS

from campaigns.live.hub import hub

# Each open page holds one, and macOS begins by allowing 256.
OPEN_FILES = 10_240


class Server(uvicorn.Server):
    # The process whose death must not leave this one holding the port.
    parent: int | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now lives for good, and looking through it for garbage stalls moves.
        gc.freeze()
        # By default a request would wait 5 ms behind a busy thread after each of its queries.
        sys.setswitchinterval(0.001)
        gc.set_threshold(10_000)

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self.parent not in (None, os.getppid())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Streams never end by themselves, and the server would wait for them.
        await hub.close()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None
    # Connections inherit this. Without it each small reply waits on a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))


def run(listener: socket.socket, parent: int | None = None) -> None:
    allow_open_files()
    config = uvicorn.Config(
        "config.asgi:application",
        # Psycopg cannot listen on the loop that Windows would otherwise get.
        loop="asyncio:SelectorEventLoop" if connection.vendor == "postgresql" else "auto",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=10,
    )
    # Uvicorn raises the signal again once it has shut down; by then it has been obeyed.
    for number in HANDLED_SIGNALS:
        signal.signal(number, lambda *_: None)
    server = Server(config)
    server.parent = parent
    server.run([listener])


def supervise(listener: socket.socket, count: int) -> None:
    """Keeps so many running until it is told to stop."""
    stopping, children = threading.Event(), list[multiprocessing.process.BaseProcess]()
    for number in HANDLED_SIGNALS:
        signal.signal(number, lambda *_: stopping.set())
    connections.close_all()
    # The children share what is loaded, until their garbage collectors write to it.
    gc.freeze()
    while not stopping.is_set():
        children = [each for each in children if each.is_alive()]
        while len(children) < count:
            child = multiprocessing.get_context("fork").Process(
                target=run, args=(listener, os.getpid())
            )
            child.start()
            children.append(child)
        time.sleep(0.3)
    for each in children:
        each.terminate()
    for each in children:
        each.join()
