"""The web server, alone in its process or as several that share one port."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
import time

import uvicorn
from django.core.management import CommandError
from django.db import connections

from campaigns.live.hub import hub

STOPPING = (signal.SIGINT, signal.SIGTERM)


class Server(uvicorn.Server):
    # The process whose death must not leave this one holding the port.
    parent: int | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now lives for good, and looking through it for garbage stalls moves.
        gc.freeze()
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


def run(listener: socket.socket, parent: int | None = None) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=10,
    )
    # Uvicorn raises the signal again once it has shut down; by then it has been obeyed.
    for number in STOPPING:
        signal.signal(number, lambda *_: None)
    server = Server(config)
    server.parent = parent
    server.run([listener])


def supervise(listener: socket.socket, count: int) -> None:
    """Keeps so many running until it is told to stop."""
    stopping, children = threading.Event(), list[multiprocessing.process.BaseProcess]()
    for number in STOPPING:
        signal.signal(number, lambda *_: stopping.set())
    connections.close_all()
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
