"""How sensible players tend an enclave, for forecasts and for tuning the house content."""

from rules.core.text import Name
from rules.dice import Dice
from rules.enclave import harvest, outings, works
from rules.enclave.library import Library
from rules.enclave.options import Options
from rules.enclave.pieces import Plan, SideEvent
from rules.enclave.state import DAMAGED, UNFINISHED, UNPAID, Settlement
from rules.enclave.works import BUILD, Job, Work, Worker, better

IDLE = (UNFINISHED, DAMAGED)
NEEDS = ("madness", "food", "dice")


def gain(piece: Plan | SideEvent, score: str) -> int:
    return piece.effects.get(score, 0) * better(score)


def wants(enclave: Settlement) -> list[str]:
    """Calm and food first, then income."""
    restless, hunger = enclave.scores.madness > 0, enclave.scores.population
    for each in enclave.buildings:
        if restless and each.effects.get("madness"):
            restless = False
        if "food" in each.effects and each.condition not in IDLE:
            hunger -= each.effects["food"]
    return ["madness"] * restless + ["food"] * (hunger >= 0) + ["dice"]


class Steward:
    """What is the same in every future of a forecast, it works out once."""

    def __init__(self, players: int, library: Library, options: Options, dice: Dice) -> None:
        self.workers = [Worker(str(number), Name(str(number))) for number in range(players)]
        self.library, self.options, self.dice = library, options, dice
        self.starts: dict[tuple[str, int, str], Job] = {}
        self.plans: dict[str, list[Plan]] = {}
        self.side_events: dict[str, list[SideEvent]] = {}
        for score in NEEDS:
            plans = [each for each in library.plans.values() if gain(each, score) > 0]
            self.plans[score] = sorted(plans, key=lambda each: -gain(each, score))
            self.side_events[score] = sorted(
                library.side_events.values(),
                key=lambda each: (-gain(each, score), -gain(each, "dice")),
            )

    def starting(self, plan: Plan, enclave: Settlement, worker: Worker) -> Job:
        key = (plan.id, len(enclave.buildings), worker.id)
        if key not in self.starts:
            work, uid = Work(BUILD, plan=plan.id), f"new-{len(enclave.buildings)}"
            self.starts[key] = works.job(work, enclave, worker, self.library, self.options, uid)
        return self.starts[key]

    def worth_building(self, enclave: Settlement, worker: Worker) -> Job | None:
        """The first that the dice can pay for. What is begun comes before anything new."""
        funds = enclave.scores.dice
        idle = [each for each in enclave.buildings if each.condition in IDLE]
        for score in wants(enclave):
            for each in idle:
                if each.effects.get(score, 0) * better(score) > 0 and works.price(each) <= funds:
                    return works.resuming(each, worker, self.options)
            if len(enclave.buildings) < works.MOST_BUILDINGS:
                for plan in self.plans[score]:
                    if plan.cost <= funds:
                        return self.starting(plan, enclave, worker)
        return None

    def build(self, enclave: Settlement) -> Settlement:
        """Overdue upkeep is paid first."""
        for each in enclave.buildings:
            if each.condition == UNPAID and enclave.scores.dice:
                enclave = works.paying(each).attempt(enclave, self.dice)[0]
        for worker in self.workers:
            # What one player cannot pay for, nor can the next.
            if not (enclave.scores.dice and (wanted := self.worth_building(enclave, worker))):
                break
            enclave = wanted.attempt(enclave, self.dice)[0]
        return enclave

    def rebuild(self, enclave: Settlement) -> Settlement:
        """Madness comes first, and only it may take the dice that upkeep needs."""
        upkeep = enclave.upkeep
        for _worker in self.workers:
            score, funds = "madness", enclave.scores.dice
            if not enclave.scores.madness:
                score = "population" if enclave.scores.population < 3 else "defence"
                funds -= upkeep
            if funds <= 0:
                break
            enclave = works.rebuilding(score, min(3, funds), False).attempt(enclave, self.dice)[0]
        return enclave

    def go_out(self, enclave: Settlement) -> Settlement:
        """Each player takes the side event that gives most of what the enclave lacks."""
        taken = set[str]()
        for _worker in self.workers:
            score = "madness"
            if not enclave.scores.madness:
                score = "food" if harvest.shortfall(enclave) else "dice"
            for each in self.side_events[score]:
                if each.id not in taken and (enclave.scores.fuel or not each.expedition):
                    taken.add(each.id)
                    enclave = outings.rolled(enclave, each, 1, self.dice)[0]
                    break
        return enclave
