"""Opening harvests and running their steps, each exactly once, whoever asks and however often."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from campaigns import jobs
from campaigns.founding import house_rules
from campaigns.log.write import Operation, Ticket, gm_operation, operation
from enclave import settlement
from enclave.models import Enclave, Harvest, settlement_of
from rules.enclave import harvest as rules
from rules.enclave.options import Options
from rules.text import Refusal, _, phrase

OPENS = phrase("harvest.opens", "Harvest {number} opens at {enclave}")
SCHEDULED = phrase("harvest.scheduled", "{who} sets the harvest schedule")
UNSCHEDULED = phrase("harvest.unscheduled", "{who} will run the harvests by hand")
PAUSES = phrase("harvest.paused", "{who} pauses the harvests")
RESUMES = phrase("harvest.resumed", "{who} resumes the harvests")


def due(now: datetime) -> Iterator[Callable[[], object]]:
    playing = Enclave.objects.filter(
        archived=False, campaign__has_enclave=True, campaign__archived=False
    )
    # A harvest that a crash cut short is finished before another opens.
    begun = Harvest.objects.filter(archived=False, held=False, step__gt="", enclave__in=playing)
    for campaign in begun.values_list("campaign", flat=True):
        yield partial(run_steps, Ticket(campaign, None))
    for enclave in playing.filter(paused=False, next_harvest__lte=now):
        key = f"open:{enclave.uid}:{enclave.turn}:{enclave.next_harvest}"
        yield partial(run_due, Ticket(enclave.campaign_id, None, key))


def run_due(ticket: Ticket) -> None:
    open_if_due(ticket)
    run_steps(ticket)


def run_now(ticket: Ticket, turn: int) -> None:
    open_by_hand(ticket, turn)
    run_steps(ticket)


def run_steps(ticket: Ticket) -> None:
    """A transaction for each step, so that play goes on between them and each can be undone."""
    waiting = Harvest.objects.filter(
        campaign=ticket.campaign,
        campaign__has_enclave=True,
        archived=False,
        held=False,
        step__gt="",
    )
    for _step in rules.STEPS:
        if not (harvest := waiting.select_related("enclave").first()):
            return
        key = f"step:{harvest.uid}:{harvest.enclave.turn}:{harvest.step}"
        run_step(replace(ticket, member=None, key=key), harvest.uid, harvest.step)
        jobs.give_way()


def is_due(enclave: Enclave) -> bool:
    return bool(enclave.next_harvest and enclave.next_harvest <= timezone.now())


def open_harvest(op: Operation, enclave: Enclave) -> None:
    latest, due_at = enclave.harvests().first(), None
    if is_due(enclave):
        due_at = enclave.next_harvest
        op.update(enclave, next_harvest=enclave.harvest_after(timezone.now()))
    number = latest.number + 1 if latest else 1
    op.create(Harvest, enclave=enclave, number=number, due=due_at, step=rules.FIRST_STEP)
    op.in_order(enclave, "harvest")
    op.advance(enclave, "turn")
    op.entry.topic = enclave.uid
    op.tell(OPENS(number=number, enclave=enclave.name))


@operation
def open_if_due(op: Operation) -> None:
    enclave = Enclave.standing(op.campaign).first()
    if enclave and is_due(enclave) and not enclave.paused and not enclave.unfinished():
        open_harvest(op, enclave)


@gm_operation
def open_by_hand(op: Operation, turn: int) -> None:
    enclave = settlement.enclave_of(op.campaign)
    if turn != enclave.turn:
        raise Refusal(
            _("The enclave has moved on since you looked: a harvest has just run or been undone.")
        )
    if enclave.unfinished():
        raise Refusal(_("The last harvest is not finished."))
    if settlement_of(enclave).fallen:
        raise Refusal(_("The enclave has fallen. Give it some population first."))
    open_harvest(op, enclave)


@operation
def run_step(op: Operation, uid: str, step: str) -> None:
    harvest = Harvest.standing(op.campaign).filter(uid=uid, step=step, held=False).first()
    if not harvest:
        return
    enclave = harvest.enclave
    options = house_rules(op.campaign, "enclave", Options)
    after, event = rules.STEPS[step].run(settlement_of(enclave), options, op.dice)
    op.entry.topic = enclave.uid
    op.in_order(enclave, "harvest")
    op.events.append(event)
    settlement.store(op, enclave, after)
    following = "" if after.fallen else rules.step_after(step)
    op.update(
        harvest,
        step=following,
        card=event.text.params.get("card", harvest.card),
        scores=None if following else enclave.state,
    )


@gm_operation
def schedule(op: Operation, first: datetime | None, every: int, unit: str, time_zone: str) -> None:
    enclave = settlement.working_on(op)
    if first and settlement_of(enclave).fallen:
        raise Refusal(_("The enclave has fallen. Give it some population first."))
    op.update(enclave, first_harvest=first, every=every, unit=unit, time_zone=time_zone)
    # Someone who picks the present minute means now, unless that harvest has run already.
    since = [timezone.now() - timedelta(minutes=1)]
    since += enclave.harvests().filter(due__isnull=False).values_list("due", flat=True)[:1]  # type: ignore[arg-type]
    op.update(enclave, next_harvest=enclave.harvest_after(max(since)))
    if op.touched:
        op.in_order(enclave, "harvest")
        op.tell(SCHEDULED(who=op.who) if first else UNSCHEDULED(who=op.who))


@gm_operation
def pause(op: Operation, paused: bool) -> None:
    enclave = settlement.working_on(op)
    op.update(enclave, paused=paused)
    if not paused and (harvest := enclave.unfinished()):
        op.update(harvest, held=False)
    if op.touched:
        op.tell(PAUSES(who=op.who) if paused else RESUMES(who=op.who))
