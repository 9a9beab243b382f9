"""Spreadsheets: xlsx, xls and ods."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from id3core.data import limits
from id3core.data.dataset import Dataset
from id3core.data.names import find
from id3core.data.notes import Account, Kind
from id3core.data.read.blocks import table_range
from id3core.data.read.cell_range import column_position, letters
from id3core.data.read.cells import Cells, Form, Line, text_columns
from id3core.data.read.formats import guarded
from id3core.data.read.layout import TOP_ROWS, layout_of
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.words import listed

_MOST_SHEETS = 100  # that are looked through for the table
_MOST_FAILURES = 3  # of sheets too large to open, before the rest are given up
_FAR = 30  # blank columns beyond which a few values are strays
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]{0,200}(?<!/)>')


class WorkbookSheet(NamedTuple):
    left: int  # the position of its first column
    lines: list[Line]

    @property
    def size(self) -> int:
        """About how many values it has besides a header and row names."""
        widths = [sum(map(bool, row)) - 1 for _, row in self.lines[:TOP_ROWS]]
        return (len(self.lines) - 1) * max(widths, default=0)


def _opened(content: bytes, first: int, count: int) -> tuple[tuple[str, ...], list[WorkbookSheet]]:
    """The names of the visible sheets, and some sheets, as far as one that is too large."""
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).filelist
    except (zipfile.BadZipFile, ValueError, NotImplementedError):  # xls, or damaged
        members = []
    limits.check_bytes(sum(member.file_size for member in members), "Unpacked, the workbook")
    room = limits.memory_for(len(content)) // 4
    results = guarded.results_of("workbook_worker.py", content, *map(str, (first, count, room)))
    if not results:
        raise _too_large("A sheet", content)
    if isinstance(results[0], str):
        raise UserError(
            f"This is not a workbook that can be read ({results[0]}). If it is a zip archive, "
            "unpack it. If it has a password, save a copy without one."
        )
    return results[0], [WorkbookSheet(*result) for result in results[1:]]


def sheet_names(content: bytes) -> tuple[str, ...]:
    return _opened(content, 0, 0)[0]


def sheet_in(content: bytes, account: Account) -> tuple[WorkbookSheet, Form]:
    """The sheet that the user chose, or else the first that holds a table."""
    if account.options.sheet is None:
        names, name, sheet = _data_sheet(content, account)
    else:
        names = sheet_names(content)
        name = find(account.options.sheet, names, "sheet")
        sheet = next(iter(_opened(content, names.index(name), 1)[1]), None)
    if sheet is None:
        raise _too_large(f"The sheet “{name}”", content)
    if not sheet.lines:
        raise UserError(f"The sheet “{name}” is empty.")
    return sheet, Form("workbook", sheet=name, sheets=names)


def cells_in(content: bytes, account: Account, training: Dataset | None) -> Cells:
    sheet, form = sheet_in(content, account)
    lines = _without_strays(sheet, account) if account.options.range is None else sheet.lines
    if chosen := table_range(lines, account, sheet.left, new_rows=training is not None):
        lines, form = list(chosen.cut(lines, sheet.left)), replace(form, range=str(chosen))
    limits.check_shape(len(lines) - 1, len(lines[0][1]) if lines else 0)
    layout = layout_of(lines[:TOP_ROWS], account, training)
    rows = (layout.joins.fitted(row) for _, row in lines[layout.start :])
    return layout.cells(text_columns(rows, layout.width), form)


def _data_sheet(
    content: bytes, account: Account
) -> tuple[tuple[str, ...], str, WorkbookSheet | None]:
    """The first sheet that holds a table, passing over a cover sheet or a few notes."""
    sheets: list[WorkbookSheet | None] = []
    for _ in range(_MOST_FAILURES):
        names, more = _opened(content, len(sheets), _MOST_SHEETS - len(sheets))
        sheets += more
        if len(sheets) < len(names[:_MOST_SHEETS]):
            sheets.append(None)
        if len(sheets) == len(names[:_MOST_SHEETS]):
            break
    used = {name: s for name, s in zip(names, sheets, strict=False) if s is None or s.lines}
    if not used:
        raise UserError("The workbook is empty.")
    largest = max((sheet.size for sheet in used.values() if sheet), default=0)
    # A sheet that would not open may be the table, so it is not passed over.
    tables = (name for name, s in used.items() if s is None or 5 * s.size >= max(largest, 1))
    name = next(tables, next(iter(used)))
    if len(used) > 1:
        others = [other for other in used if other != name][:4]
        account.note(
            Kind.SHEET,
            f"Read the sheet “{name}”, one of {len(used)}.",
            {f"Read “{other}”": ReadOptions(sheet=other) for other in others},
            changes_tree=name != next(iter(used)),
        )
    return names, name, used[name]


def _without_strays(sheet: WorkbookSheet, account: Account) -> list[Line]:
    """The rows, less a few values far to the right of all the others."""
    if len(sheet.lines[0][1]) <= _FAR:
        return sheet.lines
    columns = zip(*(row for _, row in sheet.lines), strict=True)
    used = [position for position, cells in enumerate(columns) if any(cells)]
    end = next((one + 1 for one, other in pairwise(used) if other - one > _FAR), None)
    strays = [
        f"{letters(sheet.left + position)}{number}"
        for position in used
        if end and position > end
        for number, row in sheet.lines
        if row[position]
    ]
    if not 0 < len(strays) <= 10 or len(strays) >= len(sheet.lines) - 1:
        return sheet.lines
    account.note(Kind.SKIPPED, f"Skipped what is in {listed(strays, 4)}, far from the table.")
    return [(number, row[:end]) for number, row in sheet.lines if any(row[:end])]


def _too_large(which: str, content: bytes) -> UserError:
    memory = limits.memory_for(len(content)) // limits.MEGABYTE
    share = f"more than the {memory:,} MB of memory that a file of this size is given"
    if cell := _farthest_cell(content):
        trouble = f"The workbook has a value as far away as cell {cell}. {which} needs {share}."
    else:
        trouble = f"{which} is damaged, or needs {share}."
    return UserError(
        f"{trouble} Delete any value far below or to the right of the table (Ctrl+End goes "
        "there), or save the table as CSV."
    )


def _farthest_cell(content: bytes) -> str | None:
    """Only xlsx spells out where its cells are."""
    area, farthest = 1_000_000, None  # no nearer cell is to blame
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(content)) as book:  # it may be damaged
        for member in book.namelist():
            with book.open(member) as file:
                while "worksheets/" in member and (piece := file.read(1 << 22)):
                    for name, row in _FILLED_CELL.findall(piece):
                        column = column_position(name.decode()) + 1
                        if column * int(row) > area:
                            area, farthest = column * int(row), (name + row).decode()
    return farthest
