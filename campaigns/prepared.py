"""Queries that every move or page makes, compiled once.

Django takes several times longer to build one of these than the database takes to answer it.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model, QuerySet

P = ParamSpec("P")
T = TypeVar("T")

# Stand-ins for numbers count down from here, where no query has a constant.
STAND_IN = 2**31 - 1


def shape_of(argument: object) -> tuple[str, Any]:
    if isinstance(argument, bool | type):
        return ("itself", argument)
    if isinstance(argument, list):
        return ("list", tuple(map(shape_of, argument)))
    if isinstance(argument, Model | int | str):
        return ("value", argument.__class__)
    raise TypeError(f"A prepared query cannot take {argument!r}.")


def values_in(arguments: Any) -> Iterator[object]:
    for each in arguments:
        if isinstance(each, list):
            yield from values_in(each)
        elif not isinstance(each, bool | type):
            yield each.pk if isinstance(each, Model) else each


def stand_in(shape: Any, numbers: Iterator[int]) -> object:
    kind, detail = shape
    if kind == "itself":
        return detail
    if kind == "list":
        return [stand_in(each, numbers) for each in detail]
    if issubclass(detail, Model):
        # With every other field deferred, a query that reads one fails instead of going stale.
        return detail.from_db(DEFAULT_DB_ALIAS, [detail._meta.pk.attname], [next(numbers)])
    return str(next(numbers)) if issubclass(detail, str) else next(numbers)


class Compiled:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]], shapes: tuple[Any, ...]) -> None:
        numbers = iter(range(STAND_IN, 0, -1))
        arguments = [stand_in(each, numbers) for each in shapes]
        self.queryset = build(*arguments)
        self.compiler = self.queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [each[0] for each in self.compiler.select[: self.compiler.col_count]]
        self.converters = self.compiler.get_converters(columns)
        stand_ins = list(values_in(arguments))
        if not all(each in self.params for each in stand_ins):
            raise TypeError(f"{build.__name__} must pass each argument to the database as it is.")
        self.places = [stand_ins.index(each) if each in stand_ins else None for each in self.params]

    def run(self, values: list[object]) -> list[Any]:
        params = [
            constant if place is None else values[place]
            for constant, place in zip(self.params, self.places, strict=True)
        ]
        compiler: Any = copy(self.compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, params)
        compiler.get_converters = lambda _columns: self.converters
        rows: Any = self.queryset.all()
        rows.query.get_compiler = lambda *_args, **_kwargs: compiler
        return list(rows)


@lru_cache(maxsize=1024)
def compiled(build: Callable[..., QuerySet[Any, Any]], shapes: tuple[Any, ...]) -> Compiled | None:
    """None if no row can match, as with an empty list."""
    try:
        return Compiled(build, shapes)
    except EmptyResultSet:
        return None


class prepared(Generic[P, T]):
    """Decorates a function that builds a queryset, which then returns its rows.

    It takes rows, numbers, strings and lists of them, and may only compare them for equality or
    order. It may branch on a flag or a class.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, T]]) -> None:
        self.build = build

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        assert not kwargs, "A prepared query takes its arguments by position."
        query = compiled(self.build, tuple(map(shape_of, args)))
        return query.run(list(values_in(args))) if query else []

    def first(self, *args: P.args, **kwargs: P.kwargs) -> T | None:
        return next(iter(self(*args, **kwargs)), None)


def save_fields(row: Model, names: Iterable[str]) -> None:
    """What `filter(pk=row.pk).update(...)` does, with the values that the row holds."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted, fields = connection.ops.quote_name, list[Any](map(row._meta.get_field, names))
    columns = ", ".join(f"{quoted(each.column)} = %s" for each in fields)
    values = [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]
    with transaction.mark_for_rollback_on_error(), connection.cursor() as cursor:
        statement = f"UPDATE {quoted(row._meta.db_table)} SET {columns} WHERE id = %s"
        cursor.execute(statement, [*values, row.pk])
