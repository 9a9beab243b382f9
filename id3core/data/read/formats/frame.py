"""Columns from pandas, taken at their dtype's word."""

import numpy as np
import pandas as pd
import pyarrow as pa

from id3core.data import limits
from id3core.data.dataset import Column, number_text
from id3core.data.read import numerals
from id3core.data.read.categories import recoded
from id3core.data.read.cells import Cells, Field, Form


def cells_in(frame: pd.DataFrame) -> Cells:
    limits.check_shape(*frame.shape)
    fields = tuple(_field(str(name), series) for name, series in frame.items())
    return Cells(fields, Form("DataFrame"))


def _field(name: str, series: pd.Series) -> Field:
    column = column_of(name, series)
    if not column.numeric:
        codes = pa.array(column.cells, mask=column.missing)
        cells = pa.DictionaryArray.from_arrays(codes, pa.array(column.domain, pa.string()))
    elif series.dtype.kind != "f" and (abs(column.cells) >= numerals.EXACT_BELOW).any():
        cells = pa.array(series).cast(pa.string())
    else:
        cells = pa.array(column.cells)
    if isinstance(series.dtype, pd.CategoricalDtype):
        return Field(name, pa.chunked_array([cells]), False, tuple(column.domain))
    return Field(name, pa.chunked_array([cells]))


def value_text(value: object) -> str:
    """A value as text. 1.0 reads as 1, since pandas turns whole numbers to floats at a gap."""
    return number_text(float(value)) if isinstance(value, float | np.floating) else str(value)


def categories_of(name: str, series: pd.Series) -> Column:
    """Any series as a categorical column: values as declared, or else as first seen."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, values = series.array.codes, series.dtype.categories
    else:
        codes, values = series.array.factorize()
    return recoded(name, codes, [value_text(value) for value in values.tolist()])


def column_of(name: str, series: pd.Series) -> Column:
    """Floats and integers are numeric, and everything else is categorical. Nothing is guessed.

    >>> column = column_of("Wind", pd.Series(["Weak", None, "Strong"]))
    >>> column.values, column.cells.tolist()
    (('Weak', 'Strong'), [0, -1, 1])
    """
    if series.dtype.kind in "iuf":
        return Column(name, series.to_numpy(np.float64, na_value=np.nan))
    return categories_of(name, series)
