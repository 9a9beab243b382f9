"""The confusion matrix, and the scores that are read off it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from id3core.data.dataset import Array


@dataclass(frozen=True, eq=False)
class Confusion:
    """A score that would be 0/0 is NaN.

    >>> scores = Confusion.of(["No", "Yes"], np.array([0, 1, 1, 1]), np.array([0, 0, 1, -1]))
    >>> scores.accuracy, scores.precision.tolist(), scores.f1.round(3).tolist()
    (0.5, [0.5, 1.0], [0.667, 0.5])
    """

    classes: Sequence[str]
    matrix: Array  # actual × predicted
    unclassified: Array  # by actual class: rows that ended at a leaf with no class

    @classmethod
    def of(
        cls, classes: Sequence[str], actual: Array, predicted: Array, weights: Array | None = None
    ) -> Confusion:
        counts = np.zeros((len(classes), len(classes) + 1), np.intp if weights is None else float)
        # NO_CLASS, being -1, lands in the last column.
        np.add.at(counts, (actual, predicted), 1 if weights is None else weights)
        return cls(classes, counts[:, :-1], counts[:, -1])

    @property
    def right(self) -> Array:
        return self.matrix.diagonal()

    @property
    def actual(self) -> Array:
        return self.matrix.sum(1) + self.unclassified

    @property
    def predicted(self) -> Array:
        return self.matrix.sum(0)

    @property
    def accuracy(self) -> float:
        return float(self.right.sum() / self.actual.sum())

    @property
    def precision(self) -> Array:
        return _ratio(self.right, self.predicted)

    @property
    def recall(self) -> Array:
        return _ratio(self.right, self.actual)

    @property
    def f1(self) -> Array:
        """2PR / (P + R), in a form that still holds where one of them is 0/0."""
        return _ratio(2 * self.right, self.actual + self.predicted)

    def mean(self, scores: Array) -> float:
        """The macro average over the classes that occur or are predicted, with 0/0 taken as 0."""
        return float(np.nan_to_num(scores)[self.actual + self.predicted > 0].mean())


def _ratio(top: Array, bottom: Array) -> Array:
    return np.divide(top, bottom, out=np.full(len(top), np.nan), where=bottom > 0)
