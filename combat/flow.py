"""Saving what the rules decided, and keeping fights from stalling."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from msgspec.structs import astuple, replace

from accounts.columns import as_json
from campaigns import conditions
from campaigns.log.write import Operation
from campaigns.models import Campaign, Character
from combat import aftermath, deadlines, story
from combat.models import Attempt, Combat, Combatant, Intent, PendingRoll
from combat.stage import Stage, load
from enclave import buildings
from rules.core.events import EVERYONE, Beat, Event, Roll
from rules.core.scene import PARTY, AnyScene, Person
from rules.core.text import phrase
from rules.engine.combat import Ending
from rules.engine.play import AnyResult
from ships.models import Crew, Ship
from ships.play.results import apply

ENDS = phrase("combat.ends", "{combat} is over. {result}")
GIVES_UP = phrase("combat.gives_up", "{actor} puts the dice down, with the move unfinished")


def enter(op: Operation, combat: Combat) -> None:
    """The entry is shown in this fight's log."""
    op.entry.topic = op.entry.topic or combat.uid


def store(
    op: Operation,
    stage: Stage,
    played: AnyResult,
    ending: Ending | None = None,
    via: Iterable[AnyScene] = (),
) -> None:
    """Saves a settled scene. The fight ends if it has decided itself, or with an `ending`.

    `via` holds the scene after each move, when there were several.
    """
    combat, rules, scene = stage.combat, stage.rules, played.scene
    before, after = rules.progress(stage.scene), rules.progress(scene)
    result, outcome = astuple(ending) if ending else (after.result, after.outcome)
    hit = list(harmed(stage, [stage.scene, *via, scene]))
    played.events = story.with_beats(stage, played)
    if result:
        scene = played.then(rules.finish(scene, op.dice)).scene
        played.events += aftermath.events(stage, scene)
        played.events = [replace(each, beat=each.beat or Beat()) for each in played.events]
        ended = ENDS(combat=combat.named, result=result)
        played.events.append(Event(ended, beat=Beat(ends_fight=True)))
    enter(op, combat)
    apply_in_fight(op, stage, played)
    op.update(combat, state=as_json(scene.fight))
    if hit:
        buildings.shake(op, hit)
    op.settled.add(combat.uid)

    # Where each has a turn of their own, only the rules' moment tells one from the next.
    moved_on = rules.moment(stage.scene) != rules.moment(scene)
    if result or moved_on or before.moment != after.moment:
        op.advance(combat, "turn")
    drop_stale_rolls(op, stage, scene)
    if result:
        op.update(combat, status=Combat.Status.OVER, result=result, outcome=outcome)
        conditions.end_with(op, combat.uid)
        for attempt in Attempt.in_(combat):
            op.archive(attempt)
    if op.asker and combat.human_round != before.round:
        op.update(combat, human_round=before.round)
    deadlines.keep_time(op, stage, scene)


def harmed(stage: Stage, scenes: list[AnyScene]) -> Iterator[str]:
    """A ship of the party, once for each move that damaged it."""
    harm = stage.ruleset.harm
    for before, after in pairwise(scenes):
        for uid, ship in before.ships.items():
            if ship.side == PARTY and harm(after.ships[uid]) > harm(ship):
                yield uid


def apply_in_fight(op: Operation, stage: Stage, played: AnyResult) -> None:
    played.events = [aboard(stage, event) for event in played.events]
    apply(op, stage, played)
    for uid, person in played.scene.people.items():
        if uid not in stage.scene.people:
            bring_in(op, stage, person)


def bring_in(op: Operation, stage: Stage, person: Person[Any]) -> None:
    """Someone whom the rules made, such as a boarded ship's crew. An undo may have left the row."""
    values = {
        "name": person.name,
        "state": {stage.ruleset.id: as_json(person.sheet)},
        "secret": person.hidden,
        "status": Character.Status.ACTIVE,
    }
    if character := Character.of(op.campaign).filter(uid=person.id).first():
        op.update(character, archived=False, **values)
    else:
        character = op.create(Character, uid=person.id, party=False, figures_shown=False, **values)
    op.create(Combatant, combat=stage.combat, character=character, side=person.side)


def aboard(stage: Stage, event: Event) -> Event:
    """What someone does on a ship is as secret as the ship."""
    people = stage.scene.people
    ships = [people[each].ship for each in event.subjects if each in people and people[each].ship]
    return replace(event, about=(*event.subjects, *ships)) if ships else event


def drop_stale_rolls(op: Operation, stage: Stage, scene: AnyScene) -> None:
    for pending in PendingRoll.in_(stage.combat):
        if pending.turn != stage.combat.turn or pending.actor not in stage.rules.awaited(scene):
            give_up(op, stage, pending)
    for idea in (each for each in Attempt.in_(stage.combat) if each.ruling):
        uid = idea.character.uid
        if uid not in stage.rules.actors(scene) or story.falls(stage, scene, uid):
            op.archive(idea)


def give_up(op: Operation, stage: Stage, pending: PendingRoll) -> None:
    """The faces that were typed are logged, so a bad roll cannot be dropped unseen."""
    pending.delete()
    op.unlogged = True
    if pending.actor in stage.scene.people or pending.actor in stage.scene.ships:
        actor = stage.scene.actor(pending.actor)
        # How many dice an enemy rolls is one of its figures.
        audience = EVERYONE if actor.side == PARTY else actor.id
        typed = [each.die for each in pending.drawn if each.die.typed]
        working = tuple(Roll((die,), die.face, audience=audience) for die in typed)
        event = Event(GIVES_UP(actor=actor.named), working)
        op.events.append(aboard(stage, event))


def move_along(op: Operation, stage: Stage) -> None:
    """Runs a fight on until someone is awaited, if nobody is."""
    scene = (settled := stage.rules.settle(stage.scene, op.dice)).scene
    if scene != stage.scene or stage.rules.progress(scene).result:
        store(op, stage, settled)
    else:
        drop_stale_rolls(op, stage, scene)
        deadlines.keep_time(op, stage, scene)


def keep_fights_moving(op: Operation) -> None:
    """Nothing waits for someone who has just been benched, killed, moved, taken out or undone."""
    kinds = Campaign | Character | Combat | Combatant | Crew | Intent | Ship
    touched = {row.uid for row in op.touched if isinstance(row, kinds)}
    if not touched:
        return
    for combat in [each for each in Combat.under_way(op.campaign) if each.uid not in op.settled]:
        stage = load(combat)
        if touched & {combat.uid, *stage.ships, *stage.characters}:
            op.entry.topic = op.entry.topic or combat.uid
        move_along(op, stage)
