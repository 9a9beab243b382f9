"""The two kinds of target: classes, and numbers.

Each owns its summary of some rows, its measures, its prediction and its loss. The engine asks the
kind for those, and never asks which kind it is.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.errors import UserError
from id3core.learn import measures
from id3core.learn.counting.level import Level
from id3core.learn.counting.number_level import NumberLevel
from id3core.learn.measures import ROWS, SQUARES, SUM, TINY, Criterion

MOST_VALUES = 12  # up to here, every one of the 2^(values - 1) - 1 pairs of subsets is tried
LARGEST_NUMBER = 1e100  # far above this, a sum of squares would overflow


class Grouping(NamedTuple):
    """How an attribute's values are put in two subsets, when they are too many to try every way."""

    keys: Callable[[Array], Array]  # from tables to tables × orders × values, to sort the values by
    words: str
    most_values: int = MOST_VALUES


def _shares_of_commonest_classes(known: Array) -> Array:
    shares = (known / known.sum(-1, keepdims=True)).transpose(0, 2, 1)
    commonest = np.argsort(-known.sum(1), kind="stable")[:, :MOST_VALUES, None]
    return np.take_along_axis(shares, commonest, 1)


def _means(known: Array) -> Array:
    return (known[..., SUM] / known[..., ROWS])[:, None]


class Target:
    """A kind of target. Summaries are along the last dimension of an array."""

    name: str
    criteria: Mapping[str, Criterion]
    grouping: Grouping
    tie: float  # scores this close are equal, in a level that is standardised
    has_boundaries: bool  # whether the best threshold is always where the target changes

    def root(self, column: Column, weights: Array | None) -> Level:
        """One node that holds all these rows."""
        raise NotImplementedError

    def rows(self, summaries: Array) -> Array:
        raise NotImplementedError

    def stored(self, summaries: Array) -> Array:
        """A tree's summaries, as it keeps them."""
        return summaries

    def clear_noise(self, summaries: Array, noise: float) -> None:
        """Set to 0 what a subtraction of running totals has left in place of nothing."""
        raise NotImplementedError

    def minority(self, level: Level) -> Array:
        """Each node's rows that do not have its commonest target."""
        raise NotImplementedError

    def labels(self, summaries: Array, means: Array, preference: Array) -> Array:
        """What each node predicts as a leaf."""
        raise NotImplementedError

    def evidence(self, summaries: Array, labels: Array) -> Array:
        """What each node adds to the prediction for a row that is shared between nodes."""
        raise NotImplementedError

    def decided(self, evidence: Array, preference: Array) -> Array:
        """The predictions, from the weighted sums of that evidence."""
        raise NotImplementedError

    def losses(self, predicted: Array, actual: Array) -> Array:
        """How wrong each prediction is."""
        raise NotImplementedError

    def loss(self, summaries: Array, labels: Array) -> Array:
        """The sum of those losses over each node's own rows."""
        raise NotImplementedError

    def noise(self, loss: Array) -> Array:
        """How far float noise may move a loss of this size. Closer losses are equal."""
        raise NotImplementedError

    def strata(self, dataset: Dataset) -> Array:
        """The groups of rows whose shares a random sample should keep."""
        raise NotImplementedError


class Classes(Target):
    """A summary is a count of each class. A leaf predicts the majority, and makes mistakes."""

    name = "classes"
    criteria = measures.CRITERIA
    grouping = Grouping(
        _shares_of_commonest_classes,
        "They were put in order of a class's share, and each order was cut at each place. With "
        "two classes, that finds the best.",
    )
    tie = measures.TIE
    has_boundaries = True

    def root(self, column: Column, weights: Array | None) -> Level:
        return Level.root(column, weights)

    def rows(self, summaries: Array) -> Array:
        return summaries.sum(-1)

    def stored(self, summaries: Array) -> Array:
        return whole_if_possible(summaries)

    def clear_noise(self, summaries: Array, noise: float) -> None:
        summaries[summaries < noise] = 0

    def minority(self, level: Level) -> Array:
        return measures.total_error(level.counts)

    def labels(self, summaries: Array, means: Array, preference: Array) -> Array:
        return measures.majority(summaries, preference)

    def evidence(self, summaries: Array, labels: Array) -> Array:
        return summaries / summaries.sum(1, keepdims=True)

    def decided(self, evidence: Array, preference: Array) -> Array:
        return measures.majority(evidence, preference)

    def losses(self, predicted: Array, actual: Array) -> Array:
        return (predicted != actual).astype(np.intp)

    def loss(self, summaries: Array, labels: Array) -> Array:
        right = np.where(labels >= 0, summaries[np.arange(len(summaries)), labels], 0)
        return summaries.sum(1) - right

    def noise(self, loss: Array) -> Array:
        return np.full(np.shape(loss), 1e-9)

    def strata(self, dataset: Dataset) -> Array:
        return dataset.target.cells


class Numbers(Target):
    """A summary is rows, sum and sum of squares. A leaf predicts the mean, with a squared error."""

    name = "numbers"
    criteria = measures.NUMBER_CRITERIA
    grouping = Grouping(
        _means,
        "They were put in order of their means, and that order was cut at each place. For the "
        "squared error, that finds the best if a branch has no minimum and no value is missing.",
    )
    tie = measures.RELATIVE_TIE
    has_boundaries = False

    def root(self, column: Column, weights: Array | None) -> Level:
        if not (np.abs(column.cells) <= LARGEST_NUMBER).all():
            raise UserError(
                f"To predict “{column.name}”, every row needs a number from −1e100 to 1e100."
            )
        return NumberLevel.root(column, weights)

    def rows(self, summaries: Array) -> Array:
        return summaries[..., ROWS]

    def clear_noise(self, summaries: Array, noise: float) -> None:
        summaries *= (summaries[..., ROWS] > noise)[..., None]

    def minority(self, level: Level) -> Array:
        values, value = np.unique(level.targets, return_inverse=True)
        pairs, pair = np.unique(level.node * len(values) + value, return_inverse=True)
        commonest = np.zeros(len(level))
        np.maximum.at(commonest, pairs // len(values), level.count(pair, len(pairs)))
        return level.sizes - commonest

    def labels(self, summaries: Array, means: Array, preference: Array) -> Array:
        return means

    def evidence(self, summaries: Array, labels: Array) -> Array:
        return labels[:, None]

    def decided(self, evidence: Array, preference: Array) -> Array:
        return evidence[:, 0]

    def losses(self, predicted: Array, actual: Array) -> Array:
        return np.square(predicted - actual)

    def loss(self, summaries: Array, labels: Array) -> Array:
        return summaries[:, SQUARES]  # a node's sums are about its own mean

    def noise(self, loss: Array) -> Array:
        return np.maximum(np.abs(loss) * 1e-12, TINY)

    def strata(self, dataset: Dataset) -> Array:
        return np.zeros(len(dataset), np.intp)


CLASSES, NUMBERS = Classes(), Numbers()


def target_of(dataset: Dataset) -> Target:
    return NUMBERS if dataset.target.numeric else CLASSES


def whole_if_possible(counts: Array) -> Array:
    """Whole weights then read exactly as repeated rows do. The root's counts come first."""
    is_whole = counts.dtype.kind == "f" and counts[0].sum() < 2**53
    return counts.astype(np.intp) if is_whole and (counts == counts.round()).all() else counts
