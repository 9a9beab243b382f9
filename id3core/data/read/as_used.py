"""A table cut down to what its tree is learned from, so that it is safe to pass on."""

import csv
import io
import re

from id3core.data.dataset import Column, Dataset
from id3core.data.read.reader import Reading
from id3core.data.source import GUESSES, ReadOptions, Source
from id3core.data.write import guarded, rows_of


def used_columns(reading: Reading) -> list[Column]:
    """In file order. Row names stay only if they just count the rows, as D1, D2 and so on do."""
    dataset = reading.ungrouped
    used = [dataset.target, *dataset.attributes, *filter(None, [dataset.weight])]
    if dataset.labels and not dataset.validation and _only_counts(dataset.labels):
        used.append(dataset.labels)
    order = [column.name for column in reading.columns]
    return sorted(used, key=lambda column: order.index(column.name))


def _only_counts(labels: Column) -> bool:
    stem = re.fullmatch(r"(\D{0,8})1", labels.text(0))
    rows = range(len(labels.cells))
    return stem is not None and all(labels.text(row) == f"{stem[1]}{row + 1}" for row in rows)


def _file(name: str, dataset: Dataset, names: list[str]) -> Source:
    given = (dataset.target, dataset.weight, dataset.labels, *dataset.attributes)
    by_name = {column.name: column for column in given if column}
    # Every cell is quoted, so that none is taken for a comment or a declaration.
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows(rows_of([by_name[name] for name in names if name in by_name]))
    return Source(name, text.getvalue().encode())


def as_used(reading: Reading, name: str) -> tuple[Source, ReadOptions]:
    """A file of the used rows and columns, and options that leave the reader nothing to guess."""
    dataset, columns = reading.ungrouped, used_columns(reading)
    names, apart = [column.name for column in columns], dataset.validation
    options = ReadOptions(
        encoding="utf-8",
        separator="comma",
        header=True,
        decimal=".",
        target=dataset.target.name,
        regression=dataset.target.numeric or None,
        include=tuple(column.name for column in dataset.attributes),
        categorical=tuple(column.name for column in columns if not column.numeric),
        numeric=tuple(column.name for column in columns if column.numeric),
        keep_case=True,
        orders=tuple(
            (column.name, tuple(map(guarded, column.domain)))
            for column in columns
            if not column.numeric and column is not dataset.labels
        ),
        colour_order=dataset.classes_by_colour if dataset.colour_order else (),
        bins=tuple((c.name, c.ranges.rule) for c in reading.dataset.attributes if c.ranges),
        no_guess=tuple(GUESSES),
        weight=dataset.weight.name if dataset.weight else "",
        validation_set=_file("the shared table", apart, names) if apart else None,
    )
    return _file(name, dataset, names), options
