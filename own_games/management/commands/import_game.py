from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns import words
from campaigns.log.write import WriteRequest
from campaigns.management.base import SiteCommand, seat_in
from own_games import changes, previews
from rules.defined import files
from rules.defined.ruleset import ruleset_of


class Command(SiteCommand):
    help = "Checks a game's definition and adds it to a campaign, in place of any with its id."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--campaign", metavar="SLUG", required=True)

    def handle(self, *args: Any, file: str, campaign: str, **options: Any) -> None:
        founder = seat_in(campaign)
        with Path(file).open("rb") as opened:
            definition = files.read(opened.read(files.MOST_BYTES + 1))
        for each in files.strays(definition):
            self.stderr.write(words.plain(each))
        old = founder.campaign.own_games.get(definition.id)
        impact = previews.impact(founder.campaign, old, ruleset_of(definition)) if old else []
        changes.add(WriteRequest(founder.campaign_id, founder.pk), definition)
        for who, effects in impact:
            self.stdout.write(f"{words.plain(who)}: {words.plain(tuple(effects))}")
        self.stdout.write(definition.id)
