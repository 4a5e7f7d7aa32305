"""Text and workbooks as rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from combat.transfer import limits
from combat.transfer.tables.cells import unguarded
from sheets.rules.refusal import Refused

SEPARATORS = ",\t;|"
MOST_WORKSHEETS = 50
NOT_A_WORKBOOK = "This isn’t a workbook that can be read. Save it as xlsx or CSV."
_RULE = re.compile(r"[-=:_ ]*")


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: list[str]


class Grid(NamedTuple):
    """One way to read a file: by one separator, or one of its worksheets."""

    rows: Callable[[], Iterator[Row]]
    worksheet: str = ""


def grids_in_text(text: str) -> list[Grid]:
    return [Grid(partial(_text_rows, text, separator)) for separator in SEPARATORS]


def grids_in_workbook(content: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # Most servers never need the memory that it takes.

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        limits.check_size(unpacked, limits.UNPACKED_BYTES, "Unpacked, this workbook")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Refused:
        raise
    except Exception:  # A damaged workbook makes openpyxl raise errors of every kind.
        raise Refused("", NOT_A_WORKBOOK) from None
    return [Grid(partial(_worksheet_rows, s), s.title) for s in shown[:MOST_WORKSHEETS]]


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    lines = _split(text, separator)
    return _filled([unguarded(cell.strip()) for cell in cells] for cells in lines)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """Quotes are read leniently, but one that is never closed would swallow the rows after it."""
    number, has_ended = 0, False

    def lines() -> Iterator[str]:
        nonlocal has_ended
        yield from io.StringIO(text, newline=None)
        has_ended = True

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if has_ended:
                raise Refused("", f"Row {number + 1} opens a quotation mark and never closes it.")
            number += 1
            yield cells
    except csv.Error:
        raise Refused(
            "", f"Row {number + 1} has a cell that is too long. Is a quotation mark left open?"
        ) from None


def _worksheet_rows(sheet: Any) -> Iterator[Row]:
    # The size that a worksheet declares is often wrong.
    sheet.reset_dimensions()
    try:
        yield from _filled([_text_of(cell) for cell in cells] for cells in sheet.values)
    except Refused:
        raise
    except Exception:
        raise Refused("", NOT_A_WORKBOOK) from None


def _text_of(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    # This is how a workbook holds a character that XML can't.
    text = re.sub(r"_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), str(cell))
    return text.replace("\r\n", "\n").strip()


def _filled(lines: Iterable[list[str]]) -> Iterator[Row]:
    """Without empty rows, and those that are only a ruled line."""
    seen = 0
    for number, cells in enumerate(lines, 1):
        seen += len(cells) or 1
        if seen > limits.CELLS:
            raise Refused("", f"A table can have at most {limits.CELLS:,} cells, empty ones too.")
        if not _RULE.fullmatch("".join(cells)):
            yield Row(number, cells)
