"""Whole harvests with no table, for forecasts and for tuning the house content."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.enclave import harvest, outings, works
from rules.enclave.library import HOUSE, Library
from rules.enclave.options import Options
from rules.enclave.state import DAMAGED, UNFINISHED, UNPAID, Settlement
from rules.enclave.works import BUILD, PAY, REBUILD, RENOVATE, Work, Worker
from rules.text import Name

UNTENDED = [name for name in harvest.STEPS if name not in (BUILD, RENOVATE, REBUILD)]


class Conditions(Struct, frozen=True):
    options: Options = Options()
    library: Library = HOUSE
    # Every raid counts as unfought.
    losses: harvest.Losses = harvest.Losses()
    # No event cards and no raids.
    quiet: bool = False
    # How many players tend it sensibly, and whether each also takes a side event.
    players: int = 0
    side_events: bool = False


def food_balance(enclave: Settlement) -> int:
    sound = [each for each in enclave.buildings if each.condition not in (UNFINISHED, DAMAGED)]
    return sum(each.effects.get("food", 0) for each in sound) - enclave.scores.population


def worth_building(enclave: Settlement, library: Library) -> Iterator[Work]:
    """Calm and food first, then income. What is begun comes before anything new."""
    wants = [("food", 1)] * (food_balance(enclave) < 1)
    if enclave.scores.madness and not any(b.effects.get("madness") for b in enclave.buildings):
        wants.insert(0, ("madness", -1))
    for score, sign in (*wants, ("dice", 1)):
        for building in enclave.buildings:
            idle = building.condition in (UNFINISHED, DAMAGED)
            if idle and building.effects.get(score, 0) * sign > 0:
                yield Work(BUILD, building=building.id)
        plans = [each for each in library.plans.values() if each.effects.get(score, 0) * sign > 0]
        for plan in sorted(plans, key=lambda each: -sign * each.effects[score]):
            yield Work(BUILD, plan=plan.id)


def worth_rebuilding(enclave: Settlement, library: Library) -> Iterator[Work]:
    scores = enclave.scores
    if scores.madness:
        yield Work(REBUILD, score="madness", dice=max(1, min(3, scores.dice)))
    elif scores.dice > enclave.upkeep:
        score = "population" if scores.population < 3 else "defence"
        yield Work(REBUILD, score=score, dice=min(3, scores.dice - enclave.upkeep))


def worth_paying(enclave: Settlement, library: Library) -> Iterator[Work]:
    return (Work(PAY, building=each.id) for each in enclave.buildings if each.condition == UNPAID)


def tend(
    enclave: Settlement,
    turns: int,
    wanted: Callable[[Settlement, Library], Iterator[Work]],
    given: Conditions,
    dice: Dice,
) -> Settlement:
    """Each turn does the first wanted work that the dice can pay for."""
    for player in map(str, range(turns)):
        if not enclave.scores.dice:
            break
        worker, uid = Worker(player, Name(player)), f"new-{len(enclave.buildings)}"
        for work in wanted(enclave, given.library):
            full = len(enclave.buildings) >= works.MOST_BUILDINGS
            if work.plan and (full or given.library.plans[work.plan].cost > enclave.scores.dice):
                continue
            job = works.job(work, enclave, worker, given.library, given.options, uid)
            if job.cost <= enclave.scores.dice:
                enclave = job.run(enclave, worker, dice, enclave.scores.dice)[0]
                break
        else:
            # What one player cannot pay for, nor can the next.
            break
    return enclave


def go_out(enclave: Settlement, given: Conditions, dice: Dice) -> Settlement:
    """Each player takes the side event that gives most of what the enclave lacks."""
    left = list(given.library.side_events.values())
    for _player in range(given.players):
        score = "madness" if enclave.scores.madness else "dice"
        score = "food" if score == "dice" and harvest.shortfall(enclave) else score
        open_now = [each for each in left if enclave.scores.fuel or not each.expedition]
        sign = works.better(score)
        gains = [(e.effects.get(score, 0) * sign, e.effects.get("dice", 0)) for e in open_now]
        if open_now:
            chosen = open_now[gains.index(max(gains))]
            left = [each for each in left if each is not chosen]
            enclave = outings.rolled(enclave, chosen, 1, dice)[0]
    return enclave


def step(name: str, enclave: Settlement, given: Conditions, dice: Dice) -> Settlement:
    if name in harvest.AUTOMATIC:
        return harvest.AUTOMATIC[name](enclave, given.options, dice)[0]
    if name == "event" and given.library.deck and not given.quiet:
        card = given.library.deck[harvest.draw(given.library.deck, dice)[0]]
        return harvest.play_card(enclave, card, dice)[0]
    if name == "resist":
        after, _event, raided = harvest.resist(enclave, given.options, dice)
        if given.quiet:
            return replace(after, scores=replace(after.scores, threat=enclave.scores.threat))
        return harvest.loot(after, given.losses, dice)[0] if raided else after
    if name == BUILD:
        enclave = tend(enclave, enclave.upkeep, worth_paying, given, dice)
        return tend(enclave, given.players, worth_building, given, dice)
    if name == REBUILD:
        return tend(enclave, given.players, worth_rebuilding, given, dice)
    return enclave


def run(enclave: Settlement, given: Conditions, dice: Dice) -> tuple[Settlement, dict[str, int]]:
    """One period and its harvest, with the population that each step cost."""
    lost: dict[str, int] = {}
    if given.side_events:
        enclave = go_out(enclave, given, dice)
    for name in harvest.STEPS if given.players else UNTENDED:
        before, enclave = enclave.scores.population, step(name, enclave, given, dice)
        if enclave.scores.population < before:
            lost[name] = before - enclave.scores.population
            if enclave.fallen:
                break
    return enclave, lost
