"""Scores: for classes, those of the confusion matrix; for numbers, those of the errors."""

from __future__ import annotations

import math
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


@dataclass(frozen=True)
class Errors:
    """The sums behind the scores of predicted numbers. Each row counts by its weight.

    >>> errors = Errors.of(np.array([1.0, 2, 6]), np.array([2.0, 2, 4]))
    >>> round(errors.rmse, 3), errors.mae, round(errors.r2, 3)
    (1.291, 1.0, 0.643)
    """

    rows: float
    squared: float  # Σ (actual - predicted)²
    absolute: float  # Σ |actual - predicted|
    mean: float  # of the actual values
    total: float  # Σ (actual - mean)²

    @classmethod
    def of(cls, actual: Array, predicted: Array, weights: Array | None = None) -> Errors:
        errors, mean = actual - predicted, mean_of(actual, weights)
        return cls(
            rows=total_of(np.ones(len(actual)), weights),
            squared=total_of(errors**2, weights),
            absolute=total_of(np.abs(errors), weights),
            mean=mean,
            total=total_of((actual - mean) ** 2, weights),
        )

    @property
    def rmse(self) -> float:
        return math.sqrt(self.squared / self.rows)

    @property
    def mae(self) -> float:
        return self.absolute / self.rows

    @property
    def r2(self) -> float:
        """NaN where all the actual values are equal."""
        return 1 - self.squared / self.total if self.total else math.nan


def total_of(values: Array, weights: Array | None) -> float:
    return (values if weights is None else values * weights).sum().item()


def mean_of(values: Array, weights: Array | None) -> float:
    """Measured from the first value, so that the mean of equal values is exactly that value."""
    return float(values[0] + np.average(values - values[0], weights=weights))
