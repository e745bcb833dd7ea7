import socket
from argparse import ArgumentParser
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse

from accounts import links
from accounts.models import AccessLink
from campaigns.management.base import prepare_database, preparing
from campaigns.models import Heartbeat
from hosting import demo, embedded, server

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrates, then runs the site, its worker and its scheduler."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="Add campaigns in mid-play, once.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with server.listen(host, port) as listener:
            names = host_names(host)
            settings.ALLOWED_HOSTS += names
            site = settings.PUBLIC_URL or f"http://{names[0]}:{listener.getsockname()[1]}"
            settings.SITE_URL = site
            with preparing():
                prepare_database()
                # A heartbeat from the last run says nothing about this one.
                Heartbeat.objects.all().delete()
                lines = ways_in(site, options["demo"])
            self.stdout.write("\n".join([*lines, "Ctrl-C stops it."]))
            self.stdout.flush()
            embedded.serve(listener)
        self.stdout.write("Starhold has stopped.")


def ways_in(site: str, with_demo: bool) -> list[str]:
    lines = [f"Starhold is at {site}/"]
    if with_demo:
        password = demo.install()
        token = links.issue(AccessLink.Purpose.DEMO, replace=True)
        lines += [
            f"Enter the demo: {site}{reverse('enter_demo', args=[token])}",
            f"Demo accounts: {', '.join(demo.USERNAMES)}. Password: {password}",
        ]
    if path := links.first_admin_path():
        lines.append(f"Create the first admin: {site}{path}")
    return lines


def host_names(host: str) -> list[str]:
    """The names that browsers will use, best first."""
    if host not in EVERY_ADDRESS:
        return [f"[{host}]" if ":" in host else host]
    addresses = [str(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    addresses.sort(key=lambda address: address.startswith("127."))
    return [*addresses, socket.gethostname(), f"{socket.gethostname()}.local"]
