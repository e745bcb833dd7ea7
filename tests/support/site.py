"""Starhold as its users run it: a process of its own."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import pytest

from tests.support.forking import Forked
from tests.support.programs import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
PREPARE = "from campaigns.management.base import prepare_database\nprepare_database()\n"
QUICK_PASSWORDS = {"STARHOLD_TEST_QUICK_PASSWORDS": "1"}
loopback = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def mostly_on(database):
    """For a slow test of `either_site`: only a thorough run tries the other database."""
    other = pytest.param(*{"sqlite", "postgresql"} - {database}, marks=pytest.mark.thorough)
    return pytest.mark.parametrize("either_site", [database, other], indirect=True)


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.command = [sys.executable, str(ROOT / "tests/support/seeded.py")]
        self.env = {**os.environ, "STARHOLD_DATA_DIR": str(folder / "data")}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.usual = ([*self.command], self.env | QUICK_PASSWORDS)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "serve.log"
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.wait()
        # pytest shows this when the test fails.
        print(self.output)

    @property
    def output(self):
        return self.log.read_text() if self.log.exists() else ""

    def start(self, *args):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *args],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        wait_until(self.healthy, "the site to be healthy")
        return self

    @property
    def can_fork(self):
        return (self.command, self.env | QUICK_PASSWORDS) == self.usual

    def start_quickly(self, *args):
        """For a test of what the site does once it is up."""
        if not self.can_fork:
            return self.start(*args)
        args = ["serve", "--skip-checks", "--port", str(self.port), *args]
        self.process = Forked(args, self.env, self.folder, [self.log, self.log])
        wait_until(self.healthy, "the site to be healthy")
        return self

    def healthy(self):
        assert self.process.poll() is None, self.output
        try:
            return self.get("/healthz") == "ok\n"
        except OSError:
            return False

    def get(self, path):
        with loopback.open(self.url + path, timeout=20) as reply:
            return reply.read().decode()

    def link(self, label):
        return re.search(rf"{label}: (\S+)", self.output)[1]

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=30)

    def run(self, *args):
        return subprocess.run(
            [*self.command, *args], env=self.env, cwd=self.folder, capture_output=True, text=True
        )

    def shell(self, code):
        """Runs code in another process, on the same database."""
        args = ["shell", "--no-imports", "-c", code]
        if not self.can_fork:
            result = self.run(*args)
            assert result.returncode == 0, result.stderr
            return result.stdout.strip()
        with tempfile.TemporaryDirectory() as folder:
            output, errors = Path(folder, "output"), Path(folder, "errors")
            process = Forked(args, self.env, self.folder, [output, errors])
            assert process.wait() == 0, errors.read_text()
            return output.read_text().strip()
