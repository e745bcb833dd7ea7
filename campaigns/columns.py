"""A JSON column that says what it holds. Its values are that type on a row, and JSON in the log."""

from typing import Any, Literal, TypeVar, overload

import msgspec
from django.db import models

T = TypeVar("T")


def as_json(value: Any) -> Any:
    """Through real JSON, so that it compares equal to what the database returns."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=str.__str__))


class JsonColumn(models.JSONField):
    def __init__(self, shape: Any, **options: Any) -> None:
        self.shape = shape | None if options.get("null") else shape
        super().__init__(**options)

    def deconstruct(self) -> Any:
        """A shape is no part of the schema, and migrations see the JSON as it is stored."""
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    def clone(self) -> Any:
        return models.JSONField(**self.deconstruct()[3])

    def to_python(self, value: Any) -> Any:
        return msgspec.convert(value, self.shape)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return None if value is None else msgspec.json.decode(value, type=self.shape)

    def get_prep_value(self, value: Any) -> Any:
        return as_json(value)


@overload
def json_column(shape: type[T], *, null: Literal[True], **options: Any) -> T | None: ...
@overload
def json_column(shape: type[T], **options: Any) -> T: ...
def json_column(shape: Any, **options: Any) -> Any:
    return JsonColumn(shape, **options)
