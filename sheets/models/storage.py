"""Between a sheet as a value and its rows in the database."""

import threading
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, cached_property, partial
from sys import intern
from typing import Any, NamedTuple
from uuid import UUID, uuid5

from cachetools import LRUCache
from django.db import connection
from django.db.models import Model

from sheets import models
from sheets.models import trait_rows
from sheets.models.rows import Row, RowChange, RowId, Rows
from sheets.rules.box import Box
from sheets.rules.house import HouseRules, read_house_rules
from sheets.rules.parts import PARTS
from sheets.rules.ranks import ranks_for
from sheets.rules.registry import RULESETS, defend
from sheets.rules.ruleset import Ruleset
from sheets.rules.sheet import Sheet
from sheets.rules.values import Value, groups_of

OWN_COLUMNS = ("name", "kind", "hp", "max_hp", "coins", "notes")
_PART_TABLES = {table._meta.label_lower for tables in models.TABLES.values() for table in tables}
_NOT_STATS = {"format", "ruleset", *OWN_COLUMNS, *PARTS}


@dataclass(frozen=True)
class Stored:
    """A sheet as it was loaded: its record, all of its rows, and the value that they make."""

    record: models.Sheet
    rows: Rows
    rules: HouseRules

    @cached_property
    def value(self) -> Sheet:
        return from_rows(self.record, self.rows)

    @cached_property
    def box(self) -> Box:
        return defend(self.value, self.rules)

    @classmethod
    def of(cls, record: models.Sheet, rows: Rows, value: Sheet, rules: HouseRules) -> "Stored":
        """Make one from a value that is already built."""
        stored = cls(record, rows, rules)
        vars(stored)["value"] = value
        return stored

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.record.ruleset]


class _Cached(NamedTuple):
    version: Hashable
    rows: Rows
    value: Sheet


# The newest revision of each sheet that this process has seen, up to so many rows in all.
_CACHE = LRUCache[UUID, _Cached](4000, getsizeof=lambda cached: len(cached.rows))
_CACHE_LOCK = threading.Lock()


def house_rules_of(record: models.Sheet) -> HouseRules:
    return own_house_rules(record.campaign or record)


def own_house_rules(scope: models.Campaign | models.Sheet) -> HouseRules:
    return read_house_rules(scope.house_rules)


def load(record: models.Sheet) -> Stored:
    return load_many([record])[0]


def load_many(records: Sequence[models.Sheet], *, nothing_written: bool = False) -> list[Stored]:
    """A sheet that hasn't changed since this process last read it costs no query.

    A transaction reads the cache only if `nothing_written`: its rows may be ahead of the revision.
    """
    known = _cached(records) if nothing_written or not connection.in_atomic_block else {}
    unknown = [record for record in records if record.pk not in known]
    for record, rows in zip(unknown, _read(unknown), strict=True):
        known[record.pk] = rows, from_rows(record, rows)
        _cache(record, *known[record.pk])
    scopes = {record.campaign or record for record in records}
    rules = {scope.pk: own_house_rules(scope) for scope in scopes}
    return [Stored.of(r, *known[r.pk], rules[r.campaign_id or r.pk]) for r in records]


def remember(stored: Stored, changed: datetime) -> None:
    """Cache a sheet that was just committed, under its new revision."""
    record = copy(stored.record)
    record.revision, record.changed = record.revision + 1, changed
    _cache(record, stored.rows, stored.value)


def _cache(record: models.Sheet, rows: Rows, value: Sheet) -> None:
    """A transaction never fills the cache, since it may be rolled back."""
    if not connection.in_atomic_block and len(rows) <= _CACHE.maxsize:
        with _CACHE_LOCK:
            _CACHE[record.pk] = _Cached(version_of(record), rows, value)


def _cached(records: Sequence[models.Sheet]) -> dict[UUID, tuple[Rows, Sheet]]:
    with _CACHE_LOCK:
        found = [(record, _CACHE.get(record.pk)) for record in records]
    return {r.pk: (c.rows, c.value) for r, c in found if c and c.version == version_of(r)}


def version_of(record: models.Sheet) -> Hashable:
    """The time tells a revision from one of the same number before a backup was restored."""
    return record.pk, record.revision, record.changed


def _read(records: Sequence[models.Sheet]) -> list[Rows]:
    """Four queries for each ruleset among them, however many sheets and pieces there are."""
    rows: dict[UUID, Rows] = {
        record.pk: {own_row(record): {column: getattr(record, column) for column in OWN_COLUMNS}}
        for record in records
    }
    for key in {record.ruleset for record in records}:
        ids = tuple(record.pk for record in records if record.ruleset == key)
        for table in models.TABLES[key]:
            found: Iterable[Any] = table._default_manager.filter(sheet_id__in=ids).values()
            for row in found:
                sheet_id = row["sheet_id"]
                row_id = RowId(_label(table), str(row.pop("id", sheet_id)))
                rows[sheet_id][row_id] = _compact({**row, "sheet_id": str(sheet_id)})
    return [rows[record.pk] for record in records]


