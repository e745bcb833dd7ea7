"""What the rules count by scene or by game session."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from campaigns.log.write import Operation
from rules.core.events import EVERYONE
from rules.core.viewer import ALL_SEEING
from ships.play.results import apply
from ships.play.scenes import party_of


def begin(
    op: Operation,
    unit: Literal["scene", "session"],
    among: Collection[str] = (),
    audience: str = EVERYONE,
) -> None:
    """`among` limits it to some characters and the ships that they crew."""
    for ruleset in op.campaign.rules:
        cast = party_of(op.campaign).cast(ruleset, ALL_SEEING)
        scene = cast.scene
        if among:
            people = {uid: each for uid, each in scene.people.items() if uid in among}
            crewed = {ship for each in people.values() for ship in each.berths}
            scene = replace(scene, people=people, ships={uid: scene.ships[uid] for uid in crewed})
        result = ruleset.begin(unit, scene, op.dice)
        result.events = [
            replace(each, audience=each.audience or audience) for each in result.events
        ]
        apply(op, cast, result)
