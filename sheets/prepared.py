"""Queries whose SQL is built once. The ORM takes longer to build a small query than to run it."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, QuerySet

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")

_FIELDS: dict[type, Any] = {
    UUID: models.UUIDField(),
    datetime: models.DateTimeField(),
    int: models.BigIntegerField(),
    str: models.TextField(),
}


def prepared(
    build: Callable[Arguments, QuerySet[Any, Found]],
) -> Callable[Arguments, list[Found]]:
    """Turn a function that builds a query into one that gives its rows.

    `build` sees keyword arguments, None and booleans as they are. Any other argument reaches it as
    a blank, which it may only hand to the query. A tuple is for `__in`, and can't be empty.
    """

    # Each thread has its own connection, and so its own statements.
    @lru_cache(maxsize=64)
    def statement(connection: Any, *shapes: _Shape | bool | None, **fixed: Any) -> _Statement:
        blanks: Any = [_Blank(n, s) if isinstance(s, _Shape) else s for n, s in enumerate(shapes)]
        return _Statement(build(*blanks, **fixed), connection)

    @wraps(build)
    def run(*arguments: Arguments.args, **fixed: Arguments.kwargs) -> list[Found]:
        options: dict[str, Any] = fixed
        shapes = map(_shape_of, arguments)
        return statement(connections[DEFAULT_DB_ALIAS], *shapes, **options).run(arguments)

    return run


def first(rows: list[Found]) -> Found | None:
    return rows[0] if rows else None


class _Shape(NamedTuple):
    kind: type
    length: int


def _shape_of(argument: object) -> _Shape | bool | None:
    if argument is None or isinstance(argument, bool):
        return argument
    values = _listed(argument)
    return _Shape(type(values[0]), len(values))


def _listed(argument: object) -> tuple[object, ...]:
    return argument if isinstance(argument, tuple) else (argument,)


class _Blank(Expression):
    def __init__(self, place: int, shape: _Shape) -> None:
        super().__init__(_FIELDS[shape.kind])
        self.place = place
        self.length = shape.length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join(["%s"] * self.length), [self]


class _Statement:
    """The ORM still runs it and reads its rows, with a compiler that has its answers ready."""

    def __init__(self, queryset: Any, connection: Any) -> None:
        compiler = queryset.query.get_compiler(connection=connection)
        sql, self._params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        self._filled: list[object] = []
        compiler.as_sql = lambda: (sql, self._filled)
        compiler.get_converters = lambda columns: converters
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        self._rows = queryset._iterable_class(queryset)
        self._connection = connection

    def run(self, arguments: tuple[object, ...]) -> list[Any]:
        self._filled = [value for param in self._params for value in self._fill(param, arguments)]
        return list(self._rows)

    def _fill(self, param: object, arguments: tuple[object, ...]) -> list[object]:
        if not isinstance(param, _Blank):
            return [param]
        prepare = param.output_field.get_db_prep_value
        return [prepare(value, self._connection) for value in _listed(arguments[param.place])]
