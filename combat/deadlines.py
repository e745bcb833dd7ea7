"""A fight's deadline, and which move the scheduler makes next."""

from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaigns.log.write import Operation
from campaigns.models import Member
from campaigns.secrecy import secrets_of
from combat.models import Combat, Intent, PendingRoll
from combat.stage import Stage
from rules.core.events import GM
from rules.core.scene import AnyScene
from rules.engine import by_post
from rules.engine.actions import Command

QUEUED, STANDING, DEFAULT, ITSELF = "queued", "standing", "default", "itself"


class Due(NamedTuple):
    actor: str
    why: str
    # None for the ruleset's default move.
    command: Command | None = None
    intent: Intent | None = None


def seat(member: Member | None) -> str:
    return member.uid if member else GM


def waited_for(stage: Stage, actor: str) -> list[Member | None]:
    """Who has time to make the actor's move. None stands for the GMs, moving their own side."""
    combat = stage.combat
    movers: list[Member | None] = [*stage.players(actor)] or [None]
    if combat.enemies_play_themselves:
        movers = [each for each in movers if each and not each.is_gm]
    if combat.by_post:
        movers = [m for m in movers if not (m and m.away) and seat(m) not in combat.missed]
    return movers


def ordered(stage: Stage, scene: AnyScene, actor: str, plans: list[Intent]) -> Due | None:
    """The first of these that the actor can make now, as far as their player can see."""
    if not plans or not (player := stage.player(actor)):
        return None
    moves = stage.rules.offers(scene, actor, secrets_of(stage.combat.campaign).viewer(player))
    for intent in plans:
        if command := by_post.nearest(moves, actor, intent.move, intent.inputs):
            return Due(actor, STANDING if intent.repeats else QUEUED, command, intent)
    return None


def next_due(stage: Stage, scene: AnyScene, overdue: bool) -> Due | None:
    intents, number = Intent.in_(stage.combat), stage.rules.progress(scene).round
    for actor in sorted(stage.rules.awaited(scene), key=lambda each: bool(stage.player(each))):
        plans = stage.plans(actor, number, intents)
        if overdue or not waited_for(stage, actor):
            why = DEFAULT if stage.player(actor) else ITSELF
            return ordered(stage, scene, actor, plans) or Due(actor, why)
        due = ordered(stage, scene, actor, [each for each in plans if not each.repeats])
        if due and not PendingRoll.of(stage.combat, actor):
            return due
    return None


def note_missed(op: Operation, stage: Stage, actor: str) -> None:
    """One absence costs the table one deadline in a turn, however many phases it has."""
    if late := [seat(each) for each in waited_for(stage, actor)]:
        op.update(stage.combat, missed=[*stage.combat.missed, *late])


def note_kept_waiting(op: Operation, stage: Stage, actor: str) -> None:
    """They answered in time and the GM did not, so for their next move they are newly awaited."""
    prompt = {seat(each) for each in waited_for(stage, actor)}
    op.update(stage.combat, waiting_for=[e for e in stage.combat.waiting_for if e not in prompt])


def from_now(combat: Combat, turns: float) -> datetime:
    zone = ZoneInfo(combat.weekends_zone) if combat.weekends_zone else None
    return by_post.deadline(timezone.now(), turns * timedelta(minutes=combat.turn_minutes), zone)


def whose_turn(stage: Stage, scene: AnyScene) -> str:
    """The players' phases share one deadline. Enemies who play themselves do not interrupt it."""
    combat, number = stage.combat, stage.rules.progress(scene).round
    players = any(map(stage.player, stage.rules.awaited(scene)))
    return f"{number}:{'players' if players or combat.enemies_play_themselves else 'gm'}"


def keep_deadline(op: Operation, stage: Stage, scene: AnyScene) -> None:
    """It starts afresh with each turn, and for someone newly awaited if under half is left."""
    combat, turn = stage.combat, whose_turn(stage, scene)
    new_turn = turn != combat.deadline_for
    # Whoever has just done something is no longer absent.
    back = {op.asker.uid, GM if op.asker.is_gm else ""} if op.asker else set()
    if (missed := [] if new_turn else [e for e in combat.missed if e not in back]) != combat.missed:
        op.update(combat, missed=missed)
    waiting = {seat(m) for actor in stage.rules.awaited(scene) for m in waited_for(stage, actor)}
    short = not combat.deadline or combat.deadline < from_now(combat, 0.5)
    if new_turn or (short and waiting.difference(combat.waiting_for)):
        op.update(
            combat, deadline=from_now(combat, 1), deadline_for=turn, deadline_set=timezone.now()
        )
    if sorted(waiting) != combat.waiting_for:
        op.update(combat, waiting_for=sorted(waiting))


def keep_time(op: Operation, stage: Stage, scene: AnyScene) -> None:
    """Called after every change to a fight."""
    combat, wake_at = stage.combat, None
    if combat.running and combat.by_post:
        keep_deadline(op, stage, scene)
    elif combat.deadline:
        op.update(combat, deadline=None, deadline_for="")
    if combat.halt and combat.halt.command.actor not in stage.rules.awaited(scene):
        op.update(combat, halt=None)
    if combat.running and not combat.paused:
        wake_at = timezone.now() if next_due(stage, scene, overdue=False) else combat.deadline
    if wake_at != combat.wake_at:
        op.update_unlogged(combat, wake_at=wake_at)
