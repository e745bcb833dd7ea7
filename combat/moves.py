"""Making moves: with the server's dice, with real ones, or by default."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied

from campaigns import talk
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.prose import document
from campaigns.secrecy import secrets_of
from combat import encounters, flow
from combat.models import Attempt, PendingRoll
from combat.stage import Stage
from rules.core.events import Event
from rules.core.text import Refusal, _, phrase
from rules.dice import FacesNeeded
from rules.dice.sources import Drawn, OwnDice
from rules.dice.typed import typed_dice
from rules.engine.actions import Command
from rules.engine.play import ActionResult

NARRATES = phrase("combat.narrates", "{actor}: {words}")


def check_control(op: Operation, stage: Stage, actor: str) -> None:
    if not stage.controls(op.member, actor):
        raise PermissionDenied
    if actor not in stage.rules.actors(stage.scene):
        raise Refusal(_("They are no longer in this fight."))


def narrate(op: Operation, stage: Stage, actor: str, narration: str) -> None:
    if narration:
        who = stage.scene.actor(actor).named
        # It is short enough to parse under the lock, and seldom needs to be.
        sources = document.rolls_in(narration, one_line=True) if "[[" in narration else []
        rolls = talk.labelled(sources, talk.roll_all(op, who, talk.in_brackets(sources)))
        op.events.append(flow.aboard(stage, Event(NARRATES(actor=who, words=narration), rolls)))


def run(op: Operation, stage: Stage, command: Command, drawn: Iterable[Drawn] | None) -> None:
    """With `drawn`, the actor rolls real dice, and these are the faces so far.

    They wait in a row, unlike other real dice: the table is waiting too, and a hit that was typed
    and then given up has told the player something about the enemy.
    """
    viewer = secrets_of(op.campaign).viewer(op.member)
    own = OwnDice(command.actor, op.dice, drawn or ())
    try:
        played = stage.rules.play(stage.scene, command, op.dice if drawn is None else own, viewer)
    except FacesNeeded as needed:
        if drawn is None:
            raise
        PendingRoll.objects.create(
            campaign=op.campaign,
            combat=stage.combat,
            actor=command.actor,
            turn=stage.combat.turn,
            command=command,
            drawn=own.drawn,
            count=needed.count,
            sides=needed.sides,
        )
        # Nothing has happened yet, so this entry stands in the way of no undo.
        op.unlogged, op.entry.undoable = True, bool(op.events)
    else:
        # They chose this instead of their idea. A roll that costs no action is still owed.
        for idea in Attempt.in_(stage.combat):
            owed = idea.ruling and not idea.ruling.takes_action
            if idea.character.uid == command.actor and not owed:
                op.archive(idea)
        flow.store(op, stage, played)


@operation
def play(
    op: Operation,
    uid: str,
    turn: int,
    command: Command,
    own_dice: bool = False,
    narration: str = "",
) -> None:
    stage = encounters.current(op, uid, turn)
    check_control(op, stage, command.actor)
    narrate(op, stage, command.actor, narration)
    if PendingRoll.of(stage.combat, command.actor):
        raise Refusal(_("Their last move still waits for its dice."))
    if own_dice and not (op.campaign.typed_dice or op.member.is_gm):
        raise Refusal(_("The GM has not allowed real dice in this campaign."))
    run(op, stage, command, () if own_dice else None)


def waiting_roll(op: Operation, stage: Stage, actor: str) -> PendingRoll:
    if not stage.controls(op.member, actor):
        raise PermissionDenied
    if not (pending := PendingRoll.of(stage.combat, actor)):
        raise Refusal(_("That move no longer waits for dice."))
    return pending


@operation
def give_faces(op: Operation, uid: str, turn: int, actor: str, faces: str) -> None:
    stage = encounters.current(op, uid, turn)
    pending = waiting_roll(op, stage, actor)
    typed = typed_dice(faces, pending.count, pending.sides)
    drawn = pending.drawn + [Drawn(actor, die) for die in typed]
    pending.delete()
    run(op, stage, pending.command, drawn)


@operation
def give_up(op: Operation, uid: str, turn: int, actor: str) -> None:
    stage = encounters.current(op, uid, turn)
    flow.give_up(op, stage, waiting_roll(op, stage, actor))
    op.entry.undoable = False


@gm_operation
def play_defaults(op: Operation, uid: str, turn: int, narration: str = "") -> None:
    """Everyone of the GM's who is awaited in this phase makes their default move."""
    stage = encounters.current(op, uid, turn)
    rules, scene, played = stage.rules, stage.scene, ActionResult(stage.scene)
    if not (own := [actor for actor in rules.awaited(scene) if not stage.player(actor)]):
        raise Refusal(_("Nobody of yours is awaited."))
    # It is as secret as the one who speaks it, so that is someone in sight if there is anyone.
    narrate(op, stage, min(own, key=lambda actor: stage.scene.actor(actor).hidden), narration)
    start, via = rules.progress(scene).moment, []
    while own and rules.progress(scene).moment == start:
        scene = played.then(rules.play(scene, rules.default_move(scene, own[0]), op.dice)).scene
        via.append(scene)
        own = [actor for actor in rules.awaited(scene) if not stage.player(actor)]
    flow.store(op, stage, played, via=via)
