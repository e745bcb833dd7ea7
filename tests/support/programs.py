"""Private servers on loopback, and what happens when a program is missing."""

import atexit
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psycopg
import pytest

PORTS = iter(range(21000, 32000))


def need(names, package, more_folders=(), installer="apt-get install"):
    path = os.pathsep.join([os.environ["PATH"], *map(str, more_folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    message = f"{names[0]} is missing. Get it with: {installer} {package}"
    if os.environ.get("CI") == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def free_port():
    """A port that stays free until its server starts, however long that takes.

    It lies below those that the system hands to connections. Holding the same number for UDP keeps
    other test processes off it.
    """
    for port in PORTS:
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            atexit.register(claim.close)
            return port
    raise OSError("No port is free.")


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return found


@dataclass
class PostgreSQL:
    port: int
    programs: Path
    restart: Callable[[], None]

    def new_database(self, template="template1"):
        name, server = f"site_{secrets.token_hex(4)}", f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server}/{name}"

    def dump(self, url, file):
        subprocess.run([self.programs / "pg_dump", "--format=custom", "-f", file, url], check=True)

    def load(self, file):
        """The name of a new database that holds the dump."""
        url = self.new_database()
        subprocess.run([self.programs / "pg_restore", "-1", "-d", url, file], check=True)
        return url.rpartition("/")[2]


@contextmanager
def postgresql(durable=False):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = Path(need(["initdb"], "postgresql", debian)).resolve().parent
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="starhold-postgresql-") as folder:
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)

        def run(program, *args):
            command = [programs / program, "-D", f"{folder}/data", *args]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync={durable}"
        run("pg_ctl", "-w", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield PostgreSQL(
                port,
                programs,
                partial(run, "pg_ctl", "-w", "-l", f"{folder}/log", "-m", "immediate", "restart"),
            )
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self, *options):
        self.options = options
        self.port, self.program = (
            free_port(),
            need(["redis-server", "valkey-server"], "redis-server"),
        )
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([*command, *self.options], stdout=subprocess.DEVNULL)
        wait_until(lambda: accepts(self.port), "Redis")
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.__exit__()
        self.__enter__()
