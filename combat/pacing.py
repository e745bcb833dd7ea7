"""A fight's deadline, and which move the scheduler makes next."""

from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaigns.log.write import Operation
from campaigns.secrecy import Secrets
from combat.models import Combat, Intent, PendingRoll
from combat.stage import Stage
from rules import by_post
from rules.moves import Command
from rules.ruleset import AnyScene

QUEUED, STANDING, DEFAULT, ITSELF = "queued", "standing", "default", "itself"


class Due(NamedTuple):
    actor: str
    why: str
    # None for the ruleset's default move.
    command: Command | None = None
    intent: Intent | None = None


def ordered(stage: Stage, scene: AnyScene, actor: str, intents: list[Intent]) -> Due | None:
    """The first of these that the actor can make now, as far as their player can see."""
    player = stage.player(actor)
    if not player or not (own := [each for each in intents if each.character.uid == actor]):
        return None
    moves = stage.rules.moves(scene, actor, Secrets(stage.combat.campaign).viewer(player))
    for intent in own:
        if command := by_post.nearest(moves, actor, intent.move, intent.inputs):
            return Due(actor, STANDING if intent.repeats else QUEUED, command, intent)
    return None


def next_due(stage: Stage, scene: AnyScene, overdue: bool) -> Due | None:
    combat, intents = stage.combat, Intent.in_(stage.combat)
    number = stage.rules.progress(scene).round
    queued = [each for each in intents if not each.repeats and each.lasts(number)]
    for actor in sorted(stage.rules.awaited(scene), key=lambda each: bool(stage.player(each))):
        player = stage.player(actor)
        if not player and (overdue or combat.enemies_play_themselves):
            return Due(actor, ITSELF)
        due = ordered(stage, scene, actor, queued)
        if due and (overdue or not PendingRoll.of(combat, actor)):
            return due
        if player and (overdue or (combat.by_post and player.away)):
            standing = [each for each in intents if each.repeats]
            return ordered(stage, scene, actor, standing) or Due(actor, DEFAULT)
    return None


def fresh_deadline(combat: Combat) -> datetime:
    zone = ZoneInfo(combat.weekends_zone) if combat.weekends_zone else None
    return by_post.deadline(timezone.now(), timedelta(minutes=combat.turn_minutes), zone)


def whose_turn(stage: Stage, scene: AnyScene) -> str:
    """The players' phases share one deadline. Enemies who play themselves do not interrupt it."""
    combat, number = stage.combat, stage.rules.progress(scene).round
    players = any(map(stage.player, stage.rules.awaited(scene)))
    return f"{number}:{'players' if players or combat.enemies_play_themselves else 'gm'}"


def keep_time(op: Operation, stage: Stage, scene: AnyScene) -> None:
    """Called after every change to a fight."""
    combat, wake_at = stage.combat, None
    if not (combat.running and combat.by_post):
        if combat.deadline:
            op.update(combat, deadline=None, deadline_for="")
    elif (turn := whose_turn(stage, scene)) != combat.deadline_for:
        op.update(combat, deadline=fresh_deadline(combat), deadline_for=turn)
    if combat.halt and combat.halt["command"]["actor"] not in stage.rules.awaited(scene):
        op.update(combat, halt=None)
    if combat.running and not combat.paused:
        wake_at = timezone.now() if next_due(stage, scene, overdue=False) else combat.deadline
    if wake_at != combat.wake_at:
        combat.wake_at = wake_at
        Combat.objects.filter(pk=combat.pk).update(wake_at=wake_at)
