"""What the apps above this one plug in, from their AppConfig.ready()."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from campaigns.chores import Report
    from campaigns.live.screens import Panel
    from campaigns.log.write import Operation
    from campaigns.models import Campaign, Chore, Sheet
    from campaigns.needs import Need

# Every model of things that can be secret and have a sheet.
SHEETS: "list[type[Sheet]]" = []

# Run at the end of every operation, in its transaction and its log entry.
FOLLOWERS: "list[Callable[[Operation], None]]" = []

# Each yields the work that is due at a moment.
DUE_JOBS: list[Callable[[datetime], Iterable[Callable[[], object]]]] = []

# Shown above every page of a campaign.
BANNER_PANELS: "list[Panel[Any]]" = []
OVERVIEW_PANELS: "list[Panel[Any]]" = []
CHARACTER_PANELS: "list[Panel[Any]]" = []
CHRONICLE_PANELS: "list[Panel[Any]]" = []

# Long work, by its kind. Each returns its result.
CHORES: "dict[str, Callable[[Chore, Report], Any]]" = {}

# Each says what a campaign waits for. The flag is whether live play counts.
NEEDS: "list[Callable[[Campaign, bool], Iterable[Need]]]" = []

# What the GM's yes does, by kind of petition. Each takes the operation, the asker and the terms.
PETITIONS: dict[str, Callable[..., object]] = {}

# Each gives the uids of those who are in a fight under a ruleset.
ENGAGED: "list[Callable[[Campaign, str], set[str]]]" = []

BEFORE_MIGRATING: list[Callable[[], object]] = []


def engaged(campaign: "Campaign", ruleset: str) -> set[str]:
    return {uid for found in ENGAGED for uid in found(campaign, ruleset)}
