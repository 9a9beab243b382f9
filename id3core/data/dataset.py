"""A table encoded once, as the arrays that the learner counts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3core.errors import UserError
from id3core.words import listed

Array = NDArray[Any]

MISSING = -1  # the code of a missing category; a missing number is NaN
MISSING_TEXT = "?"
# The classes that have the first colour in every table, and those that have the second.
_NO_AND_YES = (
    {"no", "n", "false", "0", "-", "negative", "nein", "non", "não", "nie", "нет", "否"},
    {"yes", "y", "true", "1", "+", "positive", "ja", "oui", "sí", "si", "sim", "tak", "да", "是"},
)


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number.

    >>> number_text(85.0), number_text(2.45)
    ('85', '2.45')
    """
    return repr(float(number)).removesuffix(".0")


def weighed(wanted: Array, weights: Array | None) -> float:
    """How many rows are wanted, each counted by its weight."""
    return (wanted if weights is None else weights[wanted]).sum().item()


@dataclass(frozen=True)
class Ranges:
    """How numbers are grouped into categories. A number at a cut point is in the lower range.

    >>> Ranges((30, 40.5), "30, 40.5").names
    ('up to 30', 'over 30 up to 40.5', 'over 40.5')
    """

    cuts: tuple[float, ...]
    rule: str  # as the user gave it
    from_rows: bool = False  # whether the cut points were calculated from the training table

    @property
    def names(self) -> tuple[str, ...]:
        cuts = [number_text(cut) for cut in self.cuts]
        between = (f"over {low} up to {high}" for low, high in pairwise(cuts))
        return f"up to {cuts[0]}", *between, f"over {cuts[-1]}"


@dataclass(frozen=True, eq=False)
class Column:
    """A categorical column holds codes into `values`. A numeric one holds floats and no values."""

    name: str
    cells: Array
    values: Sequence[str] | None = None  # as first seen in the file, or as declared
    indicates: tuple[str, str] | None = None  # the (column, value) that a one-hot column tests
    ranges: Ranges | None = None  # where the file has numbers, and they were grouped

    @classmethod
    def of_texts(cls, name: str, texts: Sequence[str | None]) -> Column:
        """A small categorical column, with None for a missing cell.

        >>> Column.of_texts("Wind", ["Weak", "Strong", None, "Weak"]).cells.tolist()
        [0, 1, -1, 0]
        """
        values = tuple(dict.fromkeys(text for text in texts if text is not None))
        code: dict[str | None, int] = {value: index for index, value in enumerate(values)}
        return cls(name, np.array([code.get(text, MISSING) for text in texts], np.int32), values)

    @property
    def numeric(self) -> bool:
        return self.values is None

    @property
    def domain(self) -> Sequence[str]:
        """The values of a categorical column; empty for a numeric one."""
        return () if self.values is None else self.values

    @property
    def name_in_file(self) -> str:
        """Its name before any one-hot encoding."""
        return self.indicates[0] if self.indicates else self.name

    @property
    def missing(self) -> Array:
        return np.isnan(self.cells) if self.numeric else self.cells == MISSING

    @cached_property
    def has_missing(self) -> bool:
        return bool(self.missing.any())

    def text(self, row: int) -> str:
        cell = self.cells[row]
        if self.values is None:
            return MISSING_TEXT if np.isnan(cell) else number_text(cell)
        return MISSING_TEXT if cell == MISSING else self.values[cell]

    def holds(self, value: str) -> Array:
        """1 in the rows that have this category, and 0 in the others."""
        by_code = [text == value for text in (*self.domain, MISSING_TEXT)]
        return np.array(by_code, np.int8)[self.cells]

    def take(self, rows: Array) -> Column:
        return Column(self.name, self.cells[rows], self.values, self.indicates, self.ranges)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Examples to learn from. The target, classes or numbers, is never missing."""

    name: str
    attributes: tuple[Column, ...]
    target: Column
    labels: Column | None = None  # a column that only names the rows, such as Day
    weight: Column | None = None  # a numeric column: how many examples each row stands for
    validation: Dataset | None = None  # rows that the student set apart, to prune with
    remarks: tuple[str, ...] = ()  # on how a test set was read, to go beside its score
    colour_order: tuple[str, ...] = ()  # the classes by colour before an edit; "" is a free one

    def __len__(self) -> int:
        return len(self.target.cells)

    @property
    def classes(self) -> Sequence[str]:
        return self.target.domain

    @cached_property
    def classes_by_colour(self) -> tuple[str, ...]:
        """No and yes come first. Other classes keep the places they had, or take a free one."""
        places: dict[int, str] = {}
        for place, words in enumerate(_NO_AND_YES):
            if name := next((name for name in self.classes if name.casefold() in words), None):
                places[place] = name
        waiting = dict.fromkeys(name for name in self.classes if name not in places.values())
        for place, name in enumerate(self.colour_order):
            if name in waiting and place not in places:
                places[place] = name
                del waiting[name]
        free = (place for place in count() if place not in places)
        places |= dict(zip(free, waiting, strict=False))
        return tuple(places.get(place, "") for place in range(max(places, default=-1) + 1))

    @cached_property
    def _colours(self) -> list[int]:
        places = {name: place for place, name in enumerate(self.classes_by_colour)}
        return [places[name] for name in self.classes]

    def colour_of(self, index: int) -> int:
        """The number of the colour that a class is drawn in. Negative, for no class, stays so."""
        return self._colours[index] if index >= 0 else int(index)

    def colour_of_row(self, row: int) -> int | None:
        """That of its class. None where the target is a number."""
        return None if self.target.numeric else self.colour_of(self.target.cells[row])

    @property
    def class_counts(self) -> Array:
        return np.bincount(self.target.cells, self.weights, len(self.classes))

    @property
    def weights(self) -> Array | None:
        """None where every row counts once."""
        return None if self.weight is None else self.weight.cells

    @cached_property
    def row_labels(self) -> Column:
        """The column that names the rows, or else their numbers from 1."""
        return self.labels or Column("Row", np.arange(1.0, len(self) + 1))

    def index(self, name: str) -> int:
        """The position of the attribute with this name."""
        names = [attribute.name for attribute in self.attributes]
        if name not in names:
            raise UserError(f"There is no attribute “{name}”. The attributes are {listed(names)}.")
        return names.index(name)

    def take(self, rows: Array) -> Dataset:
        """Some of the rows, which keep their labels and every column's values."""
        return replace(
            self,
            attributes=tuple(attribute.take(rows) for attribute in self.attributes),
            target=self.target.take(rows),
            labels=self.row_labels.take(rows),
            weight=self.weight and self.weight.take(rows),
        )
