"""Recode columns: to two values, one class against the rest, or to match a training set."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from id3core.data.dataset import MISSING, MISSING_TEXT, Array, Column, Dataset, Ranges
from id3core.errors import UserError
from id3core.words import listed

MAX_ONE_HOT_COLUMNS = 2_000
MAX_ONE_HOT_CELLS = 200_000_000
_PAIRS = (("0", "1"), ("no", "yes"), ("false", "true"))


class NotBinary(UserError):
    """The rules need two values in a column that has more."""


def one_hot(dataset: Dataset) -> Dataset:
    """Replace each attribute that has over two values by a 0-or-1 attribute for each value."""
    wide = {column: _values(column) for column in dataset.attributes if len(_values(column)) > 2}
    added = sum(map(len, wide.values()))
    if added > min(MAX_ONE_HOT_COLUMNS, MAX_ONE_HOT_CELLS // len(dataset)):
        raise UserError(
            f"One-hot encoding would make {added:,} columns; the limit is {MAX_ONE_HOT_COLUMNS:,} "
            f"columns or {MAX_ONE_HOT_CELLS:,} cells. Leave out the attributes with many values."
        )
    attributes: list[Column] = []
    for column in dataset.attributes:
        attributes += [_indicator(column, value) for value in wide.get(column, ())] or [column]
    return with_validation(replace(dataset, attributes=tuple(attributes)), dataset.validation)


def _values(column: Column) -> list[str]:
    gaps = column.has_missing and not column.numeric
    return [*column.domain, MISSING_TEXT] if gaps else [*column.domain]


def _indicator(column: Column, value: str) -> Column:
    name = f"{column.name} is {value}"
    return Column(name, column.holds(value), ("0", "1"), (column.name, value), column.ranges)


def in_ranges(column: Column, ranges: Ranges | None) -> Column:
    """A numeric column as its ranges, if it has any."""
    if ranges is None or not column.numeric:
        return column
    codes = np.where(column.missing, MISSING, np.searchsorted(ranges.cuts, column.cells))
    return Column(column.name, codes.astype(np.int8), ranges.names, ranges=ranges)


def one_against_rest(dataset: Dataset, positive: str) -> Dataset:
    """Two classes: 0 for "not `positive`", and 1 for `positive`."""
    if positive not in dataset.classes:
        classes = listed(dataset.classes)
        raise UserError(f"There is no class “{positive}”. The classes are {classes}.")
    return _against_rest(dataset, positive)


def _against_rest(dataset: Dataset, positive: str) -> Dataset:
    target = Column(
        dataset.target.name, dataset.target.holds(positive), (f"not {positive}", positive)
    )
    validation = None if dataset.validation is None else _against_rest(dataset.validation, positive)
    return replace(dataset, target=target, validation=validation)


def binary(dataset: Dataset, missing_is_a_value: bool, keep_classes: bool) -> Dataset:
    """Put each column's two values in the order 0, 1, as the MATLAB rules need."""
    wide = [
        column.name
        for column in dataset.attributes
        if len(_values(column) if missing_is_a_value else column.domain) > 2
    ]
    faults = [f"{listed(wide, 4)} {'has' if len(wide) == 1 else 'have'} more"] if wide else []
    fixes = ["one-hot encoding"] if wide else []
    if len(dataset.classes) > 2:
        faults.append(f"there are {len(dataset.classes):,} classes")
        fixes.append("one class against the rest")
    if faults:
        raise NotBinary(
            f"The MATLAB rules need at most two values in each column, but {', and '.join(faults)}."
            f" Use {' and '.join(fixes)}, or another rule set."
        )
    attributes = tuple(_zero_then_one(column, pad=True) for column in dataset.attributes)
    target = dataset.target if keep_classes else _zero_then_one(dataset.target, pad=False)
    recoded = replace(dataset, attributes=attributes, target=target)
    return with_validation(recoded, dataset.validation)


def _zero_then_one(column: Column, pad: bool) -> Column:
    values = list(column.domain)
    if pad and len(values) == 1 and not column.has_missing:
        # The branch for the value that never occurs still exists, and is empty.
        other = {word: pair[1 - side] for pair in _PAIRS for side, word in enumerate(pair)}
        values.append(other.get(values[0].lower(), f"not {values[0]}"))
    zeros = [zero for zero, _ in _PAIRS]
    values.sort(key=lambda value: value.lower() not in zeros)
    if tuple(values) == tuple(column.domain):
        return column
    return replace(column, cells=recode(column, values), values=tuple(values))


def recode(column: Column, values: Sequence[str]) -> Array:
    """The column's cells as codes into `values`. A value not among them gets len(values) + 1."""
    code = {value: index for index, value in enumerate(values)}
    codes = [code.get(value, len(values) + 1) for value in column.domain]
    return np.array([*codes, MISSING], np.min_scalar_type(-len(values) - 2))[column.cells]


def with_validation(dataset: Dataset, validation: Dataset | None) -> Dataset:
    """Attach rows in the dataset's columns and codes. Values that it lacks come after its own."""
    if validation is None:
        return dataset
    named = {column.name: column for column in (*validation.attributes, validation.target)}

    def following(model: Column) -> Column:
        if model.indicates and model.name not in named:
            return _indicator(named[model.name_in_file], model.indicates[1])
        column = named[model.name]
        if model.numeric:
            return column
        used = (column.domain[code] for code in np.unique(column.cells) if code != MISSING)
        values = tuple(dict.fromkeys([*model.domain, *used]))
        return replace(model, cells=recode(column, values), values=values)

    attributes, target = tuple(map(following, dataset.attributes)), following(dataset.target)
    return replace(dataset, validation=replace(validation, attributes=attributes, target=target))


def aligned(columns: Iterable[Column], models: Sequence[Column]) -> list[Column]:
    """For each of `models`, the column of the same name, in the same codes."""
    named = {column.name: column for column in columns}
    result = []
    for model in models:
        name = model.name if model.name in named else model.name_in_file
        if name not in named:
            raise UserError(
                f"The tree needs a column “{name}”, but the table has {listed(list(named))}."
            )
        column = in_ranges(named[name], model.ranges)
        if column.numeric != model.numeric:
            kind = "numbers" if model.numeric else "categories"
            raise UserError(f"The column “{name}” must hold {kind}, as it did in training.")
        if model.indicates and name != model.name:
            column = _indicator(column, model.indicates[1])
        elif column.values is not model.values:
            column = replace(model, cells=recode(column, model.domain))
        result.append(column)
    return result
