"""A sheet or a text file before any table is found in it, for the user to point at or correct."""

import csv
from contextlib import suppress
from dataclasses import dataclass

from id3core.data.catalogue import content_of
from id3core.data.notes import Account
from id3core.data.read import detect
from id3core.data.read.blocks import table_range
from id3core.data.read.cell_range import CellRange
from id3core.data.read.cells import Line
from id3core.data.read.formats import delimited
from id3core.data.read.top_rows import usual_width
from id3core.data.source import SPACES, ReadOptions, Source
from id3core.errors import UserError

MAX_TEXT_BYTES = 4_000_000


@dataclass(frozen=True)
class TypedLines:
    lines: list[Line]  # those that are not blank
    left: int = 0  # the sheet's column in which they start
    has_spaces: bool = False  # between its cells, so that its words can be joined
    spaced: bool = False  # at every space, so that its lines have no columns yet

    def range_in_use(self, options: ReadOptions) -> CellRange | None:
        return table_range(self.lines, Account(options), self.left, self.spaced)

    def inside(self, options: ReadOptions) -> list[Line]:
        chosen = self.range_in_use(options)
        return list(chosen.cut(self.lines, self.left)) if chosen else self.lines


def typed_lines(source: Source, options: ReadOptions) -> TypedLines | None:
    """None for a file that is not rows of cells, or whose format declares its table."""
    content, form = content_of(source), detect.rough_form(source, options)
    with suppress(UserError, UnicodeError, csv.Error):
        if form.format == "workbook":
            from id3core.data.read.formats import workbook

            sheet, _ = workbook.sheet_in(content, Account(options))
            return TypedLines(sheet.lines, sheet.left)
        if form.format == "text" and form.encoding and len(content) <= MAX_TEXT_BYTES:
            return _of_text(content, form.encoding, Account(options))
    return None


def _of_text(content: bytes, encoding: str, account: Account) -> TypedLines | None:
    plain = detect.without_markup(content, encoding, account)
    text = delimited.Text.of(plain, encoding, account)
    if text.orange_header(account):
        return None
    lines = list(text.rows_one_to_a_line())
    width = usual_width([row for _, row in lines])
    with suppress(csv.Error):  # a value that is never closed may pass the limit of a cell
        quoted = list(text.rows())
        if not any(delimited.has_swallowed_rows(row, text.mark[0], width) for _, row in quoted):
            lines = quoted
    if not any(len(row) > 1 for _, row in lines):
        return None
    has_spaces = text.separator in SPACES and len(content) <= delimited.LARGE
    return TypedLines(lines, 0, has_spaces, text.spaced)
