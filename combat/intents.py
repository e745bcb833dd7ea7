"""Moves queued ahead, and standing orders. Only their player and the GM know of them."""

from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import PermissionDenied

from campaigns import access
from campaigns.log.write import Operation, operation
from campaigns.models import Member
from campaigns.secrecy import secrets_of
from combat import encounters
from combat.models import Intent
from combat.stage import Stage, load
from rules.core.scene import PARTY
from rules.core.text import Param, Refusal, Text, _, phrase
from rules.dice import Odds
from rules.engine import by_post
from rules.engine.actions import Choice, Inputs, Offer

MOST_EACH = 8
MOST_CHOICES = 30
QUEUES = phrase("by_post.queues", "{actor} queues a move")
ORDERS = phrase("by_post.orders", "{actor} gets a standing order")
DROPS = phrase("by_post.drops", "{actor} drops a move that was planned")


class Option(NamedTuple):
    move: str
    inputs: Inputs
    label: Param
    phase: Text
    # As things stand, which they may not when it is made.
    odds: Odds | None


def ways(move: Offer, choices: tuple[Choice, ...], phase: Text) -> Iterator[Option]:
    yield Option(move.key, {}, move.label, phase, choices[0].odds if len(choices) == 1 else None)
    for each in choices if len(choices) > 1 else ():
        if each.label:
            label = _("{move}: {choice}", move=move.label, choice=each.label)
            yield Option(move.key, each.inputs, label, phase, each.odds)


def options(stage: Stage, actor: str, member: Member) -> list[Option]:
    """What the actor could do in this round's phases, whether or not it is open to them yet."""
    rules, offered, barred = stage.rules, list[Option](), list[Option]()
    # A GM plans with what the player knows, less the orders that are sealed from the GM.
    planner = (member.is_gm and stage.player(actor)) or member
    viewer = secrets_of(stage.combat.campaign).viewer(planner)
    now = rules.unsealed(stage.scene) if member.is_gm else stage.scene
    # What an enemy has declared in secret would show in the targets of later phases.
    sealed = any(now.actor(a).side != PARTY and rules.has_acted(now, a) for a in rules.actors(now))
    for scene in by_post.rest_of_round(stage.ruleset, now):
        progress = rules.progress(scene)
        for move in rules.offers(scene, actor, viewer) if actor in rules.actors(scene) else ():
            choices = move.choices[:MOST_CHOICES] if scene is now or not sealed else ()
            phase = _("In a later round") if move.barred else progress.phases[progress.phase]
            (barred if move.barred else offered).extend(ways(move, choices, phase))
    first: dict[tuple[object, ...], Option] = {}
    for each in offered + barred:
        first.setdefault((each.move, *sorted(each.inputs.items())), each)
    return list(first.values())


def in_hand(asker: access.Asker, stage: Stage, actor: str) -> None:
    if not stage.controls(asker.member, actor):
        raise PermissionDenied
    if not stage.combat.running or not stage.player(actor):
        raise Refusal(_("They are no longer in this fight."))


@operation
def plan(op: Operation, uid: str, actor: str, move: str, inputs: Inputs, standing: bool) -> None:
    stage = load(encounters.unfinished(op, uid))
    in_hand(op, stage, actor)
    chosen = next((o for o in options(stage, actor, op.member) if o[:2] == (move, inputs)), None)
    if not chosen:
        raise Refusal(_("That choice is no longer open. Pick another."), "move")
    character, number = stage.characters[actor], stage.rules.progress(stage.scene).round
    known = [each for each in Intent.in_(stage.combat) if each.known_to(op.member)]
    own = stage.plans(actor, number, known)
    # An older standing order for the same move would never be reached again.
    replaced = [each for each in own if standing and each.repeats and each.move == move]
    for each in replaced:
        op.archive(each)
    if len(own) - len(replaced) >= MOST_EACH:
        raise Refusal(_("They have {most} moves planned already.", most=MOST_EACH))
    values = {"move": move, "inputs": inputs, "label": chosen.label, "round": number}
    op.create(
        Intent,
        combat=stage.combat,
        character=character,
        member=op.member,
        repeats=standing,
        **values,
    )
    op.tell((ORDERS if standing else QUEUES)(actor=character.named), audience=actor)


@operation
def drop(op: Operation, uid: str, intent: str) -> None:
    stage, row = load(encounters.unfinished(op, uid)), access.fetch(op, Intent, intent)
    if row.combat_id != stage.combat.pk or not row.known_to(op.member):
        raise PermissionDenied
    op.archive(row)
    op.tell(DROPS(actor=row.character.named), audience=row.character.uid)


def drop_with_the_loan(op: Operation) -> None:
    """The plans of someone who no longer has the character must not wake up if they do again."""
    handed = {each.row for each in op.changes if each.path in (["borrower"], ["player"])}
    if not handed:
        return
    plans = Intent.standing(op.campaign).filter(character__uid__in=handed)
    for each in plans.select_related("character", "member"):
        if each.orphaned:
            op.archive(each)