def _compact(row: Row) -> Row:
    """Thousands of rows are cached, and most of their words are the same."""
    return {name: intern(held) if type(held) is str else held for name, held in row.items()}


def with_rows(stored: Stored, rows: Rows) -> Stored:
    """The same sheet with other rows. Any that belong to other sheets are left out."""
    sheet_id, own = str(stored.record.pk), own_row(stored.record)
    return replace(
        stored,
        rows={
            row_id: row
            for row_id, row in rows.items()
            if row_id == own or (row_id.model in _PART_TABLES and row["sheet_id"] == sheet_id)
        },
    )


def holds(change: RowChange) -> bool:
    """Whether this changes a sheet's value, as opposed to some other row."""
    if change.row.model == _label(models.Sheet):
        return change.field in OWN_COLUMNS
    return change.row.model in _PART_TABLES


def own_row(record: models.Sheet) -> RowId:
    return RowId(_label(models.Sheet), str(record.pk))


def part_row(record: models.Sheet, parts: str, public_id: str) -> RowId:
    table = getattr(models.TABLES[record.ruleset], parts)
    return RowId(_label(table), _part_key(record.pk, parts, public_id))


def to_rows(record: models.Sheet, sheet: Sheet, previous: Rows) -> Rows:
    tables = models.TABLES[sheet.ruleset]
    owner = {"sheet_id": str(record.pk)}
    rows = {
        own_row(record): {column: getattr(sheet, column) for column in OWN_COLUMNS},
        RowId(_label(tables.stats), str(record.pk)): owner | _flattened(sheet, _NOT_STATS),
    }
    for parts in PARTS:
        listed = getattr(sheet, parts)
        ids = [part_row(record, parts, part.id) for part in listed]
        ranks = ranks_for(
            [previous[row_id]["rank"] if row_id in previous else None for row_id in ids]
        )
        for row_id, rank, part in zip(ids, ranks, listed, strict=True):
            columns = trait_rows.columns_of(part) if parts == "traits" else _flattened(part, ["id"])
            rows[row_id] = owner | columns | {"key": part.id, "rank": rank}
    return rows


def from_rows(record: models.Sheet, rows: Rows) -> Sheet:
    """Stored rows were valid when they were saved, so they aren't checked again."""
    ruleset, tables = RULESETS[record.ruleset], models.TABLES[record.ruleset]
    by_table: dict[str, list[Row]] = defaultdict(list)
    for row_id, row in rows.items():
        by_table[row_id.model].append(row)
    fields = rows[own_row(record)] | _nested(ruleset.sheet, by_table[_label(tables.stats)][0])
    for parts in PARTS:
        part_type = ruleset.part_type(parts)
        build = partial(part_type.model_construct, _field_names(part_type))
        ordered = sorted(
            by_table[_label(getattr(tables, parts))], key=lambda r: (r["rank"], r["key"])
        )
        fields_in = trait_rows.fields_in if parts == "traits" else _nested
        fields[parts] = tuple(build(id=row["key"], **fields_in(part_type, row)) for row in ordered)
    return ruleset.sheet.model_construct(**fields)


def _part_key(sheet: UUID, parts: str, public_id: str) -> str:
    return str(uuid5(sheet, f"{parts}/{public_id}"))


def _flattened(value: Value, without: Collection[str]) -> Row:
    """A group's fields get a column each, such as `efficacy_parry`. An absent group's are null."""
    flat = {name: held for name, held in vars(value).items() if name not in without}
    for name, group in groups_of(type(value)).items():
        held = flat.pop(name)
        flat |= {column: held and getattr(held, f) for f, column in _columns(name, group).items()}
    return flat


def _nested(value_type: type[Value], row: Row) -> Row:
    nested = dict(row)
    for name, group in groups_of(value_type).items():
        fields = {f: row[column] for f, column in _columns(name, group).items()}
        is_absent = any(fields[f] is None and group.model_fields[f].is_required() for f in fields)
        nested[name] = None if is_absent else group.model_construct(**fields)
    return nested


def _columns(name: str, group: type[Value]) -> dict[str, str]:
    return {field: f"{name}_{field}" for field in group.model_fields if field != "id"}


@cache
def _field_names(part_type: type[Value]) -> set[str]:
    """One set for all parts of a type. Each would otherwise have its own, of 2 kB."""
    return set(part_type.model_fields)


@cache
def _label(table: type[Model]) -> str:
    return table._meta.label_lower
