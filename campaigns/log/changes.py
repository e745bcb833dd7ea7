"""Rows as JSON paths: what differs, and how to put it back."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, TypeAlias

from django.db import models
from msgspec import Struct

from accounts.columns import JsonColumn, as_json
from campaigns.models import Campaign
from campaigns.models.base import Identified

Path: TypeAlias = list[str]
# [value], or [] for a key that is absent.
Slot: TypeAlias = list[Any]


def differences(path: Path, before: Slot, after: Slot) -> Iterator[tuple[Path, Slot, Slot]]:
    if before == after:
        return
    if not (before and after and isinstance(before[0], dict) and isinstance(after[0], dict)):
        yield path, before, after
        return
    for key in before[0] | after[0]:
        yield from differences([*path, key], slot(before[0], key), slot(after[0], key))


def slot(mapping: dict[str, Any], key: str) -> Slot:
    return [mapping[key]] if key in mapping else []


def put(value: Any, keys: Path, content: Slot) -> Any:
    """A copy of `value` with `content` at `keys`."""
    if not keys:
        return content[0]
    first, *rest = keys
    if rest or content:
        return {**value, first: put(value.get(first, {}), rest, content)}
    return {key: inner for key, inner in value.items() if key != first}


def overlap(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]


def to_log(value: Any) -> Any:
    if isinstance(value, Identified):
        return value.uid
    if isinstance(value, datetime):
        return value.isoformat()
    return as_json(value) if isinstance(value, Struct | dict | list | tuple) else value


def from_log(campaign: Campaign, row: models.Model, name: str, value: Any) -> Any:
    field = row._meta.get_field(name)
    if value is None:
        return None
    if isinstance(field, models.ForeignKey):
        assert issubclass(field.related_model, Identified)
        return field.related_model.of(campaign).get(uid=value)
    return field.to_python(value) if isinstance(field, models.DateTimeField | JsonColumn) else value
