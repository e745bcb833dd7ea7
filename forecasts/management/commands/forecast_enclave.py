import json
from argparse import ArgumentParser
from typing import Any

from campaigns.management.base import SiteCommand, between
from rules.enclave.state import HIGHEST, Scores, Settlement
from rules.enclave.unattended import Conditions
from rules.forecasts import enclave
from rules.forecasts.figures import margin


class Command(SiteCommand):
    help = "The chance that an untended enclave has fallen after each harvest."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        for score in ("--population", "--food", "--madness"):
            parser.add_argument(score, type=between(0, HIGHEST), required=True)
        parser.add_argument("--food-yield", type=between(0, HIGHEST), default=0)
        parser.add_argument("--harvests", type=between(1, 1000), default=10)
        parser.add_argument("--runs", type=between(1, 10**6), default=10_000)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--quiet-times", action="store_true", help="No events and no raids.")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, harvests: int, runs: int, seed: int, **options: Any) -> None:
        scores = Scores(**{key: options[key] for key in enclave.CHARTED})
        start = Settlement(scores, food_yield=options["food_yield"])
        given = Conditions(quiet=options["quiet_times"])
        found = enclave.forecast(
            start, given, harvests, runs, seed, lambda share, _: self.progress(share)
        )
        if options["json"]:
            figures = {"fallen": found.fallen, "causes": found.causes, "runs": runs, "seed": seed}
            self.stdout.write(json.dumps(figures))
            return
        for number, chance in enumerate(found.fallen, 1):
            self.stdout.write(
                f"Fallen after harvest {number}: {chance:.1%} ± {margin(chance, runs):.1%}"
            )
