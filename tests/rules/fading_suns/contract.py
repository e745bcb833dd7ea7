from msgspec.structs import replace

from rules.core.scene import PARTY
from rules.dice import SeededDice
from rules.engine.actions import Choice
from rules.games.fading_suns.state import CHASE, CLOSE, FIRE, OPEN
from tests.rules.fading_suns.table import RULES, Duel
from tests.support.chances import judging
from tests.support.contract import legal, rolls_in, unchecked

ROLLED_LATER = (CLOSE, OPEN, "declare")


def scenes():
    yield Duel().scene


def contest(events, ours=True):
    """The first chase or shot: its own d20, then the rival's or the evader's if there is one."""
    rolls = [roll for roll in rolls_in(events[:1]) if roll.success is not None]
    if not rolls:
        return None
    own, other = rolls[0].total, sum(roll.total for roll in rolls[1:])
    return rolls, own > other if ours else other > own


def played_on(step, phase, actor=None):
    """The default move in a later phase of this round. Any other pilot takes the other course."""
    dice, opposite = SeededDice(0), {CLOSE: OPEN, OPEN: CLOSE}
    scene = unchecked(RULES, step.scene, step.command, dice).scene
    while scene.fight.round == step.scene.fight.round and (awaited := RULES.awaited(scene)):
        if scene.fight.phase == phase and (actor or awaited[0]) in awaited:
            command = RULES.default_move(scene, actor or awaited[0])
            offer = next(e for e in legal(RULES, scene, command.actor) if e.key == command.move)
            choice = Choice(command.inputs)
            return replace(step, scene=scene, offer=offer, choice=choice, actor=command.actor)
        command = RULES.default_move(scene, awaited[0])
        if command.move in opposite:
            command = replace(command, move=opposite.get(step.offer.action, command.move))
        scene = unchecked(RULES, scene, command, dice).scene
    return None


def trial(step):
    """Orders roll nothing. They show the chance of the chase or the shot that they lead to."""
    if step.offer.action == "declare":
        shot = step.actor in step.scene.people and played_on(step, FIRE, step.actor)
        return shot and judging(shot)
    if step.offer.action in (CLOSE, OPEN):
        chase = len(step.scene.ships) == 2 and played_on(step, CHASE)
        ours = step.scene.actor(step.actor).side == PARTY
        return chase and judging(chase, lambda events: contest(events, ours))
    return judging(step, contest)
