"""What the commands share."""

import os
import sys
import tempfile
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaigns import registry, words
from rules.text import Refusal


def about_to_change() -> bool:
    """Whether a database that is in use has migrations to run."""
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(pending and executor.loader.applied_migrations)


def prepare_database(back_up: bool = True) -> None:
    """Brings it up to date. Migrating also stocks the catalogue."""
    try:
        for safeguard in registry.BEFORE_MIGRATING if back_up and about_to_change() else ():
            safeguard()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot prepare the database {name}: {error}") from None


@contextmanager
def replacing(name: str) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    path = Path(name)
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    with tempfile.NamedTemporaryFile(
        dir=path.parent, prefix=f".{path.name}.", delete=False
    ) as file:
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            os.replace(file.name, path)
        finally:
            Path(file.name).unlink(missing_ok=True)


def between(least: int, most: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if not least <= (value := int(typed)) <= most:
            raise ArgumentTypeError(f"give a number from {least} to {most}")
        return value

    return number


class SiteCommand(BaseCommand):
    """It prepares the database, and turns a refusal or a file's error into a short message."""

    requires_system_checks = []
    needs_database = True
    shown: int | None = None

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                prepare_database()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(words.plain(refusal.reason)) from None
        except OSError as error:
            name = options.get("file") or options.get("output") or error.filename
            raise CommandError(f"{name}: {error.strerror}.") from None
        finally:
            if self.shown is not None:
                sys.stderr.write("\r    \r")

    def progress(self, share: float) -> None:
        if sys.stderr.isatty() and (percent := round(100 * share)) != self.shown:
            self.shown = percent
            sys.stderr.write(f"\r{percent:3}%")
