"""A failed resistance: the fight that it opens, and the result that flows back."""

from collections.abc import Iterable
from typing import Any, Protocol

from django.utils import timezone

from campaigns.log.news import News
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from enclave import settlement
from enclave.models import Enclave, Harvest, settlement_of
from rules.core.events import GM
from rules.core.text import Refusal, _, phrase
from rules.enclave import harvest as rules

REPELLED, LOST, UNDER_WAY = "repelled", "lost", "under way"
GATHER = phrase("raid.gather", "Raiders are at the gates. The harvest waits for the fight.")
DRIVEN_OFF = phrase("raid.repelled", "The raid is repelled")
UNFOUGHT = phrase("raid.unfought", "Nobody met the raid in time")
BRINGS = {
    True: phrase("raid.roster", "{who} picks the enemies that raids bring"),
    False: phrase("raid.no_roster", "{who} lets raids bring the usual enemies"),
}
COSTS = phrase("raid.losses", "{who} sets what a lost raid costs")
PREPARES = phrase("raid.prepared", "{who} prepares the raid's fight again")
SETTLES = phrase("raid.settled", "{who} settles the raid without a fight")
# Only older logs have this.
phrase("raid.planned", "{who} changes what raids bring")


class Arena(Protocol):
    """What the combat app does for a raid."""

    def rosters(self, campaign: Campaign) -> Iterable[tuple[str, str]]:
        """The uid and name of each prepared encounter that a raid could copy."""

    def open(self, op: Operation, chosen: str, raiders: int, defence: int) -> str:
        """A fight that has yet to begin, or nothing if no ruleset or nobody can fight it."""

    def call_off(self, op: Operation, uid: str) -> None: ...


ARENAS: list[Arena] = []


def rosters(enclave: Enclave) -> dict[str, str]:
    return {uid: name for arena in ARENAS for uid, name in arena.rosters(enclave.campaign)}


def loot(op: Operation, enclave: Enclave) -> None:
    after, event = rules.loot(settlement_of(enclave), enclave.losses, op.dice)
    settlement.store(op, enclave, after, event)


def prepare(op: Operation, enclave: Enclave, harvest: Harvest) -> bool:
    """Whether there is a fight to be had."""
    now = settlement_of(enclave)
    for arena in ARENAS:
        if uid := arena.open(op, enclave.roster, rules.raiders(now), now.defence):
            op.update(harvest, raid=uid)
            return True
    return False


def break_in(op: Operation, enclave: Enclave, harvest: Harvest) -> bool:
    """Whether the harvest must now wait for a fight."""
    patience = enclave.patience(harvest.step)
    wanted = enclave.options.raid == "combat" and (patience or harvest.held)
    if wanted and prepare(op, enclave, harvest):
        op.update(harvest, waiting=Harvest.Wait.RAID, deadline=timezone.now() + patience)
        op.tell(GATHER())
        return True
    loot(op, enclave)
    return False


def under_way(harvest: Harvest) -> bool:
    return harvest.waiting == Harvest.Wait.RAID and not harvest.deadline


def conclude(op: Operation, enclave: Enclave, harvest: Harvest) -> None:
    for arena in ARENAS:
        arena.call_off(op, harvest.raid)
    if harvest.answer == REPELLED:
        op.tell(DRIVEN_OFF())
        return
    if harvest.answer != LOST:
        op.tell(UNFOUGHT())
    loot(op, enclave)


def hear(op: Operation, uid: str, news: str) -> None:
    """What has become of a fight, which may be no raid at all."""
    waiting = Harvest.standing(op.campaign).filter(raid=uid, waiting=Harvest.Wait.RAID)
    harvest = waiting.select_related("enclave").first()
    if not harvest or (news == UNDER_WAY and under_way(harvest)):
        return
    settlement.in_report(op, harvest)
    op.update(harvest, deadline=None)
    if news != UNDER_WAY:
        op.update(harvest, waiting="", answer=news)


def at_the_gates(enclave: Enclave) -> Harvest:
    harvest = enclave.unfinished()
    if not harvest or harvest.waiting != Harvest.Wait.RAID:
        raise Refusal(_("No raid is waiting."))
    if under_way(harvest):
        raise Refusal(_("The raid is being fought. End that fight first."))
    return harvest


@gm_operation
def settle(op: Operation, answer: str) -> None:
    harvest = at_the_gates(settlement.working_on(op))
    op.tell(SETTLES(who=op.who))
    hear(op, harvest.raid, answer)


@gm_operation
def prepare_again(op: Operation) -> None:
    """A raid outlives its encounter, which the GM may have discarded."""
    enclave = settlement.working_on(op)
    harvest = at_the_gates(enclave)
    if harvest.raid in rosters(enclave):
        raise Refusal(_("The raid's fight is prepared already."))
    if not prepare(op, enclave, harvest):
        raise Refusal(_("Nobody can fight this raid. Settle it without a fight."))
    settlement.in_report(op, harvest)
    op.entry.topic = enclave.uid
    op.tell(PREPARES(who=op.who), audience=GM)


@gm_operation
def plan(op: Operation, /, roster: str, **losses: Any) -> None:
    values = {"roster": roster, "losses": rules.Losses(**losses)}
    news = News(op, settlement.working_on(op), values, GM)
    news.say("roster", BRINGS)
    news.say("losses", COSTS)
