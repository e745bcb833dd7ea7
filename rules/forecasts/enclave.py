"""How an enclave is likely to fare, found by running its harvests many times."""

from collections import Counter

from msgspec import Struct

from rules.dice import SeededDice
from rules.enclave.pieces import Plan
from rules.enclave.state import Building, Settlement
from rules.enclave.unattended import Conditions, Unattended
from rules.forecasts.figures import Progress, quantile

CHARTED = ("population", "food", "madness")
# The outer fan holds eight futures in ten, and the inner one half.
QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)


class Outlook(Struct):
    runs: int
    # The chance that it has fallen, after each harvest.
    fallen: list[float]
    # For each score, its QUANTILES now and after each harvest.
    fans: dict[str, list[list[int]]]
    # Among the futures in which it falls, the share in which each step cost it most people.
    causes: dict[str, float]
    # A plan's name, and the chance of falling with one more of it.
    with_one_more: list[tuple[str, float]] = []


class Futures:
    def __init__(self, start: Settlement, given: Conditions, harvests: int, seed: int) -> None:
        self.start, self.harvests = start, harvests
        self.unattended = Unattended(given, SeededDice(seed))
        self.runs, self.causes = 0, Counter[str]()
        self.seen = [Counter[tuple[int, int, int]]() for _harvest in range(harvests + 1)]

    def add(self) -> None:
        enclave, lost = self.start, Counter[str]()
        for number, seen in enumerate(self.seen):
            if number and not enclave.fallen:
                enclave, losses = self.unattended.run(enclave)
                for step, people in losses.items():
                    lost[step] += people
            seen[enclave.scores.population, enclave.scores.food, enclave.scores.madness] += 1
        self.runs += 1
        if enclave.fallen and lost:
            self.causes[lost.most_common(1)[0][0]] += 1

    def spread(self, number: int, score: int) -> Counter[int]:
        counts = Counter[int]()
        for scores, count in self.seen[number].items():
            counts[scores[score]] += count
        return counts

    def outlook(self) -> Outlook:
        every = range(self.harvests + 1)
        fans = {
            name: [[quantile(self.spread(n, score), each) for each in QUANTILES] for n in every]
            for score, name in enumerate(CHARTED)
        }
        fallen = [self.spread(number, 0)[0] / self.runs for number in every[1:]]
        causes = {step: count / self.causes.total() for step, count in self.causes.items()}
        return Outlook(self.runs, fallen, fans, causes)


def forecast(
    start: Settlement,
    given: Conditions,
    harvests: int,
    runs: int,
    seed: int,
    progress: Progress | None = None,
) -> Outlook:
    futures = Futures(start, given, harvests, seed)
    for run in range(runs):
        futures.add()
        if progress:
            progress((run + 1) / runs, futures.outlook)
    return futures.outlook()


def with_plan(start: Settlement, plan: Plan) -> Settlement:
    return start.with_building(Building("added", plan.name, plan.effects, cost=plan.cost))
