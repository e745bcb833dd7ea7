"""The latest version of each campaign that this process has seen, in a cache of bounded size.

A campaign's `stamp` is an epoch and the uid of its latest entry. Both are random, so no rollback or
restore can bring a stamp back with other rows behind it. A change that the log does not describe
starts a new epoch.
"""

import secrets
import threading
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from django.apps import apps
from django.db.models import Model

from campaigns.state.records import Holding, fetched

MOST_BYTES = 64 * 2**20
# One large campaign may not push out all the others.
MOST_BYTES_EACH = MOST_BYTES // 4
# Further behind than this, loading afresh is quicker.
LONGEST_GAP = 50


def new_epoch() -> str:
    return f"{secrets.token_hex(6)}:"


def epoch_of(stamp: str) -> str:
    return stamp[: stamp.index(":") + 1]


def committed(stamp: str, entries: Iterable[str]) -> bool:
    """Its entry is among these, and so was not rolled back. A new epoch names no entry."""
    entry = stamp.removeprefix(epoch_of(stamp))
    return not entry or entry in entries


@dataclass
class Version:
    campaign: int
    revision: int
    stamp: str
    # Filled as they are asked for. One is replaced whole, and never changed.
    holdings: dict[type[Model], Holding] = field(default_factory=dict)
    # What `CampaignState.lasting` has worked out. A copy starts without it.
    memo: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def may_follow(self, revision: int, stamp: str) -> bool:
        """Whether the log can tell how it differs from an earlier one."""
        same_epoch = epoch_of(stamp) == epoch_of(self.stamp)
        return same_epoch and 0 < self.revision - revision <= LONGEST_GAP

    @property
    def weight(self) -> int:
        return 1000 + sum(each.weight for each in list(self.holdings.values()))


CACHE = LRUCache[int, Version](MOST_BYTES, getsizeof=lambda version: version.weight)
LOCK = threading.Lock()


def keep(version: Version, only_if_latest: bool = False) -> None:
    """Also after it has grown, to weigh it again."""
    with LOCK:
        if only_if_latest and CACHE.get(version.campaign) is not version:
            return
        if version.weight <= MOST_BYTES_EACH:
            CACHE[version.campaign] = version
        else:
            CACHE.pop(version.campaign, None)


def changed_since(old: Version, new: Version) -> dict[type[Model], set[str]] | None:
    """The uids of the rows that differ, or None if the log cannot tell."""
    if not new.may_follow(old.revision, old.stamp):
        return None
    entries = apps.get_model("campaigns.entry").objects.filter(
        campaign=new.campaign, number__range=(old.revision, new.revision)
    )
    log: list[Any] = list(entries.values_list("number", "uid", "changes__model", "changes__row"))
    if not committed(old.stamp, (row[1] for row in log)):
        return None
    changed = defaultdict(set)
    for number, _uid, label, row in log:
        if label and number > old.revision:
            changed[apps.get_model(label)].add(row)
    return changed


def at(campaign: int, revision: int, stamp: str) -> Version:
    with LOCK:
        old = CACHE.get(campaign)
    if old and old.stamp == stamp:
        return old
    new = Version(campaign, revision, stamp)
    if old and (changed := changed_since(old, new)) is not None:
        new.holdings = dict(old.holdings)
        for model in changed.keys() & new.holdings.keys():
            rows = fetched(model, campaign=campaign, uid__in=changed[model])
            new.holdings[model] = new.holdings[model].plus(rows)
    keep(new)
    return new
