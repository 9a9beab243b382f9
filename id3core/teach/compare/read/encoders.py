"""What pandas and scikit-learn's encoders do to a table before a student's program learns."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

import numpy as np

from id3core.data.dataset import MISSING, MISSING_TEXT, Column, Dataset
from id3core.data.names import loose
from id3core.words import quoted

PANDAS_MISSING = {"None", "NA", "N/A", "n/a", "NULL", "null", "NaN", "nan"}
MOST_DUMMIES = 500


def lost_to_pandas(column: Column) -> int | None:
    """The value, if any, that `read_csv` takes for a missing one."""
    return next((i for i, value in enumerate(column.domain) if value in PANDAS_MISSING), None)


def pandas_trap(value: str) -> str:
    return (
        f"pandas reads the word {quoted(value)} as a missing value, which equals nothing, not even "
        "itself. Use read_csv(…, keep_default_na=False)."
    )


def sorted_values(column: Column, none_is_missing: bool = False) -> list[int]:
    """As scikit-learn's encoders and pandas number them: sorted, with missing values last."""
    key = loose if is_numerals(column) else str
    order = sorted(range(len(column.domain)), key=lambda value: key(column.domain[value]))
    order.sort(key=lambda value: column.domain[value] == MISSING_TEXT)
    if none_is_missing and (lost := lost_to_pandas(column)) is not None:
        order.append(order.pop(order.index(lost)))
    return order + ([MISSING] if column.has_missing else [])


def dummy_values(column: Column, none_is_missing: bool) -> list[int]:
    """The values that `get_dummies` makes a column for, in its order."""
    lost = lost_to_pandas(column) if none_is_missing else None
    values = [value for value in sorted_values(column) if value not in (MISSING, lost)]
    return [value for value in values if column.domain[value] != MISSING_TEXT]


def is_numerals(column: Column) -> bool:
    return all(isinstance(loose(value), Decimal) for value in column.domain)


def with_missing_as_value(dataset: Dataset) -> Dataset:
    """Dummy columns and codes send a missing category one definite way, like any other value."""

    def filled(column: Column) -> Column:
        if is_numerals(column) or not column.has_missing or MISSING_TEXT in column.domain:
            return column
        cells = np.where(column.missing, len(column.domain), column.cells.astype(np.int32))
        return replace(column, cells=cells, values=(*column.domain, MISSING_TEXT))

    return replace(dataset, attributes=tuple(map(filled, dataset.attributes)))


def without_one_hot(dataset: Dataset) -> Dataset:
    """The table as it was before ID3 Lab's own one-hot encoding."""
    groups: dict[str, list[Column]] = {}
    for column in dataset.attributes:
        groups.setdefault(column.name_in_file, []).append(column)
    columns = []
    for name, group in groups.items():
        values = [each.indicates[1] for each in group if each.indicates]
        known = [value for value in values if value != MISSING_TEXT]  # which comes last
        codes = np.argmax([each.cells for each in group], axis=0) if values else group[0].cells
        cells = np.where(codes < len(known), codes, MISSING)
        columns.append(Column(name, cells, tuple(known)) if values else group[0])
    return replace(dataset, attributes=tuple(columns))


def recoded(dataset: Dataset, recode: Callable[..., list[Column]]) -> Dataset:
    columns = [new for c in dataset.attributes for new in ([c] if c.numeric else recode(c))]
    return replace(dataset, attributes=tuple(columns))


def as_codes(column: Column, none_is_missing: bool = False) -> Column:
    """As OrdinalEncoder and LabelEncoder make them."""
    order = sorted_values(column, none_is_missing)
    code = np.zeros(len(column.domain) + 1)
    code[order] = np.arange(len(order))
    return Column(column.name, code[column.cells])


def as_dummies(
    dataset: Dataset, dropped: int = 0, none_is_missing: bool = False, numerals_too: bool = False
) -> Dataset | None:
    """As `get_dummies` makes them, which leaves numerals as they are unless they are text."""

    def recode(column: Column) -> list[Column]:
        if is_numerals(column) and not numerals_too:
            return [as_codes(column)]
        values = dummy_values(column, none_is_missing)
        return [
            Column(f"{column.name}_{value}", (column.cells == value).astype(np.int8), ("0", "1"))
            for value in values[dropped:]
        ]

    if sum(len(column.domain) for column in dataset.attributes) > MOST_DUMMIES:
        return None
    encoded = recoded(dataset, recode)
    return encoded if encoded.attributes else None
