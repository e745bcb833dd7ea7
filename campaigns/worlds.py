"""What a ruleset keeps for the campaign as a whole."""

from typing import Any

import msgspec

from accounts.columns import as_json
from campaigns.log.write import Operation
from campaigns.models import Campaign
from rules.engine.ruleset import AnyRuleset


def world_of(campaign: Campaign, ruleset: AnyRuleset) -> Any:
    if not ruleset.world_type:
        return None
    return msgspec.convert(campaign.worlds.get(ruleset.id, {}), ruleset.world_type)


def store(op: Operation, ruleset: AnyRuleset, world: Any) -> None:
    op.update(op.campaign, worlds=op.campaign.worlds | {ruleset.id: as_json(world)})


def found_the_missing(op: Operation) -> None:
    """A world is stored whole from the start, so that each later change logs only its own paths."""
    if any(isinstance(row, Campaign) for row in op.touched):
        for ruleset in op.campaign.rules:
            if ruleset.world_type and ruleset.id not in op.campaign.worlds:
                store(op, ruleset, ruleset.world_type())
