"""The one reader behind the page, the command line and Python. It works in four stages.

1. Cells: `detect` tells the format, and a file in `formats` gives the cells as they were typed.
2. Layout: `layout` and `joins` find the header and the columns, and `rows` the examples.
3. Types: `column_types` makes each column numbers, or categories with one spelling each.
4. Roles: `roles` picks the target and the weight, and leaves out what only names the rows.
   `numeric_target` tells a number to predict from classes.

Last, `ranges` groups any numbers that the user wants as categories.

Each stage writes what it assumed in one `Account`, or raises a `Question`.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from id3core.data import limits
from id3core.data.catalogue import CATALOGUE, is_bundled
from id3core.data.dataset import Array, Column, Dataset
from id3core.data.encode import with_validation
from id3core.data.names import find
from id3core.data.notes import Account, Kind, Note
from id3core.data.read import detect, numeric_target, ranges, roles, rows, tidying
from id3core.data.read.categories import as_seen, counts_of, respelled
from id3core.data.read.cells import Cells, Form
from id3core.data.read.column_types import Typer
from id3core.data.read.formats import c45
from id3core.data.read.matching import as_test_set, read_new_rows
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.words import counted, listed

Data: TypeAlias = str | PathLike[str] | pd.DataFrame
HEAD_ROWS, HEAD_COLUMNS = 1000, 100


@dataclass(frozen=True, eq=False)
class Reading:
    """A dataset, and an account of how it was read."""

    dataset: Dataset
    columns: tuple[Column, ...]  # in file order, left-out ones too
    notes: tuple[Note, ...]
    form: Form
    set_aside: tuple[str, ...]  # left out unless included: row names, and what the file ignores
    corner: Cells  # the top left of the table as typed, with the rows that were left out too
    ungrouped: Dataset  # with the numbers, where `dataset` has their ranges

    @property
    def guesses(self) -> list[Note]:
        """The notes that belong wherever the tree is shown."""
        return [note for note in self.notes if note.changes_tree]

    def role(self, column: Column) -> str:
        if column is self.dataset.target:
            return "target" if column.numeric else "class"
        if column is self.dataset.weight:
            return "weight"
        return "attribute" if column in self.ungrouped.attributes else "left out"


def open_source(name_or_path: str | PathLike[str]) -> Source:
    """A bundled dataset or a file on this computer. Never call this with a name from a page."""
    if isinstance(name_or_path, str) and is_bundled(name_or_path):
        return Source(name_or_path)
    path = Path(name_or_path)
    try:
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:  # a pipe has no size, and may have no end
            source = Source(path.name, file.read(None if path.is_file() else limits.MAX_BYTES + 1))
    except FileNotFoundError:
        raise UserError(
            f"There is no file or bundled dataset “{path}”. "
            f"The datasets are {listed(list(CATALOGUE), len(CATALOGUE))}."
        ) from None
    except OSError as error:
        raise UserError(f"Cannot open “{path}”: {error.strerror}.") from None
    if path.suffix.lower() in (".data", ".test"):
        with suppress(UserError):  # there may be none, or it may be prose
            return c45.with_names(source, open_source(path.with_suffix(".names")))
    return source


def source_of(data: Data) -> Source | pd.DataFrame:
    """The same for whatever a program passes, which may be a DataFrame."""
    if not isinstance(data, str | PathLike | pd.DataFrame):
        raise UserError(f"Give a bundled name, a path or a DataFrame, not {type(data).__name__}.")
    return data if isinstance(data, pd.DataFrame) else open_source(data)


def read(source: Source | pd.DataFrame, options: ReadOptions = ReadOptions()) -> Reading:  # noqa: B008
    """Read a table to learn from. Raises UserError, or Question if the user can settle it."""
    bundled = isinstance(source, Source) and source.bundled
    try:
        return _read(source, Account(options, trusted=bundled))
    finally:
        pa.default_memory_pool().release_unused()  # growing the tree will need the room


def cells_of(source: Source | pd.DataFrame, options: ReadOptions) -> Cells:
    """The table as typed, with named columns: the first two stages alone."""
    return _laid_out(source, Account(options))


def _read(source: Source | pd.DataFrame, account: Account) -> Reading:
    options = account.options
    table = _laid_out(source, account)
    weight = roles.weight_name(table, options)
    target = roles.target_name(table, options, weight)
    as_text = Typer(table, Account(options)).column(table.field(target), numeric=False)
    if measured := numeric_target.measured(table, as_text, account):
        as_text = numeric_target.without_absent(as_text, measured, table, account)
    else:
        roles.note_class(target, table, account, weight)
    regression = measured is not None
    numbers = _example_numbers(table, as_text, regression, weight, account)
    examples = table.take(numbers - 1) if len(numbers) < len(table) else table

    include = table.found(options.include)
    unused = [f.name for f in table.fields if f.role in ("ignore", "weight") and f.name != weight]
    ignore = table.found(options.ignore) | (set(unused) - include)
    columns = _typed(examples, target, regression, weight, ignore, account)
    check = numeric_target.check if regression else roles.check_class
    check(columns[target], table if weight is None else examples, account)

    others = [column for name, column in columns.items() if name not in (target, weight)]
    naming = [c for c in others if roles.names_rows(c, c is others[0], table, options)]
    offered = [column for column in others if column.name not in ignore]
    attributes = roles.attributes_among(offered, naming, include, account)
    labels = next((column for column in naming if column not in attributes), None)
    name = source.name if isinstance(source, Source) else "DataFrame"
    dataset = Dataset(name, tuple(attributes), columns[target], labels, columns.get(weight or ""))

    if options.validation_rows:
        apart = rows.ticked(numbers, len(table), account)
        dataset, columns = _parted(dataset, columns, apart, numbers, table)
    if options.validation_set or options.validation_sheet:
        dataset = with_validation(dataset, _validation_set(source, table.form, dataset, account))
    dataset = replace(dataset, colour_order=options.colour_order)
    set_aside = tuple(dict.fromkeys([*(column.name for column in naming), *unused]))
    corner = replace(table, fields=table.fields[:HEAD_COLUMNS])
    corner = corner.take(np.arange(min(len(table), HEAD_ROWS)))
    grouped = ranges.grouped(dataset, table.names, account)
    return Reading(
        grouped, tuple(columns.values()), account.summary(), table.form, set_aside, corner, dataset
    )


def _laid_out(source: Source | pd.DataFrame, account: Account) -> Cells:
    options = account.options
    table = tidying.first_table(detect.example_cells(source, account), account)
    unfinished = table.form.header is False and tidying.is_blank(table.fields[-1])
    table = tidying.named(table, account, keep_blank=False)
    if len(table.fields) < 2:
        raise UserError(
            "The table has only one column, and ID3 needs a class and at least one attribute. "
            "If it should have more, check what separates them."
        )
    if unfinished and options.target is None:
        doubt = "There is no header and the last column is empty, so the class may be missing."
        last = table.names[-1]
        raise roles.class_question(doubt, table, options, last, f"{last} is the class")
    orders = dict(options.orders)
    fields = (replace(f, values=orders.get(f.name, f.values)) for f in table.fields)
    return replace(table, fields=tuple(fields))


def _example_numbers(
    table: Cells, target: Column, regression: bool, weight: str | None, account: Account
) -> Array:
    """The rows to learn from, numbered from 1. A row that weighs nothing is as good as absent."""
    typer = Typer(table, Account(account.options))  # its notes would be about other rows too
    needed = f"value of {target.name}" if regression else "class"
    keep = rows.examples_in(table, target, needed, account)
    if not keep.any():
        doubt = f"{target.name} is empty in every row."
        raise roles.class_question(doubt, table, account.options, target.name)
    if weight is not None:
        cells = table.field(weight)
        column = typer.weights(replace(cells, cells=cells.cells.filter(pa.array(keep))))
        weights = np.zeros(len(table))
        weights[keep] = column.cells
        roles.check_weights(replace(column, cells=weights))
        if not weights.any():
            raise UserError(f"{weight} is 0 in every row, so there is nothing to learn from.")
        text = f"{weight} is the weight: the rows stand for {weights.sum():,.10g} examples."
        if absent := int((column.cells == 0).sum()):
            text += f" Left out {counted(absent, 'row')} of weight 0."
        undo = {"Count each row once": replace(account.options, weight="")}
        account.note(Kind.WEIGHT, text, undo)
        keep = weights > 0
    return np.flatnonzero(keep) + 1


def _typed(
    table: Cells,
    target: str,
    regression: bool,
    weight: str | None,
    ignore: set[str],
    account: Account,
) -> dict[str, Column]:
    """Each column with the type that the user chose, or the file declares, or the cells suggest."""
    options, typer, columns = account.options, Typer(table, account), {}
    numeric = {f.name: False if options.all_categorical else f.numeric for f in table.fields}
    numeric |= {
        find(name, table.names): True for name, _ in options.bins if options.all_categorical
    }
    numeric |= {find(name, table.names): False for name in options.categorical}
    numeric |= {find(name, table.names): True for name in options.numeric}
    for field in table.fields:
        if field.name == weight:
            columns[field.name] = typer.weights(field)
        elif field.name == target and regression:
            columns[field.name] = typer.column(field, numeric=True, strict=True)
        elif field.name == target:
            # A declared class that no row has would only add zeros to every table.
            column = typer.column(field, numeric=False)
            unseen = [value for value, count in counts_of(column).items() if not count]
            columns[field.name] = respelled(column, dict.fromkeys(unseen))
        else:
            columns[field.name] = typer.column(field, numeric[field.name], field.name not in ignore)
    typer.report()
    return columns


def _parted(
    dataset: Dataset, columns: dict[str, Column], apart: Array, numbers: Array, table: Cells
) -> tuple[Dataset, dict[str, Column]]:
    """Set the ticked rows apart, leaving the rest as if they had been the whole file."""
    dataset = replace(dataset, labels=dataset.labels or Column("Row", numbers.astype(float)))
    kept = {}
    for name, column in columns.items():
        declared = table.field(name).values and column is not dataset.target
        column = column.take(~apart)
        kept[name] = column if column.numeric or declared else as_seen(column)
    training = Dataset(
        dataset.name,
        tuple(kept[column.name] for column in dataset.attributes),
        kept[dataset.target.name],
        dataset.row_labels.take(~apart),
        dataset.weight and kept[dataset.weight.name],
    )
    return with_validation(training, dataset.take(np.flatnonzero(apart))), kept


def _validation_set(
    source: Source | pd.DataFrame, form: Form, training: Dataset, account: Account
) -> Dataset:
    options = account.options
    if options.validation_rows:
        raise UserError("Validation rows come from the table or from another one, not from both.")
    if options.validation_set is None and (
        not form.sheets or find(options.validation_sheet or "", form.sheets, "sheet") == form.sheet
    ):
        raise UserError("The validation sheet must be another sheet of a workbook.")
    try:
        sheet = replace(options.for_any_table(), sheet=options.validation_sheet)
        new_rows = read_new_rows(options.validation_set or source, training, sheet)
        validation = as_test_set(new_rows, training, "validation set")
    except UserError as error:  # a question's answers would be options for the wrong table
        raise UserError(f"In the validation set: {error}") from None
    undo = {"Use no validation set": replace(options, validation_set=None, validation_sheet=None)}
    text = f"Validation uses {counted(len(validation), 'row')} from {validation.name}."
    account.note(Kind.VALIDATION, text, undo)
    for note in new_rows.notes:
        if note.kind in (Kind.SPELLING, Kind.UNSEEN):
            text = f"In the validation set: {note}"
            account.note(Kind.VALIDATION, text, changes_tree=note.kind == Kind.UNSEEN)
    return validation
