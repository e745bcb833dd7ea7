"""Whom the running fights wait for."""

from collections.abc import Iterator

from campaigns.decisions import TURN, PendingDecision
from campaigns.models import Campaign
from combat import deadlines
from combat.models import Attempt, Combat, Intent
from combat.stage import Stage, load
from rules.core.text import _
from rules.engine import by_post


def undeclared(stage: Stage) -> list[str]:
    """Those awaited now and, by post, the players' characters who have yet to queue a move."""
    awaited = stage.awaited
    if not stage.combat.by_post or not any(map(stage.player, awaited)):
        return awaited
    number = stage.rules.progress(stage.scene).round
    queue = [each for each in Intent.in_(stage.combat) if not each.repeats]
    phases = by_post.rest_of_round(stage.ruleset, stage.scene)
    later = [actor for scene in phases for actor in stage.rules.awaited(scene)]
    unplanned = [a for a in later if stage.player(a) and not stage.plans(a, number, queue)]
    return list(dict.fromkeys(awaited + unplanned))


def of_one(combat: Combat) -> Iterator[PendingDecision]:
    stage, address = load(combat), combat.get_absolute_url()
    # Each fresh deadline is news, even within one turn.
    since = f":{combat.deadline_set.timestamp()}" if combat.deadline_set else ""
    turn = f"{combat.uid}:{combat.deadline_for}{since}"
    deadline = None if combat.paused else combat.deadline
    if combat.paused:
        text = _("{combat} is paused until you resume it", combat=combat.named)
        if combat.halt:
            text = _("{combat} has stopped for your word", combat=combat.named)
        yield PendingDecision(None, TURN, f"{turn}:paused:{bool(combat.halt)}", text, address)
    ideas = Attempt.in_(combat)
    for idea in (each for each in ideas if each.ruling):
        text = _("Roll for {actor} in {combat}", actor=idea.character.named, combat=combat.named)
        for roller in stage.players(idea.character.uid):
            yield PendingDecision(
                roller.pk, TURN, idea.uid, text, address, deadline, not combat.by_post
            )
    for idea in [each for each in ideas if not each.ruling][-1:]:
        text = _("Someone wants to try something in {combat}", combat=combat.named)
        yield PendingDecision(
            None, TURN, idea.uid, text, address, deadline, live=not combat.by_post
        )
    own = False
    for actor in undeclared(stage):
        movers, name = deadlines.waited_for(stage, actor), stage.scene.actor(actor).named
        own |= None in movers
        text = _("Move {actor} in {combat}", actor=name, combat=combat.named)
        for player in filter(None, movers):
            yield PendingDecision(
                player.pk, TURN, f"{turn}:{actor}", text, address, deadline, not combat.by_post
            )
    if own:
        text = _("Move your side in {combat}", combat=combat.named)
        yield PendingDecision(None, TURN, turn, text, address, deadline, not combat.by_post)


def pending(campaign: Campaign, live_too: bool) -> Iterator[PendingDecision]:
    for combat in Combat.under_way(campaign):
        if live_too or combat.by_post:
            yield from of_one(combat)
