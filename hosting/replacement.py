"""Putting a new database in place of the present one, all at once, whatever state that is in."""

import gc
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

# SQLite's file, and those that it keeps beside it. The file is last, as it is replaced last.
PARTS = ("-wal", "-shm", "-journal", "")
OTHERS = """
    SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
    AND application_name LIKE 'starhold %' AND application_name <> 'starhold restore'
"""


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def in_use() -> bool:
    """By a process that has a data folder of its own, and so does not share our lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(OTHERS)
            return bool(cursor.fetchone())
    try:
        with closing(sqlite3.connect(sqlite_file(), timeout=0)) as database:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def place_for_damaged() -> str:
    """A file beside SQLite's, or a schema."""
    if connection.vendor == "postgresql":
        return f"damaged_{timezone.now():%Y%m%d_%H%M%S}"
    return str(sqlite_file().with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"))


def emptied(tables: Iterable[str], keep_in: str) -> AbstractContextManager[None]:
    """Inside, the database is empty. After an error or a kill it is as it was."""
    return new_tables(tables, keep_in) if connection.vendor == "postgresql" else new_file(keep_in)


@contextmanager
def new_tables(tables: Iterable[str], keep_in: str) -> Iterator[None]:
    fate = (
        "ALTER TABLE IF EXISTS {} SET SCHEMA {}" if keep_in else "DROP TABLE IF EXISTS {} CASCADE"
    )
    with transaction.atomic(), connection.cursor() as cursor:
        if keep_in:
            cursor.execute(f"CREATE SCHEMA {keep_in}")
        for table in tables:
            cursor.execute(fate.format(connection.ops.quote_name(table), keep_in))
        yield


def open_instead(path: Path) -> None:
    connection.close()
    # One that failed while opening is closed only when collected, and Windows moves no open file.
    gc.collect()
    connection.settings_dict["NAME"] = path


def remove(database: Path, parts: Iterable[str] = PARTS) -> None:
    for part in parts:
        Path(f"{database}{part}").unlink(missing_ok=True)


@contextmanager
def new_file(keep_in: str) -> Iterator[None]:
    old = sqlite_file()
    new = old.with_name(f"{old.name}.restoring")
    remove(new)
    open_instead(new)
    try:
        yield
        open_instead(old)
        # The site's own account must be able to write to it, whoever restores.
        shutil.copymode(old, new)
        with suppress(AttributeError, PermissionError):
            os.chown(new, old.stat().st_uid, old.stat().st_gid)
        for part in PARTS if keep_in else ():
            with suppress(FileNotFoundError):
                os.replace(f"{old}{part}", f"{keep_in}{part}")
        remove(old, PARTS[:-1])
        os.replace(new, old)
    finally:
        open_instead(old)
        remove(new)
