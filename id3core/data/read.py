"""The one reader behind the page, the command line and Python."""

from __future__ import annotations

import io
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pandas as pd

from id3core.data.catalogue import content_of, is_bundled
from id3core.data.dataset import Column, Dataset
from id3core.data.frame import categories_of, column_of
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError

AUTOMATIC = ReadOptions()


@dataclass(frozen=True, eq=False)
class Reading:
    dataset: Dataset
    columns: tuple[Column, ...]  # in file order, left-out ones too
    notes: tuple[str, ...]


def open_source(name_or_path: str | PathLike[str]) -> Source:
    """A bundled dataset or a file on this computer. Never call this with a name from a page."""
    if isinstance(name_or_path, str) and is_bundled(name_or_path):
        return Source(name_or_path)
    path = Path(name_or_path)
    try:
        return Source(path.name, path.read_bytes())
    except OSError as error:
        raise UserError(f"Cannot open “{path}”: {error.strerror}.") from None


def _frame(source: Source | pd.DataFrame) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source.rename(columns=str)
    try:
        text = io.BytesIO(content_of(source))
        return pd.read_csv(text, dtype=str, keep_default_na=False, na_values=["", "?"])
    except ValueError as error:
        raise UserError(str(error)) from None


def _column(name: str, series: pd.Series, numeric: bool | None) -> Column:
    numbers = pd.to_numeric(series, errors="coerce")
    if numeric is None:
        numeric = numbers.count() == series.count() and numbers.nunique() > 6
    return column_of(name, numbers) if numeric else categories_of(name, series)


def read(source: Source | pd.DataFrame, options: ReadOptions = AUTOMATIC) -> Reading:
    frame = _frame(source)
    class_name = options.target or frame.columns[-1]
    if class_name not in frame or frame.empty:
        raise UserError(f"There are no rows with a column “{class_name}”.")
    columns = tuple(
        _column(name, frame[name], False if options.all_categorical or name == class_name else None)
        for name in frame
    )
    target = next(column for column in columns if column.name == class_name)
    rest = [c for c in columns if c is not target and c.name not in options.ignore]
    labels = None
    if len(rest) > 1 and len(rest[0].domain) == len(frame) and rest[0].name not in options.include:
        labels = rest.pop(0)
    name = source.name if isinstance(source, Source) else "table"
    return Reading(Dataset(name, tuple(rest), target, labels), columns, ())


def read_like(
    source: Source | pd.DataFrame, like: Dataset, options: ReadOptions = AUTOMATIC
) -> tuple[Column, ...]:
    """Every column of a test or to-be-predicted table, typed and spelled as in `like`."""
    frame = _frame(source)
    numeric = {column.name: column.numeric for column in (*like.attributes, like.target)}
    return tuple(_column(name, frame[name], numeric.get(name)) for name in frame)
