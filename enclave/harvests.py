"""Opening harvests and running their steps, each exactly once, whoever asks and however often."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.db.models import F, Q
from django.utils import timezone

from campaigns.founding import house_rules
from campaigns.jobs import scheduler
from campaigns.log.write import Operation, WriteRequest, gm_operation, operation
from enclave import raids, settlement, steps, story
from enclave.models import Enclave, Harvest, settlement_of
from rules.core.text import Refusal, _, phrase
from rules.dice.sources import Drawn, KeptDice
from rules.enclave import harvest as rules
from rules.enclave import ledger
from rules.enclave.options import FAMINES
from rules.engine import by_post

OPENS = phrase("harvest.opens", "Harvest {number} opens at {enclave}")
HALTS = phrase("harvest.halts", "The harvest stops to ask the GM")
DECIDES = phrase("harvest.famine_decided", "{who} rules that the famine costs {cost}")


def due(now: datetime) -> Iterator[Callable[[], object]]:
    playing = Enclave.objects.filter(
        archived=False, campaign__has_enclave=True, campaign__archived=False
    )
    unfinished = Harvest.objects.filter(archived=False, step__gt="")
    ready = unfinished.filter(Q(waiting="") | Q(deadline__lte=now), held=False, enclave__in=playing)
    for campaign in ready.values_list("campaign", flat=True):
        yield partial(run_steps, WriteRequest(campaign, None))
    fallen_due = Q(next_harvest__lte=now) | Q(next_hour__lte=F("campaign__clock"))
    idle = playing.filter(fallen_due, paused=False).exclude(pk__in=unfinished.values("enclave"))
    facts = idle.values_list("campaign", "uid", "turn", "next_harvest", "next_hour")
    for campaign, uid, turn, date, hour in facts:
        yield partial(run_due, WriteRequest(campaign, None, f"open:{uid}:{turn}:{date or hour}"))


def run_due(write: WriteRequest) -> None:
    open_if_due(write)
    run_steps(write)


def run_now(write: WriteRequest, turn: int, by_hand: bool = False) -> None:
    open_by_hand(write, turn, by_hand)
    run_steps(write)


def run_steps(write: WriteRequest) -> None:
    """A transaction for each step, so that play goes on between them and each can be undone."""
    rows = Harvest.objects.filter(
        campaign=write.campaign, campaign__has_enclave=True, archived=False
    )
    # One more for a raid's result.
    for _step in range(len(rules.STEPS) + 1):
        harvest = rows.exclude(step="").select_related("enclave").first()
        if not harvest or not harvest.ready:
            return
        turn = harvest.enclave.turn
        job = replace(write, member=None, key=f"step:{harvest.uid}:{turn}")
        try:
            run_step(job, turn, attended=write.member is not None)
        except WouldFall as held_back:
            ask_the_gm(job, turn, held_back.drawn)
        scheduler.give_way()


def open_harvest(op: Operation, enclave: Enclave, held: bool = False) -> None:
    op.entry.topic = enclave.uid
    latest, due_at = enclave.latest_harvest(), None
    if enclave.due and enclave.next_hour is not None:
        op.update(enclave, next_hour=enclave.hour_after(enclave.next_hour), postponed_hours=0)
    elif enclave.due:
        due_at = enclave.next_harvest
        op.update(enclave, next_harvest=enclave.harvest_after(timezone.now()))
    number = latest.number + 1 if latest else 1
    op.tell(OPENS(number=number, enclave=enclave.named))
    before = ledger.totals(settlement_of(enclave))
    values = {"number": number, "due": due_at, "held": held, "before": before}
    harvest = op.create(Harvest, enclave=enclave, step=rules.ORDER[0], **values)
    settlement.in_report(op, harvest)
    op.advance(enclave, "turn")
    story.close_the_period(op, enclave)
    op.update(enclave, story=None)


@operation
def open_if_due(op: Operation) -> None:
    enclave = settlement.find(op.campaign)
    if enclave and enclave.due and not enclave.paused and not enclave.unfinished():
        open_harvest(op, enclave)


def as_seen(op: Operation, turn: int) -> Enclave:
    enclave = settlement.enclave_of(op.campaign)
    if turn != enclave.turn:
        raise Refusal(_("The enclave has moved on since you looked. Look again and choose."))
    return enclave


@gm_operation
def open_by_hand(op: Operation, turn: int, held: bool = False) -> None:
    enclave = as_seen(op, turn)
    if enclave.unfinished():
        raise Refusal(_("The last harvest is not finished."))
    if settlement_of(enclave).fallen:
        raise Refusal(_("The enclave has fallen. Give it some population first."))
    open_harvest(op, enclave, held)


class WouldFall(Exception):
    """Rolls the step back, and carries its dice out."""

    def __init__(self, drawn: list[Drawn]) -> None:
        self.drawn = drawn


@operation
def run_step(op: Operation, turn: int, attended: bool) -> None:
    enclave = settlement.find(op.campaign)
    harvest = enclave.unfinished() if enclave else None
    if enclave and harvest and enclave.turn == turn and harvest.ready:
        op.dice = dice = KeptDice(op.dice)
        steps.run(op, enclave, harvest)
        allowed = attended or house_rules(op.campaign, by_post.KEY, by_post.Options).lethal
        if not enclave.state.population and not allowed:
            raise WouldFall(dice.drawn)


@operation
def ask_the_gm(op: Operation, turn: int, drawn: list[Drawn]) -> None:
    enclave = settlement.working_on(op)
    if enclave.turn == turn and (harvest := enclave.unfinished()):
        settlement.in_report(op, harvest)
        op.advance(enclave, "turn")
        op.update(harvest, waiting=Harvest.Wait.FALL, deadline=None, kept=drawn)
        op.tell(HALTS())


def next_step(write: WriteRequest, turn: int, famine: str = "") -> None:
    """The GM does not wait for the deadline."""
    force_step(write, turn, famine)
    run_steps(write)


@gm_operation
def force_step(op: Operation, turn: int, famine: str) -> None:
    enclave = as_seen(op, turn)
    if not (harvest := enclave.unfinished()):
        raise Refusal(_("No harvest is under way."))
    if raids.under_way(harvest):
        raise Refusal(_("The raid is being fought. End that fight first."))
    if harvest.waiting == Harvest.Wait.FAMINE and (cost := dict(FAMINES).get(famine)):
        op.update(harvest, answer=famine)
        op.tell(DECIDES(who=op.who, cost=cost))
    op.dice = KeptDice(op.dice, harvest.kept)
    op.update(harvest, kept=[])
    steps.run(op, enclave, harvest)
