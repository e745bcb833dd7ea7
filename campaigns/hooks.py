"""What the apps above this one plug in. config/wiring.py fills these, and every other hook."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from campaigns.models import Campaign, Sheet
from rules.core.text import Name, Text


class Berth(NamedTuple):
    """A post that a character holds. The first three are ids."""

    character: str
    ship: str
    ruleset: str
    ship_name: Name
    post: Text


# Every model of things that can be secret and have a sheet.
SHEETS: list[type[Sheet]] = []

# Each yields the work that is due at a moment.
DUE: list[Callable[[datetime], Iterable[Callable[[], object]]]] = []

# What the GM's yes does, by kind of petition. Each takes the operation, the asker and the terms.
PETITIONS: dict[str, Callable[..., object]] = {}

# Each takes the operation, the seat that a member gives up, and the one that they take.
BROUGHT_ALONG: list[Callable[..., None]] = []

# Each gives the uids of those who are in a fight under a ruleset.
ENGAGED: list[Callable[[Campaign, str], set[str]]] = []

# Each gives the posts that are held, aboard secret ships too.
BERTHS: list[Callable[[Campaign], Iterable[Berth]]] = []

# The keys of the phrases whose `words` someone typed as prose.
SPOKEN: list[str] = []

# The chat box's other commands, by name. Each takes the write request, the rest of the line, its
# visibility, its faces and its topic.
COMMANDS: dict[str, Callable[..., str]] = {}

BEFORE_MIGRATING: list[Callable[[], object]] = []


def engaged(campaign: Campaign, ruleset: str) -> frozenset[str]:
    return campaign.state.lasting(
        (engaged, ruleset),
        lambda: frozenset(uid for found in ENGAGED for uid in found(campaign, ruleset)),
    )


def berths(campaign: Campaign) -> list[Berth]:
    return [each for found in BERTHS for each in found(campaign)]
