"""What the commands share."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaigns import words
from rules.text import Refusal


def migrations_pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def prepare_database() -> None:
    """Brings it up to date. Migrating also stocks the catalogue."""
    try:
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


class SiteCommand(BaseCommand):
    """It prepares the database, and turns a refusal or a file's error into a short message."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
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

    shown: int | None = None

    def progress(self, share: float) -> None:
        if sys.stderr.isatty() and (percent := round(100 * share)) != self.shown:
            self.shown = percent
            sys.stderr.write(f"\r{percent:3}%")
