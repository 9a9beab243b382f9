"""Entropy, gain and their relatives, each written once.

`counts` has one entry per class. A count `table` has a row per branch and a column per class.
Counts may be fractional, and may have any leading dimensions, so one call scores a whole level.

For a target that is a number, the columns are rows, sum and sum of squares in place of classes.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from id3core.data.dataset import Array
from id3core.errors import UserError

TIE = 1e-12  # scores this close are equal, so that float noise decides nothing
RELATIVE_TIE = 1e-10  # the same for numbers, as a share of the node's own impurity
TINY = 1e-300  # stands in for a count of 0, so that 0 log 0 and 0 / 0 are 0
ROWS, SUM, SQUARES = range(3)  # the columns of a summary of numbers

# Each `total_` measure is the impurity times the number of rows. Totals of branches simply add
# up, which spares a division for every branch and makes an empty branch count for nothing.
Total = Callable[..., Array]


def n_log_n(n: Array) -> Array:
    if n.dtype.kind == "i" and n.max(initial=0) < len(_SMALL):
        return _SMALL[n]
    terms = np.log2(np.maximum(n, TINY))
    terms *= n
    return terms


_SMALL = n_log_n(np.arange(4096.0))  # most counts are small, and a look-up beats a logarithm


def total_entropy(counts: Array) -> Array:
    """n × -Σ (c/n) log2 (c/n), which is n log2 n - Σ c log2 c."""
    return n_log_n(counts.sum(-1)) - n_log_n(counts).sum(-1)


def total_gini(counts: Array) -> Array:
    """n × (1 - Σ (c/n)²)."""
    n = counts.sum(-1)
    return n - (counts * counts).sum(-1) / np.maximum(n, TINY)


def total_error(counts: Array) -> Array:
    """The number of rows outside the majority."""
    return counts.sum(-1) - counts.max(-1)


def squared_error(summary: Array, noise: Array | float = 0.0) -> Array:
    """Σ (y - mean)², which is Σ y² - (Σ y)² / n. A result that is at most `noise` is 0.

    >>> print(squared_error(np.array([3, 1 + 2 + 6, 1 + 4 + 36])))
    14.0
    """
    error = summary[..., SQUARES] - _squares_of_mean(summary)
    return np.where(error > noise, error, 0.0)


def _squares_of_mean(summary: Array) -> Array:
    """(Σ y)² / n: the part of the sum of squares that is due to the mean."""
    return np.square(summary[..., SUM]) / (summary[..., ROWS] + TINY)


def total_deviation(summary: Array, noise: Array | float = 0.0) -> Array:
    """n × the standard deviation, which is √(squared error / n)."""
    return np.sqrt(summary[..., ROWS] * squared_error(summary, noise))


def total_sample_variance(summary: Array, noise: Array | float = 0.0) -> Array:
    """n × squared error / (n - 1). One row, or less, has no variance."""
    rows = summary[..., ROWS]
    return rows * squared_error(summary, noise) / np.where(rows > 1 + 1e-9, rows - 1, np.inf)


def variation(summary: Array, mean: Array) -> Array:
    """The coefficient of variation: the standard deviation, as a share of the mean's size."""
    deviation = total_deviation(summary) / np.maximum(summary[..., ROWS], TINY)
    with np.errstate(divide="ignore", over="ignore"):  # a mean of 0 gives infinity
        return deviation / np.where(deviation > 0, np.abs(mean), 1)


def checked(counts: ArrayLike, dimensions: int, example: str) -> Array:
    """Counts as a person gave them, as an array."""
    with suppress(ValueError, TypeError):
        array = np.asarray(counts, float)
        if array.ndim == dimensions and (array >= 0).all() and 0 < array.sum() < 1e100:
            return array
    raise UserError(f"Give counts such as {example}: none negative, and not all zero.")


def impurity(counts: ArrayLike, total: Total = total_entropy) -> Array:
    counts = np.asarray(counts)
    return total(counts) / np.maximum(counts.sum(-1), TINY)


def entropy(counts: ArrayLike) -> Array:
    """How mixed the classes are, in bits.

    >>> print(entropy([9, 5]).round(3))
    0.94
    """
    return impurity(counts, total_entropy)


def remainder(table: ArrayLike, total: Total = total_entropy) -> Array:
    """The impurity left after a split: each branch's, weighted by its share of the rows.

    >>> print(remainder([[2, 3], [4, 0], [3, 2]]).round(3))
    0.694
    """
    table = np.asarray(table)
    return total(table).sum(-1) / np.maximum(table.sum((-2, -1)), TINY)


def gain(table: ArrayLike, total: Total = total_entropy) -> Array:
    """The impurity that a split removes.

    >>> print(gain([[2, 3], [4, 0], [3, 2]]).round(3))
    0.247
    """
    table = np.asarray(table)
    before = table.sum(-2)
    # The impurity, less the remainder. Both are totals over the same rows, so divide just once.
    removed = (total(before) - total(table).sum(-1)) / np.maximum(before.sum(-1), TINY)
    return np.where(removed < TIE, 0.0, removed)


def split_information(table: ArrayLike) -> Array:
    """The entropy of the branch sizes, whatever the classes."""
    return entropy(np.asarray(table).sum(-1))


def gain_ratio(gained: Array, information: Array) -> Array:
    """A split with one branch has no split information, and no gain either: call that 0."""
    return gained / np.maximum(information, TIE)


def majority(counts: Array, preference: Array) -> Array:
    """The commonest class. Of several, the one that comes first in `preference`.

    >>> print(majority(np.array([1, 4, 4]), preference=np.array([2, 1, 0])))
    2
    """
    return first_of(commonest(counts.T), preference)


