"""What one player can roll or order, and the orders that wait."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from accounts.columns import as_json
from campaigns.live.screens import PanelContext
from campaigns.web.confirming import digest
from enclave import labour, orders, windows
from enclave.models import WINDOWS, Enclave, Harvest, WorkOrder, settlement_of
from enclave.panels.scores import under_way
from rules.core.text import Param, Refusal, Text, _, counted
from rules.enclave import harvest as rules
from rules.enclave import works
from rules.enclave.state import DAMAGED, NAMES, UNFINISHED, UNPAID, Settlement, described
from rules.enclave.works import BUILD, PASS, PAY, REBUILD, RENOVATE, Job, Work, Worker
from rules.engine.actions import Choice, Offer
from ships.models import Ship

DICE = counted("works.dice", "{count} die", "{count} dice")
Prospect = tuple[str, Text, Text, list[tuple[Work, Param, tuple[Text, ...]]]]


def offers(
    enclave: Enclave, now: Settlement, window: str, ships: dict[str, Ship]
) -> Iterator[Prospect]:
    """Each row's key, label and verb, and its works with their names and what they bring."""
    if window == REBUILD:
        for score in works.REBUILT:
            label = works.CALMING() if score == "madness" else works.RAISING(score=NAMES[score])
            ways = [Work(REBUILD, score=score, dice=dice) for dice in (3, 2, 1)]
            yield score, label, _("Rebuild"), [(each, DICE(count=each.dice), ()) for each in ways]
        return
    plans = enclave.library.plans.values()
    new = [
        (Work(BUILD, plan=each.id), each.term, described(each.effects, now.own)) for each in plans
    ]
    yield BUILD, _("Build"), _("Build"), list(new)
    mending = {
        UNFINISHED: (BUILD, works.FINISHING, _("Finish")),
        DAMAGED: (BUILD, works.REPAIRING, _("Repair")),
        UNPAID: (PAY, works.PAYING, _("Pay")),
    }
    for each in now.buildings:
        if each.condition in mending:
            kind, wording, verb = mending[each.condition]
            work = Work(kind, building=each.id)
            brings = described(each.effects, now.own)
            yield each.id, wording(building=each.term), verb, [(work, "", brings)]
    bettered: list[tuple[Work, Param, Text]] = [
        (Work(RENOVATE, building=each.id, score=key), each.term, NAMES[key])
        for each in now.buildings
        for key in works.improvable(each)
    ]
    bettered += [
        (Work(RENOVATE, ship=uid, score=key), ship.named, label)
        for uid, ship in ships.items()
        for key, label in labour.figures(ship).items()
    ]
    ways_up = [
        (work, _("{what}: {score}", what=what, score=score), (works.BETTER(score=score),))
        for work, what, score in bettered
    ]
    yield RENOVATE, _("Renovate"), _("Renovate"), list(ways_up)


@dataclass(frozen=True)
class Queued:
    order: WorkOrder
    label: Text
    job: Job | None

    @property
    def cost(self) -> int:
        return self.job.cost if self.job else 0


def queue(enclave: Enclave) -> list[Queued]:
    if not (waiting := enclave.orders()):
        return []
    now, harvest, found = settlement_of(enclave), enclave.unfinished(), []
    workers: dict[int, Worker] = {}
    # As they will run: building, then renovating, then rebuilding.
    for order in sorted(waiting, key=lambda o: (o.window, o.details.kind == RENOVATE)):
        counts = harvest if harvest and harvest.step == order.window else None
        worker = workers.setdefault(order.member_id, labour.worker(order.member, counts))
        job = None
        with suppress(Refusal):
            job = labour.job(order.details, enclave, now, worker)
        workers[order.member_id] = replace(worker, rolled=(*worker.rolled, order.details.kind))
        idle = orders.PASSING() if order.details.kind == PASS else orders.LAPSED()
        found.append(Queued(order, job.label if job else idle, job))
    return found


