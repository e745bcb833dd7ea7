"""What the log needs to tell a fight as a story: whose move each event was, and what it cost."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from combat.stage import Stage
from rules.core.events import EVERYONE, Beat, Event, Toll
from rules.core.scene import PARTY, AnyScene
from rules.engine.play import AnyResult


def state_of(stage: Stage, scene: AnyScene, uid: str) -> Literal["", "down", "dead"]:
    if person := scene.people.get(uid):
        down = stage.ruleset.on_foot.harm(person.sheet) >= 1
        return "dead" if person.dead else "down" if down else ""
    return "down" if stage.ruleset.lost(scene.ships[uid]) else ""


def falls(stage: Stage, after: AnyScene, uid: str) -> bool:
    return bool(state_of(stage, after, uid)) and not state_of(stage, stage.scene, uid)


def tolls(stage: Stage, before: AnyScene, after: AnyScene, event: Event) -> Iterator[Toll]:
    earlier = stage.rules.bodies(before) if after is not before else []
    for uid in (each for each in stage.rules.bodies(after) if each in earlier):
        body = after.actor(uid)
        was, now = (stage.rules.health(each, uid) for each in (before, after))
        change = 0 if was is None or now is None else now - was
        state = state_of(stage, after, uid)
        state = state if state != state_of(stage, before, uid) else ""
        if (change or state) and (uid in event.subjects or not body.hidden):
            yield Toll(body.named, change, EVERYONE if body.side == PARTY else uid, state)


def with_beats(stage: Stage, played: AnyResult) -> list[Event]:
    enemys = (each for each in played.moves if played.scene.actor(each.actor).side != PARTY)
    numbers = {place: n for n, move in enumerate(enemys, 1) for place in move.events}
    told, before = [], stage.scene
    for place, event in enumerate(played.events):
        after = played.scene if event is played.events[-1] else played.trail.get(place, before)
        beat = Beat(numbers.get(place, 0), tuple(tolls(stage, before, after, event)))
        told.append(replace(event, beat=beat))
        before = after
    return told
