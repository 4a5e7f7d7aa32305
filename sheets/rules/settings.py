"""How each house rule is laid out for people: as one field, or as a table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sheets.rules.values import Value

Row = dict[str, Any]


class Column(NamedTuple):
    name: str
    label: str
    kind: str = "count"  # or "signed", or "text"
    options: tuple[str, ...] = ()
    # What an empty cell means, where it may be empty.
    blank: str = ""


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One number, or one of `options`."""

    key: str
    title: str
    hint: str
    options: tuple[str, ...] = ()

    def departure(self, value: Any, default: Any) -> Any:
        """The JSON that turns the default into this value."""
        return value


@dataclass(frozen=True, kw_only=True)
class Table(Setting):
    """Rows that replace the default table as a whole. `row` checks one of them."""

    noun: str
    row: type[Value]
    columns: tuple[Column, ...]
    # For a table that is kept by name: from its value to rows, and from rows to its JSON.
    unpack: Callable[[Any], Iterable[Value]] = tuple
    pack: Callable[[Sequence[Row]], Any] = list
    # A row in a sentence, with its columns in braces.
    wording: str = ""

    def rows(self, value: Any) -> list[Row]:
        return [row.as_json() for row in self.unpack(value)]

    def departure(self, value: Any, default: Any) -> Any:
        return self.pack(self.rows(value))


@dataclass(frozen=True, kw_only=True)
class MergedTable(Table):
    """Rows that are laid over the default ones, by their first column."""

    # The field in which a piece names its row. A row that a piece names can't be removed.
    piece_field: str = ""

    def name_of(self, row: Row) -> Any:
        return row[self.columns[0].name]

    def by_name(self, value: Any) -> dict[Any, Row]:
        return {self.name_of(row): row for row in self.rows(value)}

    def departure(self, value: Any, default: Any) -> Any:
        usual = self.rows(default)
        own = (row for row in self.rows(value) if row not in usual)
        return self.pack([{name: cell for name, cell in row.items() if cell != ""} for row in own])
