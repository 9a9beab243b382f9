"""Attribute columns packed into two matrices, and the branch that each cell takes."""

from collections.abc import Sequence

import numpy as np

from id3core.data.dataset import MISSING, Array, Column


class Examples:
    """A split has `arity` ordinary branches: one per value, or <= and > for a number.

    Branch number `arity` is for a missing cell, and `arity + 1` for a value never seen in training.
    """

    def __init__(self, attributes: Sequence[Column], size: int) -> None:
        self.size = size
        self.numeric = np.array([column.numeric for column in attributes], bool)
        self.arity = np.array([arity(column) for column in attributes], np.intp)
        self.has_missing = np.array([column.has_missing for column in attributes], bool)
        self.category_missing = bool(self.has_missing[~self.numeric].any())
        # Where each attribute is in its own matrix.
        self.place = np.where(self.numeric, self.numeric.cumsum(), (~self.numeric).cumsum()) - 1
        self.numbers = np.empty((self.numeric.sum(), size))
        # One byte a cell keeps a whole column in the processor's cache.
        code_type = np.min_scalar_type(self.arity.max(initial=0) + 1)
        self.codes = np.empty((len(attributes) - len(self.numbers), size), code_type)
        for column, place in zip(attributes, self.place, strict=True):
            if column.numeric:
                self.numbers[place] = np.fmin(column.cells, np.inf)  # missing sorts last, as inf
            else:
                self.codes[place] = column.cells
                if column.has_missing:
                    self.codes[place, column.cells == MISSING] = len(column.domain)

    def branches(self, rows: Array, node: Array, attribute: Array, threshold: Array) -> Array:
        """The branch each row takes. Row i is at `node[i]`, which indexes the last two arrays."""
        cell = (self.place[attribute] * self.size).take(node) + rows
        numeric = self.numeric[attribute]
        if not numeric.any():
            return self.codes.take(cell)
        # Clipping lets every row look in both matrices; the wrong look is then thrown away.
        number = self.numbers.take(cell, mode="clip")
        side = (number > threshold.take(node)).astype(np.uint8) + (number == np.inf)
        if numeric.all():
            return side
        return np.where(numeric.take(node), side, self.codes.take(cell, mode="clip"))


def arity(column: Column) -> int:
    return 2 if column.numeric else len(column.domain)
