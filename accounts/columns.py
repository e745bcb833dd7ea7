"""A JSON column that says what it holds. Its values are that type on a row, and JSON in the log."""

from typing import Any, Literal, TypeAlias, TypeVar, overload

import msgspec
from django.db import models
from django.db.models.fields.json import KeyTransform

T = TypeVar("T")
# What only a ruleset knows the shape of. The row has an accessor that reads it as that.
State: TypeAlias = dict[str, Any]


def as_json(value: Any) -> Any:
    """Through real JSON, so that it compares equal to what the database returns."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=str.__str__))


class JsonColumn(models.JSONField):
    def __init__(self, shape: Any, **options: Any) -> None:
        self.shape = shape | None if options.get("null") else shape
        self.decode = msgspec.json.Decoder(self.shape).decode
        super().__init__(**options)

    def deconstruct(self) -> Any:
        """A shape is no part of the schema, and migrations see the JSON as it is stored."""
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    def clone(self) -> Any:
        return models.JSONField(**self.deconstruct()[3])

    def get_default(self) -> Any:
        """A default is declared as JSON, since migrations hold it."""
        default = super().get_default()
        return self.to_python(default) if self.has_default() else default

    def to_python(self, value: Any) -> Any:
        return msgspec.convert(value, self.shape)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        if value is None or isinstance(expression, KeyTransform):
            return super().from_db_value(value, expression, connection)
        return self.decode(value)

    def get_prep_value(self, value: Any) -> Any:
        return as_json(value)

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        """Refuses what could not be read back, since one such row breaks every page it is on."""
        if value is not None and not hasattr(value, "as_sql"):
            self.decode(msgspec.json.encode(value, enc_hook=str.__str__))
        return super().get_db_prep_save(value, connection)

    def value_to_string(self, obj: models.Model) -> Any:
        return as_json(self.value_from_object(obj))


@overload
def json_column(shape: type[T], *, null: Literal[True], **options: Any) -> T | None: ...
@overload
def json_column(shape: type[T], **options: Any) -> T: ...
@overload
def json_column(shape: Any, **options: Any) -> Any: ...
def json_column(shape: Any, **options: Any) -> Any:
    return JsonColumn(shape, **options)
