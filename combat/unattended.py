"""The moves that the scheduler makes, each once, and where it stops to ask the GM."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.utils import timezone

from campaigns.founding import house_rules
from campaigns.jobs import scheduler
from campaigns.log.write import Operation, WriteRequest, gm_operation, operation
from combat import deadlines, encounters, flow, rulings
from combat.models import Combat, Halt, PendingRoll
from combat.stage import Stage, load
from rules.core.events import GM, Event
from rules.core.text import Refusal, _, phrase
from rules.dice.sources import KeptDice
from rules.engine import by_post

MOVES_AT_ONCE = 40
PLAYS = {
    deadlines.QUEUED: phrase("by_post.queued", "{actor} makes the move that was queued"),
    deadlines.STANDING: phrase(
        "by_post.standing", "{actor} is absent, and follows a standing order"
    ),
    deadlines.DEFAULT: phrase("by_post.default", "{actor} is absent, and makes a default move"),
}
UNJUDGED = phrase(
    "by_post.unjudged", "{actor} moves on, since the GM has not judged their idea in time"
)
IDLE = phrase("by_post.idle", "The fight pauses, since nobody has moved for some rounds")
HALTS = phrase("by_post.halts", "The fight stops to ask the GM")
AT_STAKE = phrase(
    "by_post.at_stake", "The next move would be the end of {victim}. Its dice are kept."
)
SET_ASIDE = phrase("by_post.set_aside", "{who} sets the kept dice aside and takes over")


def due(now: datetime) -> Iterator[Callable[[], object]]:
    waking = Combat.objects.filter(wake_at__lte=now, archived=False, campaign__archived=False)
    for campaign, uid in waking.values_list("campaign", "uid"):
        yield partial(play_on, WriteRequest(campaign, None), uid)


def play_on(write: WriteRequest, uid: str) -> None:
    """A transaction for each move, so that each can be undone and people can move in between."""
    waking = Combat.objects.filter(campaign=write.campaign, uid=uid)
    for _move in range(MOVES_AT_ONCE):
        found = waking.filter(wake_at__lte=timezone.now()).values_list("campaign__revision").first()
        if not found:
            return
        play_one(replace(write, member=None, key=f"move:{uid}:{found[0]}"), uid)
        scheduler.give_way()


@operation
def play_one(op: Operation, uid: str) -> None:
    combat = Combat.standing(op.campaign).get(uid=uid)
    stage, options = load(combat), house_rules(op.campaign, by_post.KEY, by_post.Options)
    if combat.running and not stage.awaited:
        # An upgrade has corrected a rule, and whoever was awaited has no move any more.
        flow.move_along(op, stage)
        return
    overdue = bool(combat.deadline and combat.deadline <= timezone.now())
    move = deadlines.next_due(stage, stage.scene, overdue) if combat.running else None
    if not move or combat.paused:
        deadlines.keep_time(op, stage, stage.scene)
        return
    flow.enter(op, combat)
    idle = stage.rules.progress(stage.scene).round - combat.human_round
    if move.why != deadlines.QUEUED and idle > options.idle_rounds:
        op.update(combat, paused=True)
        op.tell(IDLE())
        return
    idea = rulings.idea_of(stage, move.actor)
    if idea and idea.ruling and move.why != deadlines.QUEUED:
        deadlines.note_missed(op, stage, move.actor)
        rulings.roll_for(op, stage, idea)
        return
    command, dice = (
        move.command or stage.rules.default_move(stage.scene, move.actor),
        KeptDice(op.dice),
    )
    played = stage.rules.play(stage.scene, command, dice)
    victim = None if options.lethal else by_post.casualty(stage.ruleset, stage.scene, played.scene)
    if move.intent and move.why == deadlines.QUEUED:
        op.archive(move.intent)
        op.update(combat, human_round=stage.rules.progress(stage.scene).round)
    if victim:
        halt = Halt(command, dice.drawn, victim.name, move.why)
        op.update(combat, paused=True, halt=halt)
        op.tell(HALTS())
        op.tell(AT_STAKE(victim=victim), audience=GM)
        return
    if overdue and move.why != deadlines.QUEUED:
        note = deadlines.note_kept_waiting if unjudged(stage, move.actor) else deadlines.note_missed
        note(op, stage, move.actor)
    announce(op, stage, move.actor, move.why)
    flow.store(op, stage, played)


def unjudged(stage: Stage, actor: str) -> bool:
    return bool((idea := rulings.idea_of(stage, actor)) and not idea.ruling)


def announce(op: Operation, stage: Stage, actor: str, why: str) -> None:
    for pending in PendingRoll.objects.filter(combat=stage.combat, actor=actor):
        flow.give_up(op, stage, pending)
    if why in PLAYS:
        wording = UNJUDGED if why != deadlines.QUEUED and unjudged(stage, actor) else PLAYS[why]
        op.events.append(flow.aboard(stage, Event(wording(actor=stage.scene.actor(actor).named))))


@gm_operation
def rule_on_halt(op: Operation, uid: str, let_it_stand: bool) -> None:
    """The move is made again with the kept dice, on the fight as it is by now."""
    stage = load(encounters.unfinished(op, uid))
    combat, halt = stage.combat, stage.combat.halt
    if not halt:
        raise Refusal(_("Nothing is waiting for your word."))
    op.update(combat, halt=None)
    if not let_it_stand:
        op.tell(SET_ASIDE(who=op.who))
        return
    dice = KeptDice(op.dice, halt.drawn)
    played = stage.rules.play(stage.scene, halt.command, dice)
    announce(op, stage, halt.command.actor, halt.why)
    op.update(combat, paused=False, deadline_for="")
    flow.store(op, stage, played)
