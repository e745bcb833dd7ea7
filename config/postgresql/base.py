"""Django's PostgreSQL backend, made safe behind a pooler such as PgBouncer."""

from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def chunked_cursor(self) -> Any:
        """A cursor on the server outlives a transaction only where the session is ours.

        Django's setting would turn off all of them, and a backup would then be read into memory.
        """
        return (
            super().chunked_cursor() if self.in_atomic_block or self.is_direct() else self.cursor()
        )

    def is_direct(self) -> bool:
        """A pooler makes up the process id that it gives at the start."""
        with self.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            return bool(cursor.fetchone()[0] == self.connection.info.backend_pid)
