"""A file's cells as typed, whatever the format, before any column is given a type."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import isnan
from typing import Literal

import pyarrow as pa

from id3core.data import limits
from id3core.data.dataset import Array, number_text
from id3core.data.names import find
from id3core.data.notes import Note
from id3core.data.read.spelling import cleaned

Row = Sequence[str]
Line = tuple[int, Row]  # a row, and the number of the line on which it ends
_BATCH_CELLS = 200_000  # Python strings alive at a time
_BATCH_ROWS = 250  # at least, since each piece of a column takes about 1 KB besides its cells


@dataclass(frozen=True)
class Field:
    """A column's cells (text, or numbers where the format has them), and what the file declares."""

    name: str  # empty if the file gives none
    cells: pa.ChunkedArray
    numeric: bool | None = None
    values: tuple[str, ...] = ()
    role: Literal["class", "weight", "ignore"] | None = None
    missing_marks: tuple[str, ...] = ()  # besides an empty cell and ?


@dataclass(frozen=True)
class Form:
    """How a file was read. What does not apply to its format is None."""

    format: str
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    join_values: tuple[int, ...] = ()
    join_names: tuple[int, ...] = ()
    range: str | None = None  # None where all the cells were read


@dataclass(frozen=True)
class Cells:
    fields: tuple[Field, ...]
    form: Form
    notes: tuple[Note, ...] = ()

    def __len__(self) -> int:
        return len(self.fields[0].cells) if self.fields else 0

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def field(self, name: str) -> Field:
        return self.fields[self.names.index(name)]

    def found(self, typed: Iterable[str]) -> set[str]:
        """The columns that the user means, by their names or their positions."""
        return {find(name, self.names) for name in typed}

    def take(self, rows: Array) -> Cells:
        """A copy of some rows, which are in rising order."""
        end = int(rows[-1]) + 1 if len(rows) else 0  # Arrow would join every chunk to take a few
        fields = (replace(field, cells=field.cells[:end].take(rows)) for field in self.fields)
        return replace(self, fields=tuple(fields))

    def row(self, position: int) -> list[str]:
        return [_text(field.cells[position].as_py()) for field in self.fields]

    def rows(self) -> list[list[str]]:
        columns = (map(_text, _decoded(field.cells).to_pylist()) for field in self.fields)
        return [list(row) for row in zip(*columns, strict=True)]


def _decoded(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Arrow makes Python's values far more slowly from a dictionary's codes."""
    return cells.cast(cells.type.value_type) if pa.types.is_dictionary(cells.type) else cells


def _text(cell: str | float | None) -> str:
    if isinstance(cell, float):
        return "" if isnan(cell) else number_text(cell)
    return cleaned(cell or "")


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def columns_of(
    rows: Iterable[Sequence[object]], types: Sequence[pa.DataType]
) -> list[pa.ChunkedArray]:
    """Turn rows of one length into columns."""
    chunks: list[list[pa.Array]] = [[] for _ in types]
    rows, count = iter(rows), 0
    while batch := list(islice(rows, max(_BATCH_CELLS // len(types), _BATCH_ROWS))):
        count += len(batch)
        limits.check_shape(count, len(types))
        for chunk, kind, cells in zip(chunks, types, zip(*batch, strict=True), strict=True):
            chunk.append(pa.array(cells, kind))
    return [pa.chunked_array(chunk, kind) for chunk, kind in zip(chunks, types, strict=True)]


def text_columns(rows: Iterable[Sequence[str | None]], width: int) -> list[pa.ChunkedArray]:
    return columns_of(rows, [pa.string()] * width)


def default_name(position: int) -> str:
    return f"Column {position + 1}"
