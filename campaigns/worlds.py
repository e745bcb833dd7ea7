"""What the rules keep for the whole campaign: each ruleset's world, the chart and the calendar."""

from typing import Any

import msgspec

from accounts.columns import as_json
from campaigns.log.write import Operation
from campaigns.models import Campaign
from rules.core.chart import StarChart
from rules.core.clock import Calendar
from rules.core.conditions import Sways
from rules.engine.ruleset import AnyRuleset, SheetCheck

CHART, CALENDAR = "chart", "calendar"


def world_of(campaign: Campaign, ruleset: AnyRuleset) -> Any:
    if not ruleset.world_type:
        return None
    return msgspec.convert(campaign.worlds.get(ruleset.id, {}), ruleset.world_type)


def world_in(campaign: Campaign, ruleset: AnyRuleset) -> Any:
    """`world_of`, for a reader that asks many times."""
    return campaign.state.once((world_of, ruleset.id), lambda: world_of(campaign, ruleset))


def checks_of(
    campaign: Campaign, ruleset: AnyRuleset, sheet: Any, sways: Sways = ()
) -> list[SheetCheck]:
    return ruleset.checks_in(world_in(campaign, ruleset), sheet, sways)


def chart_of(campaign: Campaign) -> StarChart:
    return msgspec.convert(campaign.worlds.get(CHART, {}), StarChart)


def calendar_of(campaign: Campaign) -> Calendar:
    return msgspec.convert(campaign.worlds.get(CALENDAR, {}), Calendar)


def store(op: Operation, key: str, world: Any) -> None:
    """The key is CHART, CALENDAR or a ruleset's id."""
    op.update(op.campaign, worlds=op.campaign.worlds | {key: as_json(world)})


def found_the_missing(op: Operation) -> None:
    """A world is stored whole from the start, so that each later change logs only its own paths."""
    if any(isinstance(row, Campaign) for row in op.touched):
        shapes = {CHART: StarChart} | {each.id: each.world_type for each in op.campaign.rules}
        for key, shape in shapes.items():
            if shape and key not in op.campaign.worlds:
                store(op, key, shape())
