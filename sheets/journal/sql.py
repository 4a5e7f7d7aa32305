"""The statements that every write makes, in plain SQL, so that the ORM needn't build them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def insert(model: type[Model], objects: Iterable[Model]) -> None:
    """They aren't told their automatic keys, and no field's `pre_save` runs."""
    statement, fields = _inserting(model)
    _run(statement, fields, ([getattr(row, field.attname) for field in fields] for row in objects))


def insert_one(row: Model) -> None:
    """It is told its automatic key."""
    connection = connections[DEFAULT_DB_ALIAS]
    statement, fields = _inserting(type(row))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # RETURNING is newer than the oldest that Django takes
            row.pk = cursor.execute(statement, values).lastrowid
        else:
            cursor.execute(f'{statement} RETURNING "{row._meta.pk.column}"', values)
            [row.pk] = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _inserting(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.auto_created]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({blanks})", fields


def update(
    model: type[Model], keys: Iterable[object], values: Mapping[str, object], *, raising: str = ""
) -> None:
    """`raising` names a column to add one to."""
    fields: list[Any] = [model._meta.get_field(name) for name in values]
    changes = [f'"{field.column}" = %s' for field in fields]
    if raising:
        changes.append(f'"{raising}" = "{raising}" + 1')
    table, pk = model._meta.db_table, model._meta.pk
    _run(
        f'UPDATE {table} SET {", ".join(changes)} WHERE "{pk.column}" = %s',
        [*fields, pk],
        ([*values.values(), key] for key in keys),
    )


def delete(model: type[Model], name: str, value: object) -> None:
    """Nothing cascades."""
    field: Any = model._meta.get_field(name)
    _run(f'DELETE FROM {model._meta.db_table} WHERE "{field.column}" = %s', [field], [[value]])


def _run(statement: str, fields: Sequence[Any], rows: Iterable[Sequence[object]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    prepared = [
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    if prepared:
        with connection.cursor() as cursor:
            cursor.executemany(statement, prepared)
