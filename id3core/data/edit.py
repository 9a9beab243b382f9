"""Edit a small table as text. The result is a new file, which the one reader then reads."""

from __future__ import annotations

import csv
import io
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from id3core.data.dataset import MISSING, MISSING_TEXT, Dataset
from id3core.data.names import find
from id3core.data.notes import Question
from id3core.data.read.categories import categories
from id3core.data.read.cells import Field
from id3core.data.read.choices import following
from id3core.data.read.reader import Reading, cells_of
from id3core.data.read.spelling import cleaned
from id3core.data.source import SPACES, ReadOptions, Source
from id3core.data.write import csv_of_rows, unguarded
from id3core.errors import UserError

MAX_EDITED_CELLS = 200_000
MAX_EDITED_COLUMNS = 300
EDITING_LIMIT = f"Up to {MAX_EDITED_CELLS:,} cells in {MAX_EDITED_COLUMNS} columns can be edited."
HEADER = -1  # the row that holds the names
_MOST_UNDOS = 100
_BLANK_NAMES = ("Attribute 1", "Attribute 2", "Class")

Row = tuple[str, ...]


def _as_written(options: ReadOptions) -> ReadOptions:
    """The same choices, for the CSV file that a grid writes."""
    form = {"encoding": "utf-8", "separator": "comma", "header": True, "sheet": None, "range": None}
    joins = {"join": (), "join_values": (), "join_names": (), "unnamed_column": None}
    # A blank row that the student leaves does not end the table.
    return replace(options, **form, **joins).also(no_guess=["blocks"])  # type: ignore[arg-type]


@dataclass(frozen=True)
class Grid:
    """Cells as typed, whether they can be read yet or not, and the choices for reading them."""

    names: Row = _BLANK_NAMES
    rows: tuple[Row, ...] = ()
    choices: ReadOptions = field(default_factory=ReadOptions)
    validation: frozenset[int] = frozenset()  # positions in `rows`

    def __post_init__(self) -> None:
        _check_size(len(self.rows), len(self.names))

    @property
    def content(self) -> bytes:
        return csv_of_rows([self.names, *self.rows])

    @property
    def class_position(self) -> int:
        target = self.choices.target
        return self.names.index(target) if target in self.names else len(self.names) - 1

    @property
    def filled(self) -> list[int]:
        """The positions of the rows that the reader counts. It skips blank ones."""
        return [at for at, row in enumerate(self.rows) if any(map(str.strip, row))]

    @property
    def options(self) -> ReadOptions:
        ticked = (n for n, at in enumerate(self.filled, 1) if at in self.validation)
        return replace(_as_written(self.choices), validation_rows=tuple(ticked))

    def read_with(self, options: ReadOptions) -> Grid:
        wanted = set(options.validation_rows)
        ticked = frozenset(at for n, at in enumerate(self.filled, 1) if n in wanted)
        return replace(self, choices=options, validation=ticked)

    def with_cells(self, row: int, column: int, block: Sequence[Sequence[str]]) -> Grid:
        """The block of cells, with its first at this place. The grid grows to hold it."""
        right = column + max(map(len, block))
        _check_size(max(len(self.rows), row + len(block)), max(len(self.names), right))
        grid = self
        while len(grid.names) < right:
            grid = grid.with_column(len(grid.names))
        if row == HEADER:
            grid = grid._named(_overwritten(grid.names, column, block[0]))
            row, block = 0, block[1:]
        rows = list(grid.rows) + [grid._blank_row] * (row + len(block) - len(grid.rows))
        for at, cells in enumerate(block, row):
            rows[at] = _overwritten(rows[at], column, cells)
        return replace(grid, rows=tuple(rows))

    def takes_whole_table(self, row: int, column: int) -> bool:
        return not self.filled and row <= 0 and column == 0

    def with_paste(self, row: int, column: int, text: str) -> Grid:
        """Cells copied from a spreadsheet. An empty grid takes a whole table, with its header."""
        if self.takes_whole_table(row, column):
            with suppress(UserError):
                cells = cells_of(Source("paste", text.encode(errors="replace")), ReadOptions())
                if cells.form.header:
                    _check_size(len(cells), len(cells.fields))
                    return Grid(*_texts(cells.fields))
        try:
            block = list(csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True))
        except csv.Error:  # a stray quotation mark, which is then just text
            block = [line.split("\t") for line in text.splitlines()]
        return self.with_cells(row, column, [cells or [""] for cells in block] or [[""]])

    def with_row(self, at: int) -> Grid:
        rows = (*self.rows[:at], self._blank_row, *self.rows[at:])
        moved = frozenset(row + 1 if row >= at else row for row in self.validation)
        return replace(self, rows=rows, validation=moved)

    def without_row(self, at: int) -> Grid:
        moved = frozenset(row - 1 if row > at else row for row in self.validation - {at})
        return replace(self, rows=self.rows[:at] + self.rows[at + 1 :], validation=moved)

    def with_tick(self, row: int, ticked: bool) -> Grid:
        validation = self.validation | {row} if ticked else self.validation - {row}
        return replace(self, validation=validation)

    def with_column(self, at: int) -> Grid:
        titles = (f"Attribute {number}" for number in count(len(self.names)))
        name = next(title for title in titles if title not in self.names)
        rows = tuple((*row[:at], "", *row[at:]) for row in self.rows)
        return replace(self, names=(*self.names[:at], name, *self.names[at:]), rows=rows)

    def without_column(self, at: int) -> Grid:
        """If that is the class, the last column becomes the class."""
        if at >= len(self.names):
            raise UserError("That column is no longer there.")
        if len(self.names) <= 2:
            raise UserError("The table needs a class and at least one attribute.")
        names, *rows = (row[:at] + row[at + 1 :] for row in (self.names, *self.rows))
        choices = following(self.choices, {name: name for name in names})
        return replace(self, names=names, rows=tuple(rows), choices=choices)

    def _named(self, typed: Sequence[str]) -> Grid:
        """Other names for the columns. One that is left empty stays as it was."""
        names = tuple(cleaned(new) or old for old, new in zip(self.names, typed, strict=True))
        if repeated := [name for name in names if names.count(name) > 1]:
            raise UserError(f"There is already a column “{repeated[0]}”.")
        renamed = dict(zip(self.names, names, strict=True))
        return replace(self, names=names, choices=following(self.choices, renamed))

    @property
    def _blank_row(self) -> Row:
        return ("",) * len(self.names)


