import json
import resource
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from bench import balance, capacity, faults, live, pages, rules, strains, world
from rules.registry import RULESETS

MEASURES: dict[str, Callable[[str, bool], dict[str, Any]]] = {
    "live": live.run,
    "pages": pages.run,
    "world": world.run,
    "streams": capacity.streams,
    "harvests": capacity.harvests,
    "campaigns": capacity.campaigns,
    "start": capacity.start,
    "forecasts": rules.forecasts,
    "imports": rules.imports,
    "faults": faults.run,
    "strains": strains.run,
}
LONGEST_SECONDS = 3600


def main() -> None:
    parser = ArgumentParser("bin/bench", description="Measures Starhold. See docs/performance.md.")
    parser.add_argument("measure", choices=[*MEASURES, "balance"])
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    parser.add_argument("--quick", action="store_true", help="A smaller run.")
    parser.add_argument("--ruleset", choices=RULESETS, help="The only one to balance.")
    parser.add_argument("--house-rules", type=json.loads, default={}, help="For it, as JSON.")
    parser.add_argument("--json", action="store_true")
    asked = parser.parse_args()
    # Leaving by an exception stops the servers that were started.
    for number in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit("Stopped before the end."))
    signal.alarm(LONGEST_SECONDS)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    if asked.measure == "balance":
        figures = balance.run(asked.quick, asked.ruleset, asked.house_rules)
    else:
        figures = MEASURES[asked.measure](asked.database, asked.quick)
    print(json.dumps(figures, indent=None if asked.json else 2))
    if any(figures.get(key) for key in ("lost", "doubled", "unsound")):
        sys.exit(1)


main()
