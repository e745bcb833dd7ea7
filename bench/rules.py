"""Forecasts, dice odds and imports, in seconds of one core."""

import csv
import resource
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from bench.stack import stack
from rules.dice import parse
from rules.dice.distribution import distribution
from rules.enclave.state import Scores, Settlement
from rules.enclave.unattended import Conditions
from rules.forecasts import battle, enclave
from rules.registry import RULESETS

SMALL_CRAFT = (
    "tiny-skiff",
    "light-fighter",
    "suns-fighter",
    "six-star-fighter",
    "simulacres-fighter",
)
HEAVY_ROLLS = (
    "1000d1000",
    "1000d1000!",
    "1000d1000kh500",
    "1000d6>=5",
    "100d100*100d100",
    "999D+2 vs 3500",
)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return round(time.process_time() - start, 2)


def forecasts(database: str, quick: bool) -> dict[str, Any]:
    runs, found = 100 if quick else 1000, dict[str, Any]()
    for ruleset in RULESETS.values():
        craft = next(each for each in ruleset.catalogue if each.slug in SMALL_CRAFT)
        found[ruleset.id] = {
            name: seconds(
                partial(battle.forecast, ruleset, battle.standard(ruleset, side, side), runs, 1)
            )
            for name, side in (("duels_s", [craft]), ("four_a_side_s", [craft] * 4))
        }
    thriving = Settlement(Scores(population=4, food=10, madness=0), food_yield=5)
    found["enclave"] = {
        name: seconds(partial(enclave.forecast, start, conditions, 10, 10 * runs, 1))
        for name, start, conditions in (
            ("starting_s", Settlement(), Conditions()),
            ("thriving_s", thriving, Conditions()),
            ("tended_s", Settlement(), Conditions(players=3)),
        )
    }
    checks = [parse(each).check for each in HEAVY_ROLLS]
    slowest = max(seconds(partial(distribution, each)) + seconds(each.odds) for each in checks)
    return {"runs": runs, **found, "slowest_dice_odds_s": round(slowest, 2)}


def imports(database: str, quick: bool) -> dict[str, Any]:
    """The whole command, start-up included."""
    rows = 1000 if quick else 10_000
    columns = "name level size price piloting matrix gunnery structure shields armour fuel weapons"
    with stack(database) as site:
        with (path := site.folder / "ships.csv").open("w", newline="") as file:
            table = csv.writer(file)
            table.writerow(columns.split())
            for number in range(rows):
                guns = "Laser 1d6 (pilot), Turret 1d8 x2 (gunners)"
                table.writerow([f"Ship {number}", 12, 2, number, 12, 10, 9, 24, 24, 1, "d8", guns])
        site.run("upgrade")
        start = time.perf_counter()
        site.run("import_ships", str(path))
        took, peak = (
            time.perf_counter() - start,
            resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss,
        )
    return {"database": database, "rows": rows, "seconds": round(took, 1), "mb": peak // 1024}
