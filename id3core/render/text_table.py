"""A table as cells of text, which any kind of output can show."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_BRANCHES = 40  # further branches are summed in one row


@dataclass(frozen=True)
class TextTable:
    """The first column names each row."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    total: Sequence[str] = ()
    colours: Sequence[int] = ()  # of the classes that head the columns after the first
