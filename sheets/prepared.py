"""Queries whose SQL is built once. The ORM takes longer to build a small query than to run it."""

from collections.abc import Callable
from copy import copy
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

    @lru_cache(maxsize=32)
    def statement(*shapes: _Shape | bool | None, **fixed: Any) -> _Statement:
        blanks: Any = [_Blank(n, s) if isinstance(s, _Shape) else s for n, s in enumerate(shapes)]
        return _Statement(build(*blanks, **fixed))

    @wraps(build)
    def run(*arguments: Arguments.args, **fixed: Arguments.kwargs) -> list[Found]:
        options: dict[str, Any] = fixed
        return statement(*map(_shape_of, arguments), **options).run(arguments)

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
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._queryset = queryset
        self._compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self._compiler.as_sql()
        converters = self._compiler.get_converters([column for column, *_ in self._compiler.select])
        vars(self._compiler).update(get_converters=lambda columns: converters)

    def run(self, arguments: tuple[object, ...]) -> list[Any]:
        """The ORM still runs it and reads the rows, on copies, since threads share a statement."""
        connection, params = connections[DEFAULT_DB_ALIAS], []
        for param in self._params:
            if isinstance(param, _Blank):
                prepare = param.output_field.get_db_prep_value
                params += [prepare(value, connection) for value in _listed(arguments[param.place])]
            else:
                params.append(param)
        compiler, queryset = copy(self._compiler), self._queryset.all()
        vars(compiler).update(connection=connection, as_sql=lambda: (self._sql, params))
        vars(queryset.query).update(get_compiler=lambda *args, **kwargs: compiler)
        return list(queryset)
