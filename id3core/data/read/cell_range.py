"""The cells that hold the table, named as a spreadsheet names them: A2:E16."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from id3core.data.read.cells import Line, filled
from id3core.errors import UserError
from id3core.words import quoted

_CORNER = r"\$?([A-Z]{0,3})\$?([1-9][0-9]{0,6})?"
_RANGE = re.compile(rf"{_CORNER} *: *{_CORNER}")


def letters(position: int) -> str:
    """
    >>> letters(0), letters(26), letters(16383)
    ('A', 'AA', 'XFD')
    """
    return "" if position < 0 else letters(position // 26 - 1) + chr(ord("A") + position % 26)


def column_position(name: str) -> int:
    """
    >>> column_position("A"), column_position("XFD")
    (0, 16383)
    """
    number = 0
    for letter in name:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


@dataclass(frozen=True)
class CellRange:
    """Both ends are included. None stands for all the rows, or all the columns."""

    rows: tuple[int, int] | None  # numbered from 1; in a text file, its lines
    columns: tuple[int, int] | None = None  # positions from 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> [str(CellRange.parse(text)) for text in ("$e$16:a2", "2:16", "A:E")]
        ['A2:E16', '2:16', 'A:E']
        """
        match = _RANGE.fullmatch(text.strip().upper())
        left, top, right, bottom = match.groups("") if match else ("", "", "", "")
        if not (left or top) or bool(left) != bool(right) or bool(top) != bool(bottom):
            raise UserError(
                f"{quoted(text)} is not a range of cells. Write the first cell and the last, as "
                "in A2:E16, or only the rows, as in 2:16."
            )
        rows = _in_order(int(top), int(bottom)) if top else None
        columns = _in_order(column_position(left), column_position(right)) if left else None
        return cls(rows, columns)

    def __str__(self) -> str:
        top, bottom = self.rows or ("", "")
        left, right = map(letters, self.columns) if self.columns else ("", "")
        return f"{left}{top}:{right}{bottom}"

    @property
    def phrase(self) -> str:
        if self.rows and not self.columns:
            return f"rows {self.rows[0]:,} to {self.rows[1]:,}"
        return f"cells {self}"

    def has_row(self, number: int) -> bool:
        return self.rows is None or self.rows[0] <= number <= self.rows[1]

    def has_cell(self, number: int, position: int) -> bool:
        in_columns = self.columns is None or self.columns[0] <= position <= self.columns[1]
        return self.has_row(number) and in_columns

    def cut(self, lines: Iterable[Line], left: int = 0) -> Iterator[Line]:
        """The part of each line that is inside, unless blank. Lines start at column `left`."""
        columns = slice(None)
        if self.columns:
            columns = slice(max(self.columns[0] - left, 0), max(self.columns[1] + 1 - left, 0))
        for number, row in lines:
            if self.rows and number > self.rows[1]:
                return
            if self.has_row(number) and filled(row[columns]):
                yield number, row[columns]


def _in_order(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)