def commonest(counts: Array) -> Array:
    """Which classes, along the first dimension, have the most rows."""
    return counts >= counts.max(0) * (1 - 1e-9)


def first_of(tied: Array, preference: Array) -> Array:
    """Of those that tie, along the first dimension, the one that comes first in `preference`."""
    lead = np.empty(len(preference), np.int32)
    lead[preference] = np.arange(len(preference), 0, -1)
    return preference[-(tied.T * lead).max(-1)]


@dataclass(frozen=True)
class Criterion:
    """A way to score a split, with the words for showing it."""

    title: str
    score_name: str
    impurity_name: str
    symbol: str
    total: Total
    definition: str
    ratio: bool = False
    lowest_wins: bool = False  # the score is the remainder, which ranks splits as the gain does
    per_row: bool = True  # False where the impurity is a total over the rows
    power: int = 0  # of the target's unit, in the unit of the impurity

    @property
    def best(self) -> str:
        return "lowest" if self.lowest_wins else "highest"

    @property
    def gain_name(self) -> str:
        return "gain" if self.lowest_wins else self.score_name

    def impurity(self, counts: ArrayLike) -> Array:
        return impurity(counts, self.total)

    def remainder(self, table: ArrayLike) -> Array:
        return remainder(table, self.total)

    def gain(self, table: ArrayLike) -> Array:
        return gain(table, self.total)

    def score(self, table: ArrayLike) -> Array:
        if self.lowest_wins:
            return self.remainder(table)
        gained = self.gain(table)
        return gain_ratio(gained, split_information(table)) if self.ratio else gained

    def rank(self, table: Array) -> Array:
        """Orders the splits of the same rows as their gains would, with less work."""
        return -self.remainder(table)

    def unit(self, counts: Array) -> Array | float:
        """What the closeness of two scores is measured against."""
        return 1.0


class Spread(Criterion):
    """A criterion for a target that is a number."""

    def impurity(self, counts: ArrayLike) -> Array:
        summary = np.asarray(counts)
        return self._totals(summary[..., None, :]) / self._divisor(summary)

    def remainder(self, table: ArrayLike) -> Array:
        table = np.asarray(table)
        return self._totals(table) / self._divisor(table.sum(-2))

    def gain(self, table: ArrayLike) -> Array:
        """Under the sample variance it may be negative, since small branches divide by less."""
        table = np.asarray(table)
        whole = table.sum(-2)
        before = self._totals(whole[..., None, :])
        removed = before - self._totals(table)
        is_noise = np.abs(removed) <= before * RELATIVE_TIE
        return np.where(is_noise, 0.0, removed / self._divisor(whole))

    def rank(self, table: Array) -> Array:
        return self._totals(table) / (-TINY - table[..., ROWS].sum(-1))

    def unit(self, counts: Array) -> Array:
        return self.impurity(counts)

    def _totals(self, table: Array) -> Array:
        """The branches' totals, added up."""
        # A branch of equal values is left with float noise, and a square root would enlarge it.
        noise = table[..., SQUARES].sum(-1, keepdims=True) * 1e-14
        return self.total(table, noise).sum(-1)

    def _divisor(self, summary: Array) -> Array | float:
        return np.maximum(summary[..., ROWS], TINY) if self.per_row else 1.0


class LeastSquares(Spread):
    def rank(self, table: Array) -> Array:
        """All the splits of some rows have the same Σ y², so only the means need comparing."""
        return _squares_of_mean(table).sum(-1) / (table[..., ROWS].sum(-1) + TINY)


_ENTROPY = "entropy", "H", total_entropy
_GINI = "Gini impurity", "Gini", total_gini
_BITS = "Entropy is in bits (logarithms to base 2), and 0 log 0 is 0."
_SQUARES = "Gini impurity, which is 1 minus the sum of the squared shares."
CRITERIA = {
    "gain": Criterion("Information gain", "gain", *_ENTROPY, _BITS),
    "gain_ratio": Criterion(
        "Gain ratio",
        "gain ratio",
        *_ENTROPY,
        "It is the information gain divided by the split information, both in bits.",
        ratio=True,
    ),
    "gini": Criterion("Gini", "Gini gain", *_GINI, f"It is the decrease in {_SQUARES}"),
    "error": Criterion(
        "Misclassification error",
        "error drop",
        "error rate",
        "Error",
        total_error,
        "It is the decrease in the share of rows that are outside the majority.",
    ),
    "remainder": Criterion(
        "Weighted entropy, lowest wins", "weighted entropy", *_ENTROPY, _BITS, lowest_wins=True
    ),
    "gini_index": Criterion(
        "Gini index, lowest wins",
        "Gini index",
        *_GINI,
        f"It is the branches' weighted {_SQUARES}",
        lowest_wins=True,
    ),
}
NUMBER_CRITERIA: dict[str, Criterion] = {
    "sdr": Spread(
        "Standard deviation reduction",
        "standard deviation reduction",
        "standard deviation",
        "SD",
        total_deviation,
        "The standard deviation divides by the number of rows, n.",
        power=1,
    ),
    "squared_error": LeastSquares(
        "Squared error, lowest wins",
        "squared error",
        "squared error",
        "SSE",
        squared_error,
        "It is the sum, over the rows, of (value − the mean of the row's branch)².",
        lowest_wins=True,
        per_row=False,
        power=2,
    ),
    "variance": Spread(
        "Weighted variance, lowest wins",
        "weighted variance",
        "variance",
        "Var",
        total_sample_variance,
        "The variance divides by n − 1, and is 0 for one row.",
        lowest_wins=True,
        power=2,
    ),
}