def expected_dice(enclave: Enclave, now: Settlement, harvest: Harvest | None, window: str) -> int:
    """What the enclave will hold when that window opens, if nothing is spent meanwhile."""
    here, there = rules.ORDER.index(harvest.step) if harvest else 0, rules.ORDER.index(window)
    dice = now.scores.dice
    if here > there:
        dice, here = min(dice, now.storage), 0
    if here <= rules.ORDER.index("count"):
        dice += rules.income(now, enclave.options) + now.from_buildings("dice")
    return max(0, dice - rules.rolls_to_come(rules.ORDER[here]) + rules.rolls_to_come(window))


def moves(panel: PanelContext[Enclave], window: str, is_open: bool) -> Iterator[tuple[Offer, str]]:
    """Each with the digests of its choices' terms."""
    enclave, now, harvest = panel.subject, panel.once(settlement_of), under_way(panel)
    queued, member = panel.once(queue), panel.member
    if is_open:
        worker = labour.worker(member, harvest)
    else:
        worker = orders.orderer(member, (each.order for each in queued))
    ordered = sum(each.cost for each in queued if is_open <= (each.order.window == window))
    left = expected_dice(enclave, now, harvest, window) - ordered - rules.rolls_to_come(window)
    ships, spendable = panel.once(labour.vehicles), windows.spendable(enclave, window)
    for key, label, verb, ways in offers(enclave, now, window, ships):
        choices, shown, barred = [], [], None
        for work, name, brings in ways:
            try:
                job = labour.job(work, enclave, now, worker, ships)
            except Refusal as refusal:
                barred = barred or refusal.reason
                continue
            funds = now.scores.dice if work.kind == PAY else spendable
            if is_open and job.cost > funds:
                barred = works.TOO_DEAR(cost=job.cost, dice=funds)
            elif work.kind != REBUILD or job.cost == work.dice:
                upkeep = now.upkeep + (work.kind == BUILD)
                short = upkeep - max(0, left - job.cost) if work.kind != PAY else 0
                detail = (*brings, *costs(job), *works.upkeep_warning(short))
                choices.append(Choice(as_json(work), name, job.odds, detail))
                shown.append(digest(labour.terms(work, job)))
        if ways:
            yield (
                Offer(key, key, label, verb, tuple(choices), None if choices else barred),
                " ".join(shown),
            )


def costs(job: Job) -> tuple[Text, ...]:
    if not job.pool:
        return (_("costs {dice}", dice=DICE(count=job.cost)),)
    if job.loss == job.cost:
        return (_("costs {dice}, whatever the roll", dice=DICE(count=job.cost)), *job.why)
    return (
        _("{dice} · lose {loss} if it fails", dice=DICE(count=job.cost), loss=job.loss),
        *job.why,
    )


def rolls(panel: PanelContext[Enclave]) -> dict[str, Any]:
    harvest = under_way(panel)
    step = harvest.step if harvest else ""
    building_over = rules.ORDER.index(BUILD) < rules.ORDER.index(step) <= rules.ORDER.index(REBUILD)
    hands = [
        {
            "window": window,
            # The shared partial for a move's choices builds its ids from this.
            "actor": window,
            "open": step == window,
            "finished": bool(harvest and harvest.finished.get(panel.member.uid) == window == step),
            "moves": list(moves(panel, window, step == window)),
        }
        for window in (WINDOWS[::-1] if building_over else WINDOWS)
    ]
    return {"hands": hands if panel.subject.state.population else []}


def pending(panel: PanelContext[Enclave]) -> dict[str, Any]:
    enclave, queued, harvest = panel.subject, panel.once(queue), under_way(panel)
    window = queued[0].order.window if queued else BUILD
    return {
        "queued": queued,
        "total": sum(each.cost for each in queued),
        "expected": expected_dice(enclave, panel.once(settlement_of), harvest, window),
        "reserved": enclave.reserved,
        "me": panel.member,
    }
