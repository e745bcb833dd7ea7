from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.models import User
from api.models import Token
from campaigns.management.base import SiteCommand, seat_in


class Command(SiteCommand):
    help = "Makes a token for the API, and prints it last."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--campaign", metavar="SLUG", help="It reaches only this campaign.")
        parser.add_argument("--read-only", action="store_true")
        parser.add_argument("--name", default="api_token", help="What their profile lists it as.")

    def handle(self, *args: Any, user: str, name: str, **options: Any) -> None:
        try:
            account = User.objects.get_by_natural_key(user)
        except User.DoesNotExist as error:
            raise CommandError(error) from None
        if not account.is_active:
            raise CommandError(f"The account {account} is turned off.")
        campaign = seat_in(slug, user).campaign if (slug := options["campaign"]) else None
        terms = {"name": name[:80], "campaign": campaign, "read_only": options["read_only"]}
        self.stdout.write(Token.make(account, **terms))