def _overwritten(row: Row, column: int, cells: Sequence[str]) -> Row:
    return (*row[:column], *cells, *row[column + len(cells) :])


def _fits(rows: int, columns: int) -> bool:
    return rows * columns <= MAX_EDITED_CELLS and columns <= MAX_EDITED_COLUMNS


def _check_size(rows: int, columns: int) -> None:
    if not _fits(rows, columns):
        raise UserError(EDITING_LIMIT)


@dataclass
class History:
    """A grid, with the ones to go back and forward to."""

    grid: Grid
    past: list[Grid] = field(default_factory=list)
    future: list[Grid] = field(default_factory=list)
    _gesture: object = None

    def change(self, grid: Grid, gesture: object = None) -> None:
        """Changes that share a gesture, such as the letters of a word, are undone together."""
        if grid == self.grid:
            return
        if gesture is None or gesture != self._gesture:
            self.past = [*self.past, self.grid][-_MOST_UNDOS:]
        self.grid, self.future, self._gesture = grid, [], gesture

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: list[Grid], destination: list[Grid]) -> None:
        if source:
            destination.append(self.grid)
            self.grid, self._gesture = source.pop(), None


def unused_name(title: str, taken: Collection[str]) -> str:
    """A name for a CSV file.

    >>> unused_name("My table", ["My table.csv", "My table 2.csv"])
    'My table 3.csv'
    """
    names = (f"{title} {copy}.csv" if copy > 1 else f"{title}.csv" for copy in count(1))
    return next(name for name in names if name not in taken)


def can_edit(reading: Reading) -> bool:
    rows = len(reading.dataset) + len(reading.dataset.validation or ())
    return _fits(rows, len(reading.columns))


def written_grid(source: Source, options: ReadOptions) -> Grid | None:
    """The grid that wrote this file, cell for cell, if a grid did."""
    if not source.content or options != _as_written(options):
        return None
    with suppress(UserError, csv.Error, UnicodeError):
        lines = csv.reader(io.StringIO(source.content.decode("utf-8-sig"), newline=""))
        names, *rows = (tuple(map(unguarded, line)) for line in lines)
        grid = Grid(names, tuple(rows))
        if all(len(row) == len(names) for row in rows) and grid.content == source.content:
            return grid.read_with(options)
    return None


def is_spaced_table(text: str) -> bool:
    """Whether it is a table with only spaces between its cells, as one from a PDF is."""
    try:
        cells = cells_of(Source("paste", text.encode(errors="replace")), ReadOptions())
    except UserError as error:
        return isinstance(error, Question) and "\t" not in text
    return cells.form.separator in SPACES


def grid_of(source: Source, options: ReadOptions, reading: Reading) -> Grid:
    """The table that gave `reading`. CSV declares nothing, so declarations become choices."""
    fields, dataset = cells_of(source, options).fields, reading.ungrouped
    names, rows = _texts(fields)
    said = {find(name, names) for name in (*options.categorical, *options.numeric)}
    said |= {field.name for field in fields if field.numeric is not None}
    left_out = {field.name for field in fields if field.role == "ignore"} - set(options.include)
    chosen = replace(
        options,
        target=dataset.target.name,
        ignore=(*(find(name, names) for name in options.ignore), *sorted(left_out)),
        include=tuple(find(name, names) for name in options.include),
        categorical=tuple(c.name for c in reading.columns if c.name in said and not c.numeric),
        numeric=tuple(c.name for c in reading.columns if c.name in said and c.numeric),
        orders=tuple((field.name, field.values) for field in fields if field.values),
        weight=dataset.weight.name if dataset.weight else options.weight,
        validation_set=None,
        validation_sheet=None,
    )
    grid = Grid(names, rows).read_with(chosen)
    if dataset.validation and not options.validation_rows:
        # They join the table as ticked rows, to be edited and to follow its columns.
        added = _rows_of(dataset.validation, names, options.decimal or ".")
        ticked = frozenset(range(len(rows), len(rows) + len(added)))
        return replace(grid, rows=rows + added, validation=ticked)
    return grid


def _texts(fields: Sequence[Field]) -> tuple[Row, tuple[Row, ...]]:
    columns = [categories(field) for field in fields]
    texts = [["" if c == MISSING else column.domain[c] for c in column.cells] for column in columns]
    return tuple(field.name for field in fields), tuple(zip(*texts, strict=True))


def _rows_of(dataset: Dataset, names: Row, decimal: str) -> tuple[Row, ...]:
    used = (*dataset.attributes, dataset.target, dataset.labels, dataset.weight)
    columns = {column.name: column for column in used if column}

    def text(name: str, row: int) -> str:
        if name not in columns or (typed := columns[name].text(row)) == MISSING_TEXT:
            return ""
        return typed.replace(".", decimal) if columns[name].numeric else typed

    return tuple(tuple(text(name, row) for name in names) for row in range(len(dataset)))
