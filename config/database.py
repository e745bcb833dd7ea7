from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection


def prepare() -> None:
    """Brings the database up to date. Migrating also stocks the catalogue."""
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot prepare the database {name}: {error}") from None
