"""Rows as plain values, which threads can share because nothing changes them."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeAlias, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
T = TypeVar("T")

# Columns, and the value that each must have.
Where: TypeAlias = frozenset[tuple[str, Any]]

RECORD_BYTES = 1500


class Record(dict[str, Any]):
    """A row's columns, with JSON left as bytes."""

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(values)
        self.derived: dict[Hashable, Any] = {}


@cache
def columns(model: type[models.Model]) -> dict[str, models.Field[Any, Any]]:
    left_out = getattr(model, "volatile", ())
    return {f.attname: f for f in model._meta.concrete_fields if f.name not in left_out}


@cache
def json_columns(model: type[models.Model]) -> dict[str, msgspec.json.Decoder[Any]]:
    return {
        name: msgspec.json.Decoder(getattr(column, "shape", Any))
        for name, column in columns(model).items()
        if isinstance(column, models.JSONField)
    }


def as_held(model: type[models.Model], values: dict[str, Any]) -> dict[str, Any]:
    """As the database would return them: a string marked safe, for one, comes back plain."""
    record: dict[str, Any] = {}
    for name, value in values.items():
        if name in json_columns(model):
            record[name] = msgspec.json.encode(value, enc_hook=str.__str__)
        else:
            value = columns(model)[name].get_prep_value(value)
            if isinstance(value, datetime):
                # In any other zone, adding hours to it would follow the wall clock.
                value = value.astimezone(UTC)
            record[name] = str.__str__(value) if isinstance(value, str) else value
    return record


def fetched(model: type[models.Model], **lookups: Any) -> list[Record]:
    rows = model._base_manager.filter(**lookups).values(*columns(model))
    return [Record(as_held(model, each)) for each in rows]


def instance(model: type[M], record: Record) -> M:
    """Made as an unpickled row is. `from_db` takes four times as long, over signals and setters."""
    row = model.__new__(model)
    row.__dict__.update(record, _state=ModelState())
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    for name, each in json_columns(model).items():
        row.__dict__[name] = each.decode(record[name])
    return row


def derived(model: type[M], record: Record, make: Callable[..., T], *terms: Hashable) -> T:
    """`make(row, *terms)`, kept until the row changes. It reads that row alone, and is frozen."""
    if (make, terms) not in record.derived:
        record.derived[make, terms] = make(instance(model, record), *terms)
    made: T = record.derived[make, terms]
    return made


def weight(record: Record) -> int:
    """Its JSON counts again for what is derived from it."""
    sizes = (
        len(v) * (3 if isinstance(v, bytes) else 1)
        for v in record.values()
        if isinstance(v, str | bytes)
    )
    return RECORD_BYTES + sum(sizes)


@dataclass(frozen=True)
class Holding:
    """Some of one model's rows, by primary key and in its order."""

    records: dict[int, Record] = field(default_factory=dict)
    # Every row that meets one of these is among them.
    complete: frozenset[Where] = frozenset()
    weight: int = 0

    def covers(self, where: Where) -> bool:
        return any(each <= where for each in self.complete)

    def matching(self, where: Where) -> list[Record]:
        found = list(self.records.values())
        for name, value in where:
            found = [record for record in found if record[name] == value]
        return found

    def plus(self, fresh: Iterable[Record], *complete: Where) -> "Holding":
        records, total = dict(self.records), self.weight
        for record in fresh:
            earlier = records.get(record["id"])
            total += weight(record) - (weight(earlier) if earlier else 0)
            records[record["id"]] = record
        if len(records) > len(self.records):
            records = dict(sorted(records.items()))
        return Holding(records, self.complete.union(complete), total)
