from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts import links
from campaigns.management.base import prepare_database


class Command(BaseCommand):
    help = "Prints a link to the form that creates the first admin."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        path = links.first_admin_path()
        if not path:
            raise CommandError("An admin exists already. To set a password, use changepassword.")
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{path}")
