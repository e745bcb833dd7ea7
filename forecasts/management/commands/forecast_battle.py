import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns.management.base import SiteCommand, between
from combat.roster import MOST_COMBATANTS
from rules.forecasts import battle
from rules.forecasts.figures import margin
from rules.registry import RULESETS
from ships.models import Design


class Command(SiteCommand):
    help = "Plays a fight many times, between designs with standard crews."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--side",
            action="append",
            required=True,
            help="Design slugs with commas between. Give it twice: the players' side first.",
        )
        parser.add_argument("--runs", type=between(1, 10**6), default=1000)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, side: list[str], runs: int, seed: int, **options: Any) -> None:
        slugs = [[each.strip() for each in listed.split(",")] for listed in side]
        every = [slug for listed in slugs for slug in listed]
        if len(slugs) != 2 or len(every) > MOST_COMBATANTS:
            raise CommandError(f"Give --side twice, with at most {MOST_COMBATANTS} designs in all.")
        known = Design.objects.in_bulk(every, field_name="slug")
        if missing := [each for each in every if each not in known]:
            raise CommandError(f"No design has the slug “{missing[0]}”. export_ships lists them.")
        if len(rulesets := sorted({each.ruleset for each in known.values()})) > 1:
            raise CommandError(f"One fight cannot mix the rulesets {' and '.join(rulesets)}.")
        ruleset = RULESETS[rulesets[0]]
        scene = battle.standard(ruleset, *([known[slug].copy for slug in each] for each in slugs))
        tally = battle.forecast(ruleset, scene, runs, seed, lambda share, _: self.progress(share))
        won, escaped, drawn, lost = map(tally.share, battle.ENDINGS)
        if options["json"]:
            # A side that runs leaves the field to the other.
            figures = {"wins": [won, lost + escaped], "draws": drawn, "escapes": escaped}
            self.stdout.write(
                json.dumps(figures | {"mean_rounds": tally.mean_rounds, "runs": runs})
            )
            return
        for label, share in (
            ("Wins", won),
            ("Escapes", escaped),
            ("Draws", drawn),
            ("Loses", lost),
        ):
            self.stdout.write(f"{label}: {share:.1%} ± {margin(share, runs):.1%}")
        self.stdout.write(f"Rounds, on average: {tally.mean_rounds:.1f}")
