import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns import founding
from campaigns.files import replacing
from campaigns.management.base import SiteCommand, seat_in
from rules.defined import files


class Command(SiteCommand):
    help = "Writes a game's definition as TOML: a starter's, or a campaign's own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", nargs="?")
        parser.add_argument("file", nargs="?")
        parser.add_argument("--campaign", metavar="SLUG", help="Its own games come first.")
        parser.add_argument("--list", action="store_true", help="Name the games, and write none.")
        parser.add_argument("--json", action="store_true", help="With --list.")

    def handle(self, *args: Any, id: str | None, file: str | None, **options: Any) -> None:
        games = founding.on_offer()
        if options["campaign"]:
            own = seat_in(options["campaign"]).campaign.own_games
            games |= {key: each.definition for key, each in own.items()}
        if options["list"]:
            listed = [{"id": key, "name": each.name} for key, each in games.items()]
            lines = "\n".join(f"{each['id']}\t{each['name']}" for each in listed)
            self.stdout.write(json.dumps(listed) if options["json"] else lines)
        elif not (id and file):
            raise CommandError("Give a game's id and a file, or --list.", returncode=2)
        elif id not in games:
            raise CommandError(f"No game has the id {id}. These do exist: {', '.join(games)}.")
        else:
            with replacing(file) as output:
                output.write(files.write(games[id]))
