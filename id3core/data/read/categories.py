"""Cells as categories: codes into a list of values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from id3core.data.dataset import MISSING, MISSING_TEXT, Array, Column, number_text
from id3core.data.read import numerals, spelling
from id3core.data.read.cells import Field

HEAD = 1000  # cells that are looked at before deciding how to treat the rest
_UNTIDY = r"[\s'].*|.*\s|.*[^ -~].*|\??"


def categories(source: Field) -> Column:
    """The cells as categories, as typed, in the order declared or else first seen."""
    encoded = source.cells.dictionary_encode().combine_chunks()
    codes = encoded.indices.fill_null(MISSING) if encoded.null_count else encoded.indices
    codes = codes.to_numpy().astype(code_type(len(encoded.dictionary)))
    texts = encoded.dictionary.to_pylist()
    if not pa.types.is_string(encoded.dictionary.type):
        texts = [None if np.isnan(number) else number_text(number) for number in texts]
        column = recoded(source.name, codes, texts)
    elif numerals.matching(encoded.dictionary, f"(?s){_UNTIDY}").any():
        column = recoded(source.name, codes, [_value(text) for text in texts])
    else:
        column = Column(source.name, codes, tuple(texts))
    marks = set(source.missing_marks).difference(source.values)
    if marks and not marks.isdisjoint(column.domain):
        column = respelled(column, dict.fromkeys(marks))
    if source.values:
        return _ordered(column, [value for text in source.values if (value := _value(text))])
    return as_seen(column) if pa.types.is_dictionary(source.cells.type) else column


def _value(text: str) -> str | None:
    text = spelling.cleaned(text)
    return None if text in ("", MISSING_TEXT) else text


def code_type(values: int) -> np.dtype:
    """The smallest signed type that holds this many codes.

    >>> code_type(3).name, code_type(200).name
    ('int8', 'int16')
    """
    return np.min_scalar_type(-values - 1)


def recoded(name: str, codes: Array, texts: Sequence[str | None]) -> Column:
    """The column in which code i stands for texts[i]. Equal texts merge, and None is missing.

    >>> recoded("a", np.array([0, 1, 2, -1]), ["x", None, "x"]).cells.tolist()
    [0, -1, 0, -1]
    """
    merged = Column.of_texts(name, texts)
    dtype = code_type(len(merged.domain))
    if len(merged.domain) == len(texts):
        return Column(name, codes.astype(dtype, copy=False), merged.values)
    return Column(name, np.append(merged.cells, MISSING).astype(dtype)[codes], merged.values)


def _ordered(column: Column, first: Sequence[str]) -> Column:
    """The column with these values first, whether they occur or not."""
    codes = np.where(column.missing, MISSING, column.cells.astype(np.int32) + len(first))
    return recoded(column.name, codes, [*first, *column.domain])


def as_seen(column: Column) -> Column:
    """The column with only the values that occur, in the order that they first do."""
    seen = pd.unique(column.cells[:HEAD])
    if (seen != MISSING).sum() < len(column.domain):
        seen = pd.unique(column.cells)
    seen = seen[seen != MISSING]
    if np.array_equal(seen, np.arange(len(column.domain))):
        return column
    codes = np.full(len(column.domain) + 1, MISSING, code_type(len(seen)))
    codes[seen] = np.arange(len(seen))
    return Column(column.name, codes[column.cells], tuple(column.domain[code] for code in seen))


def counts_of(column: Column) -> dict[str, int]:
    """How often each value occurs."""
    cells = column.cells[~column.missing] if column.has_missing else column.cells
    counts = np.bincount(cells, minlength=len(column.domain)).tolist()
    return dict(zip(column.domain, counts, strict=True))


def rough_counts(column: Column) -> dict[str, int]:
    """Counts from a sample of a long column: enough to tell a rare value from a common one."""
    step = max(1, len(column.cells) // 20_000)
    return counts_of(replace(column, cells=column.cells[::step]))


def respelled(column: Column, spellings: Mapping[str, str | None]) -> Column:
    if not spellings:
        return column
    texts = [spellings.get(value, value) for value in column.domain]
    return recoded(column.name, column.cells, texts)


def holds_numbers(column: Column) -> bool:
    """Whether it is numeric, or its categories are numbers."""
    return all(map(numerals.is_number, column.domain[:20]))


def head_of(source: Field, rows: int = HEAD) -> list[str]:
    """The distinct values in the first rows."""
    cells = source.cells.slice(0, rows).cast(pa.string()).unique().to_pylist()
    return [value for text in cells if text and (value := _value(text))]
