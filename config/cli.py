import io
import os
import sqlite3
import sys
from contextlib import ExitStack

from django.core.management import execute_from_command_line
from filelock import ReadWriteLock, Timeout

from hosting.data import data_dir

WITHOUT_DATA = ("roll", "forecast_enclave", "help", "--help", "makemessages")
# Time for what has just been stopped to leave.
LEAVING_SECONDS = 3


def claim_data(command: str, held: ExitStack) -> None:
    """Commands share the data folder, but a restore has it alone."""
    data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = ReadWriteLock(data_dir() / "in-use.lock")
    claim = lock.write_lock if command == "restore" else lock.read_lock
    try:
        held.enter_context(claim(LEAVING_SECONDS))
    except Timeout:
        if command == "restore":
            sys.exit(f"Starhold is running on {data_dir()}. Stop it, then restore.")
        print("Waiting for a restore to finish.", file=sys.stderr)
        held.enter_context(claim())


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if sys.argv[1:] else "help"
    # By this a restore finds the processes on other machines.
    os.environ["PGAPPNAME"] = f"starhold {command}"
    for stream in (sys.stdout, sys.stderr):
        # Windows would write to a file or a pipe in a code page that lacks most letters.
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    with ExitStack() as held:
        try:
            if command not in WITHOUT_DATA:
                claim_data(command, held)
        except (OSError, sqlite3.Error) as error:
            sys.exit(f"Cannot use {data_dir()} as the data folder: {error}.")
        execute_from_command_line(sys.argv)
