"""`campaign.state`: what pages, streams and the write path all read."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from django.db import models, transaction

from campaigns.state import versions
from campaigns.state.records import (
    Holding,
    Record,
    Where,
    as_held,
    columns,
    fetched,
    instance,
)
from campaigns.state.versions import Version

M = TypeVar("M", bound=models.Model)
T = TypeVar("T")

NOTHING = Holding()


class ThisThread(threading.local):
    # A campaign that was loaded before the latest of these reads its stamp again.
    writes = 0
    draft: "Draft | None" = None


THREAD = ThisThread()


@cache
def links(model: type[models.Model]) -> list[Any]:
    """The foreign keys that the state can follow without a query."""
    return [
        each
        for each in columns(model).values()
        if each.is_relation and getattr(each.related_model, "in_state", False)
    ]


class CampaignState:
    """One campaign at one revision. Each call returns new instances, which the caller may keep.

    Rows are read from the database the first time that any request asks for them, and then pass
    from revision to revision. Filters compare columns for equality.
    """

    def __init__(self, campaign: Any, version: Version) -> None:
        self.campaign = campaign
        self.version = version
        self.writes = THREAD.writes
        self.memo: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What is worked out from this state, shared by those who hold this very object."""
        if key not in self.memo:
            self.memo[key] = make()
        made: T = self.memo[key]
        return made

    def lasting(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `once`, but for every request at this revision. It is small, and holds no row."""
        if key not in self.version.memo:
            made = make()
            if self.writes != THREAD.writes:
                return made
            self.version.memo[key] = made
        found: T = self.version.memo[key]
        return found

    def holding(self, model: type[models.Model]) -> Holding:
        return self.version.holdings.get(model, NOTHING)

    def hold(self, model: type[models.Model], holding: Holding) -> None:
        # After a write of its own, this thread may have read what is yet to be committed.
        if self.writes == THREAD.writes:
            self.version.holdings[model] = holding
            versions.keep(self.version, only_if_latest=True)

    def load(self, model: type[models.Model], *complete: Where, **lookups: Any) -> Holding:
        found = fetched(model, campaign=self.campaign.pk, **lookups)
        holding = self.holding(model).plus(found, *complete)
        if getattr(model, "in_state", False):
            self.hold(model, holding)
        return holding

    def records(self, model: type[models.Model], **equal: Any) -> list[Record]:
        """Cheaper than `rows`, for choosing among many."""
        where, holding = frozenset(equal.items()), self.holding(model)
        if not holding.covers(where):
            holding = self.load(model, where, **equal)
        return holding.matching(where)

    def rows(self, model: type[M], **equal: Any) -> list[M]:
        return self.instances(model, self.records(model, **equal))

    def row(self, model: type[M], uid: str) -> M | None:
        """Archived or not."""
        where = frozenset({("uid", uid)})
        found = self.holding(model).matching(where) or self.load(model, uid=uid).matching(where)
        return next(iter(self.instances(model, found)), None)

    def by_key(self, model: type[models.Model], keys: Iterable[int]) -> list[Record]:
        holding, keys = self.holding(model), list(keys)
        if missing := [key for key in keys if key not in holding.records]:
            holding = self.load(model, pk__in=missing)
        return [holding.records[key] for key in keys]

    def instances(self, model: type[M], records: list[Record]) -> list[M]:
        """With their campaign, and every row of the state that they point at."""
        rows: list[Any] = [instance(model, each) for each in records]
        for row in rows:
            row._state.fields_cache["campaign"] = self.campaign
        for link in links(model) if rows else ():
            keys = {each[link.attname] for each in records} - {None}
            found = self.instances(link.related_model, self.by_key(link.related_model, keys))
            targets = {each.pk: each for each in found}
            for row in rows:
                link.set_cached_value(row, targets.get(getattr(row, link.attname)))
        return rows


class Rows(Mapping[str, M]):
    """By uid, and each made only when it is asked for."""

    def __init__(self, state: CampaignState, model: type[M], records: Iterable[Record]) -> None:
        self.records = {each["uid"]: each for each in records}
        self.make = cache(lambda uid: state.instances(model, [self.records[uid]])[0])

    def __getitem__(self, uid: str) -> M:
        return self.make(uid)

    def __iter__(self) -> Iterator[str]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)


class Draft(CampaignState):
    """The state inside an operation. Others get it only once its transaction has committed."""

    def lasting(self, key: Hashable, make: Callable[[], T]) -> T:
        return self.once(key, make)

    def hold(self, model: type[models.Model], holding: Holding) -> None:
        self.version.holdings[model] = holding

    def stored(self, row: M) -> M:
        [record] = self.by_key(type(row), [row.pk])
        return instance(type(row), record)

    def saved(self, row: models.Model, names: Iterable[str] | None = None) -> None:
        """Those of its fields have just been written, or with none, the whole new row."""
        model = type(row)
        self.memo.clear()
        if getattr(model, "in_state", False):
            fields: list[Any] = [model._meta.get_field(name) for name in names or ()]
            written = [each.attname for each in fields] or columns(model)
            earlier = dict(self.by_key(model, [row.pk])[0]) if fields else {}
            values = as_held(model, {name: getattr(row, name) for name in written})
            self.hold(model, self.holding(model).plus([Record(earlier | values)]))

    def forget(self, model: type[models.Model]) -> None:
        self.memo.clear()
        self.version.holdings.pop(model, None)


@contextmanager
def drafting(campaign: Any) -> Iterator[Draft]:
    """For a campaign that has just been read under its lock."""
    base = versions.at(campaign.pk, campaign.revision, campaign.stamp)
    draft = Draft(campaign, replace(base, holdings=dict(base.holdings)))
    outer, THREAD.draft = THREAD.draft, draft
    assert not outer or outer.campaign.pk != campaign.pk, "Operations do not nest."
    try:
        yield draft
    finally:
        THREAD.draft = outer
        THREAD.writes += 1
    version = replace(draft.version, revision=campaign.revision, stamp=campaign.stamp)
    transaction.on_commit(lambda: versions.keep(version))


def state_of(campaign: Any) -> CampaignState:
    if THREAD.draft and THREAD.draft.campaign.pk == campaign.pk:
        return THREAD.draft
    state: CampaignState | None = campaign.last_state
    if not state or state.writes != THREAD.writes:
        version = campaign.revision, campaign.stamp
        if state or campaign.read_after != THREAD.writes:
            row = type(campaign)._base_manager.filter(pk=campaign.pk)
            version = row.values_list("revision", "stamp").first() or (0, versions.new_epoch())
        state = campaign.last_state = CampaignState(campaign, versions.at(campaign.pk, *version))
    return state
