"""Attribute columns packed into two matrices, and the outcome of a test on each cell."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

import numpy as np

from id3core.data.dataset import Array, Column
from id3core.learn.counting.level import Level

FEW_ROWS = 1000  # up to here, merging the rows that are alike costs more than it saves


class Examples:
    """An attribute has `arity` ordinary outcomes: one per value, or <= and > for a number.

    Outcome `arity` is a missing cell, and `arity + 1` a value never seen in training.
    """

    def __init__(self, attributes: Sequence[Column], size: int) -> None:
        self.attributes, self.size = attributes, size
        self.numeric = np.array([column.numeric for column in attributes], bool)
        self.arity = np.array([2 if c.numeric else len(c.domain) for c in attributes], np.intp)
        # Where each attribute is in its own matrix.
        self.place = np.where(self.numeric, self.numeric.cumsum(), (~self.numeric).cumsum()) - 1
        numbers = [column.cells for column in attributes if column.numeric]
        self.numbers = np.array(numbers, float).reshape(len(numbers), size)
        self.has_missing = np.empty(len(attributes), bool)
        self.has_missing[self.numeric] = np.isnan(self.numbers.min(1, initial=0))
        # One byte a cell keeps a whole column in the processor's cache.
        code_type = np.min_scalar_type(self.arity.max(initial=0) + 2)
        categorical = np.flatnonzero(~self.numeric)
        self.codes = np.empty((len(categorical), size), code_type)
        for codes, index in zip(self.codes, categorical.tolist(), strict=True):
            codes[:] = attributes[index].cells  # MISSING, which is -1, becomes the highest code
        self.has_missing[categorical] = self.codes.max(1, initial=0) == np.iinfo(code_type).max
        for index in categorical[self.has_missing[categorical]].tolist():
            column = attributes[index]
            self.codes[self.place[index], column.missing] = len(column.domain)

    def numbers_of(self, attributes: Array) -> Array:
        everything = len(attributes) == len(self.numbers)
        return self.numbers if everything else self.numbers[self.place[attributes]]

    def merged(self, root: Level) -> Level:
        """Where rows must repeat, the first of each kind stands for them all, by its weight."""
        if len(self.numbers) or self.size <= FEW_ROWS or not root.has_codes:
            return root
        widths = (self.arity + self.has_missing).tolist()
        if (possible := prod(widths) * root.counts.size) > self.size:
            return root
        key = root.targets.astype(np.min_scalar_type(possible))
        for codes, width in zip(self.codes, widths, strict=True):
            key = key * width + codes
        rows = np.sort(root.first_rows(key, possible))
        rows = rows[rows < self.size]
        weights = root.count(key, possible)[key[rows]].astype(float)
        return replace(root.take(rows), weights=weights, counts=root.counts.astype(float))

    def outcomes(
        self, rows: Array, node: Array, attribute: Array, threshold: Array | None
    ) -> Array:
        """Row i is at `node[i]`, which indexes the last two arrays."""
        cell = (self.place[attribute] * self.size).take(node) + rows
        numeric = self.numeric[attribute]
        if threshold is None or not numeric.any():
            return self.codes.take(cell)
        # Clipping lets every row look in both matrices; the wrong look is then thrown away.
        number = self.numbers.take(cell, mode="clip")
        side = (number > threshold.take(node)).view(np.uint8)
        if self.has_missing[attribute].any():
            side[np.isnan(number)] = 2
        if numeric.all():
            return side
        return np.where(numeric.take(node), side, self.codes.take(cell, mode="clip"))
